package constexpr

import "strings"

// Associated is a Member of a trait or impl that knows how a use of it is written.
type Associated interface {
	// TakesSelf reports whether the item is a method.
	TakesSelf() bool
	// Inherited counts the leading generic arguments that belong to the trait or impl.
	Inherited() int
	// SelfType spells the type that the item's impl is for, given the spellings of those arguments.
	SelfType(inherited []string) string
}

// path spells the item of a Named or a FnDef.
func (p *printer) path(t *Term) {
	inherited, own := splitArguments(t)
	switch item, ok := t.Symbol.(Associated); {
	case traitOf(t.Symbol) != nil && len(inherited) > 1:
		p.qualified(traitOf(t.Symbol), inherited)
	case traitOf(t.Symbol) != nil && len(inherited) == 1:
		p.qualifier(p.apart(inherited[0], (*printer).term))
	case ok && ownerOf(t.Symbol) != nil:
		spelled := make([]string, len(inherited))
		for i, arg := range inherited {
			spelled[i] = p.apart(arg, (*printer).argument)
		}
		p.qualifier(item.SelfType(spelled))
	}
	p.write(t.Symbol.SymbolName())
	p.arguments("::<", own)
}

func splitArguments(t *Term) (inherited, own []*Term) {
	n := 0
	if item, ok := t.Symbol.(Associated); ok {
		n = min(item.Inherited(), len(t.Args))
	} else if traitOf(t.Symbol) != nil {
		n = len(t.Args)
	}
	return t.Args[:n], t.Args[n:]
}

// apart returns what spell would write of t, within what is left of the limit.
func (p *printer) apart(t *Term, spell func(*printer, *Term)) string {
	inner := printer{limit: (p.limit - p.out.Len()) / 2, inSource: p.inSource}
	spell(&inner, t)
	return inner.out.String()
}

// qualifier writes a type as it stands before `::` in an expression.
func (p *printer) qualifier(typ string) {
	if name, _, _ := strings.Cut(typ, "<"); name == "" || strings.ContainsAny(name, "[(&*!") {
		p.write("<", typ, ">::")
	} else {
		p.write(strings.Replace(typ, "<", "::<", 1), "::")
	}
}

// qualified writes `<Self as Trait<..>>::`.
func (p *printer) qualified(trait Symbol, args []*Term) {
	p.list("<", args[:1], p.term, " as "+trait.SymbolName())
	p.arguments("<", args[1:])
	p.write(">::")
}

// call spells a call of a method with a dot.
func (p *printer) call(t *Term) {
	callee, args := t.Args[0], t.Args[1:]
	if item, ok := callee.Type.Symbol.(Associated); ok && callee.Type.Kind == FnDef && item.TakesSelf() && len(args) > 0 {
		_, own := splitArguments(callee.Type)
		p.operand(receiver(args[0]), postfixLevel)
		p.write(".", callee.Type.Symbol.SymbolName())
		p.arguments("::<", own)
		args = args[1:]
	} else {
		p.operand(callee, postfixLevel)
	}
	p.list("(", args, p.term, ")")
}

// receiver leaves out the borrows, dereferences and coercions that a method call makes by itself.
func receiver(t *Term) *Term {
	for t.Op == OpDeref || t.IsConst() && t.Type.Kind == Ref && (t.Form == Cast || t.Kind == Branch) {
		t = t.Args[0]
	}
	return t
}

var operatorMethods = map[string]Op{
	"add": OpAdd, "sub": OpSub, "mul": OpMul, "div": OpDiv, "rem": OpRem, "neg": OpNeg, "not": OpNot,
	"bitand": OpBitAnd, "bitor": OpBitOr, "bitxor": OpBitXor, "shl": OpShl, "shr": OpShr,
	"eq": OpEq, "ne": OpNe, "lt": OpLt, "le": OpLe, "gt": OpGt, "ge": OpGe,
}

// asOperator returns a call of an overloaded operator as that operator, in a term that serves only for spelling.
// It returns any other term as it is.
func asOperator(t *Term) *Term {
	if t.Form != FunctionCall || t.Op != OpNone || t.Args[0].Type.Kind != FnDef {
		return t
	}
	method := t.Args[0].Type.Symbol
	op, trait := operatorMethods[method.SymbolName()], traitOf(method)
	switch {
	case op == OpNone || trait == nil || !isLibrary(trait) || trait.SymbolName() == "Iterator":
		return t
	case op == OpNeg || op == OpNot:
		return &Term{Kind: Expr, Form: UnaryOp, Op: op, Type: t.Type, Args: t.Args[1:]}
	case op.IsComparison():
		return &Term{Kind: Expr, Form: Binop, Op: op, Type: t.Type, Args: []*Term{receiver(t.Args[1]), receiver(t.Args[2])}}
	}
	return &Term{Kind: Expr, Form: Binop, Op: op, Type: t.Type, Args: t.Args[1:]}
}

func isLibrary(item Symbol) bool {
	member, ok := item.(Member)
	return ok && member.IsLibrary()
}

// rangeSign returns `..` or `..=` for a value of one of the library's ranges, and otherwise nothing.
func rangeSign(t *Term) string {
	if t.Kind != Branch || !isLibrary(t.Symbol) || !strings.HasPrefix(t.Symbol.SymbolName(), "Range") {
		return ""
	}
	if strings.HasSuffix(t.Symbol.SymbolName(), "Inclusive") {
		return "..="
	}
	return ".."
}

func (p *printer) bounds(t *Term) {
	ends := t.Args
	if len(ends) > 0 && !strings.HasPrefix(t.Symbol.SymbolName(), "RangeTo") {
		p.operand(ends[0], rangeLevel+1)
		ends = ends[1:]
	}
	if p.write(rangeSign(t)); len(ends) > 0 {
		p.operand(ends[0], rangeLevel+1)
	}
}
