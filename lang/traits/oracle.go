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
	if !named.Has(constexpr.HasInfer) {
		return o.definition(named)
	}
	// An impl that applies whatever the unknown constants are also applies to those that will be found.
	var hide, show constexpr.Model
	EachUnknown(named, func(unknown *Term) {
		standIn := constexpr.NewPlaceholder(0, int(unknown.Index), unknown.Name, unknown.Type)
		hide = append(hide, constexpr.Binding{Variable: unknown, Value: standIn})
		show = append(show, constexpr.Binding{Variable: standIn, Value: unknown})
	})
	if slices.ContainsFunc(hide, func(b constexpr.Binding) bool { return !b.Variable.IsConst() }) {
		return nil
	}
	if definition := o.definition(hide.Apply(named)); definition != nil {
		return show.Apply(definition)
	}
	return nil
}

// definition unfolds a named constant without unknowns.
func (o oracle) definition(named *Term) *Term {
	env, key := o.s.assumed(), guarded{named, o.guard}
	if definition, ok := env.unfolded[key]; ok {
		return definition
	}
	if env.unfolded == nil {
		env.unfolded = map[guarded]*Term{}
	}
	env.unfolded[key] = nil

	s := o.s.apart(o.guard)
	instance := model.Instance{Def: model.DefOf(named), Args: named.Args}
	if instance.Def.Parent.Kind == resolve.Trait {
		instance = s.Instance(instance.Def, instance.Args)
	}
	if instance.Def == nil || s.db.Definition(instance.Def) == nil {
		return nil
	}
	definition := s.normalizeApart(constexpr.Substitute(s.db.Definition(instance.Def), instance.Args))
	if definition.IsConst() && (definition.Type.Kind != named.Type.Kind || definition.Type.Prim != named.Type.Prim) {
		return nil // an impl's constant of another type than the trait's, which has its own error
	}
	env.unfolded[key] = definition
	return definition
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
