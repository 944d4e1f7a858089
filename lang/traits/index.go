package traits

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"tally/constexpr"
	"tally/lang/graph"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Index finds among many impls those whose headers look like a given one.
//
// It is a trie of the headers read in prefix order, in which a parameter, and all else that might be anything,
// is a wildcard. A look-up follows the wildcard and the matching branch, and passes over a whole term of the trie
// where it has a wildcard itself. A number, and a constant that the impl's conditions bound, is a span, and matches the
// spans that it meets.
type Index struct {
	defs []*resolve.Def
	root branch
}

type branch struct {
	next map[token]*branch
	// ending holds the positions in defs of the headers that end here, or are cut off here.
	ending []int
	// spans repeats the spans of next, by their least number.
	spans []spanEdge
}

type spanEdge struct {
	constexpr.Span
	// reach is the greatest number in this span and those before it.
	reach int64
	next  *branch
}

// token is the head of a type, a span, or another whole value. The zero token is the wildcard.
type token struct {
	head   resolve.Head
	arity  int
	span   constexpr.Span
	isSpan bool
	value  *Term
}

// indexedTokens is how much of a header the index reads.
const indexedTokens = 32

// fewImpls is how many impls are quicker to go through than to look up.
const fewImpls = 24

// implsLike returns a trait's impls for a head, leaving out many of those that cannot fit a header.
func implsLike(db model.Program, trait *resolve.Def, head resolve.Head, header []*Term) []*resolve.Def {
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

// Rivals returns those of implsLike or InherentLike that may overlap an impl or an item of one, by its conditions too.
func Rivals(db model.Program, def *resolve.Def) []*resolve.Def {
	impl, filed := def, def
	if def.IsAssociated() {
		impl = def.Parent
	}
	header := Header(db, impl)
	head := resolve.HeadOf(header[0])
	var all []*resolve.Def
	if def.IsAssociated() {
		if all = db.Inherent(head, def.Name); len(all) > 0 {
			filed = all[0]
		}
	} else {
		if head.Kind == constexpr.Projection {
			head = resolve.Head{}
		}
		filed = db.Signature(impl).Trait
		all = db.Impls(filed, head)
	}
	if len(all) <= fewImpls {
		return all
	}
	return db.Index(filed, head).(*Index).like(header, plainConditions(db, impl))
}

// NewIndex files impls, or items of inherent impls.
func NewIndex(db model.Program, defs []*resolve.Def) *Index {
	x := &Index{defs: defs}
	var spanned []*branch
	for i, def := range defs {
		if def.IsAssociated() {
			def = def.Parent
		}
		at, pending, conditions := &x.root, Header(db, def), plainConditions(db, def)
		for depth := 0; len(pending) > 0 && depth < indexedTokens; depth++ {
			var first token
			if first, pending = nextToken(pending, conditions); at.next == nil {
				at.next = map[token]*branch{}
			}
			if at.next[first] == nil {
				at.next[first] = &branch{}
				if first.isSpan {
					if at.spans = append(at.spans, spanEdge{Span: first.span, next: at.next[first]}); len(at.spans) == 1 {
						spanned = append(spanned, at)
					}
				}
			}
			at = at.next[first]
		}
		at.ending = append(at.ending, i)
	}
	for _, b := range spanned {
		b.sortSpans()
	}
	return x
}

func (b *branch) sortSpans() {
	slices.SortFunc(b.spans, func(x, y spanEdge) int { return cmp.Compare(x.Least, y.Least) })
	reach := int64(math.MinInt64)
	for i := range b.spans {
		reach = max(reach, b.spans[i].Most)
		b.spans[i].reach = reach
	}
}

// plainConditions returns an impl's conditions if its clauses hold nothing but its parameters and numbers. To lower
// any others might take the very index that is being built.
func plainConditions(db model.Program, impl *resolve.Def) (conditions []*Term) {
	generics, where := db.Generics(impl), db.Syntax(impl).Where()
	var isPlain func(syntax.Node) bool
	isPlain = func(n syntax.Node) bool {
		if n.Kind() == syntax.Name {
			return slices.ContainsFunc(generics.Params, func(p *Term) bool { return p.Name == n.Text() && p.IsConst() && p.Type.Prim.IsInteger() })
		}
		for child := range n.Children() {
			if !isPlain(child) {
				return false
			}
		}
		return true
	}
	if !where.Exists() || !isPlain(where) || slices.ContainsFunc(generics.Nodes, func(n syntax.Node) bool { return n.Bounds().Exists() }) {
		return nil
	}
	for _, p := range db.Clauses(impl).Predicates {
		if p.Kind == model.Holds && !p.Condition.Has(constexpr.HasError) {
			conditions = append(conditions, p.Condition)
		}
	}
	return conditions
}

// nextToken returns the token of the first term, and the terms that come after that token.
func nextToken(terms, conditions []*Term) (token, []*Term) {
	t := terms[0]
	if t.IsConst() {
		if span, ok := constexpr.SpanOf(t, conditions); ok {
			return token{span: span, isSpan: true}, terms[1:]
		}
	}
	switch {
	case t.IsValue():
		return token{value: t}, terms[1:]
	case t.IsConst() || isWild(t) || t.Kind == constexpr.Infer:
		return token{}, terms[1:]
	default:
		return token{head: resolve.HeadOf(t), arity: len(t.Args)}, slices.Concat(t.Args, terms[1:])
	}
}

// Like returns, in their order, the defs whose headers may have an instance in common with the given one.
func (x *Index) Like(header []*Term) []*resolve.Def { return x.like(header, nil) }

func (x *Index) like(header, conditions []*Term) []*resolve.Def {
	l := lookup{conditions: conditions}
	l.collect(&x.root, header, 0)
	slices.Sort(l.found)
	return graph.Select(x.defs, l.found)
}

// lookup is the search for a header whose parameters meet some conditions.
type lookup struct {
	conditions []*Term
	found      []int
}

// collect adds the headers below b that, after some terms are skipped, go on like pending.
func (l *lookup) collect(b *branch, pending []*Term, skip int) {
	if b == nil {
		return
	}
	l.found = append(l.found, b.ending...)
	if skip > 0 {
		for first, next := range b.next {
			l.collect(next, pending, skip-1+first.arity)
		}
		return
	}
	if len(pending) == 0 {
		return
	}
	switch first, rest := nextToken(pending, l.conditions); {
	case first == token{}:
		l.collect(&branch{next: b.next}, rest, 1)
		return
	case first.isSpan:
		end := sort.Search(len(b.spans), func(i int) bool { return b.spans[i].Least > first.span.Most })
		for i := end - 1; i >= 0 && b.spans[i].reach >= first.span.Least; i-- {
			if b.spans[i].Most >= first.span.Least {
				l.collect(b.spans[i].next, rest, 0)
			}
		}
	default:
		l.collect(b.next[first], rest, 0)
	}
	l.collect(b.next[token{}], pending[1:], 0)
}
