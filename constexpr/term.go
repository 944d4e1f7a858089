// Package constexpr is the mathematics of constants in types: terms, scalar arithmetic, folding, normal forms,
// the prover and the equation solver. It knows nothing of syntax, names or files.
//
// Types and constants contain each other, so both are a [Term]. This package interprets primitive types only;
// any other type is a head with arguments, whose meaning an [Oracle] supplies.
package constexpr

// Kind says what a term is. The first nine are the ConstKinds; Param, Infer and Error also stand for types.
type Kind uint8

// The kinds, each with the fields that it uses.
const (
	Param       Kind = iota // Index among the item's generics, Name, Type
	Infer                   // Index in an inference table, Class, Name, Type
	Bound                   // Index within its binder, Level as a de Bruijn index, Name, Type
	Placeholder             // Index within its binder, Level as a universe, Name, Type
	Value                   // Bits, Type
	Branch                  // Args, Type; for a struct or enum, Index and Symbol name the variant
	Named                   // Symbol, Args as its generic arguments, Type
	Expr                    // Form, Op, Args, Type
	Error

	Prim       // Prim
	Tuple      // Args
	Array      // Args: element, length
	Slice      // Args: element
	Ref        // Args: target; Mutable
	Ptr        // Args: target; Mutable
	FnPtr      // Args: parameters, then the result
	Adt        // Symbol, Args
	FnDef      // Symbol of a function, tuple struct or tuple variant; Args
	Closure    // Symbol of its item, Index of its syntax node; Args: its FnPtr signature, then the item's generics
	Projection // Symbol of a trait's associated type; Args of the trait, Self first
)

// Form says which of the four shapes an Expr has.
type Form uint8

// The forms of an Expr.
const (
	Binop Form = iota + 1
	UnaryOp
	// FunctionCall has the callee as Args[0], or is a built-in accessor when Op is OpField or OpIndex.
	FunctionCall
	Cast
)

// Op is a built-in operator.
type Op uint8

// The operators.
const (
	OpNone Op = iota
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpRem
	OpBitAnd
	OpBitOr
	OpBitXor
	OpShl
	OpShr
	OpEq
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
	OpAnd
	OpOr
	OpNeg
	OpNot
	OpDeref
	OpField // Args: base; Index and Name give the field
	OpIndex // Args: base, index
)

var opSpellings = [...]string{
	"", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "&&", "||",
	"-", "!", "*", ".", "[]",
}

func (op Op) String() string { return opSpellings[op] }

// IsComparison reports whether op is one of == != < <= > >=.
func (op Op) IsComparison() bool { return op >= OpEq && op <= OpGe }

// IsShift reports whether op is << or >>, whose operands may differ in type.
func (op Op) IsShift() bool { return op == OpShl || op == OpShr }

// Class restricts what an unknown type may become.
type Class uint8

// The classes of unknown types.
const (
	AnyClass Class = iota
	IntegerClass
	FloatClass
)

// Flags summarize a term and all that it contains, so that most walks can stop at the top.
type Flags uint8

// The flags.
const (
	HasParam Flags = 1 << iota
	HasInfer
	HasBound
	HasPlaceholder
	HasError
	HasProjection
	// HasComputation marks an Expr or a Named.
	HasComputation

	// Generic marks a term that stands for many: it is not concrete until a substitution makes it so.
	Generic = HasParam | HasBound | HasPlaceholder
	// Open marks a term that is not concrete.
	Open = Generic | HasInfer
)

// Symbol is an item of the program that a term names. Symbols are compared by identity.
type Symbol interface {
	// SymbolName is the item's name as messages show it.
	SymbolName() string
	// SymbolHash depends on the item's path alone, so that an order derived from it is the same in every run.
	SymbolHash() uint64
}

// Labelled is a Symbol of a struct or variant that can name its fields. Positional fields have no labels.
type Labelled interface {
	FieldLabels() []string
}

// Term is an immutable, interned constant or type: two terms are identical when their pointers are.
// It keeps the form that the user wrote.
//
// A reference or a Box is a Branch with its target as the one child. An array, slice, Vec or str is a Branch of
// its elements, which for a str are bytes. The unit value is an empty Branch, and a function is a Value.
type Term struct {
	Kind    Kind
	Form    Form
	Op      Op
	Prim    Primitive
	Class   Class
	Mutable bool
	Flags   Flags
	Index   int32
	Level   int32
	// Size counts the nodes of the term written out as a tree, and saturates.
	Size int32
	// slot places the term in the interner.
	slot   uint32
	Name   string
	Symbol Symbol
	// Type is the type of a constant. It is nil for a type and for Error.
	Type *Term
	Args []*Term
	Bits Bits
	hash uint64
}

// Bits holds a scalar: an integer in two's complement, extended to 128 bits by its sign if its type has one;
// 0 or 1 for a bool; a char's code point; or the IEEE bits of a float at its own width.
type Bits struct{ Lo, Hi uint64 }

// Has reports whether the term has any of the flags.
func (t *Term) Has(flags Flags) bool { return t.Flags&flags != 0 }

// IsConst reports whether the term is a constant rather than a type. Error is neither.
func (t *Term) IsConst() bool { return t.Type != nil }

// Hash depends on the term's structure alone, never on when it was interned.
func (t *Term) Hash() uint64 { return t.hash }

// Elem is the element of an Array or Slice, or the target of a Ref or Ptr.
func (t *Term) Elem() *Term { return t.Args[0] }

// Len is the length of an Array.
func (t *Term) Len() *Term { return t.Args[1] }

// Inputs are the parameter types of a FnPtr.
func (t *Term) Inputs() []*Term { return t.Args[:len(t.Args)-1] }

// Output is the result type of a FnPtr.
func (t *Term) Output() *Term { return t.Args[len(t.Args)-1] }
