package throne

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"throne/wasm/chain"
	"throne/wasm/throne/bind/registry"
	"throne/wasm/wallet"
)

const (
	// logRequests bounds each of an export's two searches of the logs.
	logRequests = 64
	// The fastest that Robinhood Chain makes blocks, and an hour to spare, bound how far back a time can lie.
	blocksPerSecond, slack = 10, 3600
)

// milestones are the transactions of a ticker's history, which only the registry's logs record.
type milestones struct {
	registered common.Hash
	// By a challenge's id, as a topic.
	opened, finalized map[common.Hash]common.Hash
}

// read finds what it can. The ticker was registered at a time, and first challenged in a block, which is zero if never.
func (m *milestones) read(ctx context.Context, client *chain.Client, registryAddress common.Address, t *Ticker, registeredAt, firstChallenge, head uint64) error {
	m.opened, m.finalized = map[common.Hash]common.Hash{}, map[common.Hash]common.Hash{}
	if firstChallenge != 0 {
		// Only a challenge's three events have the ticker as their second topic. Naming them would narrow each range.
		filter := chain.Filter{Address: registryAddress, From: firstChallenge, Topics: [][]common.Hash{nil, nil, {t.Info.Ticker}}}
		scan, err := client.ScanLogs(ctx, filter, chain.Cursor{}, head, logRequests)
		for i := range scan.Logs {
			switch log := &scan.Logs[i]; log.Topics[0] {
			case registry.ChallengeOpenedTopic:
				m.opened[log.Topics[1]] = log.TxHash
			case registry.DethronedTopic, registry.ChallengeFailedTopic:
				m.finalized[log.Topics[1]] = log.TxHash
			}
		}
		if err != nil {
			return err
		}
		head = firstChallenge
	}
	since := (t.Head.Time - min(registeredAt, t.Head.Time) + slack) * blocksPerSecond
	filter := chain.Filter{Address: registryAddress, From: t.Head.Number - min(since, t.Head.Number), Topics: [][]common.Hash{{registry.TickerRegisteredTopic}, {t.Info.Ticker}}}
	scan, err := client.ScanLogs(ctx, filter, chain.Cursor{}, head, logRequests)
	if len(scan.Logs) > 0 {
		m.registered = scan.Logs[0].TxHash
	}
	return err
}

func (m *milestones) opening(id uint64) common.Hash { return m.opened[wallet.NumberTopic(id)] }

// finalization of the challenge with id zero is the registration, with which the first reign began.
func (m *milestones) finalization(id uint64) common.Hash {
	if id == 0 {
		return m.registered
	}
	return m.finalized[wallet.NumberTopic(id)]
}
