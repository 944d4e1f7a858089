package resolve

import "slices"

// Effect bounds the names whose meaning, in any scope, differs between two arrangements.
//
// A look-up reads only what scopes say about its own name, their globs, and whether they are incomplete. So it is enough
// to compare the scopes that were declared again, and the imports of the others.
type Effect struct {
	all   bool
	names map[string]bool
}

// Affects reports whether Lookup or Member may give another answer for a name.
func (e *Effect) Affects(name string) bool { return e.all || e.names[name] }

// meanings is what is needed of one arrangement to compare it with the next.
type meanings struct {
	units []*unit
	// scopes holds those of the files that are about to be declared again, and of the modules that lack a file.
	scopes map[*Def]*scope
	// imports holds those of the other files, and links what they led to.
	imports []*Import
	links   []link
}

// link is the outcome of an import.
type link struct {
	bindings       [2]Binding
	source, within *Def
}

func (i *Import) link() link { return link{i.Bindings, i.source, i.within} }

func (p *Program) meanings() *meanings {
	m := &meanings{units: p.units, scopes: map[*Def]*scope{}}
	for _, u := range p.units {
		for _, module := range u.outer {
			if module.names.unit == nil {
				m.scopes[module] = module.names
			}
		}
		if !u.stale {
			m.imports = append(m.imports, u.imports...)
			continue
		}
		for _, s := range u.scopes {
			m.scopes[s.owner] = s
		}
	}
	m.links = make([]link, len(m.imports))
	for i, imported := range m.imports {
		m.links[i] = imported.link()
	}
	return m
}

func (m *meanings) compare(p *Program) *Effect {
	e := &Effect{all: !slices.Equal(m.units, p.units), names: map[string]bool{}}
	for i, imported := range m.imports {
		if imported.link() != m.links[i] {
			e.all = e.all || !imported.Name.Exists()
			e.names[imported.Name.Text()] = true
		}
	}
	for owner, old := range m.scopes {
		e.compareScopes(old, owner.names)
	}
	return e
}

func (e *Effect) compareScopes(old, now *scope) {
	e.all = e.all || old.incomplete != now.incomplete ||
		!slices.EqualFunc(old.globs, now.globs, func(a, b *Import) bool { return a.link() == b.link() })
	for _, s := range []*scope{old, now} {
		for name := range s.slots {
			for space := Types; space <= Values; space++ {
				if (finder{}).explicit(old, name, space, false) != (finder{}).explicit(now, name, space, false) {
					e.names[name] = true
				}
			}
		}
	}
}
