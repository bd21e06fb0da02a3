package promise

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"throne/cmd/dev/toolchain"
)

// These read cobra's help, so a command or flag that is kept for older scripts must not be hidden.
var (
	commandSection = regexp.MustCompile(`(?m)^.*Commands:\n((?:  .*\n)+)`)
	commandLine    = regexp.MustCompile(`(?m)^  (\S+)`)
	flagLine       = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[\w-]+)( \S)?`)
)

// addFlags lists a command, its flags and the commands below it.
func (s surface) addFlags(ctx context.Context, program, name string, path ...string) error {
	help, err := toolchain.OutputAtRoot(ctx, nil, program, append([]string{"help"}, path...)...)
	if err != nil {
		return err
	}
	command := strings.Join(append([]string{name}, path...), " ")
	s.add(flagList, "%s", command)
	_, flags, _ := strings.Cut(string(help), "Flags:\n")
	for _, flag := range flagLine.FindAllStringSubmatch(flags, -1) {
		value := ""
		if flag[3] != "" {
			value = " VALUE"
		}
		for _, spelling := range flag[1:3] {
			if spelling != "" && flag[2] != "--help" {
				s.add(flagList, "%s %s%s", command, spelling, value)
			}
		}
	}
	for _, section := range commandSection.FindAllStringSubmatch(string(help), -1) {
		for _, below := range commandLine.FindAllStringSubmatch(section[1], -1) {
			if err := s.addFlags(ctx, program, name, append(path, below[1])...); err != nil {
				return err
			}
		}
	}
	return nil
}

// addRoutes lists the pages that the site is built with.
func (s surface) addRoutes(ctx context.Context, prerender string) error {
	output, err := toolchain.OutputAtRoot(ctx, nil, prerender)
	if err != nil {
		return err
	}
	var site struct {
		Views struct{ Routes map[string]string }
	}
	err = json.Unmarshal(output, &site)
	for section := range site.Views.Routes {
		s.add(routeList, "#/%s", section)
	}
	return err
}
