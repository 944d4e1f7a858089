package resolve

import (
	"slices"
	"sync"

	"tally/internal/parallel"
	"tally/lang/diag"
	"tally/lang/syntax"
)

// Program holds the names of one root file and its modules. It implements Names. Arrange and Update must run alone;
// between them it may be read from many goroutines.
type Program struct {
	// Root is the module of the root file.
	Root *Def

	// library is nil in the library itself.
	library *library
	// units holds the files in source order.
	units  []*unit
	byFile map[*syntax.File]*unit
	index  index
	// listings maps a listingKey to its entries.
	listings sync.Map
}

// unit is what one file declares.
type unit struct {
	file   *syntax.File
	module *Def
	rank   int
	// stale means that the file must be declared again.
	stale bool
	defs  []*Def
	// byItem is made when it is first needed, which in a single check it seldom is.
	byItem func() map[*syntax.Item]*Def
	// outer lists the modules whose items are in other files.
	outer   []*Def
	scopes  []*scope
	imports []*Import
	// indexed lists the traits and impls.
	indexed []*Def
	// declared holds the errors that the file shows alone, and linked those of its imports.
	declared, linked []*diag.Diagnostic
}

// NewProgram returns a program with no files.
func NewProgram() *Program {
	return &Program{Root: &Def{Kind: Module, Name: "crate"}, library: theLibrary()}
}

// Arrange sets the program's files. modules gives the file of each `mod name;` that has one; no file occurs twice.
func (p *Program) Arrange(root *syntax.File, modules map[*syntax.Item]*syntax.File) *Effect {
	old, before := p.byFile, p.meanings()
	p.listings.Clear()
	p.units, p.byFile = nil, make(map[*syntax.File]*unit, len(old))
	// A file's module is declared by the file above it, so the files of one level can be declared at once.
	for level := []*unit{unitFor(p.Root, root, old)}; len(level) > 0; {
		parallel.Each(slices.DeleteFunc(slices.Clone(level), func(u *unit) bool { return !u.stale }), (*unit).declare)
		var next []*unit
		for _, u := range level {
			p.byFile[u.file] = u
			for _, child := range u.outer {
				if file := modules[child.Item]; file != nil {
					next = append(next, unitFor(child, file, old))
				} else {
					child.names = &scope{owner: child, incomplete: true}
				}
			}
		}
		level = next
	}
	p.Root.unit = p.byFile[root]
	p.rank(p.Root.unit)
	p.link()
	p.index.build(p)
	return before.compare(p)
}

func unitFor(module *Def, file *syntax.File, old map[*syntax.File]*unit) *unit {
	if u := old[file]; u != nil && u.module == module {
		return u
	}
	return &unit{file: file, module: module, stale: true}
}

// rank lists a file and those below it in source order.
func (p *Program) rank(u *unit) {
	u.rank, p.units = len(p.units), append(p.units, u)
	for _, child := range u.outer {
		if child.names.unit != nil {
			p.rank(child.names.unit)
		}
	}
}

// Touch takes note of an edit of a file. It reports whether names may have changed, and so Arrange must follow.
func (p *Program) Touch(file *syntax.File, changes syntax.Changes) bool {
	u := p.byFile[file]
	u.stale = u.stale || changes.Outline || slices.ContainsFunc(changes.Bodies, mayHoldItems) ||
		slices.ContainsFunc(changes.Headers, u.changesNames)
	return u.stale
}

func mayHoldItems(item *syntax.Item) bool {
	return holdsItems(item) || item.Root().Kind() == syntax.Mod
}

func holdsItems(item *syntax.Item) bool { return len(item.Nested()) > 0 }

