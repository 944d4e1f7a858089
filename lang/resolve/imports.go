package resolve

import (
	"slices"

	"tally/lang/diag"
	"tally/lang/graph"
	"tally/lang/syntax"
)

// Import is one leaf of a `use`.
type Import struct {
	// Use is the declaration, and Tree the leaf in it.
	Use  *Def
	Tree syntax.Node
	// Path holds the Name of each segment, those before enclosing braces included.
	Path []syntax.Node
	// Targets holds what each segment means, as far as they resolve. The last prefers a type to a value.
	Targets []*Def
	// Name is what the import is known by, and is absent for a glob.
	Name syntax.Node
	// Bindings holds what Name means in each namespace.
	Bindings [2]Binding

	in     *scope
	within *Def
	// typesOnly is set for `self` in a group.
	typesOnly bool
	state     linkState
	// source is the module or enum that a glob opens.
	source *Def
	// problem is why the import fails, unless that was reported elsewhere.
	problem func() *diag.Diagnostic
	// needs lists the imports that the path leads through.
	needs []*Import
}

type linkState uint8

const (
	unlinked linkState = iota
	linking
	linked
)

func (d declarer) useTree(use *Def, tree syntax.Node, prefix []syntax.Node, in *scope) {
	path := slices.Clone(prefix)
	for at := tree.Value(); at.Exists(); at = at.Qualifier() {
		path = append(path, at.LastName())
	}
	slices.Reverse(path[len(prefix):])
	if tree.Is(syntax.Braced) {
		for _, branch := range tree.Items() {
			d.useTree(use, branch, path, in)
		}
		return
	}
	if len(path) == 0 {
		return
	}
	imported := &Import{Use: use, Tree: tree, Path: path, in: in, within: privateTo(in.owner, use.Node())}
	d.imports = append(d.imports, imported)
	if tree.Is(syntax.Glob) {
		in.globs = append(in.globs, imported)
		return
	}
	if len(path) > 1 && path[len(path)-1].Text() == "self" {
		imported.Path, imported.typesOnly = path[:len(path)-1], true
	}
	if imported.Name = tree.Name(); !imported.Name.Exists() {
		imported.Name = imported.Path[len(imported.Path)-1]
	}
	if name := imported.Name.Text(); isBindable(name) {
		entry := in.slot(name)
		entry.imports = append(entry.imports, imported)
	}
}

// linker resolves imports. Those by name are resolved on demand. Globs may need each other in any order, so they
// are tried in rounds, each of which sees the globs resolved so far, until a round resolves none.
type linker struct {
	finder
	current *Import
}

func (p *Program) link() {
	l := &linker{}
	l.finder = finder{p, l}
	var named, globs []*Import
	for _, u := range p.units {
		u.linked = nil
		for _, imported := range u.imports {
			if imported.state = unlinked; imported.Name.Exists() {
				named = append(named, imported)
			} else {
				globs = append(globs, imported)
			}
		}
	}
	for pending, before := slices.Clone(globs), 0; len(pending) != before; {
		before = len(pending)
		pending = slices.DeleteFunc(pending, l.open)
		for _, imported := range named {
			imported.state = unlinked
		}
	}
	for _, glob := range globs {
		glob.state = linked
	}
	for _, imported := range named {
		l.require(imported, false)
	}
	p.reportImports(slices.Concat(named, globs))
}

// require resolves an import if it can, and reports whether its bindings may be read.
// direct is false for one that is met behind a glob, where a cycle is no error.
func (l *linker) require(imported *Import, direct bool) bool {
	asker := l.current
	if direct && asker != nil {
		asker.needs = append(asker.needs, imported)
	}
	if imported.state == unlinked {
		imported.state, l.current = linking, imported
		l.bind(imported)
		imported.state, l.current = linked, asker
	}
	return imported.state == linked
}

// open tries to resolve a glob.
func (l *linker) open(glob *Import) bool {
	glob.source = nil
	if source, ok := l.walk(glob, len(glob.Path)); ok {
		glob.source, glob.state = source, linked
	}
	return glob.state == linked
}

// walk resolves the first count segments of a path, each of which must be a module or an enum.
func (l *linker) walk(imported *Import, count int) (container *Def, ok bool) {
	imported.Targets, imported.needs, imported.problem = imported.Targets[:0], nil, nil
	for _, name := range imported.Path[:count] {
		binding := l.step(imported, container, name, Types)
		if !l.usable(imported, container, name, binding) {
			return nil, false
		}
		container = binding.Def
		imported.Targets = append(imported.Targets, container)
		if container.names == nil {
			imported.problem = func() *diag.Diagnostic { return notContainer(name, binding.Def) }
			return nil, false
		}
	}
	return container, true
}

