package resolve

import "tally/lang/std"

// scope holds the names of a module, a block or an enum.
type scope struct {
	owner *Def
	unit  *unit
	slots map[string]*slot
	globs []*Import
	// traits maps each trait that the scope declares or imports by name to the module that it is private to.
	traits map[*Def]*Def
	// incomplete means that names may be missing because of a reported error.
	incomplete bool
}

// slot is all that a scope says about one name, globs aside.
type slot struct {
	declared [2]Binding
	imports  []*Import
	// poisoned means that an unsupported item has the name.
	poisoned bool
}

func (s *scope) slot(name string) *slot {
	entry := s.slots[name]
	if entry == nil {
		if s.slots == nil {
			s.slots = map[string]*slot{}
		}
		entry = &slot{}
		s.slots[name] = entry
	}
	return entry
}

// finder looks names up. While imports are being linked it resolves those that it meets; afterwards it only reads.
type finder struct {
	program *Program
	linker  *linker
}

// Lookup finds the first segment of a path.
func (p *Program) Lookup(scope *Def, name string, space Namespace) Binding {
	return finder{program: p}.lookup(scope, name, space)
}

// Member finds a later segment of a path in a module or an enum.
func (p *Program) Member(container *Def, name string, space Namespace) Binding {
	return finder{program: p}.member(container, name, space)
}

func found(def *Def) Binding {
	if def == nil {
		return Binding{}
	}
	return Binding{Status: Found, Def: def}
}

func (f finder) lookup(from *Def, name string, space Namespace) Binding {
	if space == Types {
		switch name {
		case "crate":
			return found(from.Root())
		case "self":
			return found(from.Module())
		case "super":
			return found(from.Module().Parent.Module())
		}
	}
	// A scope that may lack names because of an error does not hide what lies outside it.
	doubtful := false
	for at := from; at != nil; at = at.Parent {
		if at.Kind != Module && at.Kind != Block {
			continue
		}
		binding, incomplete := f.find(at.names, name, space)
		if binding.Status != Missing {
			return binding
		}
		if doubtful = doubtful || incomplete; at.Kind == Module {
			break
		}
	}
	binding := f.builtIn(from, name, space)
	if binding.Status != Found && doubtful {
		return Binding{Status: Poisoned}
	}
	return binding
}

func (f finder) builtIn(from *Def, name string, space Namespace) Binding {
	library := from.Root()
	if !library.Library {
		library = f.program.library.Root
	}
	if space == Types {
		if name == "std" || name == "core" {
			return found(library)
		}
		if primitive := primitives[name]; primitive != nil {
			return found(primitive)
		}
	}
	prelude := library.names.slots["prelude"].declared[Types].Def
	if binding, _ := f.find(prelude.names, name, space); binding.Status == Found {
		return binding
	}
	if std.Lacks("prelude", name) {
		return Binding{Status: Unsupported}
	}
	return Binding{}
}

func (f finder) member(container *Def, name string, space Namespace) Binding {
	if container.names == nil {
		return Binding{}
	}
	if name == "super" && space == Types && container.Kind == Module {
		return found(container.Parent.Module())
	}
	binding, incomplete := f.find(container.names, name, space)
	switch {
	case binding.Status != Missing:
	case incomplete:
		binding.Status = Poisoned
	case container.Library && container.Kind == Module && std.Lacks(container.Path(), name):
		binding.Status = Unsupported
	}
	return binding
}

// explicit finds a name among those that a scope declares or imports one by one.
func (f finder) explicit(s *scope, name string, space Namespace, direct bool) Binding {
	entry := s.slots[name]
	if entry == nil {
		return Binding{}
	}
	if entry.declared[space].Status == Found {
		return entry.declared[space]
	}
	var binding Binding
	if entry.poisoned {
		binding.Status = Poisoned
	}
	for _, imported := range entry.imports {
		if f.linker != nil && !f.linker.require(imported, direct) {
			continue
		}
		switch candidate := imported.Bindings[space]; candidate.Status {
		case Found:
			return candidate
		case Poisoned:
			binding = candidate
		}
	}
	return binding
}

// find finds a name in one scope. It also reports whether an error may have kept the name out.
func (f finder) find(s *scope, name string, space Namespace) (binding Binding, incomplete bool) {
	if binding = f.explicit(s, name, space, true); binding.Status != Missing || len(s.globs) == 0 {
		return binding, s.incomplete
	}
	incomplete = s.incomplete
	s.walkGlobs(func(source *scope, way globWay) bool {
		if source == nil {
			incomplete = true
			return false
		}
		incomplete = incomplete || source.incomplete
		candidate := f.explicit(source, name, space, false)
		if candidate.Status != Missing && way.admits(candidate.Within) {
			candidate.Within = narrower(candidate.Within, way.within)
			binding = merge(binding, candidate)
		}
		return candidate.Status == Missing
	})
	return binding, incomplete
}

// merge joins what two globs bring in under one name.
func merge(a, b Binding) Binding {
	switch {
	case a.Status == Missing || a.Status == Poisoned:
		return b
	case b.Status != Found:
	case a.Def != b.Def:
		a.Status = Ambiguous
	case a.Within != nil && a.Within.IsWithin(b.Within):
		a.Within = b.Within
	}
	return a
}

// globWay describes a chain of globs.
type globWay struct {
	// viewer is the innermost module that holds every importer in the chain.
	viewer *Def
	// within is the module outside which the chain is private, or nil.
	within *Def
}

// admits reports whether the chain brings in a name that is private to a module.
func (w globWay) admits(within *Def) bool { return w.viewer.IsWithin(within) }

// walkGlobs visits, nearest first, the scopes whose names s imports through globs, and nil for a glob that failed.
// It follows the globs of a scope if visit returns true.
func (s *scope) walkGlobs(visit func(source *scope, way globWay) bool) {
	type stop struct {
		scope *scope
		way   globWay
	}
	var room [8]stop
	queue := append(room[:0], stop{s, globWay{viewer: s.owner.Module()}})
	seen := map[stop]bool{}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for _, glob := range at.scope.globs {
			if i > 0 && !at.way.admits(glob.within) || glob.state != linked {
				continue
			}
			if glob.source == nil {
				visit(nil, at.way)
				continue
			}
			next := stop{glob.source.names, globWay{at.way.viewer, narrower(at.way.within, glob.within)}}
			for next.way.viewer != nil && !at.scope.owner.IsWithin(next.way.viewer) {
				next.way.viewer = next.way.viewer.Parent.Module()
			}
			if next.scope == s || len(next.scope.globs) > 0 && seen[next] {
				continue
			}
			if visit(next.scope, next.way) && len(next.scope.globs) > 0 {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
}