// changesNames reports whether an edit of an item's header may change what some name means.
func (u *unit) changesNames(item *syntax.Item) bool {
	def := u.byItem()[item]
	switch {
	case def == nil || def.Kind != Fn && def.Kind != Const && def.Kind != Static || holdsItems(item):
		return true
	case def.Name != item.Root().Name().Text() || def.Plain != isPlain(item, def.Parent):
		return true
	case def.IsAssociated() || !isBindable(def.Name):
		return false
	}
	return def.Parent.names.slots[def.Name].declared[Values] != Binding{Found, def, privateTo(def.Parent, item.Root())}
}

// Files returns the program's files in source order.
func (p *Program) Files() []*syntax.File {
	files := make([]*syntax.File, len(p.units))
	for i, u := range p.units {
		files[i] = u.file
	}
	return files
}

// FilesBelow returns a file and those of the modules inside it.
func (p *Program) FilesBelow(file *syntax.File) (files []*syntax.File) {
	top := p.byFile[file]
	for _, u := range p.units[top.rank:] {
		if !u.module.IsWithin(top.module) {
			break
		}
		files = append(files, u.file)
	}
	return files
}

// Defs returns all that a file declares, at any depth, in source order. The result must not be changed.
func (p *Program) Defs(file *syntax.File) []*Def {
	if u := p.byFile[file]; u != nil {
		return u.defs
	}
	return nil
}

// DefOf returns the def of an item of the program or the library, or nil.
func (p *Program) DefOf(item *syntax.Item) *Def {
	if item == nil {
		return nil
	}
	if u := p.byFile[item.File()]; u != nil {
		return u.byItem()[item]
	}
	if p.library != nil {
		return p.library.DefOf(item)
	}
	return nil
}

// ModuleOf returns the module whose items a file holds, or nil.
func (p *Program) ModuleOf(file *syntax.File) *Def {
	if u := p.byFile[file]; u != nil {
		return u.module
	}
	return nil
}

// Diagnostics returns the errors in a file's names and imports.
func (p *Program) Diagnostics(file *syntax.File) []*diag.Diagnostic {
	u := p.byFile[file]
	return slices.Concat(u.declared, u.linked)
}

// Imports returns the imports of a file, in source order.
func (p *Program) Imports(file *syntax.File) []*Import {
	if u := p.byFile[file]; u != nil {
		return u.imports
	}
	return nil
}

// Guest declares the one item of a file that is no part of the program, as if it stood in a module, where no name
// leads to it. It returns a program of that file alone.
func (p *Program) Guest(module *Def, file *syntax.File) *Program {
	u := &unit{file: file, module: module, rank: len(p.units)}
	guest := &Program{Root: p.Root, library: p.library, units: []*unit{u}, byFile: map[*syntax.File]*unit{file: u}}
	u.declareItems(&scope{owner: module})
	guest.link()
	return guest
}

// Syntax returns the declaration of def.
func (p *Program) Syntax(def *Def) syntax.Node { return def.Node() }

// Compare is the function of that name.
func (p *Program) Compare(a, b *Def) int { return Compare(a, b) }

// Members returns the items of a trait or impl, or the variants of an enum.
func (p *Program) Members(def *Def) []*Def {
	if def.Kind != Trait && def.Kind != Impl && def.Kind != Enum {
		return nil
	}
	return def.members
}

// MembersNamed returns the items of a trait or impl that have a name.
func (p *Program) MembersNamed(def *Def, name string) (named []*Def) {
	if def.Library && p.library != nil {
		p = p.library.Program
	}
	if byName := p.index.members[def]; byName != nil {
		return byName[name]
	}
	for _, member := range def.members {
		if member.Name == name {
			named = append(named, member)
		}
	}
	return named
}

// BlockScope returns the scope of a block that declares items, or else the scope of its owner.
func (p *Program) BlockScope(owner *Def, block syntax.Node) *Def {
	for _, statement := range block.Items() {
		if item := statement.Nested(); item != nil {
			if def := owner.unit.byItem()[item]; def != nil {
				return def.Parent
			}
		}
	}
	return owner.Scope()
}
