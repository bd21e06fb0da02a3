package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var errTooLong = fmt.Errorf("a request may have at most %d KiB", MaxMessage>>10)

// ServeStdio serves the one client that started this process, without rate limits, until in has ended
// and every call has its answer.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	return s.session(func(*tool) error { return nil }).Run(ctx, &stdio{in: in, out: out})
}

// stdio is the protocol's transport of one JSON text a line. The SDK's own ends at the first line
// that it cannot read, and drops the calls under way when the input ends.
type stdio struct {
	in       io.Reader
	out      io.Writer
	messages chan jsonrpc.Message
	open     context.Context
	end      context.CancelCauseFunc

	mu      sync.Mutex
	awaited map[jsonrpc.ID]*exchange
	stopped error // why no more is read
}

// An exchange is one line and its answers, which leave together.
type exchange struct {
	batch      bool
	unanswered int
	answers    [][]byte
}

func (c *stdio) Connect(ctx context.Context) (mcp.Connection, error) {
	c.messages, c.awaited = make(chan jsonrpc.Message), map[jsonrpc.ID]*exchange{}
	c.open, c.end = context.WithCancelCause(ctx)
	go func() {
		err := c.receive()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.stopped = err
		c.endIfDone()
	}()
	return c, nil
}

func (c *stdio) endIfDone() {
	if c.stopped != nil && len(c.awaited) == 0 {
		c.end(c.stopped)
	}
}

func (c *stdio) SessionID() string { return "" }

func (c *stdio) Close() error {
	c.end(io.EOF)
	return nil
}

func (c *stdio) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.messages:
		return message, nil
	case <-c.open.Done():
		return nil, context.Cause(c.open)
	}
}

func (c *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	encoded, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	e := &exchange{}
	if response, ok := message.(*jsonrpc.Response); ok && c.awaited[response.ID] != nil {
		e = c.awaited[response.ID]
		e.unanswered--
		delete(c.awaited, response.ID)
		defer c.endIfDone()
	}
	e.answers = append(e.answers, encoded)
	return e.sendIfComplete(c.out)
}

// receive hands over each line's messages, and returns why it stopped.
func (c *stdio) receive() error {
	lines := bufio.NewReaderSize(c.in, MaxMessage+len("\r\n"))
	for {
		line, readErr := lines.ReadSlice('\n')
		tooLong := len(bytes.TrimRight(line, "\r\n")) > MaxMessage
		for errors.Is(readErr, bufio.ErrBufferFull) {
			tooLong = true
			_, readErr = lines.ReadSlice('\n')
		}
		messages, err := c.admit(line, tooLong)
		if err != nil {
			c.end(err) // no answer could be written either
			return err
		}
		for _, message := range messages {
			select {
			case c.messages <- message:
			case <-c.open.Done():
				return nil
			}
		}
		if readErr != nil {
			return readErr
		}
	}
}

// admit returns a line's valid messages, and answers the others.
func (c *stdio) admit(line []byte, tooLong bool) (messages []jsonrpc.Message, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := &exchange{}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) // PowerShell starts a pipe with that mark
	switch {
	case tooLong:
		e.refuse(nil, jsonrpc.CodeInvalidRequest, errTooLong.Error())
	case len(line) == 0:
	case !json.Valid(line):
		e.refuse(nil, jsonrpc.CodeParseError, "this line is not JSON; send each message on one line of its own")
	default:
		var parts []json.RawMessage
		parts, e.batch = splitBatch(line)
		for _, part := range parts {
			if message := c.expect(e, part); message != nil {
				messages = append(messages, message)
			}
		}
	}
	return messages, e.sendIfComplete(c.out)
}

// expect decodes a message and, if it is a call, makes the exchange wait for its answer.
func (c *stdio) expect(e *exchange, part json.RawMessage) jsonrpc.Message {
	message, err := jsonrpc.DecodeMessage(part)
	request, ok := message.(*jsonrpc.Request)
	switch {
	case err != nil || !ok: // this server asks nothing, so a response is no more welcome
		e.refuse(idOf(part), jsonrpc.CodeInvalidRequest, `a request is an object with "jsonrpc":"2.0", a method, and a string or a number as its id`)
		return nil
	case c.awaited[request.ID] != nil:
		e.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("a call with the id %v is still being answered", request.ID.Raw()))
		return nil
	case request.IsCall():
		c.awaited[request.ID] = e
		e.unanswered++
	}
	return request
}

// refuse adds an error by hand, since the SDK leaves out an id that JSON-RPC wants to be null.
func (e *exchange) refuse(id any, code int64, reason string) {
	encoded, _ := json.Marshal(struct { // of strings and numbers, so it cannot fail
		Version string        `json:"jsonrpc"`
		ID      any           `json:"id"`
		Error   jsonrpc.Error `json:"error"`
	}{"2.0", id, jsonrpc.Error{Code: code, Message: reason}})
	e.answers = append(e.answers, encoded)
}

func (e *exchange) sendIfComplete(out io.Writer) error {
	if e.unanswered > 0 || len(e.answers) == 0 {
		return nil
	}
	format := "%s\n"
	if e.batch {
		format = "[%s]\n"
	}
	_, err := fmt.Fprintf(out, format, bytes.Join(e.answers, []byte(",")))
	return err
}

// splitBatch returns the messages of a batch, or else the text itself.
func splitBatch(text []byte) (parts []json.RawMessage, batch bool) {
	if json.Unmarshal(text, &parts) != nil || len(parts) == 0 {
		return []json.RawMessage{text}, false
	}
	return parts, true
}

// idOf returns the id of an invalid message, or nil if it has no valid one.
func idOf(message json.RawMessage) any {
	var fields struct{ ID any }
	_ = json.Unmarshal(message, &fields)
	id, _ := jsonrpc.MakeID(fields.ID)
	return id.Raw()
}
