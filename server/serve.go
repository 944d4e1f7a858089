// Package server speaks the Language Server Protocol. It turns positions into offsets, asks package ide, and turns
// the answers into what the client says that it supports.
//
// One goroutine reads messages and applies changes, in the order of the wire. It never analyses: a request takes a
// view of the texts as they stand, which costs nothing, and is answered on a goroutine of its own. Another goroutine
// publishes diagnostics. It starts over at every change, lets requests go first, and leaves the files that are not
// open until there is a lull.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"tally/lang/memo"
	"tally/lang/workspace"
)

// Options configure a server.
type Options struct {
	// Version is told to the client.
	Version string
	// Log receives the log. It may be nil.
	Log io.Writer
	// Cache is where the library and the explanations are written for editors to open. By default it is a folder in
	// the user's cache.
	Cache string

	// onCompute lets a test hold up or break the analysis of an item.
	onCompute func(question, item string)
}

type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

// server is one session. Only the reading goroutine uses phase.
type server struct {
	version  string
	log      *zap.Logger
	conn     *connection
	state    *state
	requests requests
	phase    phase

	// working ends at shutdown, and with it all work that would not end by itself.
	working     context.Context
	stopWorking context.CancelFunc
	goroutines  sync.WaitGroup
}

// Serve talks to one client until it exits or goes away, and leaves nothing running. The error is nil if the client
// asked for a shutdown first. The end of ctx is noticed between messages.
//
// Serve takes the process to be its own: it sets the pace of the collector and the number of processors.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	s := &server{version: options.Version, log: newLogger(options.Log), conn: newConnection(in, out, hangUp)}
	s.working, s.stopWorking = context.WithCancel(ctx)
	shelf := newShelf(options.Cache, s.log)
	defer shelf.close()
	tuneProcess()
	s.state = newState(shelf, workspace.New(workspace.Options{
		Lints: true, Impatient: true, OnPanic: s.logPanic, OnCompute: options.onCompute,
	}))

	err := s.read(ctx)
	s.stopWorking()
	s.goroutines.Wait()
	return err
}

func (s *server) read(ctx context.Context) error {
	for {
		message, err := s.conn.next(ctx)
		switch ended := errors.Is(err, io.EOF) || err == nil && message.Method() == "exit"; {
		case ended && s.phase == shutDown:
			return nil
		case ended:
			return errors.New("the client left without a shutdown")
		case err != nil:
			return fmt.Errorf("talking to the client: %w", cmp.Or(context.Cause(ctx), err))
		}
		s.dispatch(ctx, message)
	}
}

func newLogger(out io.Writer) *zap.Logger {
	if out == nil {
		return zap.NewNop()
	}
	encoder := zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig())
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(out)), zap.InfoLevel))
}

func (s *server) logPanic(what string, cause any, stack []byte) {
	s.log.Error(fmt.Sprintf("panic in %s: %v\n%s", what, cause, stack))
}

// guard logs a panic and makes an error of it, so that a bug costs one answer and not the session.
func (s *server) guard(what string, work func() error) (err error) {
	defer func() {
		if cause := recover(); memo.IsCancellation(cause) {
			panic(cause)
		} else if cause != nil {
			s.logPanic(what, cause, debug.Stack())
			err = errInternal
		}
	}()
	return work()
}
