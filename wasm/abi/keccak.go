package abi

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto/keccak"
)

// Keccak is Solidity's keccak256. go-ethereum's own wrapper would bring a megabyte into the browser.
func Keccak(data []byte) (hash common.Hash) {
	hasher := keccak.NewLegacyKeccak256()
	hasher.Write(data)
	hasher.Sum(hash[:0])
	return hash
}
