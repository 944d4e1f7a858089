package check

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

func (d *declaration) checkDerives() {
	var derived []*resolve.Def
	for _, attribute := range d.node.Attributes().Items() {
		if attribute.Name().Text() != "derive" {
			continue
		}
		for _, name := range attribute.Items() {
			index := slices.IndexFunc(traits.Derivable[:], func(item resolve.LangItem) bool { return resolve.Lang(item).Name == name.Text() })
			if index < 0 {
				d.unknownDerive(name)
				continue
			}
			trait := resolve.Lang(traits.Derivable[index])
			if slices.Contains(derived, trait) {
				d.errorf(diag.ImplOverlap, name, "`%s` is derived twice", trait.Name)
				continue
			}
			derived = append(derived, trait)
			d.checkDerive(name, trait)
		}
	}
}

func (d *declaration) unknownDerive(name syntax.Node) {
	var names []string
	for _, item := range traits.Derivable {
		names = append(names, resolve.Lang(item).Name)
	}
	lower.Suggest(d.errorf(diag.Unresolved, name, "cannot derive `%s`", name.Text()), name, names)
}

// checkDerive proves what the derived impl needs, given that each type parameter implements the trait.
func (d *declaration) checkDerive(at syntax.Node, trait *resolve.Def) {
	db, self := d.db, d.db.Signature(d.def).Type
	if self.Kind != constexpr.Adt {
		return
	}
	s := traits.NewSolver(db, func() []model.Predicate {
		assumed := slices.Clip(db.Predicates(d.def))
		assume := func(part *Term) bool {
			if !part.IsConst() && (part.Kind == constexpr.Param || part.Kind == constexpr.Projection) {
				assumed = append(assumed, traits.Reflexive(trait, part))
			}
			return part.Has(constexpr.HasParam) && !part.IsConst()
		}
		constexpr.Walk(self, assume)
		for _, variant := range db.Signature(d.def).Variants {
			for _, field := range variant.Fields {
				constexpr.Walk(field.Type, assume)
			}
		}
		return assumed
	})
	if trait.Lang != resolve.LangConstParamTy {
		s.RequireOf(at, trait, traits.Reflexive(trait, self).Args)
	}
	switch {
	case trait.Lang != resolve.LangDefault || d.def.Kind == resolve.Struct:
		requireOfFields(db, s, at, self, trait)
	case !slices.ContainsFunc(db.Signature(d.def).Variants, func(v model.Variant) bool { return v.Node.Attribute("default").Exists() }):
		d.errorf(diag.TraitUnsatisfied, at, "to derive `Default`, `%s` needs a variant marked `#[default]`", d.def.Name)
	}
	d.finish(s)
}

// requireOfFields requires that each field of a type implements a derivable trait.
func requireOfFields(db model.Program, s *traits.Solver, at syntax.Node, t *Term, trait *resolve.Def) {
	for _, variant := range db.Signature(model.DefOf(t)).Variants {
		for _, field := range variant.Fields {
			if field.Type.Prim.IsInteger() || field.Type.Prim == constexpr.Bool {
				continue
			}
			p := traits.Reflexive(trait, constexpr.Substitute(field.Type, t.Args))
			p.Origin = field.Node
			s.Require(at, p)
		}
	}
}
