package ide

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/interp"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// hintWidth is the number of characters after which a hint is cut short.
const hintWidth = 40

// HintKinds is a set of kinds of hint.
type HintKinds uint8

// The kinds of hint.
const (
	ValueHints       HintKinds = 1 << iota // `= 4096`
	ArgumentHints                          // `::<N = 3>`
	TypeHints                              // `: [u8; 4]`
	RequirementHints                       // `where N >= 1`
	AllHints         = ValueHints | ArgumentHints | TypeHints | RequirementHints
)

// Hint is a text to show in the code.
type Hint struct {
	Offset  int
	Label   string
	Kind    HintKinds
	PadLeft bool
}

// InlayHints returns, in order, the hints of some kinds from start to end. What the code already says gets none.
func InlayHints(s *workspace.Snapshot, path string, start, end int, kinds HintKinds) (hints []Hint) {
	v := open(s, path)
	if v == nil {
		return nil
	}
	for candidate := range itemsBetween(v.file, start, end) {
		it := v.itemOf(candidate)
		if !it.isChecked() {
			continue
		}
		for n := range nodesOf(candidate) {
			if kinds&ValueHints != 0 {
				hints = it.hintValue(hints, n, start, end)
			}
			if kinds&ArgumentHints != 0 {
				hints = it.hintArguments(hints, n)
			}
			if kinds&TypeHints != 0 {
				hints = it.hintTypes(hints, n)
			}
		}
		if kinds&RequirementHints != 0 {
			hints = it.hintRequirements(hints)
		}
	}
	hints = slices.DeleteFunc(hints, func(h Hint) bool { return h.Offset < start || h.Offset > end })
	slices.SortStableFunc(hints, func(a, b Hint) int { return a.Offset - b.Offset })
	return hints
}

// hintValue gives the value of the constant that n holds.
func (it *item) hintValue(hints []Hint, n syntax.Node, start, end int) []Hint {
	var constant syntax.Node
	switch n.Kind() {
	case syntax.Const, syntax.Static, syntax.ConstBlock:
		constant = n.Body()
	case syntax.ArrayType, syntax.ConstParam, syntax.Variant:
		constant = n.Value()
	case syntax.Repeat:
		constant = n.Count()
	case syntax.Block:
		if isGenericArgument(n) {
			constant = n
		}
	}
	inner := unbraced(constant)
	// A name in a type is there to be read in place of its number.
	isObvious := !inner.Exists() || n != it.root && isPath(inner) || !it.computes(inner)
	if isObvious || !touches(constant.Span(), start, end) {
		return hints
	}
	var o outcome
	if n == it.root {
		o = it.evaluateItem(it.def, nil)
	} else {
		o = it.evaluate(inner)
	}
	if o.value == nil || o.value.Type() == constexpr.Unit {
		return hints
	}
	label := "= " + briefValue(o.value)
	return append(hints, Hint{Offset: constant.Span().End, Label: label, Kind: ValueHints, PadLeft: true})
}

// briefValue spells a value, and cuts a long one that has parts after a whole part.
func briefValue(value *interp.Value) string {
	const partsWidth = 28
	text := value.Debug(hintWidth)
	if comma := strings.LastIndex(text[:min(len(text), partsWidth)], ", "); comma > 0 && strings.HasSuffix(text, "…") {
		return text[:comma] + ", …"
	}
	return text
}

// computes reports whether an expression does more than spell a value out in literals and constructors.
func (it *item) computes(expression syntax.Node) bool {
	for n := range descendants(expression) {
		switch n.Kind() {
		case syntax.Binary, syntax.Cast, syntax.Index, syntax.Field, syntax.Block, syntax.Match, syntax.Matches:
			return true
		case syntax.Unary:
			if n.Op() != constexpr.OpNeg {
				return true
			}
		case syntax.Name:
			if isRunnable(it.used(n)) {
				return true
			}
		}
	}
	return false
}

