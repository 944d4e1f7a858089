package ide

import (
	"fmt"
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
	"tally/lang/workspace"
)

// Assumptions lists, as plain text, what the checker takes for granted at an offset, and where each claim comes from.
func Assumptions(s *workspace.Snapshot, path string, offset int) (string, bool) {
	it, n := nodeAt(s, path, offset)
	if it == nil || !it.isChecked() {
		return "", false
	}
	var rows [][2]string
	for _, p := range it.assumed() {
		rows = append(rows, [2]string{claimOf(p), originOf(p)})
	}
	rows = append(rows, it.branchAssumptions(n)...)
	if len(rows) == 0 {
		return fmt.Sprintf("Nothing is assumed here, in `%s`.\n", titleOf(it.root)), true
	}
	width := 0
	for _, row := range rows {
		width = max(width, len([]rune(row[0])))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Assumed here, in `%s`:\n", titleOf(it.root))
	for _, row := range unique(rows) {
		fmt.Fprintf(&out, "  %-*s  %s\n", width, row[0], row[1])
	}
	return out.String(), true
}

// assumed returns the predicates of the item that tell a reader something.
func (it *item) assumed() (predicates []model.Predicate) {
	for _, p := range it.db.Predicates(it.def) {
		trivial := p.Kind == model.Evaluates && p.Condition == nil || p.Def != nil && p.Def.Lang == resolve.LangSized
		if !trivial && p.Flags()&constexpr.HasError == 0 {
			predicates = append(predicates, p)
		}
	}
	return predicates
}

func claimOf(p model.Predicate) string {
	if p.Def == nil && len(p.Binder) == 0 {
		return p.Condition.String()
	}
	return p.String()
}

func originOf(p model.Predicate) string {
	switch {
	case !p.Origin.Exists():
		return ""
	case p.Implied:
		return "comes with the type `" + titleOf(p.Origin.Item().Root()) + "`"
	case p.Kind == model.Evaluates:
		return "required by `" + p.Term.String() + "`" + onLine(p.Origin)
	}
	return "written" + onLine(p.Origin)
}

func onLine(n syntax.Node) string {
	span := n.Span()
	return fmt.Sprintf(" on line %d", span.File.LineOf(span.Start)+1)
}

// branchAssumptions returns what the `if const` branches around a node assume, outermost first.
func (it *item) branchAssumptions(n syntax.Node) (rows [][2]string) {
	for branch := range ancestors(n) {
		choice := branch.Parent()
		test := choice.Condition()
		if choice.Kind() != syntax.If || test.Kind() != syntax.ConstBlock || branch == test {
			continue
		}
		switch condition := it.constantOf(test); {
		case condition == nil || condition.Has(constexpr.HasError):
		case branch == choice.Body():
			rows = append(rows, [2]string{condition.String(), "tested by the `if const`" + onLine(choice)})
		default:
			condition = constexpr.Not(condition)
			rows = append(rows, [2]string{condition.String(), "`else` of the `if const`" + onLine(choice)})
		}
	}
	slices.Reverse(rows)
	return rows
}

// impliedConditions returns what the types in the item's header require beyond what is written or inherited.
func (it *item) impliedConditions() (conditions []string) {
	var implied []*term
	known := constexpr.Context{Oracle: traits.Context(it.db, it.def, nil).Oracle}
	if it.def.IsAssociated() {
		known.Assumptions = slices.Clip(traits.Context(it.db, it.def.Parent, nil).Assumptions)
	}
	for _, p := range it.assumed() {
		switch {
		case p.Def != nil || len(p.Binder) > 0:
		case p.Implied || p.Kind == model.Evaluates:
			implied = append(implied, p.Condition)
		default:
			known.Assumptions = append(known.Assumptions, p.Condition)
		}
	}
	for _, condition := range implied {
		if known.Prove(condition).Answer != constexpr.Proved {
			conditions = append(conditions, condition.String())
			known.Assumptions = append(known.Assumptions, condition)
		}
	}
	return conditions
}

// unique drops the later copies of each element.
func unique[T comparable](list []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(list, func(element T) bool {
		again := seen[element]
		seen[element] = true
		return again
	})
}
