package check

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// isFormatting reports whether def is a user's impl of Display or one of its kin, which Tally leaves out.
func isFormatting(db model.Program, def *resolve.Def) bool {
	if def.Kind != resolve.Impl || def.Library {
		return false
	}
	trait := db.Signature(def).Trait
	return trait != nil && trait.Parent == resolve.Lang(resolve.LangDisplay).Parent
}

func (d *declaration) checkImpl() {
	signature := d.db.Signature(d.def)
	trait := signature.Trait
	switch {
	case constexpr.FlagsOf(traits.Header(d.db, d.def))&constexpr.HasError != 0 || trait == nil && d.node.Trait().Exists():
		return
	case isFormatting(d.db, d.def):
		d.errorf(diag.Unsupported, d.node.Trait(), "written impls of `%s` are not supported", trait.Name).
			Helpf("use `#[derive(Debug)]` and `{:?}`")
		return
	case !d.def.Library && !d.checkOwnership(signature):
		return
	}
	if d.checkConstrained() && !d.def.Library {
		d.checkOverlap()
	}
	if trait == nil {
		return
	}
	s := traits.Within(d.db, d.def)
	s.RequireOf(d.node.Trait(), trait, signature.TraitArgs)
	if trait.Lang == resolve.LangCopy && signature.Type.Kind == constexpr.Adt {
		requireOfFields(d.db, s, d.node.Trait(), signature.Type, trait)
	}
	d.finish(s)
	d.checkComplete(trait)
}

// checkOwnership applies Rust's rule that an impl belongs with its type or with its trait.
func (d *declaration) checkOwnership(signature *model.Signature) bool {
	trait := signature.Trait
	switch {
	case trait == nil && (signature.Type.Kind != constexpr.Adt || !isLocal(signature.Type)):
		d.errorf(diag.Misplaced, d.node.Type(), "`%s` is not this program's own type, so it cannot be given inherent items", signature.Type).
			Helpf("declare a trait and implement that for it")
	case trait == nil || !trait.Library:
		return true
	case trait.Lang == resolve.LangSized || model.IsCallTrait(trait):
		d.errorf(diag.Unsupported, d.node.Trait(), "`%s` cannot be implemented by hand", trait.Name)
	case !slices.ContainsFunc(signature.TraitArgs, isLocal):
		d.errorf(diag.Misplaced, d.node.Trait(), "neither `%s` nor `%s` is this program's own, so it cannot add this impl", trait.Name, signature.Type).
			Helpf("wrap the type in a struct of your own")
	default:
		return true
	}
	return false
}

func isLocal(t *Term) bool {
	if target := traits.Pointee(t); target != nil {
		return isLocal(target)
	}
	return t.Kind == constexpr.Projection || t.Kind == constexpr.Adt && !model.DefOf(t).Library
}

// checkConstrained reports the first parameter that an impl's header does not determine.
func (d *declaration) checkConstrained() bool {
	generics, open := d.db.Generics(d.def), traits.Unconstrained(d.db, d.def)
	if len(open) == 0 {
		return true
	}
	names := make([]string, len(open))
	for i, param := range open {
		names[i] = param.Name
	}
	d.errorf(diag.UnconstrainedParam, generics.Nodes[open[0].Index].Name(), "the header of this impl does not determine `%s`", strings.Join(names, "` or `")).
		Notef("knowing the type, and the trait's arguments, must leave only one choice for each parameter")
	return false
}

// checkComplete reports the items that a trait requires and its impl lacks.
func (d *declaration) checkComplete(trait *resolve.Def) {
	var missing []string
	for _, item := range d.db.Members(trait) {
		declared := d.db.Syntax(item)
		hasDefault := declared.Body().Exists() || item.Kind == resolve.Alias && declared.Type().Exists()
		if !hasDefault && item.Kind != resolve.UnsupportedItem && item.Name != "" && len(d.db.MembersNamed(d.def, item.Name)) == 0 {
			missing = append(missing, item.Name)
		}
	}
	if len(missing) > 0 && !d.node.Is(syntax.Broken) && len(d.db.MembersNamed(d.def, "")) == 0 {
		d.errorf(diag.ImplMismatch, d.node.Trait(), "this impl of `%s` is missing `%s`", trait.Name, strings.Join(missing, "`, `"))
	}
}

