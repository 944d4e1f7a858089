package check

import (
	"cmp"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/infer"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// declaration is the check of one header.
type declaration struct {
	db          model.Program
	def         *resolve.Def
	node        syntax.Node
	diagnostics []*diag.Diagnostic
}

// Declaration returns all that is wrong with an item's header.
func Declaration(db model.Program, def *resolve.Def) []*diag.Diagnostic {
	if !hasHeader(def) || def.IsAssociated() && isFormatting(db, def.Parent) {
		return nil
	}
	d := declaration{db: db, def: def, node: db.Syntax(def)}
	var room [4]*model.Facts
	stated := appendStated(room[:0], db, def)
	for _, facts := range appendUnstated(stated, db, def) {
		d.diagnostics = append(d.diagnostics, facts.Diagnostics...)
	}
	d.checkParameters()
	d.checkTypeIsGiven()
	if (!def.Plain || def.Kind == resolve.Alias) && d.checkCycles() {
		return d.diagnostics
	}
	d.proveDemands(stated)
	if !def.Plain {
		d.checkContradiction()
	}
	switch {
	case def.Kind == resolve.Impl:
		d.checkImpl()
	case def.Parent.Kind == resolve.Impl:
		d.checkAgainstTrait()
	case def.Kind == resolve.Struct || def.Kind == resolve.Enum:
		d.checkFields()
		d.checkDerives()
	}
	if def.Kind == resolve.Fn && !diag.HasErrors(d.diagnostics) {
		d.add(cycleInSignature(db, def))
	}
	return d.diagnostics
}

// add records a diagnostic, unless it is nil.
func (d *declaration) add(diagnostic *diag.Diagnostic) *diag.Diagnostic {
	if diagnostic != nil {
		d.diagnostics = append(d.diagnostics, diagnostic)
	}
	return diagnostic
}

func (d *declaration) errorf(code diag.Code, at diag.Place, format string, args ...any) *diag.Diagnostic {
	return d.add(diag.Errorf(code, at, format, args...))
}

// finish works off a solver's goals, records its errors and releases it.
func (d *declaration) finish(s *traits.Solver) {
	s.Select()
	for _, e := range s.Errors {
		if e.Diagnostic != nil {
			infer.OfferClause(d.db, d.def, s, e)
			d.add(e.Diagnostic)
		}
	}
	s.Release()
}

func (d *declaration) checkParameters() {
	generics := d.db.Generics(d.def)
	var defaulted syntax.Node
	for i := generics.Inherited; i < generics.Inherited+generics.Written; i++ {
		param, n := generics.Params[i], generics.Nodes[i]
		if earlier := slices.IndexFunc(generics.Params[:i], func(p *Term) bool { return p.Name == param.Name }); earlier >= 0 && param.Name != "" {
			d.errorf(diag.Duplicate, n.Name(), "the generic parameter `%s` is declared twice", param.Name).
				Relatef(generics.Nodes[earlier], "first declared here")
		}
		if param.IsConst() && traits.NonStructural(d.db, param.Type) != nil {
			d.add(traits.NotStructural(d.db, n.Type(), param.Type))
		}
		switch {
		case n.Value().Exists() && d.def.Kind == resolve.Impl:
			d.errorf(diag.GenericsOrder, n.Value(), "the parameters of an impl take no defaults")
		case n.Value().Exists():
			defaulted = n
		case defaulted.Exists():
			d.errorf(diag.GenericsOrder, defaulted, "`%s` has a default, so it must come after `%s`, which has none", defaulted.Name().Text(), param.Name)
			defaulted = syntax.Node{}
		}
	}
}

func (d *declaration) checkTypeIsGiven() {
	def := d.def
	if def.Kind == resolve.Alias && def.Parent.Kind == resolve.Impl && !d.node.Type().Exists() && !d.node.Is(syntax.Broken) {
		d.errorf(diag.ImplMismatch, d.node.Name(), "`%s` must be given a type here", def.Name)
	}
}

// proveDemands proves, from what the item assumes, all that the parts of its header require.
func (d *declaration) proveDemands(stated []*model.Facts) {
	var s *traits.Solver
	solver := func() *traits.Solver {
		if s == nil {
			s = traits.Within(d.db, d.def)
		}
		return s
	}
	isAlias := d.def.Kind == resolve.Alias && !d.def.IsAssociated()
	for _, p := range d.db.Clauses(d.def).Predicates {
		if p.Flags()&constexpr.HasParam == 0 && (p.Def == nil || !isAlias) {
			solver().Require(p.Origin, p)
		}
	}
	for _, facts := range stated {
		for _, demand := range facts.Demands {
			solver().Site = traits.Site{Statement: demand.Node.ID(), Guard: guardOf(facts, demand)}
			if d.def.Kind == resolve.Fn {
				s.Site.Statement = d.node.ID() // one missing bound is one mistake, however often the type is named
			}
			switch {
			case demand.Def != nil && demand.Def.Kind == resolve.Trait:
				s.RequireOfBound(demand.Node, demand.Def, demand.Args)
			case demand.Def != nil:
				s.RequireOf(demand.Node, demand.Def, demand.Args)
			case demand.Predicate.Def == nil || !isAlias:
				s.Require(demand.Node, demand.Predicate)
			}
		}
	}
	if s != nil {
		d.finish(s)
	}
	if !isAlias && !diag.HasErrors(d.diagnostics) {
		d.checkProjections()
	}
}

// checkProjections finds the associated types in a signature that fail only once they are worked out.
func (d *declaration) checkProjections() {
	check := func(at syntax.Node, t *Term) {
		if t != nil && t.Has(constexpr.HasProjection) && !diag.HasErrors(d.diagnostics) {
			s := traits.Within(d.db, d.def)
			s.Normalize(cmp.Or(at, d.node), t)
			d.finish(s)
		}
	}
	signature := d.db.Signature(d.def)
	for i, input := range signature.Inputs {
		check(d.node.Params().At(i).Type(), input)
	}
	for _, variant := range signature.Variants {
		for _, field := range variant.Fields {
			check(field.Node.Type(), field.Type)
		}
	}
	check(d.node.Type(), signature.Type)
}

func (d *declaration) checkContradiction() {
	var inherited int
	if d.def.IsAssociated() {
		inherited = len(inheritedPredicates(d.db, d.def))
	}
	at, predicates := syntax.Node{}, d.db.Predicates(d.def)
	for i, p := range predicates {
		switch {
		case p.Flags()&constexpr.HasError != 0:
			return
		case i >= inherited && p.Def == nil && p.Condition != nil && !at.Exists():
			if at = p.Origin; p.Implied {
				at = d.node.Name()
			}
		}
	}
	if !at.Exists() || diag.HasErrors(d.diagnostics) || !isVoid(d.db, d.def) || d.def.IsAssociated() && isVoid(d.db, d.def.Parent) {
		return
	}
	warning := d.add(diag.Warningf(diag.WhereContradiction, at, "no values meet these assumptions, so this %s can never be used", d.def.Kind))
	for _, p := range predicates {
		if p.Def == nil && p.Condition != nil {
			warning.Relatef(p.Origin, "assumes `%s`", p.Condition)
		}
	}
}

// isVoid reports whether an item's assumptions contradict each other.
func isVoid(db model.Program, def *resolve.Def) bool {
	s := traits.Within(db, def)
	defer s.Release()
	return s.Context(nil).Proves(constexpr.False)
}

func (d *declaration) checkFields() {
	for _, variant := range d.db.Signature(d.def).Variants {
		if !variant.Node.Is(syntax.Braced) {
			continue
		}
		seen := make(map[string]syntax.Node, len(variant.Fields))
		for _, field := range variant.Fields {
			if earlier, ok := seen[field.Name]; ok && field.Name != "" {
				d.errorf(diag.Duplicate, field.Node.Name(), "the field `%s` is declared twice", field.Name).Relatef(earlier, "first declared here")
			}
			seen[field.Name] = field.Node.Name()
		}
	}
}
