package chain

import (
	"bytes"
	"context"

	"github.com/ethereum/go-ethereum/common"
)

// delegation starts the code of an ordinary account that has delegated under EIP-7702.
var delegation = []byte{0xef, 0x01, 0x00}

// IsContract reports whether an account holds code of its own. An EIP-7702 account is still a wallet.
func (c *Client) IsContract(ctx context.Context, account common.Address) (bool, error) {
	code, err := c.Code(ctx, 0, account)
	if err != nil {
		return false, err
	}
	return len(code[0]) > 0 && !bytes.HasPrefix(code[0], delegation), nil
}
