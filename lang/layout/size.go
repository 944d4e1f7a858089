// Package layout works out how types lie in memory and how they hold each other: sizes and offsets, the cycles of
// types that contain themselves, the stubs that break those, and finite descriptions of recursive types.
package layout

import (
	"fmt"
	"math"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/traits"
)

// Term is a type or a constant.
type Term = constexpr.Term

const (
	word = 8
	// maxInstanceDepth is how often one generic type may lie inside itself, with other arguments.
	maxInstanceDepth = 4096
	// maxTypes is how many different types one type may be made of.
	maxTypes = 1 << 19
)

// SizeOf returns the size and alignment of a concrete type. It never looks at the fields of a pointer's target.
func SizeOf(db model.Program, t *Term) (size, align uint64, failure *model.Failure) {
	f := (&sizer{db: db}).measure(t)
	if f.failure == nil && (!f.size.isFixed() || !f.align.isFixed()) {
		f = failed(diag.ConstEval, "it depends on generic parameters")
	}
	if f.failure != nil {
		f = failed(f.failure.Code, "`%s` has no size: %s", t, f.failure.Message)
	}
	return f.size.fixed, f.align.fixed, f.failure
}

// footprint is the room that a type takes, or the reason why it has no size.
type footprint struct {
	size, align amount
	failure     *model.Failure
}

func sized(size, align uint64) footprint {
	return footprint{size: exactly(size), align: exactly(align)}
}

func failed(code diag.Code, format string, args ...any) footprint {
	return footprint{unknown, unknown, &model.Failure{Code: code, Message: fmt.Sprintf(format, args...)}}
}

// broken is the footprint of a type with an error that is reported elsewhere.
func broken() footprint { return failed("", "a type that it holds has an error") }

// sizer measures types, each once.
type sizer struct {
	db model.Program
	// within is the item whose generic parameters the types may mention, or nil.
	within *resolve.Def
	// measured holds nil for a type that is being measured.
	measured map[*Term]*footprint
	// depth counts the instances of each item that are being measured.
	depth map[*resolve.Def]int
	// unsized remembers the answers of mayBeUnsized.
	unsized map[*resolve.Def]bool
	// holders is filled in only when an item turns up inside itself.
	holders typeGraph
}

func (s *sizer) instantiate(t *Term, args []*Term) *Term {
	return traits.Normalize(s.db, s.within, constexpr.Substitute(t, args))
}

func (s *sizer) measure(t *Term) footprint {
	switch {
	case t.Kind == constexpr.Prim && t.Prim != constexpr.Str:
		size := uint64(t.Prim.Width() / 8)
		return sized(size, max(size, 1))
	case t.Kind == constexpr.Prim, t.Kind == constexpr.Slice:
		return failed(diag.ConstEval, "the size of `%s` is known only at run time", t)
	case t.Kind == constexpr.FnDef, model.Is(t, resolve.LangPhantomData):
		return sized(0, 1)
	case t.Kind == constexpr.FnPtr:
		return sized(word, word)
	case model.Is(t, resolve.LangVec):
		return sized(3*word, word)
	case isPointer(t):
		return footprint{size: s.pointerSize(t.Args[0]), align: exactly(word)}
	case t.Kind == constexpr.Closure:
		return failed(diag.ConstEval, "the size of a closure is not known at compile time")
	case t.Kind == constexpr.Array, t.Kind == constexpr.Tuple, t.Kind == constexpr.Adt:
		return s.measureOnce(t)
	case t.Has(constexpr.Generic):
		return footprint{size: opaque("size_of::<" + t.String() + ">()"), align: opaque("align_of::<" + t.String() + ">()")}
	}
	return broken()
}

func (s *sizer) measureOnce(t *Term) footprint {
	known, seen := s.measured[t]
	def := model.DefOf(t)
	if known != nil {
		return *known
	}
	if s.measured == nil {
		s.measured, s.depth = map[*Term]*footprint{}, map[*resolve.Def]int{}
	}
	if len(s.measured) > maxTypes {
		return failed(diag.EvalLimit, "the type is made of more than %d different types", maxTypes)
	}
	if def != nil && !def.Library {
		if refusal := s.refuse(t, def, seen); refusal.failure != nil {
			return refusal
		}
	}
	s.measured[t] = nil
	s.depth[def]++
	f := s.measureParts(t)
	if f.failure == nil && f.size.fixed > math.MaxInt64 {
		f = failed(diag.ConstEval, "`%s` is too big: a type may take at most `isize::MAX` bytes", t)
	}
	s.depth[def]--
	s.measured[t] = &f
	return f
}

// refuse returns a failure if t, an instance of def, is a stub or would never finish being measured.
func (s *sizer) refuse(t *Term, def *resolve.Def, insideItself bool) footprint {
	switch {
	case isStubbedByHand(s.db, def):
		return failed(diag.ConstEval, "`%s` is a stub", def.Name)
	case s.depth[def] == 0:
		return footprint{}
	}
	tangled := s.holders.include(s.db, def).tangle != nil
	if !tangled && !insideItself && s.depth[def] < maxInstanceDepth {
		return footprint{}
	}
	switch {
	case def.Root().HasInnerAttribute("stub"):
		return failed(diag.ConstEval, "`%s` lies on a stubbed cycle", def.Name)
	case tangled || s.insideReportedUse():
		return failed("", "`%s` contains itself by value", def.Name)
	case insideItself:
		return failed(diag.TypeCycle, "`%s` contains itself by value", t)
	}
	return failed(diag.TypeCycle, "`%s` contains ever new instances of itself by value", def.Name)
}

// insideReportedUse reports whether a type that is being measured has a field that Cycles reports as endless.
func (s *sizer) insideReportedUse() bool {
	var open []*resolve.Def
	for def, depth := range s.depth {
		if def != nil && depth > 0 {
			open = append(open, def)
		}
	}
	reported := false
	for _, def := range open {
		reported = s.holders.include(s.db, def).endless != nil || reported
	}
	return reported
}

func (s *sizer) measureParts(t *Term) footprint {
	if t.Kind == constexpr.Array {
		f := s.measure(t.Elem())
		if t.Len() == constexpr.Invalid {
			return broken()
		}
		f.size = f.size.times(symbolic(t.Len()))
		return f
	}
	sh, complete := s.shapeOf(t)
	if !complete {
		return broken()
	}
	for _, v := range sh.variants {
		for i := range v.members {
			m := &v.members[i]
			if m.footprint = s.measure(m.typ); m.failure != nil {
				return m.footprint
			}
		}
	}
	return sh.arrange()
}
