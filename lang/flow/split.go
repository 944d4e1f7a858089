package flow

import (
	"math"
	"math/bits"
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// interval is the numbers from low to high, both included.
type interval struct{ low, high constexpr.Bits }

func only(n int) interval { return between(n, n) }

func between(low, high int) interval {
	return interval{constexpr.IntBits(int64(low)), constexpr.IntBits(int64(high))}
}

func next(n constexpr.Bits) constexpr.Bits {
	lo, carry := bits.Add64(n.Lo, 1, 0)
	return constexpr.Bits{Lo: lo, Hi: n.Hi + carry}
}

func previous(n constexpr.Bits) constexpr.Bits {
	lo, borrow := bits.Sub64(n.Lo, 1, 0)
	return constexpr.Bits{Lo: lo, Hi: n.Hi - borrow}
}

// isOpaque reports whether a type is a struct whose values the language builds.
func isOpaque(t *Term) bool { return model.Is(t, resolve.LangBox) || model.Is(t, resolve.LangVec) }

// lengthsApart is the length up to which missing slices are listed one by one.
const lengthsApart = 32

// domain is the numbers that the values of a column's type have.
type domain struct {
	typ       *Term
	intervals []interval
	// apart is how many numbers from 0 have fields of their own, and so may not share a class.
	apart int
	// prefix and suffix are the most elements that a pattern has before and after `..`.
	prefix, suffix int
	// longest is the most elements in a pattern without `..`, or -1.
	longest int
}

func (s *search) domainOf(t *Term, rows []*row) domain {
	d := domain{typ: t, longest: -1}
	if t.Kind == constexpr.Slice || t.Kind == constexpr.Array {
		for _, r := range rows {
			if p := r.head; p.rest < 0 {
				d.longest = max(d.longest, len(p.fields))
			} else {
				d.prefix, d.suffix = max(d.prefix, p.rest), max(d.suffix, len(p.fields)-p.rest)
			}
		}
	}
	all := only(0)
	switch p := t.Prim; {
	case t.Kind == constexpr.Slice:
		all, d.apart = between(0, math.MaxInt), max(d.prefix+d.suffix, min(d.longest+1, lengthsApart))
	case t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Enum:
		if d.apart = len(s.db.Signature(model.DefOf(t)).Variants); d.apart == 0 {
			return d
		}
		all = between(0, d.apart-1)
	case p == constexpr.Never:
		return d
	case p == constexpr.Char:
		d.intervals = []interval{between(0, 0xD7FF), between(0xE000, 0x10FFFF)}
		return d
	case p == constexpr.Bool:
		all, d.apart = between(0, 1), 2
	case p.IsInteger():
		// Rust promises no width for usize and isize, so only a range with an open end reaches their limits.
		all = interval{constexpr.Min(p), constexpr.Max(p)}
		if p == constexpr.Usize || p == constexpr.Isize {
			all.high = next(all.high)
		}
		if p == constexpr.Isize {
			all.low = previous(all.low)
		}
	}
	d.intervals = []interval{all}
	return d
}

func (d *domain) compare(a, b constexpr.Bits) int {
	order := constexpr.I128
	if d.typ.Prim == constexpr.U128 {
		order = constexpr.U128
	}
	switch {
	case a == b:
		return 0
	case constexpr.Less(order, a, b):
		return -1
	}
	return 1
}

func (d *domain) least(a, b constexpr.Bits) constexpr.Bits {
	if d.compare(a, b) < 0 {
		return a
	}
	return b
}

// numbersOf returns the interval that a pattern matches.
func (d *domain) numbersOf(p *pattern) interval {
	numbers := p.interval
	if p.openBelow || d.typ.Kind == constexpr.Array {
		numbers.low = d.intervals[0].low
	}
	if p.openAbove || d.typ.Kind == constexpr.Array {
		numbers.high = d.intervals[len(d.intervals)-1].high
	}
	return numbers
}

// arrayWidth is how many elements of an array tell its values apart. Where the length is generic, the elements at
// the two ends are taken to be distinct, which can only add values to cover.
func (d *domain) arrayWidth() int {
	switch length := d.typ.Len(); {
	case d.longest >= 0:
		return d.longest
	case length.Kind == constexpr.Value:
		return int(min(length.Bits.Lo, uint64(d.prefix+d.suffix)))
	}
	return d.prefix + d.suffix
}

// class is an interval of numbers that no head tells apart, and the rows whose heads match it.
type class struct {
	interval
	rows []*row
}

// split sweeps the domain from its least number, and returns the classes that are not plainly covered by one row.
// The heads of the rows are neither wildcards nor choices.
func (s *search) split(d *domain, rows []*row) (classes []class) {
	if len(d.intervals) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b *row) int { return d.compare(d.numbersOf(a.head).low, d.numbersOf(b.head).low) })
	var open []*row
	var cover *row // Of the rows that have started and ask nothing more, the one that reaches furthest.
	high := func(r *row) constexpr.Bits { return d.numbersOf(r.head).high }
	for _, whole := range d.intervals {
		for at := whole.low; s.spend(1); {
			for ; len(rows) > 0 && d.compare(d.numbersOf(rows[0].head).low, at) <= 0; rows = rows[1:] {
				if r := rows[0]; !r.isSettled() {
					open = append(open, r)
				} else if cover == nil || d.compare(high(r), high(cover)) > 0 {
					cover = r
				}
			}
			end := whole.high
			if cover != nil && d.compare(high(cover), at) >= 0 {
				end = d.least(end, high(cover))
			} else {
				open = slices.DeleteFunc(open, func(r *row) bool { return d.compare(high(r), at) < 0 })
				for _, r := range open {
					end = d.least(end, high(r))
				}
				if len(rows) > 0 {
					end = d.least(end, previous(d.numbersOf(rows[0].head).low))
				}
				if at.Hi == 0 && at.Lo < uint64(d.apart) {
					end = at
				}
				s.spend(len(open))
				classes = append(classes, class{interval{at, end}, slices.Clone(open)})
			}
			if end == whole.high {
				break
			}
			at = next(end)
		}
	}
	return classes
}