// checkAgainstTrait compares an item of an impl with the trait's.
func (d *declaration) checkAgainstTrait() {
	impl, name := d.db.Signature(d.def.Parent), d.node.Name()
	if impl.Trait == nil || d.def.Name == "" || constexpr.FlagsOf(impl.TraitArgs)&constexpr.HasError != 0 {
		return
	}
	declared := traits.Member(d.db, impl.Trait, d.def)
	if declared == nil {
		isUnsupported := func(item *resolve.Def) bool { return item.Kind == resolve.UnsupportedItem }
		if !slices.ContainsFunc(d.db.MembersNamed(impl.Trait, d.def.Name), isUnsupported) {
			var names []string
			for _, item := range d.db.Members(impl.Trait) {
				names = append(names, item.Name)
			}
			lower.Suggest(d.errorf(diag.ImplMismatch, name, "the trait `%s` has no %s `%s`", impl.Trait.Name, d.def.Kind, d.def.Name), name, names)
		}
		return
	}
	own, wanted := d.db.Signature(d.def), d.db.Signature(declared)
	if own.Broken || wanted.Broken || own.Type == nil {
		return
	}
	if difference := d.differenceFrom(declared, impl.TraitArgs); difference != "" {
		mismatch := d.errorf(diag.ImplMismatch, name, "`%s` differs from the trait's: %s", d.def.Name, difference)
		if !declared.Library {
			mismatch.Relatef(d.db.Syntax(declared).Name(), "the trait declares it here")
		}
	}
}

// differenceFrom says how the item differs from the trait's, or is empty if it does not.
func (d *declaration) differenceFrom(declared *resolve.Def, traitArgs []*Term) string {
	db, name := d.db, d.node.Name()
	generics, theirs := db.Generics(d.def), db.Generics(declared)
	params, own, wanted := generics.Params[generics.Inherited:], db.Signature(d.def), db.Signature(declared)
	args := slices.Concat(traitArgs, params)
	switch {
	case len(args) != len(theirs.Params):
		return "it should have " + lower.Count(len(theirs.Params)-theirs.Inherited, "generic parameter")
	case own.HasSelf != wanted.HasSelf:
		return "only one of them takes `self`"
	case len(own.Inputs) != len(wanted.Inputs):
		return "it should have " + lower.Count(len(wanted.Inputs), "parameter")
	}
	for i, param := range params {
		if other := theirs.Params[theirs.Inherited+i]; param.IsConst() != other.IsConst() ||
			param.IsConst() && !param.Type.Has(constexpr.HasParam) && !other.Type.Has(constexpr.HasParam) && param.Type != other.Type {
			return "`" + param.Name + "` is another kind of parameter there"
		}
	}
	inherited := db.Predicates(d.def.Parent)
	s := traits.NewSolver(db, func() []model.Predicate {
		assumed := slices.Clip(inherited)
		for _, p := range db.Predicates(declared)[len(inheritedPredicates(db, declared)):] {
			assumed = append(assumed, p.Substitute(args))
		}
		return assumed
	})
	if d.def.Kind == resolve.Alias {
		for _, p := range db.Clauses(declared).Predicates {
			s.Require(d.node.Type(), p.Substitute(args))
		}
		d.finish(s)
		return ""
	}
	defer s.Release()
	for i, t := range append(slices.Clip(own.Inputs), own.Type) {
		expected := wanted.Type
		if i < len(own.Inputs) {
			expected = wanted.Inputs[i]
		}
		expected, t = s.Normalize(name, constexpr.Substitute(expected, args)), s.Normalize(name, t)
		equal := s.Equate(name, expected, t)
		if s.Select(); !equal || len(s.Errors) > 0 && s.Errors[0].Diagnostic != nil && s.Errors[0].Code == diag.ConstMismatch {
			return "expected `" + s.Final(expected).String() + "`, found `" + s.Final(t).String() + "`"
		}
		s.Errors = nil
	}
	for _, p := range db.Predicates(d.def)[len(inherited):] {
		s.Require(name, p)
		if s.Select(); len(s.Errors) > 0 {
			return "it assumes `" + p.String() + "`, which the trait does not promise"
		}
	}
	return ""
}
