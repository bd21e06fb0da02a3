package profile

import (
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/deployment"
	"throne/wasm/throne"
	"throne/wasm/throne/bind/profiles"
	"throne/wasm/throne/settle"
)

// statementsPerRead is well under the contract's limit, since each may take a kilobyte.
const statementsPerRead = 20

var (
	errStatementsClosed = errors.New("statements can be posted only while a challenge takes stakes")
	errNotBacker        = errors.New("only the challenger, its editor, or a wallet with 0.01 ETH staked directly on its side can post a statement")
)

// Author returns in whose name an account posts on the ticker's challenge: the challenger's if it can, or else its own.
// The ticker must have been read for that account.
func Author(t *throne.Ticker, account common.Address, now uint64) (common.Address, error) {
	switch {
	case t.Phase(now).Stage != throne.Staking:
		return common.Address{}, errStatementsClosed
	case account == common.Address{}:
	case account == t.Latest().Candidate, account == t.Profile.CandidateEditor:
		return t.Latest().Candidate, nil
	case !t.Challenges[0].Position.Challenger.LtUint64(settle.BondWei):
		return account, nil
	}
	return common.Address{}, errNotBacker
}

// ReadStatements returns some of a challenge's statements with an index below before, newest first.
func ReadStatements(ctx context.Context, client *chain.Client, file *deployment.File, id, before uint64) ([]profiles.Statement, error) {
	return chain.Get(ctx, client, profiles.At(file.Profiles).Statements(amount.New(id), amount.New(before), amount.New(statementsPerRead)))
}

// Standing returns each author's latest word, so that nobody is heard more for posting more: the challenger's, then the
// others' from the newest. A blank statement withdraws those before it.
func Standing(statements []profiles.Statement, challenger common.Address) (standing []profiles.Statement) {
	statements = slices.Clone(statements)
	sort.Slice(statements, func(i, j int) bool { return statements[i].Index > statements[j].Index })
	heard := map[common.Address]bool{}
	for _, statement := range statements {
		switch {
		case heard[statement.Author] || len(Paragraphs(statement.Text)) == 0:
		case statement.Author == challenger:
			standing = append([]profiles.Statement{statement}, standing...)
		default:
			standing = append(standing, statement)
		}
		heard[statement.Author] = true
	}
	return standing
}
