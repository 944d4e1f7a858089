package differential

import (
	"slices"
	"strings"
)

// A typ is spelled `Name` or `Name<A, B>`. The prelude has aliases of that form for tuples, arrays and references.
type typ string

func (t typ) split() (name string, args []typ) {
	name, rest, _ := strings.Cut(string(t), "<")
	start, depth := 0, 0
	for i, c := range rest {
		switch {
		case c == '<':
			depth++
		case c == '>' && depth > 0:
			depth--
		case depth == 0 && (c == ',' || c == '>'):
			args, start = append(args, typ(strings.TrimSpace(rest[start:i]))), i+1
		}
	}
	return name, args
}

func (t typ) mentions(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(string(t), name) })
}

func (t typ) isCopy() bool { return !t.mentions("Vec", "Box", "List") }

var (
	signed    = []typ{"i8", "i16", "i32", "i64", "i128", "isize"}
	unsigned  = []typ{"u8", "u16", "u32", "u64", "u128", "usize"}
	integers  = slices.Concat(signed, unsigned)
	floats    = []typ{"f32", "f64"}
	numbers   = slices.Concat(integers, floats)
	lengths   = []typ{"1", "2", "3", "5"}
	simple    = slices.Concat(numbers, []typ{"bool", "bool", "char", "Text", "Color", "Ordering", "usize", "f64"})
	compounds = []typ{
		"Option<T>", "Result<T, U>", "Pair<T, U>", "Array<T, K>", "Vec<T>", "Vec<T>", "Box<T>", "Point<T, U>", "Shape<T>", "List<T>", "Grid<T, K>",
	}
)

// class is what a type variable of the rules may stand for: one of its members, or else any type that passes its test.
type class struct {
	members []typ
	test    func(typ) bool
}

func (c class) admits(t typ) bool {
	if c.members != nil {
		return slices.Contains(c.members, t)
	}
	return c.test(t)
}

func isValue(t typ) bool { return t != statement && t != function }

var classes = map[typ]class{
	"T": {test: isValue}, "U": {test: isValue}, "V": {test: isValue},
	"C": {test: func(t typ) bool { return isValue(t) && t.isCopy() }},
	"O": {test: func(t typ) bool { return isValue(t) && !t.mentions("f32", "f64") }},
	"I": {members: integers}, "J": {members: integers}, "S": {members: signed}, "W": {members: unsigned},
	"F": {members: floats}, "N": {members: numbers}, "M": {members: numbers}, "K": {members: lengths},
}

// bindings says what type variables stand for.
type bindings map[typ]typ

// match reports whether t is an instance of a pattern, and binds the variables of that.
func (b bindings) match(pattern, t typ) bool {
	if class, ok := classes[pattern]; ok {
		known, bound := b[pattern]
		b[pattern] = t
		return class.admits(t) && (!bound || known == t)
	}
	name, params := pattern.split()
	other, args := t.split()
	return name == other && slices.EqualFunc(params, args, b.match)
}
