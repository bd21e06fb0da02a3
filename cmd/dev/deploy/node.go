package deploy

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"
)

const requestTimeout = time.Minute

type node struct{ client *rpc.Client }

func dial(ctx context.Context, address string) (node, error) {
	if parsed, err := url.Parse(address); err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Host == "" {
		return node{}, errors.New("the RPC URL must start with http:// or https://")
	}
	client, err := rpc.DialContext(ctx, address)
	return node{client}, err
}

func (n node) close() { n.client.Close() }

func (n node) call(ctx context.Context, result any, method string, params ...any) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	err := n.client.CallContext(ctx, result, method, params...)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // the URL may hold an API key
	}
	if err != nil {
		return fmt.Errorf("the RPC node did not answer %s: %w", method, err)
	}
	return nil
}

func (n node) code(ctx context.Context, address common.Address) ([]byte, error) {
	var code hexutil.Bytes
	err := n.call(ctx, &code, "eth_getCode", address, "latest")
	return code, err
}

// requireCode returns the hash of a contract's code, or an error that calls it by name if it has none.
func (n node) requireCode(ctx context.Context, name string, address common.Address) (common.Hash, error) {
	code, err := n.code(ctx, address)
	if err == nil && len(code) == 0 {
		err = fmt.Errorf("the %s, %s, has no code on this chain", name, address)
	}
	return crypto.Keccak256Hash(code), err
}
