// Package model holds what the passes find out about a program and hand to each other: signatures, predicates and
// the facts about bodies. It also states, as interfaces, what a pass may ask of the workspace.
package model

import (
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Term is a type or a constant.
type Term = constexpr.Term

// DefOf returns the item that a term names, or nil.
func DefOf(t *Term) *resolve.Def {
	def, _ := t.Symbol.(*resolve.Def)
	return def
}

// Most items have no parameters or clauses, and share these.
var (
	NoFacts    = &Facts{}
	NoGenerics = &Generics{Facts: NoFacts}
	NoClauses  = &Clauses{Facts: NoFacts}
)

// Generics are an item's parameters. Those of its trait or impl come first, a trait's begin with Self, and each
// `impl Trait` argument adds one at the end. A variant has those of its enum.
type Generics struct {
	// Params holds a Param term for each parameter, so it is also the item's identity substitution.
	Params []*Term
	// Nodes holds each parameter's TypeParam, ConstParam or ImplType, or for Self the trait's name.
	Nodes []syntax.Node
	// Inherited counts the leading parameters that a use does not write: the parent's, or a trait's Self.
	Inherited int
	// Written counts the parameters in the item's own angle brackets.
	Written int
	// Unsized lists the type parameters that may be slices or str: Self, and those bounded by ?Sized.
	Unsized []int
	Facts   *Facts
}

// Default is the default of one generic parameter, or the number of one variant.
type Default struct {
	Term  *Term
	Facts *Facts
}

// Signature holds the types in an item's header, in terms of its Generics and not normalized.
type Signature struct {
	// Type is a function's result, the type of a const or static, an alias's target (nil for an associated type
	// without one), an impl's self type, or a struct or enum itself.
	Type *Term
	// Inputs are a function's parameter types, self included.
	Inputs  []*Term
	HasSelf bool
	// Trait and TraitArgs, Self first, are what an impl implements.
	Trait     *resolve.Def
	TraitArgs []*Term
	// Variants has one element for a struct.
	Variants []Variant
	// Broken means that parameters, fields or variants may be missing because of a reported error.
	Broken bool
	Facts  *Facts
}

// Variant is a struct or one variant of an enum.
type Variant struct {
	Def    *resolve.Def
	Node   syntax.Node
	Fields []Field
}

// Field is a field of a Variant. A positional one is named by its number.
type Field struct {
	Name string
	Type *Term
	Node syntax.Node
}

// Discriminants are the numbers of an enum's variants.
type Discriminants struct {
	// Values holds a Value for each variant, or Invalid.
	Values []*Term
	// Repr is the integer type that #[repr] names, or NoPrimitive.
	Repr  constexpr.Primitive
	Facts *Facts
}

// Clauses are the predicates written on an item itself: bounds on parameters, supertraits and where-clauses.
type Clauses struct {
	Predicates []Predicate
	Facts      *Facts
}

// PredicateKind says what a predicate claims.
type PredicateKind uint8

// The kinds of predicate.
const (
	// Implements claims that Args[0] implements the trait Def with the arguments Args[1:].
	Implements PredicateKind = iota
	// Projects claims that the associated type Def, for its trait's Args, is Term.
	Projects
	// Holds claims that Condition is true.
	Holds
	// Evaluates claims that the constant Term has a value. Condition, if any, is what that requires while generic.
	Evaluates
)

// Predicate is something that an item assumes and that its users prove.
type Predicate struct {
	Kind PredicateKind
	// Implied marks a condition that comes from a type named in the header rather than from the header itself.
	Implied   bool
	Def       *resolve.Def
	Args      []*Term
	Term      *Term
	Condition *Term
	// Binder lists the Bound variables of an enclosing for<..>.
	Binder []*Term
	// Origin is where the predicate is written.
	Origin syntax.Node
}

// Map returns the predicate with f applied to each of its terms.
func (p Predicate) Map(f func(*Term) *Term) Predicate {
	if len(p.Args) > 0 {
		args := make([]*Term, len(p.Args))
		for i, arg := range p.Args {
			args[i] = f(arg)
		}
		p.Args = args
	}
	if p.Term != nil {
		p.Term = f(p.Term)
	}
	if p.Condition != nil {
		p.Condition = f(p.Condition)
	}
	return p
}

// Substitute returns the predicate with its parameters replaced by args.
func (p Predicate) Substitute(args []*Term) Predicate {
	return p.Map(func(t *Term) *Term { return constexpr.Substitute(t, args) })
}

// Same reports whether two predicates claim the same, wherever they come from.
func (p Predicate) Same(q Predicate) bool {
	return p.Kind == q.Kind && p.Def == q.Def && p.Term == q.Term && p.Condition == q.Condition && slices.Equal(p.Args, q.Args)
}

// Flags returns the union of the flags of the predicate's terms.
func (p Predicate) Flags() constexpr.Flags {
	flags := constexpr.FlagsOf(p.Args)
	if p.Term != nil {
		flags |= p.Term.Flags
	}
	if p.Condition != nil {
		flags |= p.Condition.Flags
	}
	return flags
}

// Instance is what a concrete use of a function or constant runs.
type Instance struct {
	// Def is the item with the body: an impl's item, a trait's default, or the used item itself.
	// It is nil when no impl applies or a reported error hides it.
	Def  *resolve.Def
	Args []*Term
	// Structural means that Def is a required method of a derivable trait, and that Args[0] has no written impl:
	// it is a tuple, a function, a closure, or a struct or enum that derives the trait.
	Structural bool
}

// Failure says why a constant has no value.
type Failure struct {
	// Code is diag.ConstEval or diag.EvalLimit. It is empty when the cause is an error reported elsewhere.
	Code    diag.Code
	Message string
	// Stack runs from the outermost expression to the failing one.
	Stack []Frame
}

// Frame is an expression that was being evaluated, and the item that holds it.
type Frame struct {
	Node syntax.Node
	Def  *resolve.Def
	Args []*Term
}

func (f *Failure) Error() string { return f.Message }

// IsCostly reports whether the evaluation ran into a limit, so that others like it should not be tried.
func (f *Failure) IsCostly() bool { return f.Code == diag.EvalLimit }

// Reported reports whether the failure follows from an error that has a diagnostic of its own.
func (f *Failure) Reported() bool { return f.Code == "" }
