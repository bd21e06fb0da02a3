package shell

import (
	"throne/ui/kit"
	"throne/ui/throne/launch"
)

func init() { routes["launch"] = func(rest string) kit.Page { return launch.NewPage(rest) } }
