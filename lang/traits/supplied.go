package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Derivable lists the traits that #[derive] may name.
var Derivable = [...]resolve.LangItem{
	resolve.LangClone, resolve.LangCopy, resolve.LangDebug, resolve.LangDefault, resolve.LangPartialEq,
	resolve.LangEq, resolve.LangPartialOrd, resolve.LangOrd, resolve.LangHash, resolve.LangConstParamTy,
}

// IsDerivable reports whether #[derive] may name a trait.
func IsDerivable(trait *resolve.Def) bool { return slices.Contains(Derivable[:], trait.Lang) }

// Derivation returns where a struct or enum derives a trait, or the absent node.
func Derivation(db resolve.Names, adt, trait *resolve.Def) syntax.Node {
	for _, attribute := range db.Syntax(adt).Attributes().Items() {
		if attribute.Name().Text() != "derive" {
			continue
		}
		for _, name := range attribute.Items() {
			if name.Text() == trait.Name {
				return name
			}
		}
	}
	return syntax.Node{}
}

// isSupplied reports whether the language, rather than an impl, decides if self implements a trait.
func (s *Solver) isSupplied(trait *resolve.Def, self *Term) bool {
	switch {
	case !trait.Library:
		return false
	case trait.Lang == resolve.LangSized || model.IsCallTrait(trait):
		return true
	case !IsDerivable(trait):
		return false
	}
	switch self.Kind {
	case constexpr.Tuple:
		return true
	case constexpr.Adt:
		return Derivation(s.db, model.DefOf(self), trait).Exists()
	case constexpr.FnPtr, constexpr.Ptr:
		return trait.Lang != resolve.LangDefault && trait.Lang != resolve.LangConstParamTy
	case constexpr.Closure, constexpr.FnDef:
		return trait.Lang == resolve.LangCopy || trait.Lang == resolve.LangClone
	}
	return false
}

func (s *Solver) confirmSupplied(trait *resolve.Def, args []*Term) bool {
	self := args[0]
	switch {
	case trait.Lang == resolve.LangSized:
		return !IsUnsized(self)
	case model.IsCallTrait(trait):
		if target := Pointee(self); target != nil {
			s.push(model.Predicate{Kind: model.Implements, Def: trait, Args: []*Term{target, args[1]}})
			return true
		}
		signature := s.SignatureOf(self)
		return signature != nil && s.unify(args[1], constexpr.NewTuple(signature.Inputs()...))
	case len(args) > 1 && !s.unify(args[1], self):
		return false
	}
	if self.Kind == constexpr.Tuple || self.Kind == constexpr.Adt {
		for _, part := range self.Args {
			if !part.IsConst() {
				s.push(Reflexive(trait, part))
			}
		}
	}
	return true
}

// Reflexive returns the claim that t implements a derivable trait, which compares t with itself if it compares.
func Reflexive(trait *resolve.Def, t *Term) model.Predicate {
	args := []*Term{t}
	if trait.Lang == resolve.LangPartialEq || trait.Lang == resolve.LangPartialOrd {
		args = append(args, t)
	}
	return model.Predicate{Kind: model.Implements, Def: trait, Args: args}
}

// SignatureOf returns the FnPtr type of a function, constructor, closure or fn pointer, and otherwise nil.
func (s *Solver) SignatureOf(callable *Term) *Term {
	switch callable.Kind {
	case constexpr.FnPtr:
		return callable
	case constexpr.Closure:
		return callable.Args[0]
	case constexpr.FnDef:
		return s.normalize(constexpr.Substitute(DeclaredSignature(s.db, model.DefOf(callable)), callable.Args))
	}
	return nil
}

// DeclaredSignature returns the FnPtr type of a function, tuple struct or tuple variant in its own generics.
func DeclaredSignature(db model.Declarations, def *resolve.Def) *Term {
	if def.Kind == resolve.Fn {
		signature := db.Signature(def)
		return constexpr.NewFnPtr(signature.Inputs, signature.Type)
	}
	var inputs []*Term
	for _, field := range Fields(db, def) {
		inputs = append(inputs, field.Type)
	}
	return constexpr.NewFnPtr(inputs, db.Signature(AdtOf(def)).Type)
}

// AdtOf returns a struct itself, or a variant's enum.
func AdtOf(def *resolve.Def) *resolve.Def {
	if def.Kind == resolve.Variant {
		return def.Parent
	}
	return def
}

// Fields returns the fields of a struct or a variant.
func Fields(db model.Declarations, def *resolve.Def) []model.Field {
	if variants := db.Signature(AdtOf(def)).Variants; def.Index < len(variants) {
		return variants[def.Index].Fields
	}
	return nil
}

// NonStructural returns the part of a type that keeps it from being a const parameter's, or nil.
// A generic parameter passes, and is checked when it is known.
func NonStructural(db model.Program, t *Term) *Term {
	return nonStructural(db, t, map[*resolve.Def]bool{})
}

func nonStructural(db model.Program, t *Term, seen map[*resolve.Def]bool) (culprit *Term) {
	constexpr.Walk(t, func(part *Term) bool {
		switch {
		case culprit != nil || part.IsConst() || part.Kind == constexpr.Projection:
			return false
		case part.Prim.IsFloat(), part.Mutable, part.Kind >= constexpr.Ptr && part.Kind != constexpr.Adt:
			culprit = part
		case part.Kind == constexpr.Adt && !seen[model.DefOf(part)]:
			seen[model.DefOf(part)] = true
			culprit = nonStructuralAdt(db, part, seen)
		}
		return culprit == nil
	})
	return culprit
}

func nonStructuralAdt(db model.Program, t *Term, seen map[*resolve.Def]bool) *Term {
	adt := model.DefOf(t)
	switch adt.Lang {
	case resolve.LangBox, resolve.LangVec, resolve.LangOption, resolve.LangResult, resolve.LangPhantomData:
		return nil
	}
	if !Derivation(db, adt, resolve.Lang(resolve.LangPartialEq)).Exists() {
		return t
	}
	for _, variant := range db.Signature(adt).Variants {
		for _, field := range variant.Fields {
			if culprit := nonStructural(db, field.Type, seen); culprit != nil {
				return culprit
			}
		}
	}
	return nil
}
