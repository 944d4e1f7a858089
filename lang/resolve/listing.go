package resolve

import (
	"maps"
	"slices"
	"strings"
)

type listingKey struct {
	of       *Def
	exported bool
}

// listed remembers a listing until the names are arranged again, as each of many unresolved names asks for it.
func (p *Program) listed(key listingKey, list func(*Def) []Entry) []Entry {
	known, ok := p.listings.Load(key)
	if !ok {
		known, _ = p.listings.LoadOrStore(key, slices.Clip(list(key.of)))
	}
	return known.([]Entry)
}

// Visible lists the names that Lookup finds in a scope, sorted. The result must not be changed.
func (p *Program) Visible(scope *Def) []Entry { return p.listed(listingKey{of: scope}, p.visible) }

func (p *Program) visible(scope *Def) []Entry {
	names := map[string]bool{"std": true, "core": true}
	for name := range primitives {
		names[name] = true
	}
	theLibrary().prelude.names.collect(names)
	for at := scope; ; at = at.Scope() {
		if at.Kind == Module || at.Kind == Block {
			at.names.collect(names)
		}
		if at.Kind == Module || at.Parent == nil {
			break
		}
	}
	return entries(names, func(name string, space Namespace) Binding { return p.Lookup(scope, name, space) })
}

// Exported lists the names that Member finds in a container, sorted. The private ones are among them.
func (p *Program) Exported(container *Def) []Entry {
	return p.listed(listingKey{container, true}, finder{program: p}.exported)
}

// Around returns the part of a listing that is worth comparing with a misspelt name: all of it, or of a long one those
// that are nearest in the alphabet.
func Around(listing []Entry, name string) []Entry {
	const most = 400
	at, _ := slices.BinarySearchFunc(listing, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
	start := max(0, min(at-most/2, len(listing)-most))
	return listing[start:min(start+most, len(listing))]
}

func (f finder) exported(container *Def) []Entry {
	if container.names == nil {
		return nil
	}
	names := map[string]bool{}
	container.names.collect(names)
	return entries(names, func(name string, space Namespace) Binding { return f.member(container, name, space) })
}

func (s *scope) collect(names map[string]bool) {
	add := func(source *scope, _ globWay) bool {
		if source != nil {
			for name := range source.slots {
				names[name] = true
			}
		}
		return true
	}
	add(s, globWay{})
	s.walkGlobs(add)
}

func entries(names map[string]bool, find func(string, Namespace) Binding) []Entry {
	var list []Entry
	for _, name := range slices.Sorted(maps.Keys(names)) {
		for space := Types; space <= Values; space++ {
			if binding := find(name, space); binding.Status == Found && !binding.Def.IsHidden() {
				list = append(list, Entry{name, space, binding})
			}
		}
	}
	return list
}

// IsHidden reports whether d is a detail of the library, which is not offered to users.
func (d *Def) IsHidden() bool { return d.Library && d.Node().Attribute("hidden").Exists() }
