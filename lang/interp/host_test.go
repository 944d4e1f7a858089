package interp_test

import (
	"testing"

	"tally/lang/interp"
	"tally/lang/layout"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/traits"
	"tally/lang/workspace"
)

const path = "main.tally"

// host answers an evaluation from a snapshot of one file.
type host struct {
	model.Program
	snapshot *workspace.Snapshot
	// interrupt is called at each poll, and before the questions that compiling a function asks.
	interrupt func()
	polls     int
}

func withHost(t testing.TB, text string, use func(*host)) {
	t.Helper()
	w := workspace.New(workspace.Options{InMemory: true})
	w.SetText(source.NewFile(path, text))
	err := w.Read(t.Context(), func(s *workspace.Snapshot) {
		use(&host{Program: s.Program(path), snapshot: s, interrupt: func() {}})
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (h *host) Poll() {
	h.polls++
	h.interrupt()
}

func (h *host) Body(def *resolve.Def) *model.Facts {
	h.interrupt()
	return h.Program.Body(def)
}

func (h *host) Signature(def *resolve.Def) *model.Signature {
	h.interrupt()
	return h.Program.Signature(def)
}

func (h *host) Constant(def *resolve.Def, args []*model.Term) (*interp.Value, *model.Failure) {
	return h.snapshot.Constant(def, args)
}

func (h *host) Fold(t *model.Term) (*model.Term, *model.Failure) { return traits.Fold(h.Program, t) }

func (h *host) SizeOf(t *model.Term) (size, align uint64, failure *model.Failure) {
	return layout.SizeOf(h.Program, t)
}

// prepare returns the evaluation of a constant, or of the body of a function without parameters.
func (h *host) prepare(name string) *interp.Evaluation {
	return interp.Constant(h.Member(h.snapshot.Module(path), name, resolve.Values).Def, nil)
}

func (h *host) value(t testing.TB, name string) *interp.Value {
	t.Helper()
	value, failure := h.prepare(name).Run(h)
	if failure != nil {
		t.Fatalf("%s failed: %v", name, failure)
	}
	return value
}
