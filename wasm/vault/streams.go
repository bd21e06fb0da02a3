package vault

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"throne/wasm/abi"
	"throne/wasm/amount"
	"throne/wasm/chain"
	"throne/wasm/chain/bind/erc20"
	"throne/wasm/vault/bind/hook"
	"throne/wasm/vault/bind/poolmanager"
	"throne/wasm/wallet"
)

// The streams of a history. The vault's own events know nothing of donations, or of PERK sent
// straight to the burn address, so the tokens' transfers are read too.
const (
	vaultEvents = iota
	imdReceived
	perkRetired
	swaps
	streamCount
)

// totals is what a stream has added up to. Transfers keep their sum, and swaps the latest
// square-root price, in the first place. The vault's events use the places below.
type totals [totalCount]uint256.Int

const (
	// committed is IMD that is paid out or owed to the burn address, deferred halves included.
	committed = iota
	deferredBurn
	pending
	burned
	tendered
	totalCount
)

func (v *Vault) filters(s *Snapshot) [streamCount]chain.Filter {
	transfersTo := func(to common.Address) [][]common.Hash {
		return [][]common.Hash{{erc20.TransferTopic}, nil, {wallet.AddressTopic(to)}}
	}
	return [...]chain.Filter{
		vaultEvents: {Address: v.Hook},
		imdReceived: {Address: s.Market.Money.Address, Topics: transfersTo(v.Hook)},
		perkRetired: {Address: s.Market.Token.Address, Topics: transfersTo(burnAddress)},
		swaps:       {Address: v.file.PoolManager, Topics: [][]common.Hash{{poolmanager.SwapTopic}, {s.Market.Pool.Key.ID()}}},
	}
}

func (m *mark) add(kind int, log *chain.Log, latest *Ask) (err error) {
	t := &m.Totals
	switch m.Block = log.Block; kind {
	case vaultEvents:
		err = m.addVaultEvent(log, latest)
	case swaps:
		var swapped poolmanager.SwapEvent
		swapped, err = poolmanager.DecodeSwapEvent(log.Log)
		t[0] = swapped.SqrtPriceX96
	default:
		var transfer erc20.TransferEvent
		transfer, err = erc20.DecodeTransferEvent(log.Log)
		t[0] = plus(t[0], transfer.Value)
	}
	if err != nil {
		return fmt.Errorf("the node sent a malformed log from block %d: %w", log.Block, err)
	}
	return nil
}

func (m *mark) addVaultEvent(log *chain.Log, latest *Ask) error {
	if len(log.Topics) == 0 {
		return abi.ErrMismatch
	}
	t := &m.Totals
	grow := func(total int, by uint256.Int) { t[total] = plus(t[total], by) }
	switch log.Topics[0] {
	case hook.FloatCollectedTopic:
		e, err := hook.DecodeFloatCollectedEvent(log.Log)
		if grow(committed, e.ToBurn); !e.PaidNow {
			grow(deferredBurn, e.ToBurn)
			grow(pending, e.Amount)
		}
		return err
	case hook.PendingFeesRedeemedTopic:
		e, err := hook.DecodePendingFeesRedeemedEvent(log.Log)
		t[deferredBurn], t[pending] = amount.SubOrZero(t[deferredBurn], e.Amount), amount.SubOrZero(t[pending], e.Amount)
		return err
	case hook.BurnedTopic:
		e, err := hook.DecodeBurnedEvent(log.Log)
		grow(burned, e.Amount)
		return err
	case hook.TenderedTopic:
		e, err := hook.DecodeTenderedEvent(log.Log)
		grow(committed, e.ImdPaid)
		grow(tendered, e.PerkAmount)
		m.Payouts = plus(m.Payouts, e.ImdPaid)
		return err
	case hook.AskedTopic:
		e, err := hook.DecodeAskedEvent(log.Log)
		grow(committed, askCost)
		*latest = Ask{latest.Number + 1, e.RequestID, log.TxHash}
		return err
	}
	return nil
}
