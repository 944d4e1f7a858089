package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/workspace"
)

const maxOutput = 1 << 20

// runMain runs the program as it stands now, and returns what it printed. The run has a workspace of its own, so it
// may take as long as it likes while the user types on.
func runMain(s *server, argument []byte) (work, error) {
	about, err := decode[subject](argument)
	if err != nil {
		return nil, err
	}
	v := s.state.view()
	path := v.path(about.TextDocument.URI)
	return func(ctx context.Context) (any, error) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		defer context.AfterFunc(s.working, stop)()

		w := workspace.New(workspace.Options{OnPanic: s.logPanic})
		for _, document := range v.documents {
			w.SetText(document.file)
		}
		w.Add(path)
		out := &output{full: stop}
		var failure error
		err := w.Read(ctx, func(snapshot *workspace.Snapshot) { failure = run(snapshot, path, out) })
		if out.Len() > maxOutput {
			return fmt.Sprintf("%s\n[stopped after %d MiB of output]", out, maxOutput>>20), nil
		}
		return cmp.Or(out.String(), "[main printed nothing]"), cmp.Or(err, failure)
	}, nil
}

func run(snapshot *workspace.Snapshot, path string, out *output) error {
	if snapshot.File(path) == nil {
		return workspace.ErrNoMain
	}
	for _, file := range snapshot.ProgramFiles(path) {
		for _, d := range snapshot.Diagnostics(file.Source.Path) {
			if d.Severity == diag.Error {
				return fmt.Errorf("cannot run a program with errors: %s: %s", spell(d.Place), d.Message)
			}
		}
	}
	err := snapshot.Run(path, out)
	if failure, ok := errors.AsType[*model.Failure](err); ok {
		d := failure.Diagnose(snapshot.Main(path).Node().Name())
		fmt.Fprintf(out, "main panicked at %s: %s", spell(d.Place), failure.Message)
		return nil
	}
	return err
}

// output collects what a program prints, until it is too much.
type output struct {
	strings.Builder
	full func()
}

func (o *output) Write(text []byte) (int, error) {
	if o.Builder.Write(text[:min(len(text), maxOutput+1-o.Len())]); o.Len() > maxOutput {
		o.full()
	}
	return len(text), nil
}
