package server

import (
	"context"
	"errors"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// connection reads and writes JSON-RPC messages. One goroutine reads; any may write.
//
// It stands in for jsonrpc2.Conn, which ends the session at the first malformed message or failed notification,
// drops the replies that are due at the end of the input, and deadlocks when a handler calls the client.
type connection struct {
	stream frameStream
	// hangUp ends the session when the client can no longer be written to.
	hangUp context.CancelCauseFunc

	mu      sync.Mutex
	lastID  int64
	pending map[jsonrpc2.ID]func(error)
}

type frameStream interface {
	jsonrpc2.Stream
	ReadFrame(context.Context) ([]byte, int64, error)
}

// pipes is the client's end. It is its owner's to close.
type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

func newConnection(in io.Reader, out io.Writer, hangUp context.CancelCauseFunc) *connection {
	stream := jsonrpc2.NewStream(pipes{in, out}).(frameStream)
	return &connection{stream: stream, hangUp: hangUp, pending: map[jsonrpc2.ID]func(error){}}
}

// next returns the next request or notification, which is valid until the next call. On the way it refuses malformed
// messages and delivers responses.
func (c *connection) next(ctx context.Context) (jsonrpc2.RequestMessage, error) {
	for {
		frame, _, err := c.stream.ReadFrame(ctx)
		if err != nil {
			return nil, err
		}
		message, err := jsonrpc2.DecodeMessage(frame)
		if err != nil {
			c.reply(jsonrpc2.ID{}, nil, err)
			continue
		}
		switch message := message.(type) {
		case jsonrpc2.RequestMessage:
			return message, nil
		case *jsonrpc2.Response:
			c.deliver(message)
		}
	}
}

func (c *connection) deliver(response *jsonrpc2.Response) {
	c.mu.Lock()
	then := c.pending[response.ID()]
	delete(c.pending, response.ID())
	c.mu.Unlock()
	if then != nil {
		then(response.Err())
	}
}

func (c *connection) reply(id jsonrpc2.ID, result any, err error) {
	if err == nil {
		c.write(jsonrpc2.NewResponse(id, encode(result), nil))
		return
	}
	coded, ok := errors.AsType[*jsonrpc2.Error](err)
	if !ok {
		coded = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
	}
	c.write(jsonrpc2.NewResponse(id, nil, coded))
}

func (c *connection) notify(method string, params any) {
	c.write(jsonrpc2.NewNotification(method, encode(params)))
}

// call sends a request and does not wait. If then is not nil, the reading goroutine gives it the outcome.
func (c *connection) call(method string, params any, then func(error)) {
	c.mu.Lock()
	c.lastID++
	id := jsonrpc2.NewNumberID(c.lastID)
	if then != nil {
		c.pending[id] = then
	}
	c.mu.Unlock()
	var encoded []byte
	if params != nil {
		encoded = encode(params)
	}
	c.write(jsonrpc2.NewCall(id, method, encoded))
}

func (c *connection) write(message jsonrpc2.Message) {
	if _, err := c.stream.Write(context.Background(), message); err != nil {
		c.hangUp(err)
	}
}

// encode returns the JSON of one of the protocol's values, all of which have one.
func encode(value any) []byte {
	if raw, ok := value.(jsonrpc2.RawMessage); ok {
		return raw
	}
	data, err := protocol.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

func decode[P any](data []byte) (*P, error) {
	params := new(P)
	if err := protocol.Unmarshal(data, params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return params, nil
}
