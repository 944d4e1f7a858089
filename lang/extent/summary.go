package extent

import (
	"cmp"
	"fmt"
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/syntax"
)

// maxPlaceDepth is how many fields and indices the name of an array may pass through.
const maxPlaceDepth = 32

// tally adds up the accesses to one dimension.
type tally struct {
	// length is nil if it is known only at run time.
	length *Term
	// extent counts once hasExtent is set.
	extent        constexpr.Extent
	hasExtent     bool
	read, written touched
	// whyNoExtent is the first reason for the extent to be undefined.
	whyNoExtent string
}

// touched is the indices of all reads, or of all writes.
type touched struct {
	coverage constexpr.Coverage
	isUsed   bool
	why      string
}

// summarizer builds an Analysis from the accesses of a body.
type summarizer struct {
	judge
	Analysis
	byKey   map[string]*Array
	tallies map[*Dimension]*tally
}

func summarize(b *body) *Analysis {
	s := &summarizer{judge: judge{body: b}, byKey: map[string]*Array{}, tallies: map[*Dimension]*tally{}}
	s.Function = &Function{Name: b.def.Path(), Stencil: b.stencil}
	s.arrayAt, s.accessAt = map[syntax.ID]*Array{}, map[syntax.ID]Access{}
	for _, a := range b.accesses {
		s.add(a, s.dimensionOf(a))
	}
	for dimension, t := range s.tallies {
		s.finish(dimension, t)
	}
	return &s.Analysis
}

// dimensionOf returns the dimension that an access indexes, and notes the nodes that name its array.
func (s *summarizer) dimensionOf(a *access) *Dimension {
	place, depth := bare(a.node.Value()), 0
	for ; depth < maxPlaceDepth; place, depth = bare(place.Value()), depth+1 {
		if _, isDimension := s.accessAt[place.ID()]; !isDimension {
			break
		}
	}
	name, key := s.identify(place, maxPlaceDepth)
	array := s.byKey[key]
	if array == nil {
		array = &Array{Name: name}
		s.byKey[key], s.Arrays = array, append(s.Arrays, array)
	}
	if depth == len(array.Dimensions) {
		dimension := &Dimension{}
		array.Dimensions, s.tallies[dimension] = append(array.Dimensions, dimension), &tally{length: a.length}
	}
	s.arrayAt[a.node.ID()], s.arrayAt[place.ID()] = array, array
	if target := s.facts.TargetOf(place); target.Kind == model.ToLocal {
		s.arrayAt[s.facts.Locals[target.Index].Name.ID()] = array
	}
	return array.Dimensions[depth]
}

// identify returns the name of a place, and a key that tells it from others of that name.
func (s *summarizer) identify(place syntax.Node, depth int) (name, key string) {
	target := s.facts.TargetOf(place)
	switch kind := place.Kind(); {
	case depth > 0 && (kind == syntax.Field || kind == syntax.Index):
		name, key = s.identify(bare(place.Value()), depth-1)
		part := "[_]"
		if kind == syntax.Field {
			part = "." + place.Name().Text()
		}
		return name + part, key + part
	case kind == syntax.Name, kind == syntax.Path:
		return quote(place), fmt.Sprintf("%d %d %p %v", target.Kind, target.Index, target.Def, target.Args)
	}
	return quote(place), fmt.Sprint(place.ID())
}

func (s *summarizer) add(a *access, dimension *Dimension) {
	t, f, context := s.tallies[dimension], s.formOf(a.node.Right()), s.assumptions()
	described := Access{Text: quote(a.node), Read: a.mode&reads != 0, Write: a.mode&writes != 0, Bounds: s.decide(a).bounds}
	offset, isOffset := s.offsetOf(f)
	var extent constexpr.Extent
	if isOffset {
		described.Shift, extent = signed(offset.Shift()), offset.Extent()
		described.Indirection, _ = offset.Indirection()
	}
	dimension.Accesses, s.accessAt[a.node.ID()] = append(dimension.Accesses, described), described
	if a.path == unreachable {
		return
	}
	if f.varying() > 0 {
		if !extent.IsDefined() && t.whyNoExtent == "" {
			t.whyNoExtent = obstacle(a, f, "is no shift from one loop variable")
		}
		if t.hasExtent {
			t.extent = context.Merge(t.extent, extent)
		} else {
			t.extent, t.hasExtent = extent, true
		}
	}
	interval := s.intervalOf(a, f, extent)
	if described.Bounds == InRange && a.length != nil {
		if !interval.IsDefined() && a.index != nil && !a.index.Has(constexpr.HasBound) && !s.stencil {
			interval = constexpr.NewInterval(affine{}, affineOf(a.length))
		}
		interval = context.Clipped(interval, affineOf(a.length))
	}
	for i, use := range [...]*touched{&t.read, &t.written} {
		if a.mode&(reads<<i) == 0 {
			continue
		}
		use.coverage, use.isUsed = context.Cover(use.coverage, interval), true
		if !interval.IsDefined() && use.why == "" {
			use.why = obstacle(a, f, "has a range that is known only at run time")
		}
	}
}

// intervalOf returns the indices of an access: for a shift, the range of its variable shifted.
func (s *summarizer) intervalOf(a *access, f form, extent constexpr.Extent) constexpr.Interval {
	if a.index == nil {
		return constexpr.Interval{}
	}
	r, index := ranges{&s.values, a.path}, affineOf(a.index)
	if extent.IsDefined() {
		return r.interval(index.Minus(f.shift)).Shifted(extent)
	}
	return r.interval(index)
}

// obstacle says why an access makes something undefined.
func obstacle(a *access, f form, otherwise string) string {
	if len(f.tables) > 0 {
		return "`" + quote(a.node) + "` goes through the indirection `" + quote(f.tables[0].Value()) + "`"
	}
	return "`" + quote(a.node) + "` " + otherwise
}

// tooMany is why something is undefined although each of its accesses is not.
const tooMany = "too many of its limits have no known order"

func (s *summarizer) finish(dimension *Dimension, t *tally) {
	if t.length != nil {
		dimension.Length = t.length.String()
	}
	if t.extent.IsDefined() {
		dimension.Extent = &Shifts{Least: signed(t.extent.Least()), Greatest: signed(t.extent.Greatest())}
	} else if t.hasExtent {
		dimension.Extent = &Shifts{Undefined: cmp.Or(t.whyNoExtent, tooMany)}
	}
	dimension.Read, dimension.Written = s.coverage(t.read, t.length), s.coverage(t.written, t.length)
}

func (s *summarizer) coverage(use touched, length *Term) *Coverage {
	if !use.isUsed {
		return nil
	}
	intervals, err := use.coverage.Intervals()
	if err != nil {
		return &Coverage{Undefined: cmp.Or(use.why, tooMany)}
	}
	coverage := &Coverage{Intervals: spell(intervals)}
	if length != nil {
		gaps, _ := s.assumptions().Gaps(use.coverage, affineOf(length))
		coverage.Gaps = spell(gaps)
	}
	return coverage
}

func spell(intervals []constexpr.Interval) (ranges []Range) {
	for _, interval := range intervals {
		ranges = append(ranges, Range{interval.Start().String(), interval.End().String()})
	}
	return ranges
}

// signed spells a shift with its sign: -1, 0, +R.
func signed(shift constexpr.Limit) string {
	text := shift.String()
	if text == "0" || text[0] == '-' || strings.HasPrefix(text, "min(") || strings.HasPrefix(text, "max(") {
		return text
	}
	return "+" + text
}
