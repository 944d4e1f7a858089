package traits

import (
	"slices"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
)

// oracle tells the prover what the program means by its named constants, calls and types.
type oracle struct {
	s     *Solver
	guard *model.Guard
}

func (o oracle) Evaluate(t *Term) (*Term, error) {
	value, failure := o.s.db.Evaluate(t)
	if failure != nil {
		return nil, failure
	}
	return value, nil
}

func (o oracle) Unfold(named *Term) *Term {
	if named.Has(constexpr.HasInfer) && !onlyConstUnknowns(named) {
		return nil
	}
	env, key := o.s.assumed(), guarded{named, o.guard}
	if definition, ok := env.unfolded[key]; ok {
		return definition
	}
	if env.unfolded == nil {
		env.unfolded = map[guarded]*Term{}
	}
	env.unfolded[key] = nil

	// The prover may be in the middle of a trial, whose conditions must not leak into what is remembered.
	s := o.s.apart(o.guard)
	def, args := model.DefOf(named), named.Args
	if def.Parent.Kind == resolve.Trait {
		if named.Has(constexpr.HasInfer) {
			return nil
		}
		instance := s.Instance(def, args)
		def, args = instance.Def, instance.Args
	}
	if def == nil || s.db.Definition(def) == nil {
		return nil
	}
	definition := constexpr.Substitute(s.db.Definition(def), args)
	if !definition.Has(constexpr.HasInfer) {
		definition = s.normalizeApart(definition)
	}
	env.unfolded[key] = definition
	return definition
}

func onlyConstUnknowns(t *Term) bool {
	return typesAreKnown(&goal{Predicate: model.Predicate{Term: t}})
}

func (o oracle) Variants(typ *Term) []constexpr.Shape {
	if typ.Kind != constexpr.Adt || Pointee(typ) != nil || model.Is(typ, resolve.LangVec) || typ.Has(constexpr.HasInfer) {
		return nil
	}
	var shapes []constexpr.Shape
	for _, variant := range o.s.db.Signature(model.DefOf(typ)).Variants {
		shape := constexpr.Shape{Symbol: variant.Def}
		for _, field := range variant.Fields {
			shape.Fields = append(shape.Fields, o.s.normalizeApart(constexpr.Substitute(field.Type, typ.Args)))
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

// Instance finds the item that a use of a trait's item runs. It has no Def unless one impl certainly applies.
func (s *Solver) Instance(def *resolve.Def, args []*Term) (instance model.Instance) {
	trait := def.Parent
	traitArgs := args[:len(s.db.Generics(trait).Params)]
	chosen := s.choose(trait, traitArgs)
	if chosen.likelihood != Certain || chosen.bound != nil {
		return instance
	}
	hasDefault := s.db.Syntax(def).Body().Exists()
	if chosen.impl == nil {
		return model.Instance{Def: def, Args: args, Structural: !hasDefault}
	}
	member := Member(s.db, chosen.impl, def)
	if member == nil {
		if hasDefault {
			return model.Instance{Def: def, Args: args}
		}
		return instance
	}
	s.Try(func() bool {
		from := len(s.queue)
		implArgs, _ := s.MatchImpl(chosen.impl, traitArgs)
		s.drain(from)
		implArgs = slices.Concat(mapped(implArgs, s.Final), args[len(traitArgs):])
		if constexpr.FlagsOf(implArgs)&constexpr.HasInfer == 0 && len(implArgs) == len(s.db.Generics(member).Params) {
			instance = model.Instance{Def: member, Args: implArgs}
		}
		return false
	})
	return instance
}
