package constexpr_test

import (
	"errors"
	"go/ast"
	"go/parser"
	"hash/crc32"
	"strconv"
	"strings"

	. "tally/constexpr"
)

// item is a function, constant, type or variant of the test's program.
type item string

func (i item) SymbolName() string { return string(i) }
func (i item) SymbolHash() uint64 { return uint64(crc32.ChecksumIEEE([]byte(i))) }

var optionType = NewAdt(item("Option"), Usize.Type())

// program is the oracle of the tests. Its functions are square(n), lucky(n), which tells multiples of 7, and
// fussy(n), which is n but panics at 0. Its constant NEXT(n) unfolds to n + 1, and ENDLESS(n) to ENDLESS(n + 1).
type program struct{}

func (program) Evaluate(t *Term) (*Term, error) {
	if t.Kind == Named {
		return NewUsize(t.Args[0].Bits.Lo + 1), nil
	}
	n := t.Args[1]
	switch t.Args[0].Type.Symbol {
	case item("square"):
		product, _ := Binary(OpMul, n.Type.Prim, n.Bits, n.Bits)
		return NewValue(n.Type, product), nil
	case item("lucky"):
		return NewBool(n.Bits.Lo%7 == 0), nil
	}
	if n.Bits == (Bits{}) {
		return nil, errors.New("fussy about zero")
	}
	return n, nil
}

func (program) Unfold(named *Term) *Term {
	switch named.Symbol {
	case item("NEXT"):
		return NewBinop(OpAdd, named.Args[0], NewUsize(1))
	case item("ENDLESS"):
		return NewNamed(named.Type, named.Symbol, NewBinop(OpAdd, named.Args[0], NewUsize(1)))
	}
	return nil
}

func (program) Variants(typ *Term) []Shape {
	if typ.Symbol == item("List") {
		return []Shape{{Symbol: item("Nil")}, {Symbol: item("Cons"), Fields: []*Term{NewRef(typ, false)}}}
	}
	return []Shape{{Symbol: item("None")}, {Symbol: item("Some"), Fields: typ.Args}}
}

func call(name string, arg *Term) *Term {
	result := arg.Type
	if name == "lucky" {
		result = Bool.Type()
	}
	return NewCall(result, NewValue(NewFnDef(item(name)), Bits{}), arg)
}

// typeOfLetter gives each variable of the tests its type. A capital is a parameter, a small letter an unknown.
func typeOfLetter(letter string) *Term {
	for letters, typ := range map[string]*Term{
		"IJ": I32.Type(), "KL": U8.Type(), "GZ": I8.Type(), "PQ": Bool.Type(), "H": Char.Type(), "W": U128.Type(), "O": optionType,
		"R": NewArray(Usize.Type(), NewUsize(2)),
		"S": NewRef(Str.Type(), false), "UV": NewAdt(item("List")), "T": NewTuple(Usize.Type(), Usize.Type()),
	} {
		if strings.Contains(letters, strings.ToUpper(letter)) {
			return typ
		}
	}
	return Usize.Type()
}

// term reads a constant in Go's syntax, where u8(N) is a cast and pair(A, B) a tuple.
func term(text string) *Term {
	tree, err := parser.ParseExpr(text)
	if err != nil {
		panic(err)
	}
	return read(tree, Usize.Type())
}

// given returns a context with assumptions that semicolons separate.
func given(assumptions string) Context {
	c := Context{Oracle: program{}}
	for text := range strings.FieldsFuncSeq(assumptions, func(r rune) bool { return r == ';' }) {
		c.Assumptions = append(c.Assumptions, term(text))
	}
	return c
}

func read(tree ast.Expr, literalType *Term) *Term {
	switch tree := tree.(type) {
	case *ast.ParenExpr:
		return read(tree.X, literalType)
	case *ast.BasicLit:
		return readLiteral(tree.Value, literalType)
	case *ast.Ident:
		return readName(tree.Name)
	case *ast.UnaryExpr:
		return NewUnary(map[string]Op{"-": OpNeg, "!": OpNot}[tree.Op.String()], read(tree.X, literalType))
	case *ast.SelectorExpr:
		return NewField(Usize.Type(), read(tree.X, literalType), int(tree.Sel.Name[0]-'x'), "")
	case *ast.IndexExpr:
		return NewIndex(Usize.Type(), read(tree.X, literalType), read(tree.Index, Usize.Type()))
	case *ast.CallExpr:
		return readCall(tree.Fun.(*ast.Ident).Name, tree.Args)
	}
	binary := tree.(*ast.BinaryExpr)
	op := OpAdd
	for op.String() != binary.Op.String() {
		op++
	}
	left := read(binary.X, literalType)
	if op != OpAnd && op != OpOr {
		literalType = left.Type
	}
	right := read(binary.Y, literalType)
	if left.Type != right.Type && !op.IsShift() {
		left = read(binary.X, right.Type)
	}
	return NewBinop(op, left, right)
}

func readLiteral(text string, typ *Term) *Term {
	if content, err := strconv.Unquote(text); err == nil && text[0] == '\'' {
		return NewValue(Char.Type(), Bits{Lo: uint64([]rune(content)[0])})
	} else if err == nil {
		var bytes []*Term
		for _, b := range []byte(content) {
			bytes = append(bytes, NewValue(U8.Type(), Bits{Lo: uint64(b)}))
		}
		return NewBranch(typeOfLetter("S"), NewBranch(Str.Type(), bytes...))
	}
	n, _ := strconv.ParseUint(text, 0, 64)
	return NewValue(typ, Bits{Lo: n})
}

func readName(name string) *Term {
	switch {
	case name == "true" || name == "false":
		return NewBool(name == "true")
	case name == "None":
		return NewVariant(optionType, item(name), 0)
	case name == "LEN":
		return NewNamed(Usize.Type(), item(name), NewParam(0, "G", nil))
	case name[0] >= 'a':
		return NewInferConst(int(name[0]), name, typeOfLetter(name))
	}
	return NewParam(int(name[0]), name, typeOfLetter(name[:1]))
}

func readCall(name string, trees []ast.Expr) *Term {
	first := read(trees[0], Usize.Type())
	switch {
	case name == "Some":
		return NewVariant(optionType, item(name), 1, first)
	case name == "pair":
		return NewBranch(typeOfLetter("T"), first, read(trees[1], Usize.Type()))
	case name == "array":
		return NewBranch(NewArray(first.Type, NewUsize(2)), first, read(trees[1], first.Type))
	case PrimitiveNamed(name) != NoPrimitive:
		return NewCast(PrimitiveNamed(name).Type(), first)
	case name == strings.ToUpper(name):
		return NewNamed(Usize.Type(), item(name), first)
	}
	return call(name, first)
}
