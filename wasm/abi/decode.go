package abi

import (
	"bytes"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// Reasons why data does not decode.
var (
	ErrShort   = errors.New("the data ends too early")
	ErrRange   = errors.New("the data holds a value too large for its type")
	ErrOverlap = errors.New("the data points at the same bytes over and over")
)

// Decoder reads ABI values in order. After its first failure every read returns zero, so a caller
// reads all its fields and checks once, with Finish.
type Decoder struct {
	frame []byte // the tuple being read, which offsets are relative to
	pos   int
	*progress
}

// progress is shared by a decoder and those nested in it.
type progress struct {
	err error
	// budget is how many bytes may still be read. An honest encoding is read once, so this stops
	// offsets that alias each other from blowing a small reply up into a huge value.
	budget int
}

// NewDecoder starts reading data.
func NewDecoder(data []byte) *Decoder {
	return &Decoder{frame: data, progress: &progress{budget: len(data)}}
}

// Decode reads one value from data. Trailing bytes are ignored, as Solidity ignores them.
func Decode[T any](data []byte, read func(*Decoder) T) (T, error) {
	d := NewDecoder(data)
	return Finish(d, read(d))
}

// Finish returns v if d read it without fault, and otherwise only the fault.
func Finish[T any](d *Decoder, v T) (checked T, err error) {
	if d.err != nil {
		return checked, d.err
	}
	return v, nil
}

func (p *progress) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (d *Decoder) take(n int) []byte {
	if n > len(d.frame)-d.pos {
		d.fail(ErrShort)
	} else if n > d.budget {
		d.fail(ErrOverlap)
	}
	if d.err != nil {
		return nil
	}
	d.pos += n
	d.budget -= n
	return d.frame[d.pos-n : d.pos]
}

// Hash reads a bytes32.
func (d *Decoder) Hash() common.Hash { return common.BytesToHash(d.take(wordSize)) }

// Uint256 reads a uint256.
func (d *Decoder) Uint256() (v uint256.Int) { return *v.SetBytes(d.take(wordSize)) }

// Uint reads an unsigned integer of the given width.
func (d *Decoder) Uint(bits int) uint256.Int {
	v := d.Uint256()
	if v.BitLen() > bits {
		d.fail(ErrRange)
		return uint256.Int{}
	}
	return v
}

// Uint64 reads an unsigned integer of at most 64 bits.
func (d *Decoder) Uint64(bits int) uint64 { return d.Uint(bits)[0] }

// Int reads a signed integer of the given width.
func (d *Decoder) Int(bits int) Int256 {
	v := d.Uint256()
	var extended uint256.Int
	if *extended.ExtendSign(&v, uint256.NewInt(uint64(bits/8-1))) != v {
		d.fail(ErrRange)
		return Int256{}
	}
	return Int256{v}
}

// Int64 reads a signed integer of at most 64 bits.
func (d *Decoder) Int64(bits int) int64 { return int64(d.Int(bits).Bits[0]) }

// Bool reads a bool.
func (d *Decoder) Bool() bool { return d.Uint64(1) == 1 }

// Address reads an address.
func (d *Decoder) Address() common.Address {
	v := d.Uint(160)
	return v.Bytes20()
}

// Fixed reads bytes1 to bytes31. The result always has n bytes.
func (d *Decoder) Fixed(n int) []byte {
	word := d.Hash()
	if len(bytes.TrimRight(word[:], "\x00")) > n {
		d.fail(ErrRange)
	}
	return word[:n]
}

// Bytes reads a byte string, as a copy.
func (d *Decoder) Bytes() []byte {
	body := d.Follow()
	return bytes.Clone(body.take(body.size()))
}

// Text reads a string, which need not be valid UTF-8.
func (d *Decoder) Text() string { return string(d.Bytes()) }

// Follow reads an offset and returns a decoder for the dynamic value that it points at.
func (d *Decoder) Follow() *Decoder { return d.at(d.size()) }

func (d *Decoder) at(offset int) *Decoder {
	return &Decoder{frame: d.frame[offset:], progress: d.progress}
}

// size reads an offset or a length, neither of which can exceed the frame.
func (d *Decoder) size() int {
	v := d.Uint256()
	if v.GtUint64(uint64(len(d.frame))) {
		d.fail(ErrShort)
		return 0
	}
	return int(v[0])
}

// ReadList reads T[]. The result grows with what was really read, whatever length the data claims.
func ReadList[T any](d *Decoder, read func(*Decoder) T) (items []T) {
	body := d.Follow()
	n := body.size()
	for body = body.at(body.pos); n > 0 && d.err == nil; n-- {
		items = append(items, read(body))
	}
	return items
}

// ReadArray reads T[n]. The result always has n items. If T is dynamic, pass d.Follow().
func ReadArray[T any](d *Decoder, n int, read func(*Decoder) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = read(d)
	}
	return items
}
