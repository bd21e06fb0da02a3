package shell

import "throne/ui/vault"

func init() { routes["vault"] = vault.New }
