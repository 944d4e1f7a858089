package interp

import (
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
	"tally/lang/interp/show"
	"tally/lang/model"
	"tally/lang/syntax"
)

// longestText cuts the spelling of a value that refers to itself, or has countless parts of no size.
const longestText = 1 << 28

// Value is the immutable result of an evaluation. It may be shared between goroutines.
type Value struct {
	memory    memory.Memory
	view      memory.View
	heapBytes uint64
}

// Type returns the value's type.
func (v *Value) Type() *Term { return v.view.Shape.Type }

// Debug spells the value as {:?} does. With a limit above zero it stops after about that many bytes and ends in "…".
func (v *Value) Debug(limit int) string {
	if limit <= 0 {
		limit = longestText
	}
	p := show.Printer{Limit: limit}
	if failure := memory.Catch(func() { p.Print(v.view, syntax.Piece{Verb: syntax.Debug}) }); failure != nil {
		return p.String() + "…"
	}
	return p.String()
}

// HeapBytes is what the value holds in its boxes and vectors, by Rust's sizes.
func (v *Value) HeapBytes() uint64 { return v.heapBytes }

// Term returns the value as a constant. It fails for a value that is too large to stand in a type.
func (v *Value) Term() (t *Term, failure *model.Failure) {
	failure = memory.Catch(func() { t = v.view.Term() })
	return t, failure
}

// Equal reports whether two values, either of which may be nil, are sure to be interchangeable.
func (v *Value) Equal(other *Value) bool {
	if v == other || v == nil || other == nil {
		return v == other
	}
	return v.heapBytes == other.heapBytes && v.memory.Equal(&other.memory) && shape.Same(v.view.Shape, other.view.Shape)
}