func (l *linker) step(imported *Import, container *Def, name syntax.Node, space Namespace) Binding {
	switch {
	case name.Text() == "":
		return Binding{Status: Poisoned}
	case container == nil:
		return l.lookup(imported.in.owner, name.Text(), space)
	}
	return l.member(container, name.Text(), space)
}

// usable reports whether an import may go through a binding, and if not notes why.
func (l *linker) usable(imported *Import, container *Def, name syntax.Node, binding Binding) bool {
	if binding.Status == Found && imported.in.owner.IsWithin(binding.Within) {
		return true
	}
	imported.problem = func() *diag.Diagnostic { return l.program.explain(imported, container, name, binding) }
	return false
}

func (l *linker) bind(imported *Import) {
	imported.Bindings = [2]Binding{{Status: Poisoned}, {Status: Poisoned}}
	last := len(imported.Path) - 1
	container, ok := l.walk(imported, last)
	if !ok {
		return
	}
	name := imported.Path[last]
	var bindings [2]Binding
	var refused Binding
	var target *Def
	exportable := false
	for space := Types; space <= Values && (space == Types || !imported.typesOnly); space++ {
		binding := l.step(imported, container, name, space)
		if binding.Status != Found || !imported.in.owner.IsWithin(binding.Within) {
			if refused.Status == Missing {
				refused = binding
			}
			continue
		}
		exportable = exportable || imported.within.IsWithin(binding.Within)
		bindings[space] = Binding{Found, binding.Def, narrower(imported.within, binding.Within)}
		if target == nil {
			target = binding.Def
		}
	}
	if target == nil {
		l.usable(imported, container, name, refused)
		return
	}
	imported.Targets = append(imported.Targets, target)
	if !exportable {
		imported.problem = func() *diag.Diagnostic { return notExportable(name, target) }
		return
	}
	imported.Bindings = bindings
}

// reportImports reports the imports that fail, lead in a circle or repeat a name.
func (p *Program) reportImports(imports []*Import) {
	var failed []*Import
	for _, imported := range imports {
		if imported.problem != nil {
			failed = append(failed, imported)
		} else if imported.Name.Exists() {
			imported.reportClash()
		}
	}
	reportCycles(failed)
	// The leaves of a group share the segments before it.
	reported := map[diag.Place]bool{}
	for _, imported := range failed {
		if imported.problem == nil {
			continue
		}
		if d := imported.problem(); d != nil && !reported[d.Place] {
			reported[d.Place] = true
			imported.report(d)
		}
	}
}

func (i *Import) report(d *diag.Diagnostic) { i.Use.unit.linked = append(i.Use.unit.linked, d) }

// reportClash reports an import whose name is also that of an item or of an earlier import.
func (i *Import) reportClash() {
	entry := i.in.slots[i.Name.Text()]
	if entry == nil {
		return
	}
	for space, binding := range i.Bindings {
		if binding.Status != Found {
			continue
		}
		if item := entry.declared[space].Def; item != nil {
			later, earlier := i.Name, item.Node().Name()
			if Compare(i.Use, item) < 0 {
				later, earlier = earlier, later
			}
			i.report(duplicate(later, earlier))
			return
		}
		first := slices.IndexFunc(entry.imports, func(other *Import) bool { return other.Bindings[space].Status == Found })
		if entry.imports[first] != i {
			i.report(duplicate(i.Name, entry.imports[first].Name))
			return
		}
	}
}

// reportCycles gives each tangle of failed imports one error, in place of its members' own.
func reportCycles(failed []*Import) {
	numbers := make(map[*Import]int, len(failed))
	for i, imported := range failed {
		numbers[imported] = i
	}
	needs := make(graph.Graph, len(failed))
	for i, imported := range failed {
		for _, needed := range imported.needs {
			// In `use name;` and `use name::name;` the first segment is simply missing.
			if j, fails := numbers[needed]; fails && (j != i || len(imported.Targets) > 0) {
				needs[i] = append(needs[i], j)
			}
		}
	}
	for _, tangle := range needs.Tangles() {
		var path []graph.Step
		var others []string
		members := graph.Select(failed, tangle)
		for _, member := range graph.Select(members, needs.Induced(tangle).ShortestCycle(0)) {
			path = append(path, graph.Step{Name: member.Name.Text(), Declared: member.Name, Mention: member.Tree})
			member.problem = nil
		}
		for _, member := range members {
			if member.problem != nil {
				others, member.problem = append(others, member.Name.Text()), nil
			}
		}
		members[0].report(graph.Report(diag.DefinitionCycle, "is imported from itself", path, others))
	}
}
