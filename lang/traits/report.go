package traits

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// report gathers what the solver has to say.
type report struct {
	Errors []Error
	// Tainted means that something was passed over because of an error reported elsewhere.
	Tainted bool
	// Evaluated lists the generic constants that each instance must evaluate.
	Evaluated []model.Use
	blamed    map[blame]bool
	// lacking holds the types that have failed a bound.
	lacking map[*Term]bool
}

// Error is a failed goal.
type Error struct {
	*diag.Diagnostic
	Site Site
	// Unproven is a condition that would have made the goal hold, had it been assumed.
	Unproven *Term
	// Claim is the predicate that failed.
	Claim model.Predicate
}

func (s *Solver) explain(g *goal) Error {
	// What fails while an impl is confirmed is a reason why the trait is not implemented.
	root := g
	for p := g.site.parent; p != nil; p = p.site.parent {
		if p.Kind == model.Implements || p.Kind == model.Projects && g.Def != nil && g.Kind != model.Projects {
			root = p
		}
	}
	if root != g && (g.Kind == equals || g.Kind == solvable) && g.site.parent.Def != nil && model.IsCallTrait(g.site.parent.trait()) {
		root = g
		root.site.expected, root.site.found = g.Args[0], g.Args[1]
	}
	e := Error{Site: g.site, Claim: g.Predicate}
	switch {
	case root.Kind == model.Implements || root != g:
		e.Diagnostic, e.Unproven = s.unsatisfied(root)
	case g.Kind == model.Projects:
		e.Diagnostic = diag.Errorf(diag.TypeMismatch, g.site.Node, "expected `%s` to be `%s`, but it is `%s`",
			constexpr.NewProjection(g.Def, g.Args...), s.Final(g.site.expected), s.Final(g.site.found))
	case g.Kind == circular:
		name := model.DefOf(g.Term).Name
		e.Diagnostic = diag.Errorf(diag.DefinitionCycle, g.site.Node, "`%s` is defined by itself: %s -> %s", g.Term, name, name)
	case g.Kind == structural:
		e.Diagnostic = NotStructural(s.db, g.site.Node, g.Term)
	case g.Kind == equals:
		e.Diagnostic, e.Unproven = s.mismatch(g)
	case g.failure != nil:
		e.Diagnostic = failureOf(g.failure).DiagnoseAt(g.site.Node)
	case g.Kind == model.Holds && !g.Condition.Has(constexpr.Generic):
		e.Diagnostic = diag.Errorf(diag.WhereUnsatisfied, g.site.Node, "%s `%s`, which is false", needs(g), g.Condition)
	default:
		e.Diagnostic, e.Unproven = s.unproven(g), g.Condition
	}
	if e.Diagnostic != nil && root == g && g.Def == nil && g.Flags()&constexpr.Open == 0 {
		s.labelAsWritten(e.Diagnostic, g)
	}
	if origin := root.Origin; origin.Exists() && !origin.Contains(g.site.Node) && (root.site.item == nil || !root.site.item.Library) {
		e.Relatef(origin, "required by this")
	}
	return e
}

// labelAsWritten shows the constant that failed as its item declares it, with the values of its parameters.
func (s *Solver) labelAsWritten(d *diag.Diagnostic, g *goal) {
	if g.site.item == nil || g.site.parent != nil {
		return
	}
	predicates := s.db.Predicates(g.site.item)
	i := slices.IndexFunc(predicates, func(p model.Predicate) bool { return p.Origin == g.Origin && p.Kind == g.Kind })
	if i < 0 {
		return
	}
	written, values := cmp.Or(predicates[i].Term, predicates[i].Condition), constexpr.Model(nil)
	for _, param := range s.db.Generics(g.site.item).Params {
		binding := constexpr.Model{{Variable: param, Value: s.Final(constexpr.Substitute(param, g.site.args))}}
		if binding.Apply(written) != written {
			values = append(values, binding...)
		}
	}
	d.Labelf("from `%s` with `%s`", written, values)
}

func (g *goal) trait() *resolve.Def {
	if g.Kind == model.Projects {
		return g.Def.Parent
	}
	return g.Def
}

func needs(g *goal) string {
	if g.site.item == nil {
		return "this requires"
	}
	return "`" + g.site.item.Name + "` requires"
}

