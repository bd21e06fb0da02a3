package release

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/ethereum/go-ethereum/common"

	"throne/cmd/dev/deploy"
	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

// WriteABIs writes throne-abis.json to out: by name, the ABI of each contract that can be deployed or that those create.
func WriteABIs(ctx context.Context, out string) error {
	abis := map[string]json.RawMessage{}
	for _, target := range []deploy.Target{deploy.Throne(0), deploy.Vault(common.Address{}, common.Address{}), deploy.Guard()} {
		for _, contract := range target.Contracts {
			artifact, err := toolchain.LoadArtifact(ctx, contract.Artifact)
			if err != nil {
				return err
			}
			abis[artifact.Name] = artifact.ABI
		}
	}
	return disk.WriteJSON(filepath.Join(out, "throne-abis.json"), abis)
}
