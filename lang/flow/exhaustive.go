package flow

import (
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

const (
	shownWitnesses = 3
	mostArms       = 1000
)

// MissingArms spells the patterns that a Match needs in order to be exhaustive.
func MissingArms(db model.Program, facts *model.Facts, match syntax.Node) []string {
	c := checker{db: db, facts: facts}
	patterns, _ := c.uncoveredByArms(match, mostArms+1)
	if len(patterns) > mostArms {
		patterns[mostArms] = "_"
	}
	return patterns
}

func (c *checker) checkMatch(match syntax.Node) {
	patterns, decided := c.uncoveredByArms(match, shownWitnesses+1)
	if len(patterns) == 0 {
		c.checkDecided(match.Value(), decided)
		return
	}
	d := diag.Errorf(diag.NonExhaustive, match.Value(), "this `match` does not cover %s", list(patterns)).
		Labelf("this has type `%s`", c.facts.AdjustedTypeOf(match.Value())).
		Helpf("add an arm for what is missing, or a last arm `_ => ..`")
	for _, arm := range match.Items() {
		if arm.Condition().Exists() {
			d.Notef("an arm with an `if` guard covers nothing")
			break
		}
	}
	c.report(d)
}

// checkIrrefutable checks the pattern of a Let, Param or For.
func (c *checker) checkIrrefutable(n syntax.Node) {
	pattern := n.Pattern()
	if isWild(c.facts, pattern) || c.facts.TypeOf(pattern) == nil {
		return
	}
	s := newSearch(c.db, c.facts, shownWitnesses+1)
	indirect := len(c.facts.AdjustmentsOf(pattern)) > 0 || n.Kind() == syntax.Let && c.isIndirect(n.Value())
	patterns, decided := s.uncovered([]*row{s.rowOf(pattern)}, c.facts.TypeOf(pattern), indirect)
	if len(patterns) == 0 {
		c.checkDecided(pattern, decided)
		return
	}
	d := diag.Errorf(diag.NonExhaustive, pattern, "this pattern must match every value, but does not cover %s", list(patterns))
	if def := c.facts.TargetOf(pattern.Name()).Def; pattern.Kind() == syntax.Binding && def != nil {
		d.Notef("`%s` names a %s here, so it declares no variable", def.Name, def.Kind)
	} else if n.Kind() == syntax.Let {
		d.Helpf("use `if let`, or say what happens otherwise with `let .. else { .. }`")
	}
	c.report(d)
}

// checkRange reports a range pattern of integers or characters that matches nothing.
func (c *checker) checkRange(n syntax.Node) {
	if t := c.facts.TypeOf(n); t != nil && newSearch(c.db, c.facts, 0).lowerRange(n) == emptyRange {
		c.report(diag.Errorf(diag.TypeMismatch, n, "this range is empty, so it matches nothing"))
	}
}

func (c *checker) checkDecided(at syntax.Node, decided bool) {
	if !decided {
		c.report(diag.Errorf(diag.InputLimit, at, "these patterns are too intricate to check that they cover every value").
			Helpf("add a last arm `_ => ..`, or match the parts one at a time"))
	}
}

func (c *checker) uncoveredByArms(match syntax.Node, wanted int) (patterns []string, decided bool) {
	t := c.facts.AdjustedTypeOf(match.Value())
	if t == nil || t.Has(constexpr.HasError) || match.Is(syntax.Broken) {
		return nil, true
	}
	for _, arm := range match.Items() {
		if !arm.Condition().Exists() && isWild(c.facts, arm.Pattern()) {
			return nil, true
		}
	}
	s := newSearch(c.db, c.facts, wanted)
	rows := make([]*row, 0, match.Len())
	for _, arm := range match.Items() {
		if !arm.Condition().Exists() {
			rows = append(rows, s.rowOf(arm.Pattern()))
		}
	}
	return s.uncovered(rows, t, c.isIndirect(match.Value()))
}

func (s *search) rowOf(n syntax.Node) *row { return prepend([]*pattern{s.lower(n)}, nil) }

// uncovered spells the values of type t that no row matches. It is undecided if it ran out of steps.
func (s *search) uncovered(rows []*row, t *Term, indirect bool) (patterns []string, decided bool) {
	var found []*witness
	switch referent := peel(t); {
	case t.Prim == constexpr.Never:
	case len(rows) == 0 && referent.Kind == constexpr.Adt && model.DefOf(referent).Kind == resolve.Enum &&
		(t == referent || len(s.db.Signature(model.DefOf(referent)).Variants) > 0):
		// Its variants make better arms than `_` does.
		found = s.missingByClass(&column{typ: referent, indirect: indirect || t != referent}, nil, nil, s.wanted)
	default:
		found = s.missing(rows, &column{typ: t, indirect: indirect}, s.wanted)
	}
	for _, w := range found {
		patterns = append(patterns, w.head)
	}
	return patterns, s.spend(0)
}

// peel returns what is behind all of a type's references.
func peel(t *Term) *Term {
	for t.Kind == constexpr.Ref {
		t = t.Elem()
	}
	return t
}

// list words a few patterns as alternatives.
func list(patterns []string) string {
	last := len(patterns) - 1
	switch last {
	case 0:
		return "`" + patterns[0] + "`"
	case shownWitnesses:
		return "`" + strings.Join(patterns[:last], "`, `") + "` and more"
	}
	return "`" + strings.Join(patterns[:last], "`, `") + "` or `" + patterns[last] + "`"
}
