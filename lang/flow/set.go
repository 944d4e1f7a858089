package flow

import (
	"cmp"
	"math/bits"
)

// set is an immutable set of small numbers: a binary tree with words at its leaves. Versions share all that they
// have in common, so a change, a union or a comparison costs only as much as they differ.
type set struct {
	// half is how many numbers each of the parts covers. It is 0 in a leaf.
	half  int
	parts [2]*set
	word  uint64
}

// emptySet returns a set with room for the numbers below size.
func emptySet(size int) *set {
	s := new(set)
	for room := 64; room < size; room *= 2 {
		s = &set{half: room, parts: [2]*set{s, s}}
	}
	return s
}

func (s *set) has(member int) bool {
	for s.half > 0 {
		s, member = s.parts[member/s.half], member%s.half
	}
	return s.word>>member&1 == 1
}

// with returns the set with a member added or taken out.
func (s *set) with(member int, present bool) *set {
	changed := *s
	switch {
	case s.half > 0:
		changed.parts[member/s.half] = s.parts[member/s.half].with(member%s.half, present)
	case present:
		changed.word |= 1 << member
	default:
		changed.word &^= 1 << member
	}
	return &changed
}

// join returns the union of two sets of the same room, either of which may be nil.
func join(a, b *set) *set {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	return &set{a.half, [2]*set{join(a.parts[0], b.parts[0]), join(a.parts[1], b.parts[1])}, a.word | b.word}
}

// eachNotIn visits in order, each plus base, the members that other lacks.
func (s *set) eachNotIn(other *set, base int, visit func(member int)) {
	if s == other {
		return
	}
	for rest := s.word &^ other.word; rest != 0; rest &= rest - 1 {
		visit(base + bits.TrailingZeros64(rest))
	}
	for i, part := range s.parts {
		part.eachNotIn(other.parts[i], base+i*s.half, visit)
	}
}