// hintArguments gives the constants that were inferred for a call, or for a written _.
func (it *item) hintArguments(hints []Hint, n syntax.Node) []Hint {
	if n.Kind() == syntax.Underscore && it.constantOf(n) != nil {
		if t := it.inferredFor(n); t != nil {
			label := "= " + shorten(t.String(), hintWidth)
			return append(hints, Hint{Offset: n.Span().End, Label: label, Kind: ArgumentHints, PadLeft: true})
		}
	}
	isCall := n.Kind() == syntax.Call || n.Kind() == syntax.MethodCall
	if !isCall || n.Generics().Exists() || n.Callee().Generics().Exists() {
		return hints
	}
	callee := calleeOf(n)
	target := it.targetOf(callee)
	if target.Kind != model.ToDef || target.Def.Kind != resolve.Fn || len(target.Args) == 0 {
		return hints
	}
	if target.Def.Library && (n.Parent().Type().Exists() || n == it.root.Body().Value() && n.Parent().Kind() == syntax.Block) {
		return hints // The length that from_fn and its like are given stands in the type of the result.
	}
	var bindings []string
	generics := it.db.Generics(target.Def)
	for i := generics.Inherited; i < min(len(generics.Params), len(target.Args)); i++ {
		if param := generics.Params[i]; param.IsConst() && !target.Args[i].Has(constexpr.HasError) {
			switch arg := it.worked(target.Args[i]); {
			case arg.String() == param.Name:
			case mentionsParameter(arg, param.Name): // `N = N - 1` would read as a falsehood.
				bindings = append(bindings, arg.String())
			default:
				bindings = append(bindings, param.Name+" = "+arg.String())
			}
		}
	}
	if len(bindings) == 0 {
		return hints
	}
	label := "::<" + shorten(strings.Join(bindings, ", "), hintWidth) + ">"
	return append(hints, Hint{Offset: callee.Span().End, Label: label, Kind: ArgumentHints})
}

// hintTypes gives the types of the variables that a `let` binds, or a `for` over anything but a range.
func (it *item) hintTypes(hints []Hint, let syntax.Node) []Hint {
	binds := let.Kind() == syntax.Let || let.Kind() == syntax.LetTest || let.Kind() == syntax.For && let.Value().Kind() != syntax.Range
	if !binds || let.Type().Exists() {
		return hints
	}
	for name := range it.bindings(let.Pattern()) {
		typ := it.typeAt(name)
		if typ == nil || typ.Has(constexpr.HasError) || typ.Kind == constexpr.Closure || typ.Kind == constexpr.FnDef {
			continue
		}
		text := it.briefType(typ)
		if name.Parent() != let.Pattern() || let.Kind() != syntax.Let || !spellsType(let.Value(), text) {
			label := ": " + shorten(text, hintWidth)
			hints = append(hints, Hint{Offset: name.Span().End, Label: label, Kind: TypeHints})
		}
	}
	return hints
}

// briefType spells a type, and one of the library's iterators by what it yields.
func (it *item) briefType(t *term) string {
	if it.isAdapter(t) {
		members := it.db.Members(resolve.Lang(resolve.LangIterator))
		yielded := members[slices.IndexFunc(members, func(member *resolve.Def) bool { return member.Name == "Item" })]
		return "impl Iterator<Item = " + it.worked(constexpr.NewProjection(yielded, t)).String() + ">"
	}
	return it.worked(t).String()
}

// spellsType reports whether an initializer makes its type plain.
func spellsType(value syntax.Node, typ string) bool {
	switch value.Kind() {
	case syntax.Bool, syntax.Char, syntax.String:
		return true
	case syntax.Int, syntax.Float:
		return value.Suffix() != constexpr.NoPrimitive
	case syntax.Cast:
		return value.Type().Text() == typ
	case syntax.Repeat:
		element := value.Value()
		return element.Kind() == syntax.Int && typ == "["+element.Suffix().String()+"; "+value.Count().Text()+"]"
	case syntax.StructLit, syntax.Call:
		value = value.Callee()
	}
	if !isPath(value) {
		return false
	}
	names := func(path syntax.Node) bool { return strings.ReplaceAll(path.Text(), "::<", "<") == typ }
	return names(value) || names(value.Qualifier())
}

// hintRequirements gives the conditions that the item's header implies.
func (it *item) hintRequirements(hints []Hint) []Hint {
	if len(it.db.Generics(it.def).Params) == 0 {
		return hints
	}
	conditions := it.impliedConditions()
	if len(conditions) == 0 {
		return hints
	}
	label := shorten(strings.Join(conditions, ", "), hintWidth)
	if where := it.root.Where(); where.Len() > 0 {
		return append(hints, Hint{Offset: where.At(where.Len() - 1).Span().End, Label: ", " + label, Kind: RequirementHints})
	}
	return append(hints, Hint{Offset: headerSpan(it.root).End, Label: "where " + label, Kind: RequirementHints, PadLeft: true})
}
