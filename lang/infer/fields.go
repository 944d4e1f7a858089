package infer

import (
	"slices"
	"strconv"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

func (c *Checker) field(n syntax.Node) *Term {
	name := n.Name()
	d := c.autoderef(n, c.known(n.Value(), c.expression(n.Value(), expectation{})))
	var hiddenIn *resolve.Def
	for more := name.Text() != ""; more; more = d.next() {
		switch t := d.typ; {
		case t == constexpr.Invalid, t.Kind == constexpr.Adt && c.DB.Signature(model.DefOf(t)).Broken && c.fieldIndex(model.DefOf(t), name) < 0:
			return constexpr.Invalid
		case t.Kind == constexpr.Tuple:
			if index, err := strconv.Atoi(name.Text()); err == nil && index < len(t.Args) {
				c.Adjust(n.Value(), d.commit()...)
				c.SetTarget(name, model.Target{Kind: model.ToField, Index: int32(index)})
				return c.Solver.Shallow(t.Args[index])
			}
		case t.Kind == constexpr.Adt && model.DefOf(t).Kind == resolve.Struct:
			def := model.DefOf(t)
			if index := c.fieldIndex(def, name); index >= 0 && c.seesField(def, index) {
				c.Adjust(n.Value(), d.commit()...)
				return c.selectField(name, def, index, t.Args)
			} else if index >= 0 && !def.Library {
				hiddenIn = def
			}
		}
	}
	switch {
	case hiddenIn != nil:
		c.privateField(name, hiddenIn)
	case name.Text() != "":
		c.noSuchField(name, d.start)
	}
	return constexpr.Invalid
}

func (c *Checker) fieldIndex(variant *resolve.Def, name syntax.Node) int {
	return c.numbers.find(traits.Fields(c.DB, variant), name.Text())
}

// fieldNumbers indexes by name the fields of the last few structs that were too large to search. A list of fields
// never changes, so its first element identifies it.
type fieldNumbers map[*model.Field]map[string]int

// find returns the position of a field, or -1.
func (f *fieldNumbers) find(fields []model.Field, name string) int {
	const searchable, remembered = 64, 16
	if len(fields) <= searchable {
		return slices.IndexFunc(fields, func(field model.Field) bool { return field.Name == name })
	}
	numbers := (*f)[&fields[0]]
	if numbers == nil {
		numbers = make(map[string]int, len(fields))
		for i, field := range slices.Backward(fields) {
			numbers[field.Name] = i + 1
		}
		if *f == nil || len(*f) == remembered {
			*f = fieldNumbers{}
		}
		(*f)[&fields[0]] = numbers
	}
	return numbers[name] - 1
}

func (c *Checker) seesField(variant *resolve.Def, index int) bool {
	return variant.Kind == resolve.Variant || resolve.Sees(c.Scope, variant, traits.Fields(c.DB, variant)[index].Node)
}

func (c *Checker) privateField(name syntax.Node, owner *resolve.Def) {
	c.Errorf(diag.Private, name, "the field `%s` of `%s` is private", name.Text(), owner.Name)
}

func (c *Checker) selectField(name syntax.Node, variant *resolve.Def, index int, args []*Term) *Term {
	c.SetTarget(name, model.Target{Kind: model.ToField, Def: variant, Index: int32(index)})
	return c.instantiate(name, traits.Fields(c.DB, variant)[index].Type, args)
}
