package prove

import (
	"context"
	"encoding/hex"
	"fmt"
	"path/filepath"

	"throne/cmd/dev/internal/mutants"
	"throne/cmd/dev/internal/solc"
	"throne/cmd/dev/toolchain"
	"throne/internal/disk"
)

const poolManager = "@uniswap/v4-core/out/PoolManager.sol/PoolManager.json"

// ours are the contracts that proofs deploy. A mutant is built into the first that includes its file.
var ours = []string{"ThroneRegistry", "CrownHook", "CoalitionFactory", "PerkVaultHook", "ThroneToken", "Profiles", "PerkToken", "IMDStandIn"}

// writeCode puts in dir/code the creation code that ./build.sh deploy sends, with the mutant in it unless that is nil.
func writeCode(ctx context.Context, dir string, m *mutants.Mutant) error {
	write := func(name, code string) error {
		return disk.Write(filepath.Join(dir, "code", name+".json"), fmt.Appendf(nil, `{"bytecode": {"object": %q}}`, code))
	}
	for _, name := range append([]string{poolManager}, ours...) {
		artifact, err := toolchain.LoadArtifact(ctx, name)
		if err != nil {
			return err
		}
		if err := write(artifact.Name, hex.EncodeToString(artifact.InitCode)); err != nil {
			return err
		}
	}
	if m == nil {
		return nil
	}

	for _, name := range ours {
		build, err := solc.BuildOf(ctx, name)
		if err != nil {
			return err
		}
		if _, included := build.Sources[m.File]; included {
			build.Sources[m.File] = m.Mutated
			code, err := build.InitCode(ctx)
			if err != nil {
				return err
			}
			return write(name, code)
		}
	}
	return fmt.Errorf("no contract that proofs deploy includes %s", m.File)
}
