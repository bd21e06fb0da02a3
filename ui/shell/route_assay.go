package shell

import "throne/ui/assay"

func init() { routes["assay"] = assay.New }
