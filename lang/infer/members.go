package infer

import (
	"strconv"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Member is a field or a method.
type Member struct {
	Name string
	// Def is nil for a field, which has a Type, and a declaration in Field unless it is a tuple's.
	Def   *resolve.Def
	Type  *Term
	Field syntax.Node
}

func newInquiry(db model.Program, within, scope *resolve.Def) *Checker {
	c := newChecker(db, within, 0, traits.Within(db, within))
	c.Scope = scope
	return c
}

// Members lists the fields and methods that code in a scope of an item can use on a receiver.
func Members(db model.Program, within, scope *resolve.Def, receiver *Term) []Member {
	return newInquiry(db, within, scope).members(receiver)
}

// AssociatedItems lists what can follow `typ::` in a scope of an item.
func AssociatedItems(db model.Program, within, scope *resolve.Def, typ *Term) []*resolve.Def {
	return newInquiry(db, within, scope).associatedItems(typ)
}

func (c *Checker) associatedItems(t *Term) (items []*resolve.Def) {
	if t == constexpr.Invalid || traits.IsOpen(t) {
		return nil
	}
	if t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Enum {
		items = append(items, c.DB.Members(model.DefOf(t))...)
	}
	fitting := map[*resolve.Def]bool{}
	add := func(candidates []*resolve.Def) {
		for _, item := range candidates {
			fits, known := fitting[item.Parent]
			if !known {
				fits = c.fits(item, t, false) != traits.Impossible
				fitting[item.Parent] = fits
			}
			if fits && c.sees(item) {
				items = append(items, item)
			}
		}
	}
	if t.Kind != constexpr.Infer {
		add(c.DB.Inherent(resolve.HeadOf(t), ""))
	}
	for _, trait := range append(c.boundingTraits(t), c.DB.TraitsWith(c.Scope, "")...) {
		if _, seen := fitting[trait]; !seen {
			add(c.DB.Members(trait))
		}
	}
	return items
}

func (c *Checker) members(receiver *Term) (members []Member) {
	seen := map[Member]bool{}
	add := func(m Member, isMethod bool) {
		key := Member{Name: m.Name}
		if isMethod {
			key.Type = constexpr.Unit
		}
		if !seen[key] {
			seen[key], members = true, append(members, m)
		}
	}
	for _, t := range c.stepsOf(receiver) {
		if t.Kind == constexpr.Tuple {
			for i, element := range t.Args {
				add(Member{Name: strconv.Itoa(i), Type: element}, false)
			}
		}
		if t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Struct {
			for i, field := range traits.Fields(c.DB, model.DefOf(t)) {
				if c.seesField(model.DefOf(t), i) {
					typ := closed(c.instantiate(syntax.Node{}, field.Type, t.Args))
					add(Member{Name: field.Name, Type: typ, Field: field.Node}, false)
				}
			}
		}
		for _, item := range c.associatedItems(t) {
			if item.Kind == resolve.Fn && c.passingOf(item) != notAMethod {
				add(Member{Name: item.Name, Def: item}, true)
			}
		}
	}
	return members
}