func (s *Solver) unproven(g *goal) *diag.Diagnostic {
	d := diag.Errorf(diag.ConstUnproven, g.site.Node, "cannot prove `%s`", g.Condition)
	switch g.Kind {
	case solvable:
		d.Labelf("needed for `%s = %s` to have a solution", g.Args[0], g.Args[1])
	case model.Evaluates:
		d.Labelf("needed for `%s` to have a value", g.Term)
	default:
		d.Labelf("%s it", needs(g))
	}
	if g.verdict.Answer == constexpr.Refuted && len(g.verdict.Model) > 0 {
		d.Message += fmt.Sprintf(": it is false with `%s`", g.verdict.Model)
	}
	noteReason(d, g.verdict)
	return d
}

func (s *Solver) mismatch(g *goal) (d *diag.Diagnostic, unproven *Term) {
	expected, found := s.fold(g.Args[0]), s.fold(g.Args[1])
	d = diag.Errorf(diag.ConstMismatch, g.site.Node, "")
	switch values := g.verdict.Model; {
	case g.Flags()&constexpr.HasInfer != 0:
		d.Message = fmt.Sprintf("`%s = %s` has no solution", expected, found)
	case g.Flags()&constexpr.Generic == 0:
		d.Message = fmt.Sprintf("expected the constant `%s`, found `%s`", expected, found)
	case g.verdict.Answer == constexpr.Refuted:
		d.Message = fmt.Sprintf("`%s` is not `%s`", found, expected)
		if len(values) > 0 {
			d.Message += fmt.Sprintf(": with `%s` they are %s and %s", values, s.fold(values.Apply(found)), s.fold(values.Apply(expected)))
		}
		unproven = constexpr.NewBinop(constexpr.OpEq, found, expected)
	default:
		d.Message = fmt.Sprintf("cannot prove that `%s` is `%s`", found, expected)
		noteReason(d, g.verdict)
		unproven = constexpr.NewBinop(constexpr.OpEq, found, expected)
	}
	if g.site.expected != nil && !g.site.expected.IsConst() {
		d.Labelf("expected `%s`, found `%s`", s.Final(g.site.expected), s.Final(g.site.found))
	}
	return d, unproven
}

func (s *Solver) unsatisfied(g *goal) (d *diag.Diagnostic, unproven *Term) {
	trait, args := g.trait(), mapped(g.Args, s.Final)
	self, name := args[0], model.TraitName(trait, args)
	d = diag.Errorf(diag.TraitUnsatisfied, g.site.Node, "`%s` does not implement `%s`", self, name)
	if g.site.item != nil {
		d.Labelf("%s it", needs(g))
	}
	if g.Binder != nil {
		d.Message = fmt.Sprintf("`%s` does not hold", g.Map(s.Final))
		return d, nil
	}
	outer := s.Site
	s.Site = Site{Node: g.site.Node, Guard: g.site.Guard}
	defer func() { s.Site = outer }()
	if chosen := s.choose(trait, args); chosen.likelihood == Conditional {
		return d, s.explainCover(d, chosen.condition, trait, args)
	}
	s.explainImpls(d, trait, args)
	switch {
	case model.IsCallTrait(trait) && s.SignatureOf(self) != nil:
		d.Code = diag.TypeMismatch
		d.Message = fmt.Sprintf("expected a function that takes `%s`, found `%s`", args[1], s.Final(s.SignatureOf(self)))
	case self.Kind == constexpr.Param && self.Name != "Self":
		d.Helpf("add the bound `%s: %s`", self, name)
	case self.Kind == constexpr.Adt && IsDerivable(trait) && !model.DefOf(self).Library && !s.isSupplied(trait, self):
		d.Helpf("add `#[derive(%s)]` to `%s`", trait.Name, model.DefOf(self).Name)
	case trait.Lang == resolve.LangDisplay:
		d.Helpf("use `{:?}` to show it")
	}
	return d, nil
}

// longestCondition is the size of the largest condition that is worth showing.
const longestCondition = 48

// explainCover names values for which no impl applies, and returns the condition under which one does, if it is short.
func (s *Solver) explainCover(d *diag.Diagnostic, condition *Term, trait *resolve.Def, args []*Term) *Term {
	verdict := s.Context(s.Site.Guard).Prove(condition)
	concrete := mapped(args, func(t *Term) *Term { return s.normalizeApart(verdict.Model.Apply(t)) })
	switch {
	case len(verdict.Model) == 0:
		noteReason(d, verdict)
	case isConcrete(concrete) && s.decided(trait, concrete):
		d.Message = fmt.Sprintf("cannot prove that `%s` implements `%s` for every value", args[0], model.TraitName(trait, args))
		d.Notef("its impls need each other in a way that the checker cannot follow while generic").
			Helpf("add the bound `%s: %s`", args[0], model.TraitName(trait, args))
		return nil
	default:
		d.Message += fmt.Sprintf(" for every value: no impl covers `%s`", verdict.Model)
	}
	if condition.Size > longestCondition {
		return nil
	}
	condition = cmp.Or(s.Context(s.Site.Guard).Missing(condition), condition)
	d.Notef("an impl applies only when `%s`", condition)
	return condition
}

