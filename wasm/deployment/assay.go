package deployment

import "github.com/ethereum/go-ethereum/common"

// Assay says where the Stock Tokens come from.
type Assay struct {
	Factory common.Address `json:"factory"`
}

func parseAssay(assay field) *Assay {
	if !assay.present() {
		return nil
	}
	return &Assay{Factory: assay.key("factory").required().address()}
}
