package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// Index finds among many impls those whose headers look like a given one.
//
// It is a trie of the headers read in prefix order, in which a parameter, and all else that might be anything,
// is a wildcard. A look-up follows the wildcard and the matching branch, and passes over a whole term of the trie
// where it has a wildcard itself.
type Index struct {
	defs []*resolve.Def
	root branch
}

type branch struct {
	next map[token]*branch
	// ending holds the positions in defs of the headers that end here, or are cut off here.
	ending []int
}

// token is the head of a type, or a whole value. The zero token is the wildcard.
type token struct {
	head  resolve.Head
	value *Term
	arity int
}

// indexedTokens is how much of a header the index reads.
const indexedTokens = 32

// fewImpls is how many impls are quicker to go through than to look up.
const fewImpls = 24

// ImplsLike returns a trait's impls for a head, leaving out many of those that cannot fit a header.
func ImplsLike(db model.Program, trait *resolve.Def, head resolve.Head, header []*Term) []*resolve.Def {
	if impls := db.Impls(trait, head); len(impls) <= fewImpls {
		return impls
	}
	return db.Index(trait, head).Like(header)
}

// InherentLike returns the inherent items with a name, leaving out many of those that cannot belong to a type.
func InherentLike(db model.Program, self *Term, name string) []*resolve.Def {
	head := resolve.HeadOf(self)
	items := db.Inherent(head, name)
	if len(items) <= fewImpls || name == "" {
		return items
	}
	return db.Index(items[0], head).Like([]*Term{self})
}

// NewIndex files impls, or items of inherent impls.
func NewIndex(db model.Declarations, defs []*resolve.Def) *Index {
	x := &Index{defs: defs}
	for i, def := range defs {
		if def.IsAssociated() {
			def = def.Parent
		}
		at, pending := &x.root, Header(db, def)
		for depth := 0; len(pending) > 0 && depth < indexedTokens; depth++ {
			var first token
			if first, pending = nextToken(pending); at.next == nil {
				at.next = map[token]*branch{}
			}
			if at.next[first] == nil {
				at.next[first] = &branch{}
			}
			at = at.next[first]
		}
		at.ending = append(at.ending, i)
	}
	return x
}

// nextToken returns the token of the first term, and the terms that come after that token.
func nextToken(terms []*Term) (token, []*Term) {
	switch t := terms[0]; {
	case t.IsValue():
		return token{value: t}, terms[1:]
	case t.IsConst() || isWild(t) || t.Kind == constexpr.Infer:
		return token{}, terms[1:]
	default:
		return token{head: resolve.HeadOf(t), arity: len(t.Args)}, slices.Concat(t.Args, terms[1:])
	}
}

// Like returns, in their order, the defs whose headers may have an instance in common with the given one.
func (x *Index) Like(header []*Term) []*resolve.Def {
	found := x.root.collect(nil, header, 0)
	slices.Sort(found)
	defs := make([]*resolve.Def, len(found))
	for i, position := range found {
		defs[i] = x.defs[position]
	}
	return defs
}

// collect adds the headers below b that, after some terms are skipped, go on like pending.
func (b *branch) collect(found []int, pending []*Term, skip int) []int {
	if b == nil {
		return found
	}
	found = append(found, b.ending...)
	if skip > 0 {
		for first, next := range b.next {
			found = next.collect(found, pending, skip-1+first.arity)
		}
		return found
	}
	if len(pending) == 0 {
		return found
	}
	if first, rest := nextToken(pending); first != (token{}) {
		return b.next[token{}].collect(b.next[first].collect(found, rest, 0), pending[1:], 0)
	}
	return (&branch{next: b.next}).collect(found, pending[1:], 1)
}
