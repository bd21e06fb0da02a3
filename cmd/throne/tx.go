package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"throne/cmd/throne/httprpc"
	"throne/cmd/throne/internal/action"
	"throne/cmd/throne/internal/reading"
)

func init() { register(newTxCommand) }

func newTxCommand() *cobra.Command {
	tx := commandGroup(&cobra.Command{
		Use:   "tx",
		Short: "Prepare any of the site's transactions, and send it only if asked",
		Long: `Prepare any of the site's transactions, and send it only if asked.

Each action is simulated from --from, and printed with the review that the site would show.
Nothing is sent without --send, which signs with an encrypted keystore or an external signer.`,
		Example: `  throne tx stake GOLD 0.1 --side reigning --from 0x… --deployment http://127.0.0.1:8080
  throne tx sell GOLD 2500000 --from 0x… --json
  throne tx claim --from 0x… --safe claim.json
  throne tx finalize GOLD --send --account keeper`,
	})
	groups := map[string]*cobra.Command{"": tx}
	for _, a := range action.All() {
		cmd, group := actionCommand(a), ""
		if first, _, grouped := strings.Cut(a.Name, " "); grouped {
			group = first
		}
		if groups[group] == nil {
			groups[group] = commandGroup(&cobra.Command{Use: group, Short: action.Groups[group], Example: cmd.Example})
			tx.AddCommand(groups[group])
		}
		groups[group].AddCommand(cmd)
	}
	return tx
}

func actionCommand(a action.Action) *cobra.Command {
	cmd := &cobra.Command{Use: a.Name[strings.LastIndexByte(a.Name, ' ')+1:], Short: a.Summary}
	var examples []string
	for _, example := range a.Examples {
		examples = append(examples, "  "+strings.TrimSpace("throne tx "+a.Name+" "+example)+" --from 0x…")
	}
	cmd.Example = strings.Join(examples, "\n")
	values := paramFlags(cmd, a.Params)
	from := cmd.Flags().String("from", "", "`ADDRESS` that sends it; with --send and a keystore, the keystore's by default")
	load, asJSON, output := deploymentFlag(cmd), jsonFlag(cmd), transactionFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		request := action.Request{Label: paramLabel}
		if request.Values, err = values(args); err != nil {
			return err
		}
		file, err := load()
		if err != nil {
			return err
		}
		if request.From, err = output.keys.sender(&file, *from); err != nil {
			return err
		}
		client := httprpc.NewClient(file)
		request.Source = reading.Source{Chain: client, Deployment: &file, Progress: progressLines(cmd, "Searching", "tickers")}
		tx, err := a.Prepare(cmd.Context(), &request)
		if err != nil {
			return err
		}
		warnIfStuck(cmd.ErrOrStderr(), client, &file)
		return output.deliver(client, tx, *asJSON)
	}
	return withArgsOfUse(cmd)
}

func paramLabel(p action.Param) string {
	if p.Kind == action.Positional {
		return p.Shown
	}
	return "--" + p.Name
}

// paramFlags gives cmd an action's arguments and flags, and returns the function that reads them.
func paramFlags(cmd *cobra.Command, params []action.Param) func(args []string) (map[string][]string, error) {
	flags, explained := cmd.Flags(), ""
	for _, p := range params {
		usage := "`" + p.Shown + "`: " + p.Usage
		switch p.Kind {
		case action.Positional:
			cmd.Use += " " + p.Shown
			explained += "\n" + p.Shown + " is " + p.Usage + "."
		case action.Switch:
			flags.Bool(p.Name, false, p.Usage)
		case action.List:
			flags.StringArray(p.Name, nil, usage+" (repeatable)")
		case action.Required:
			flags.String(p.Name, "", usage+" (required)")
			require(cmd, p.Name)
		default:
			flags.String(p.Name, "", usage)
		}
	}
	cmd.Long = cmd.Short + ".\n" + explained

	return func(args []string) (values map[string][]string, err error) {
		values = map[string][]string{}
		for _, p := range params {
			flag := flags.Lookup(p.Name)
			switch {
			case p.Kind == action.Positional:
				values[p.Name], args = args[:1], args[1:]
			case !flag.Changed, p.Kind == action.Switch && flag.Value.String() == "false":
			case p.Kind == action.List:
				values[p.Name] = flag.Value.(pflag.SliceValue).GetSlice()
			case p.Kind == action.Picture:
				picture, err := untilInterrupted(cmd.Context(), func() (string, error) { return readPicture(flag.Value.String()) })
				if err != nil {
					return nil, fmt.Errorf("--%s: %w", p.Name, err)
				}
				values[p.Name] = []string{picture}
			default:
				values[p.Name] = []string{flag.Value.String()}
			}
		}
		return values, nil
	}
}
