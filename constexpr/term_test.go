package constexpr_test

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"weak"

	. "tally/constexpr"
)

func TestTermsStayIdenticalAcrossGoroutinesAndReleases(t *testing.T) {
	var made [4][]*Term
	var group sync.WaitGroup
	for i := range made {
		group.Go(func() {
			for n := range uint64(3000) {
				if made[i] = append(made[i], NewArray(Unit, NewUsize(n))); n == uint64(500*i) {
					Release(0)
				}
			}
		})
	}
	group.Wait()
	for _, terms := range made {
		if !slices.Equal(terms, made[0]) {
			t.Fatal("equal terms have different addresses")
		}
	}
}

func TestUnusedTermsAreFreed(t *testing.T) {
	unused := weak.Make(NewAdt(item("Unused")))
	Release(0)
	if runtime.GC(); unused.Value() != nil {
		t.Error("a term that nobody holds is still alive")
	}
}

func TestFindingATermAllocatesNothing(t *testing.T) {
	n := term("N")
	if allocations := testing.AllocsPerRun(10, func() { NewArray(Unit, NewBinop(OpAdd, n, NewUsize(1))) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// member is an item of the trait Tr.
type member struct{ item }

func (m member) SymbolOwner() Symbol   { return member{"Tr"} }
func (m member) IsTrait() bool         { return m.item == "Tr" }
func (m member) IsLibrary() bool       { return false }
func (m member) FieldLabels() []string { return []string{"start", "end"} }

func TestTermsAreSpelledAsRust(t *testing.T) {
	self, bytes := NewParam(0, "T", nil), NewArray(U8.Type(), term("N + 1"))
	fast := NewVariant(NewAdt(item("Mode")), member{"Fast"}, 0)
	for want, got := range map[string]*Term{
		"A - (B - C)":                       term("A - (B - C)"),
		"A - B - C":                         term("(A - B) - C"),
		"(A + B) * C":                       term("(A + B) * C"),
		"(A < B) == P":                      term("(A < B) == P"),
		"!(P && Q) || P":                    term("!(P && Q) || P"),
		"(A + K as usize) < B":              term("A + usize(K) < B"),
		"(A + 1) as u8 as i32":              term("i32(u8(A + 1))"),
		"square(?n).0":                      term("square(n).x"),
		`S == "a\"b"`:                       term(`S == "a\"b"`),
		"[A, 1]":                            term("array(A, 1)"),
		"&mut [u8; N + 1]":                  NewRef(bytes, true),
		"S<{ N + 1 }, 3, { Some(N) }, _>":   NewAdt(item("S"), term("N + 1"), term("3"), term("Some(N)"), NewInferType(0, AnyClass)),
		"fn(*const T, ({integer},)) -> [T]": NewFnPtr([]*Term{NewPtr(self, false), NewTuple(NewInferType(0, IntegerClass))}, NewSlice(self)),
		"Fast":                              fast,
		"Mode::Fast == M":                   NewBinop(OpEq, fast, NewParam(0, "M", fast.Type)),
		"T::Item":                           NewProjection(member{"Item"}, self),
		"<[u8; N + 1] as Tr<T>>::Item":      NewProjection(member{"Item"}, bytes, self),
		"T::LEN":                            NewNamed(Usize.Type(), member{"LEN"}, self),
		"<[u8; N + 1]>::LEN":                NewNamed(Usize.Type(), member{"LEN"}, bytes),
		"size_of::<T>()":                    NewCall(Usize.Type(), NewValue(NewFnDef(item("size_of"), self), Bits{})),
		"Span { start: N, end: N + 1 }":     NewVariant(NewAdt(item("Span")), member{"Span"}, 0, term("N"), term("N + 1")),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHugeTermsAreSpelledShort(t *testing.T) {
	huge := Unit
	for range 100 {
		huge = NewTuple(huge, huge)
	}
	if text := huge.String(); len(text) > 3000 || !strings.HasSuffix(text, "...") {
		t.Errorf("spelled in %d bytes", len(text))
	}
}

func TestFoldEvaluatesWhatIsConcrete(t *testing.T) {
	for text, want := range map[string]string{
		"N + 2*3":                "N + 6",
		"1 + N + 1":              "1 + N + 1",
		"square(NEXT(2)) + N":    "9 + N",
		"pair(N, 2).y":           "2",
		"Some(1+1) == Some(2)":   "true",
		"1 > 2 && 1/0 == 1":      "false",
		"1 < 2 && P":             "P",
		"P || 1/0 == 1":          "P || 1 / 0 == 1",
		"N + (0 - 1)":            "attempt to subtract with overflow",
		"1 < 2 && fussy(0) == N": "fussy about zero",
	} {
		folded, failure := Fold(term(text), program{})
		got := folded.String()
		if failure != nil {
			got = failure.Message
		}
		if got != want {
			t.Errorf("%s folds to %s, want %s", text, got, want)
		}
	}
	if _, failure := Fold(NewIndex(Usize.Type(), term("array(A, 1)"), NewUsize(2)), nil); failure == nil {
		t.Error("an index past the end does not fail")
	}
}

func BenchmarkIntern(b *testing.B) {
	n := term("N")
	for b.Loop() {
		NewArray(Unit, n)
	}
}
