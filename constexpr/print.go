package constexpr

import (
	"cmp"
	"strings"
)

// Member is a Symbol that knows where it is declared, so that it can be shown as `T::LEN` or `Mode::Fast`.
type Member interface {
	// SymbolOwner is the trait, impl, enum or module that declares the item, or nil.
	SymbolOwner() Symbol
	IsTrait() bool
	IsLibrary() bool
}

// longestSpelling is the length in bytes from which String leaves the rest of a term out.
const longestSpelling = 2000

// String spells the term as Rust source, in the form in which it was written.
func (t *Term) String() string { return t.Spell(longestSpelling) }

// Spell is String with a limit of the caller's choice: what follows about that many bytes is shown as "...".
func (t *Term) Spell(limit int) string {
	p := printer{limit: limit}
	p.term(t)
	return p.out.String()
}

type printer struct {
	out   strings.Builder
	limit int
	full  bool
	// inSource is set within an expression, whose values are spelled as source code rather than as {:?}.
	inSource bool
}

func (p *printer) write(texts ...string) {
	for _, text := range texts {
		if !p.full {
			p.out.WriteString(text)
		}
	}
}

func (p *printer) term(t *Term) {
	if p.out.Len() > p.limit {
		p.write("...")
		p.full = true
	}
	switch {
	case p.full:
	case t == nil:
		p.write("<none>")
	case t.Kind == Error:
		p.write("{error}")
	case t.Kind == Param || t.Kind == Bound || t.Kind == Placeholder:
		p.write(t.Name)
	case t.IsConst():
		p.constant(t)
	default:
		p.typ(t)
	}
}

func (p *printer) list(open string, terms []*Term, each func(*Term), closing string) {
	p.write(open)
	for i := 0; i < len(terms) && !p.full; i++ {
		if i > 0 {
			p.write(", ")
		}
		each(terms[i])
	}
	p.write(closing)
}

func (p *printer) tuple(elements []*Term) {
	if len(elements) == 1 {
		p.list("(", elements, p.term, ",)")
	} else {
		p.list("(", elements, p.term, ")")
	}
}

func (p *printer) typ(t *Term) {
	switch t.Kind {
	case Infer:
		p.write([...]string{AnyClass: "_", IntegerClass: "{integer}", FloatClass: "{float}"}[t.Class])
	case Prim:
		p.write(t.Prim.String())
	case Tuple:
		p.tuple(t.Args)
	case Array:
		p.list("[", t.Args[:1], p.term, "; ")
		p.list("", t.Args[1:], p.term, "]")
	case Slice:
		p.list("[", t.Args, p.term, "]")
	case Ref, Ptr:
		p.list(pointerSigil(t), t.Args, p.term, "")
	case FnPtr:
		p.list("fn(", t.Inputs(), p.term, ")")
		if t.Output() != Unit {
			p.write(" -> ")
			p.term(t.Output())
		}
	case Adt:
		p.write(t.Symbol.SymbolName())
		p.arguments("<", t.Args)
	case FnDef:
		p.write("fn ")
		p.path(t)
	case Closure:
		p.list("{closure ", t.Args[:1], p.term, "}")
	default:
		p.projection(t)
	}
}

func pointerSigil(t *Term) string {
	switch {
	case t.Kind == Ref && t.Mutable:
		return "&mut "
	case t.Kind == Ref:
		return "&"
	case t.Mutable:
		return "*mut "
	}
	return "*const "
}

func (p *printer) arguments(open string, args []*Term) {
	if len(args) > 0 {
		p.list(open, args, p.argument, ">")
	}
}

func (p *printer) argument(t *Term) {
	if t.Kind == Expr || t.Kind == Named || t.Kind == Branch && !isString(t) {
		p.write("{ ")
		defer p.write(" }")
	}
	p.term(t)
}

func (p *printer) projection(t *Term) {
	if trait := traitOf(t.Symbol); trait != nil && (len(t.Args) > 1 || t.Args[0].Kind != Param) {
		p.qualified(trait, t.Args)
	} else {
		p.list("", t.Args[:1], p.term, "::")
	}
	p.write(t.Symbol.SymbolName())
}

func ownerOf(item Symbol) Symbol {
	if member, ok := item.(Member); ok {
		return member.SymbolOwner()
	}
	return nil
}

func traitOf(item Symbol) Symbol {
	if owner, ok := ownerOf(item).(Member); ok && owner.IsTrait() {
		return ownerOf(item)
	}
	return nil
}

func (p *printer) constant(t *Term) {
	switch t.Kind {
	case Infer:
		p.write("?", cmp.Or(t.Name, "_"))
	case Value:
		p.value(t)
	case Branch:
		p.branch(t)
	case Named:
		p.path(t)
	default:
		outer := p.inSource
		p.inSource = true
		p.expr(asOperator(t))
		p.inSource = outer
	}
}

func (p *printer) value(t *Term) {
	switch typ := t.Type; {
	case typ.Kind == FnDef:
		p.path(typ)
	case typ.Prim.IsScalar():
		p.write(FormatScalar(typ.Prim, t.Bits))
	case typ.Class == FloatClass:
		p.write(FormatScalar(F64, t.Bits))
	case typ.Kind == Infer:
		p.write(FormatScalar(I128, t.Bits))
	default:
		p.term(typ)
	}
}

func isString(t *Term) bool { return t.Type.Kind == Ref && t.Type.Elem().Prim == Str }

func (p *printer) branch(t *Term) {
	switch typ := t.Type; {
	case rangeSign(t) != "":
		p.bounds(t)
	case t.Symbol != nil:
		p.variant(t)
	case typ.Prim == Str:
		text := make([]byte, min(len(t.Args), p.limit))
		for i := range text {
			text[i] = byte(t.Args[i].Bits.Lo)
		}
		p.write(Quote(string(text), '"'))
		if len(text) < len(t.Args) {
			p.write("...")
		}
	case typ.Kind == Tuple:
		p.tuple(t.Args)
	case typ.Kind == Ref && (t.Has(Open|HasComputation) || p.inSource && !isString(t)):
		p.write("&")
		p.operand(t.Args[0], prefixLevel)
	case typ.Kind == Ref || typ.Kind == Adt && typ.Symbol.SymbolName() == "Box":
		p.term(t.Args[0])
	default:
		p.list("[", t.Args, p.term, "]")
	}
}

func labelsOf(variant Symbol) []string {
	if labelled, ok := variant.(Labelled); ok {
		return labelled.FieldLabels()
	}
	return nil
}

func (p *printer) variant(t *Term) {
	if member, ok := t.Symbol.(Member); ok && p.inSource && !member.IsLibrary() && t.Type.Kind == Adt && t.Type.Symbol != t.Symbol {
		p.write(t.Type.Symbol.SymbolName(), "::")
	}
	p.write(t.Symbol.SymbolName())
	labels := labelsOf(t.Symbol)
	switch {
	case len(t.Args) == 0:
	case len(labels) != len(t.Args):
		p.list("(", t.Args, p.term, ")")
	default:
		p.list(" { ", t.Args, func(field *Term) {
			p.write(labels[0], ": ")
			labels = labels[1:]
			p.term(field)
		}, " }")
	}
}
