package resolve

import (
	"slices"

	"tally/constexpr"
	"tally/lang/syntax"
)

// anyHead files the impls whose self type may be anything.
var anyHead = Head{Kind: constexpr.Projection}

// index files a program's own impls and traits. Each list is in source order.
type index struct {
	// impls files an impl under its head and under the zero Head. Inherent ones have no trait.
	impls  map[implKey][]*Def
	traits []*Def
	// declaring lists the traits that declare an item of a name.
	declaring map[string][]*Def
	// crowded holds by name the inherent items of the heads that have too many for a search.
	crowded map[Head]map[string][]*Def
	// members does the same for single traits and impls.
	members map[*Def]map[string][]*Def
	// extended holds the types that Extends is true for. A nil key stands for all.
	extended map[*Def]bool
}

type implKey struct {
	trait *Def
	head  Head
}

func (x *index) build(p *Program) {
	*x = index{impls: make(map[implKey][]*Def, len(x.impls)), declaring: map[string][]*Def{}, crowded: map[Head]map[string][]*Def{}}
	x.members, x.extended = map[*Def]map[string][]*Def{}, map[*Def]bool{}
	for _, u := range p.units {
		for _, s := range u.scopes {
			s.traits = nil
		}
		for _, imported := range u.imports {
			imported.in.noteTrait(imported.Bindings[Types])
		}
		for _, def := range u.indexed {
			if byName := itemsByName(def); byName != nil {
				x.members[def] = byName
			}
			if def.Kind == Trait {
				x.addTrait(def)
			} else {
				x.addImpl(p, def)
			}
		}
	}
	for key, impls := range x.impls {
		if key.trait != nil {
			continue
		}
		if byName := itemsByName(impls...); byName != nil {
			x.crowded[key.head] = byName
		}
	}
}

func (s *scope) noteTrait(binding Binding) {
	if binding.Status != Found || binding.Def.Kind != Trait {
		return
	}
	if s.traits == nil {
		s.traits = map[*Def]*Def{}
	}
	if within, known := s.traits[binding.Def]; !known || within != nil {
		s.traits[binding.Def] = binding.Within
	}
}

func (x *index) addTrait(trait *Def) {
	x.traits = append(x.traits, trait)
	trait.Scope().names.noteTrait(Binding{Found, trait, privateTo(trait.Parent, trait.Node())})
	for _, member := range trait.members {
		if list := x.declaring[member.Name]; len(list) == 0 || list[len(list)-1] != trait {
			x.declaring[member.Name] = append(list, trait)
		}
	}
}

func (x *index) addImpl(p *Program, impl *Def) {
	var trait *Def
	node := impl.Node()
	if node.Trait().Exists() {
		if trait = p.pathTarget(impl.Scope(), node.Trait()); trait == nil || trait.Kind != Trait {
			return
		}
		x.impls[implKey{trait: trait}] = append(x.impls[implKey{trait: trait}], impl)
		if trait.Library && !impl.Library && (isGeneric(impl) || slices.ContainsFunc(impl.members, isGeneric)) {
			x.extended[p.localTypeOf(impl)] = true
		}
	}
	if key := (implKey{trait, p.headOf(impl, node.Type())}); key.head != (Head{}) {
		x.impls[key] = append(x.impls[key], impl)
	}
}

func isGeneric(def *Def) bool { return def.Node().Generics().Len() > 0 }

// localTypeOf returns a struct or enum of the program that an impl is for or takes as an argument, or nil.
func (p *Program) localTypeOf(impl *Def) *Def {
	for _, typ := range []syntax.Node{impl.Node().Type(), impl.Node().Trait().Generics().At(0)} {
		for typ.Kind() == syntax.RefType {
			typ = typ.Type()
		}
		if def := p.headOf(impl, typ).Def; def != nil && !def.Library {
			return def
		}
	}
	return nil
}

// Extends reports whether the library, given a struct or enum, may call generic code of the program.
func (p *Program) Extends(adt *Def) bool { return p.index.extended[adt] || p.index.extended[nil] }

// itemsByName indexes the items of traits or impls, or returns nil if they are few enough to search.
func itemsByName(impls ...*Def) map[string][]*Def {
	const searchable = 32
	count := 0
	for _, impl := range impls {
		count += len(impl.members)
	}
	if count <= searchable {
		return nil
	}
	byName := make(map[string][]*Def, count)
	for _, impl := range impls {
		for _, member := range impl.members {
			byName[member.Name] = append(byName[member.Name], member)
		}
	}
	return byName
}

// pathTarget returns what a path of modules leads to among types, or the first thing on it that is no module.
func (p *Program) pathTarget(scope *Def, path syntax.Node) *Def {
	if !path.Qualifier().Exists() {
		return p.Lookup(scope, path.LastName().Text(), Types).Def
	}
	container := p.pathTarget(scope, path.Qualifier())
	if container == nil || container.Kind != Module {
		return nil
	}
	return p.Member(container, path.LastName().Text(), Types).Def
}

