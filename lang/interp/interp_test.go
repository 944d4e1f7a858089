package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/interp"
	"tally/lang/model"
)

const lists = `
#[derive(Clone, Debug, PartialEq)]
enum List { Nil, Cons(u32, Box<List>) }

fn list(length: u32) -> List {
    let mut list = List::Nil;
    for n in 0..length { list = List::Cons(n, Box::new(list)) }
    list
}
`

func TestACancelledEvaluationGoesOnWhereItStopped(t *testing.T) {
	const text = lists + `
struct Pair<T>(T, Vec<T>);
fn total(list: &List) -> u64 { match list { List::Nil => 0, List::Cons(n, rest) => *n as u64 + total(rest) } }
fn job() -> (u64, Pair<List>, u32) {
    let sum = (0..300).map(|n| total(&list(n))).sum();
    (sum, Pair(list(1), vec![list(2)]), const { (0..200_000u32).fold(0, |a, b| a ^ b * 3) })
}`
	withHost(t, text, func(h *host) {
		questions := 0
		h.interrupt = func() { questions++ }
		whole := h.prepare("job")
		want, _ := whole.Run(h)
		for _, first := range seq(questions) {
			e, asked := h.prepare("job"), 0
			h.interrupt = func() {
				if asked++; asked == first {
					panic("cancelled")
				}
			}
			if cause := runUntilPanic(e, h); cause != "cancelled" {
				t.Fatalf("question %d: the run ended with %v", first, cause)
			}
			got, failure := e.Run(h)
			if failure != nil || got.Debug(0) != want.Debug(0) || e.Steps() != whole.Steps() {
				t.Fatalf("question %d: resumed to %v after %d steps of %d", first, failure, e.Steps(), whole.Steps())
			}
		}
	})
}

// seq returns some numbers from 1 to n, the last included.
func seq(n int) (numbers []int) {
	for ; n > 0; n -= 3 {
		numbers = append(numbers, n)
	}
	return numbers
}

func runUntilPanic(e *interp.Evaluation, h *host) (cause any) {
	defer func() { cause = recover() }()
	_, _ = e.Run(h)
	return nil
}

func TestStepsCountTurnsAndCalls(t *testing.T) {
	const text = `
fn nothing() {}
fn turns() { let mut i = 0; while i < 1000 { i += 1 } for _ in 0..500 {} }
fn calls() { for _ in 0..100 { nothing(); nothing() } }
fn adapted() -> u32 { (0..1000).filter(|n| n % 2 == 0).map(|n| n + 1).sum() }`
	withHost(t, text, func(h *host) {
		for name, want := range map[string]int{"turns": 1500, "calls": 300, "adapted": 1000} {
			e := h.prepare(name)
			// The last turn of a loop need not jump back.
			if _, failure := e.Run(h); failure != nil || e.Steps() < want-2 || e.Steps() > want+2 {
				t.Errorf("%s takes %d steps, want %d (failure: %v)", name, e.Steps(), want, failure)
			}
		}
	})
}

func TestMovesThatRustAcceptsCopyNothing(t *testing.T) {
	// A deep copy at each of these moves would take gigabytes.
	const text = lists + `
fn same(list: List) -> List { list }
fn shuffle() -> u32 {
    let (mut from, mut pair) = (list(20_000), (List::Nil, List::Nil));
    loop {
        match (from, pair.0) {
            (List::Cons(n, rest), List::Nil) if n % 2 == 0 => (from, pair.0) = (same(*rest), list(1)),
            (List::Cons(n, rest), _) => (from, pair) = (*rest, (List::Nil, List::Cons(n, Box::new(pair.1)))),
            (List::Nil, _) => return 1,
        }
    }
}`
	withHost(t, text, func(h *host) {
		e := h.prepare("shuffle")
		if _, failure := e.Run(h); failure != nil || e.Work() > 100<<20 {
			t.Errorf("it copies %d bytes (failure: %v)", e.Work(), failure)
		}
	})
}