func noteReason(d *diag.Diagnostic, verdict constexpr.Verdict) {
	if verdict.Reason != "" {
		d.Notef("%s", verdict.Reason)
	}
}

// explainImpls says, of the first few impls whose headers fit, what else they need.
func (s *Solver) explainImpls(d *diag.Diagnostic, trait *resolve.Def, args []*Term) {
	for _, c := range s.candidates(nil, trait, args) {
		if len(d.Notes)+len(d.Related) >= 3 {
			return
		}
		s.Try(func() bool {
			from := len(s.queue)
			if _, ok := s.confirm(c, trait, args); !ok {
				return false
			}
			for _, g := range slices.Clone(s.queue[from:]) {
				if s.step(g) != fails {
					continue
				}
				switch p := g.Map(s.Resolve); {
				case g.Kind == equals:
				case c.impl != nil && !c.impl.Library && p.Origin.Exists():
					d.Relatef(p.Origin, "an impl needs `%s`, which does not hold", p)
				case p.Def != nil && !s.db.Syntax(p.Def).Attribute("hidden").Exists():
					d.Notef("that needs `%s`, which does not hold", p)
				}
				break
			}
			return false
		})
	}
}

// NotStructural returns the error for a type that no const parameter may have.
func NotStructural(db model.Program, at syntax.Node, t *Term) *diag.Diagnostic {
	d := diag.Errorf(diag.ConstParamType, at, "`%s` cannot be the type of a const parameter", t)
	switch culprit := NonStructural(db, t); {
	case culprit.Kind == constexpr.Adt:
		return d.Notef("`%s` does not derive `PartialEq`, so its values are not equal by their structure", culprit)
	case culprit.Prim.IsFloat():
		return d.Notef("floats are not equal by their structure: NaN differs from itself")
	default:
		return d.Notef("values of `%s` are not equal by their structure", culprit)
	}
}

// Unsolved returns an error for the first goal that still waits for an unknown, or nil.
// With equationsOnly it passes over the other goals, whose unknowns are better blamed where they stand.
func (s *Solver) Unsolved(equationsOnly bool) *diag.Diagnostic {
	for _, g := range s.stalled {
		if !g.waiting || g.Kind == waits || equationsOnly && g.Kind != equals || g.Map(s.Resolve).Flags()&constexpr.HasInfer == 0 {
			continue
		}
		if g.Kind != equals {
			return diag.Errorf(diag.CannotInfer, g.site.Node, "cannot infer the types in `%s`", g.Map(s.Resolve))
		}
		var names, equations []string
		why := "no single solution follows from that, and the checker never guesses"
		for _, other := range s.stalled {
			if !other.waiting || other.Kind != equals || other.site.Statement != g.site.Statement {
				continue
			}
			other.Predicate = other.Map(s.Resolve)
			equations = appendNew(equations, fmt.Sprintf("`%s = %s`", other.Args[0], other.Args[1]))
			if opaque := cmp.Or(hider(other.Args[0]), hider(other.Args[1])); opaque != nil {
				why = fmt.Sprintf("`%s` is never worked backwards from its result", opaque)
			}
			other.eachUnknown(func(unknown *Term) { names = appendNew(names, "`"+strings.TrimPrefix(unknown.String(), "?")+"`") })
		}
		return diag.Errorf(diag.CannotInfer, g.site.Node, "cannot infer %s from %s", strings.Join(names, " and "), strings.Join(equations, " and ")).
			Notef("%s", why).
			Helpf("write the generic arguments out")
	}
	return nil
}

// hider returns a call, a named constant or an opaque operation that has an unknown in it, or nil.
func hider(t *Term) (opaque *Term) {
	constexpr.Walk(t, func(part *Term) bool {
		isOpaque := part.Kind == constexpr.Named || part.Form == constexpr.FunctionCall || part.Op >= constexpr.OpBitAnd && part.Op <= constexpr.OpShl
		if opaque == nil && isOpaque && part.Has(constexpr.HasInfer) {
			opaque = part
		}
		return opaque == nil
	})
	return opaque
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