// headOf returns the head of a type written in owner's header, or the zero Head if it has an error.
func (p *Program) headOf(owner *Def, typ syntax.Node) Head {
	seen := map[*Def]bool{}
	for typ.Kind() == syntax.Name || typ.Kind() == syntax.Path {
		name := typ.LastName().Text()
		if qualifier := typ.Qualifier(); qualifier.Exists() {
			if module := p.pathTarget(owner.Scope(), qualifier); module == nil || module.Kind != Module {
				return anyHead
			}
		} else if hasParameter(owner, name) {
			return anyHead
		}
		def := p.pathTarget(owner.Scope(), typ)
		if def != nil && def.Kind == Module {
			def = primitives[name]
		}
		switch {
		case def == nil || seen[def] || def.Kind == Trait:
			return Head{}
		case def.Kind == Primitive:
			return Head{Kind: constexpr.Prim, Prim: def.Prim}
		case def.Kind != Alias:
			return Head{Kind: constexpr.Adt, Def: def}
		}
		owner, typ, seen[def] = def, def.Node().Type(), true
	}
	return builtInHeads[typ.Kind()]
}

var builtInHeads = map[syntax.Kind]Head{
	syntax.TupleType: {Kind: constexpr.Tuple}, syntax.ArrayType: {Kind: constexpr.Array},
	syntax.SliceType: {Kind: constexpr.Slice}, syntax.RefType: {Kind: constexpr.Ref},
	syntax.PtrType: {Kind: constexpr.Ptr}, syntax.FnType: {Kind: constexpr.FnPtr},
	syntax.NeverType: {Kind: constexpr.Prim, Prim: constexpr.Never},
}

func hasParameter(owner *Def, name string) bool {
	for _, parameter := range owner.Node().Generics().Items() {
		if parameter.Name().Text() == name {
			return true
		}
	}
	return false
}

// Impls returns the impls of a trait whose self type may have the head.
func (p *Program) Impls(trait *Def, head Head) []*Def {
	impls := p.index.impls[implKey{trait, head}]
	if head != (Head{}) && head != anyHead {
		if blanket := p.index.impls[implKey{trait, anyHead}]; len(blanket) > 0 {
			impls = slices.Concat(impls, blanket)
			slices.SortFunc(impls, Compare)
		}
	}
	if p.library != nil && trait.Library {
		return joined(p.library.Impls(trait, head), impls)
	}
	return impls
}

// joined concatenates two lists, and shares one of them if the other is empty.
func joined(a, b []*Def) []*Def {
	switch {
	case len(a) == 0:
		return slices.Clip(b)
	case len(b) == 0:
		return slices.Clip(a)
	}
	return slices.Concat(a, b)
}

// Inherent returns the items called name, or all if name is empty, of the inherent impls for a head.
func (p *Program) Inherent(head Head, name string) []*Def {
	items := p.index.inherent(head, name)
	if p.library == nil {
		if head.Prim.IsNumber() || head == (Head{}) {
			return joined(items, p.index.inherent(anyHead, name))
		}
		return items
	}
	if head == anyHead {
		return nil
	}
	if head.Def != nil && !head.Def.Library {
		// An alias of its own parameter files an impl under no particular head.
		return joined(items, p.index.inherent(anyHead, name))
	}
	return joined(p.library.Inherent(head, name), items)
}

func (x *index) inherent(head Head, name string) (items []*Def) {
	if byName := x.crowded[head]; byName != nil && name != "" {
		return byName[name]
	}
	for _, impl := range x.impls[implKey{head: head}] {
		for _, member := range impl.members {
			if name == "" || member.Name == name {
				items = append(items, member)
			}
		}
	}
	return items
}

// TraitsWith returns the traits in scope, or all with a nil scope, that declare an item called name, or any item if
// name is empty.
func (p *Program) TraitsWith(from *Def, name string) []*Def {
	library := theLibrary()
	candidates := library.index.traitsWith(name)
	if p.library != nil && (from == nil || !from.Library) {
		candidates = joined(candidates, p.index.traitsWith(name))
	}
	if from == nil || len(candidates) == 0 {
		return candidates
	}
	var traits []*Def
	add := func(s *scope, way globWay) bool {
		if s != nil {
			traits = s.appendTraits(traits, candidates, way)
		}
		return true
	}
	way := globWay{viewer: from.Module()}
	add(library.prelude.names, way)
	for at := from; ; at = at.Scope() {
		if at.Kind == Module || at.Kind == Block {
			add(at.names, way)
			at.names.walkGlobs(add)
		}
		if at.Kind == Module {
			break
		}
	}
	slices.SortFunc(traits, Compare)
	return slices.Compact(traits)
}

func (x *index) traitsWith(name string) []*Def {
	if name == "" {
		return x.traits
	}
	return x.declaring[name]
}

// appendTraits adds those of the sorted candidates that s has. It goes through the shorter of the two.
func (s *scope) appendTraits(traits, candidates []*Def, way globWay) []*Def {
	if len(candidates) <= len(s.traits) {
		for _, trait := range candidates {
			if within, has := s.traits[trait]; has && way.admits(within) {
				traits = append(traits, trait)
			}
		}
		return traits
	}
	for trait, within := range s.traits {
		if _, wanted := slices.BinarySearchFunc(candidates, trait, Compare); wanted && way.admits(within) {
			traits = append(traits, trait)
		}
	}
	return traits
}
