package deploy

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"throne/cmd/dev/internal/solc"
	"throne/internal/disk"
)

// verification is what Sourcify needs to rebuild one contract, in the shape of its API's request.
type verification struct {
	StandardInput json.RawMessage `json:"stdJsonInput"`
	Compiler      string          `json:"compilerVersion"`
	Identifier    string          `json:"contractIdentifier"` // path:Name
}

func describeBuild(ctx context.Context, artifact string) (verification, error) {
	build, err := solc.BuildOf(ctx, artifact)
	if err != nil {
		return verification{}, err
	}
	input, err := build.Input()
	return verification{input, build.Compiler, build.Path + ":" + build.Name}, err
}

// writeVerifications writes each contract's files, and TARGET.txt with a name and an address on each line.
func (t Target) writeVerifications(ctx context.Context, dir string, at Addresses) error {
	var list []byte
	for _, contract := range t.Contracts {
		if err := writeVerification(ctx, dir, contract.Artifact); err != nil {
			return err
		}
		if address, deployed := at[contract.Return]; deployed {
			list = fmt.Appendln(list, contract.Artifact, address)
		}
	}
	return disk.Write(filepath.Join(dir, t.Name+".txt"), list)
}

// writeVerification writes NAME.input.json, the compiler's standard input, and NAME.request.json,
// the same as a request to Sourcify.
func writeVerification(ctx context.Context, dir, artifact string) error {
	v, err := describeBuild(ctx, artifact)
	if err != nil {
		return err
	}
	request, err := json.Marshal(v)
	return errors.Join(err,
		disk.Write(filepath.Join(dir, artifact+".input.json"), v.StandardInput),
		disk.Write(filepath.Join(dir, artifact+".request.json"), request))
}
