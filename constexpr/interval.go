package constexpr

import (
	"errors"
	"slices"
)

// ErrUndefined is how an operation that needs a defined interval declines.
var ErrUndefined = errors.New("the interval is undefined")

const (
	// maxCandidates is how many sums of unknown order one limit holds.
	maxCandidates = 8
	// maxPieces is how many separate intervals a coverage tells apart.
	maxPieces = 16
)

// Limit is one end of an interval or extent: the least or the greatest of sums whose order is not known.
type Limit struct {
	// candidates is empty for the limit of something undefined.
	candidates []Affine
	greatest   bool
}

func limitAt(a Affine, greatest bool) Limit {
	if a.overflowed {
		return Limit{}
	}
	return Limit{[]Affine{a}, greatest}
}

func (l Limit) isDefined() bool { return len(l.candidates) > 0 }

// String spells the limit as a constant, such as N - 1 or max(A, B).
func (l Limit) String() string {
	if !l.isDefined() {
		return "undefined"
	}
	text, function := l.candidates[0].String(), "min("
	if l.greatest {
		function = "max("
	}
	for _, candidate := range l.candidates[1:] {
		text = function + text + ", " + candidate.String() + ")"
	}
	return text
}

// plus adds two limits of the same direction.
func (l Limit) plus(m Limit) Limit {
	sum := Limit{greatest: l.greatest}
	for _, a := range l.candidates {
		for _, b := range m.candidates {
			sum.candidates = append(sum.candidates, a.Plus(b))
		}
	}
	if len(sum.candidates) > maxCandidates || slices.ContainsFunc(sum.candidates, func(a Affine) bool { return a.overflowed }) {
		return Limit{}
	}
	return sum
}

// outermost returns the one of two limits of the same direction that lies further out.
func (c Context) outermost(l, m Limit) Limit {
	if !l.isDefined() || !m.isDefined() {
		return Limit{}
	}
	covers := func(a, b Affine) bool {
		if l.greatest {
			return c.atMost(b, a)
		}
		return c.atMost(a, b)
	}
	for _, b := range m.candidates {
		if !slices.ContainsFunc(l.candidates, func(a Affine) bool { return covers(a, b) }) {
			kept := slices.DeleteFunc(slices.Clone(l.candidates), func(a Affine) bool { return covers(b, a) })
			l.candidates = append(kept, b)
		}
	}
	if len(l.candidates) > maxCandidates {
		return Limit{}
	}
	return l
}

// precedes reports whether l + room <= m is proved for every candidate of each.
func (c Context) precedes(l Limit, room int64, m Limit) bool {
	for _, a := range l.candidates {
		for _, b := range m.candidates {
			if !c.atMost(a.Plus(AffineNumber(room)), b) {
				return false
			}
		}
	}
	return true
}

// Interval is the indices from a start up to, and without, an end. Its zero value is undefined.
type Interval struct{ start, end Limit }

// NewInterval returns start..end.
func NewInterval(start, end Affine) Interval {
	return intervalOf(limitAt(start, false), limitAt(end, true))
}

func intervalOf(start, end Limit) Interval {
	if !start.isDefined() || !end.isDefined() {
		return Interval{}
	}
	return Interval{start, end}
}

// IsDefined reports whether the interval has ends.
func (i Interval) IsDefined() bool { return i.start.isDefined() }

// Start returns the first index.
func (i Interval) Start() Limit { return i.start }

// End returns the index after the last.
func (i Interval) End() Limit { return i.end }

func (i Interval) String() string {
	if !i.IsDefined() {
		return "undefined"
	}
	return i.start.String() + ".." + i.end.String()
}

// Shifted returns all that the shifts of an extent reach from the interval. It is undefined if either is.
func (i Interval) Shifted(e Extent) Interval {
	return intervalOf(i.start.plus(e.least), i.end.plus(e.greatest))
}

// Margins returns the room that the interval leaves at either end of 0..length. It lies inside if none is negative.
func (i Interval) Margins(length Affine) ([]Affine, error) {
	if !i.IsDefined() {
		return nil, ErrUndefined
	}
	margins := slices.Clone(i.start.candidates)
	for _, end := range i.end.candidates {
		margins = append(margins, length.Minus(end))
	}
	return margins, nil
}

// Clipped returns the interval of indices that are known to lie in 0..length: an end that is not proved to lie
// inside moves to the edge.
func (c Context) Clipped(i Interval, length Affine) Interval {
	whole := NewInterval(Affine{}, length)
	if !c.precedes(whole.start, 0, i.start) {
		i.start = whole.start
	}
	if !c.precedes(i.end, 0, whole.end) {
		i.end = whole.end
	}
	return intervalOf(i.start, i.end)
}

// Hull returns the least interval that holds both. It is undefined if either is.
func (c Context) Hull(a, b Interval) Interval {
	return intervalOf(c.outermost(a.start, b.start), c.outermost(a.end, b.end))
}

// Coverage is a set of indices, held as rising intervals that are proved to lie apart. Its zero value is empty.
type Coverage struct {
	pieces    []Interval
	undefined bool
}

// Intervals returns the parts of the coverage in rising order.
func (v Coverage) Intervals() ([]Interval, error) {
	if v.undefined {
		return nil, ErrUndefined
	}
	return v.pieces, nil
}

// Cover adds an interval to a coverage, and joins it with the parts that it may meet. The result is undefined if
// either is.
func (c Context) Cover(v Coverage, i Interval) Coverage {
	switch {
	case v.undefined || !i.IsDefined():
		return Coverage{undefined: true}
	case c.precedes(i.end, 0, i.start):
		return v
	}
	from, to := 0, len(v.pieces)
	for from < to && c.precedes(v.pieces[from].end, 1, i.start) {
		from++
	}
	for from < to && c.precedes(i.end, 1, v.pieces[to-1].start) {
		to--
	}
	if from == to && len(v.pieces) == maxPieces {
		to = max(to, 1)
		from = to - 1
	}
	for _, piece := range v.pieces[from:to] {
		i = c.Hull(piece, i)
	}
	if !i.IsDefined() {
		return Coverage{undefined: true}
	}
	return Coverage{pieces: slices.Concat(v.pieces[:from], []Interval{i}, v.pieces[to:])}
}

// Gaps returns the parts of 0..length that a coverage leaves out, but for those that are proved empty.
func (c Context) Gaps(v Coverage, length Affine) ([]Interval, error) {
	if v.undefined || length.overflowed {
		return nil, ErrUndefined
	}
	var gaps []Interval
	start, edge := limitAt(Affine{}, true), limitAt(length, false)
	for _, piece := range append(slices.Clip(v.pieces), Interval{start: edge}) {
		end := piece.start
		if c.precedes(edge, 0, end) {
			end = edge
		}
		if !c.closes(start, end) {
			gaps = append(gaps, Interval{start, end})
		}
		start = piece.end
	}
	return gaps, nil
}

// closes reports whether a gap from the greatest of start to the least of end is proved empty.
func (c Context) closes(start, end Limit) bool {
	return slices.ContainsFunc(start.candidates, func(a Affine) bool {
		return slices.ContainsFunc(end.candidates, func(b Affine) bool { return c.atMost(b, a) })
	})
}