func TestAFailureCarriesItsCallStack(t *testing.T) {
	const text = `
fn inverse(n: u32) -> u32 { 100 / n }
fn total() -> u32 { [2, 1, 0].iter().map(|n| inverse(*n)).sum() }
const TOTAL: u32 = 1 + total();`
	withHost(t, text, func(h *host) {
		_, failure := h.prepare("TOTAL").Run(h)
		var got []string
		for _, frame := range failure.Stack {
			if !frame.Def.Library {
				got = append(got, frame.Def.Name+": "+frame.Node.Text())
			}
		}
		want := []string{"TOTAL: total()", "total: [2, 1, 0].iter().map(|n| inverse(*n)).sum()", "total: inverse(*n)", "inverse: 100 / n"}
		if !slices.Equal(got, want) || failure.Message != "attempt to divide by zero" {
			t.Errorf("%q at %q", failure.Message, got)
		}
	})
}

func TestFailures(t *testing.T) {
	const text = `
enum Cell { Boxed(Box<u64>), Plain(u64) }
fn confused() -> u64 {
    let mut cell = Cell::Boxed(Box::new(1));
    let inside = Some(match &cell { Cell::Boxed(boxed) => boxed, _ => panic!() });
    cell = Cell::Plain(12345);
    **inside.unwrap()
}
fn depth(n: u32) -> u32 { if n == 1 { 1 } else { 1 + depth(n - 1) } }
fn deep() -> u32 { depth(10_001) }
fn ill_typed() -> u8 { true }
fn calls_ill_typed() -> u8 { ill_typed() }
const BAD: u8 = 255 + 1;
fn mentions_bad() -> u8 { if false { BAD } else { 1 } }`
	withHost(t, text, func(h *host) {
		for name, want := range map[string]model.Failure{
			"confused":        {Code: diag.ConstEval, Message: "a value was changed while it was borrowed"},
			"deep":            {Code: diag.EvalLimit, Message: "its calls are nested more than 10,000 deep"},
			"calls_ill_typed": {Message: "`ill_typed` has an error"},
			"mentions_bad":    {Message: "attempt to add with overflow"},
		} {
			if _, got := h.prepare(name).Run(h); got == nil || got.Code != want.Code || got.Message != want.Message {
				t.Errorf("%s fails with %+v, want %+v", name, got, want)
			}
		}
	})
}

func TestAValueThatRefersToItselfIsShownCutShort(t *testing.T) {
	withHost(t, "#[derive(Debug)] struct Ring(&'static Ring); static RING: Ring = Ring(&RING);", func(h *host) {
		if got := h.value(t, "RING").Debug(15); got != "Ring(Ring(Ring(…" {
			t.Errorf("shown as %q", got)
		}
	})
}

func TestSharedTargetsAreCopiedOnce(t *testing.T) {
	var text strings.Builder
	text.WriteString("struct Tree(Option<(&'static Tree, &'static Tree)>); const T0: Tree = Tree(None);")
	for i := 1; i <= 60; i++ {
		fmt.Fprintf(&text, "const T%d: Tree = { let half = &T%d; Tree(Some((half, half))) };", i, i-1)
	}
	withHost(t, text.String(), func(h *host) { h.value(t, "T60") })
}

func TestValues(t *testing.T) {
	const text = `
struct Point { x: i8, tag: &'static str }
const A: (Point, Vec<u16>) = (Point { x: -1, tag: "é" }, vec![1, 2]);
const SAME: (Point, Vec<u16>) = (Point { x: 1 - 2, tag: "é" }, (1..3).collect());
const OTHER: (Point, Vec<u16>) = (Point { x: -1, tag: "é" }, vec![1, 3]);`
	withHost(t, text, func(h *host) {
		a := h.value(t, "A")
		if !a.Equal(h.value(t, "SAME")) || a.Equal(h.value(t, "OTHER")) || a.Equal(nil) {
			t.Error("values are not compared by their contents")
		}
		if term, _ := a.Term(); term.String() != a.Debug(0) || term.Type != a.Type() {
			t.Errorf("the term of %s is %s", a.Debug(0), term)
		}
		if got := a.HeapBytes(); got != 4 {
			t.Errorf("it holds %d bytes", got)
		}
	})
}
