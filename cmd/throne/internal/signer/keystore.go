package signer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/core/types"
)

const maxKeystore = 64 << 10

// FromKeystore decrypts a keystore in go-ethereum's format, which `cast wallet` writes too. It asks for the password
// only once the file has proved to be one.
func FromKeystore(path string, password func() (string, error)) (*Signer, error) {
	encrypted, err := readKeystore(path)
	if err != nil {
		return nil, err
	}
	typed, err := password()
	if err != nil {
		return nil, err
	}
	key, err := decrypt(encrypted, typed)
	if errors.Is(err, keystore.ErrDecrypt) {
		return nil, fmt.Errorf("the password does not open %s: check both", path)
	} else if err != nil {
		return nil, fmt.Errorf("the keystore %s is damaged (%w): use its backup", path, err)
	}
	return &Signer{Address: key.Address, sign: func(_ context.Context, tx *types.Transaction) (*types.Transaction, error) {
		return types.SignTx(tx, types.LatestSignerForChainID(tx.ChainId()), key.PrivateKey)
	}}, nil
}

// readKeystore's errors never quote the file, which may be a bare key.
func readKeystore(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the keystore: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKeystore))
	if err != nil {
		return nil, fmt.Errorf("cannot read the keystore: %w", err)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var outline struct{ Crypto struct{ Ciphertext string } }
	if json.Unmarshal(data, &outline) != nil || outline.Crypto.Ciphertext == "" {
		return nil, fmt.Errorf("%s is not an encrypted keystore: make one with cast wallet import NAME --interactive", path)
	}
	return data, nil
}

func decrypt(encrypted []byte, password string) (key *keystore.Key, err error) {
	defer func() {
		if recover() != nil { // go-ethereum asserts the types of the parameters without checking
			err = errors.New("a parameter is missing or wrong")
		}
	}()
	return keystore.DecryptKey(encrypted, password)
}
