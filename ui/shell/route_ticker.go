package shell

import "throne/ui/throne/ticker"

func init() { routes["t"] = ticker.NewPage }
