package chain

import (
	"bytes"
	"context"
	"errors"
	"slices"
)

// Reader answers batches. A *Client asks the chain; a *Recording repeats what one was told.
type Reader interface {
	Read(ctx context.Context, b *Batch) (Head, error)
}

// Recording is what the chain once answered. Keeping the raw bytes, and not the values made of them,
// means that an old recording either decodes exactly as it did or is refused.
type Recording struct {
	Head      Head       `json:"head"`
	Citations []Citation `json:"citations"`
}

var errNotRecorded = errors.New("the saved snapshot does not hold this read")

// Read answers b from the recording, without a request.
func (r *Recording) Read(_ context.Context, b *Batch) (Head, error) {
	for _, e := range b.entries {
		at := slices.IndexFunc(r.Citations, func(c Citation) bool {
			return (c.To == e.citation.To || e.onMulticall) && bytes.Equal(c.Data, e.citation.Data)
		})
		if at < 0 && e.gained {
			continue
		}
		if at < 0 {
			return Head{}, errNotRecorded
		}
		e.citation, e.read = r.Citations[at], true
		if e.store != nil {
			if err := e.store(); err != nil {
				return Head{}, err
			}
		}
	}
	return r.Head, nil
}

// Recorder is a Reader that records what passes through it. Its head is that of the first read.
type Recorder struct {
	Source Reader
	Recording
}

// Read implements Reader.
func (r *Recorder) Read(ctx context.Context, b *Batch) (Head, error) {
	head, err := r.Source.Read(ctx, b)
	if err == nil {
		if r.Head == (Head{}) {
			r.Head = head
		}
		r.Citations = append(r.Citations, b.Citations()...)
	}
	return head, err
}
