package model

import (
	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Facts are what inference found out about the nodes of one body, or of one part of a header.
// They are keyed by node ID, so they also hold for a later tree that differs only in spacing and comments.
// Their terms have no unknowns, and may mention the generics of Def.
type Facts struct {
	Def         *resolve.Def
	Diagnostics []*diag.Diagnostic
	// Broken means that an error, here or in something used here, makes the code unfit to run.
	Broken bool

	// Nodes is indexed by node ID. Nodes past its end have no facts.
	Nodes       []NodeFacts
	Targets     []Target
	Locals      []Local
	Adjustments [][]Adjustment
	// Constants holds the term of each constant in a type, in a where-clause or as the condition of an `if const`,
	// and of each part of a generic one.
	Constants map[syntax.ID]*Term
	// Expected holds the type that was wanted where a name is unresolved or an expression is missing.
	Expected map[syntax.ID]*Term
	// Uses lists, in the order of checking, all that an instance of this code reaches or must evaluate.
	Uses []Use
	// Demands lists, for a header, what must be proved for it to be well formed.
	Demands []Demand
}

// NodeFacts is the part of Facts that every node has.
type NodeFacts struct {
	Type *Term
	// Target is an index into Targets plus one, or an index into Locals as -1 - index, or zero.
	Target int32
	// Adjustments is an index into Adjustments plus one, or zero.
	Adjustments int32
}

// TargetKind says what a node refers to.
type TargetKind uint8

// The kinds of target.
const (
	NoTarget TargetKind = iota
	// ToLocal refers to Locals[Index].
	ToLocal
	// ToDef refers to Def with all its generic arguments Args. A trait's item is not resolved to an impl's.
	ToDef
	// ToField refers to field Index of the struct or variant Def, or of a tuple if Def is nil.
	ToField
	// ToParam refers to parameter Index in the Generics of Def, the item that declares it.
	ToParam
	// ToLoop refers to the loop or labelled block whose node ID is Index.
	ToLoop
)

// Target is what a node refers to. These nodes have one:
//   - every Name that uses something or binds a local, and a Path, which shares that of its Name;
//   - a StructLit, StructPattern or VariantPattern: the struct or variant;
//   - a Unary, Binary, Assign or AssertCmp that is not built in: the operator's trait method. Comparisons borrow both
//     operands and compound assignment the left one, without adjustments. A unary * names Deref::deref;
//   - an Index that is not an array, slice or Vec by usize: Index::index, its base adjusted to a place of type Args[0].
//     Where the place is written or mutably borrowed, index_mut and deref_mut are meant;
//   - a For: IntoIterator::into_iter; a Try that converts its error: From::from;
//   - a Break or Continue: its loop.
type Target struct {
	Kind  TargetKind
	Index int32
	Def   *resolve.Def
	Args  []*Term
}

// Local is a variable. The alternatives of an or-pattern share theirs.
type Local struct {
	// Name is the first Name that binds it.
	Name    syntax.Node
	Type    *Term
	Mutable bool
}

// AdjustmentKind is an implicit step.
type AdjustmentKind uint8

// The implicit steps. A value of type ! fits anywhere without one.
const (
	// Deref goes through a reference or a Box.
	Deref AdjustmentKind = iota
	// OverloadedDeref goes from a place to its Deref::Target.
	OverloadedDeref
	// Borrow takes a reference, mutable if Type is.
	Borrow
	// Unsize turns a reference to, or a Box of, an array into one of a slice.
	Unsize
	// Reify turns a function, or a closure that captures nothing, into a fn pointer.
	Reify
)

// Adjustment is an implicit step applied to an expression's value, and the type that results.
// On a pattern, Deref steps lead from the matched value to what the pattern sees. A Binding that binds by
// reference, whether written so or by default, has one Borrow step.
type Adjustment struct {
	Kind AdjustmentKind
	Type *Term
}

// UseKind says what an instance must do about a Use.
type UseKind uint8

// The kinds of use.
const (
	// UsesItem reaches the generic function or constant Def with Args. Non-generic items are not listed.
	UsesItem UseKind = iota
	// UsesTerm must evaluate the generic constant Term.
	UsesTerm
	// UsesBlock must evaluate the ConstBlock Node.
	UsesBlock
)

// Use is one thing that code reaches or evaluates.
type Use struct {
	Kind  UseKind
	Node  syntax.Node
	Def   *resolve.Def
	Args  []*Term
	Term  *Term
	Guard *Guard
}

// Guard is a branch of an `if const`. The nil Guard is code outside any.
type Guard struct {
	// Block is the ConstBlock that is tested, and Taken the value that leads into this branch.
	Block syntax.Node
	Taken bool
	// Assumption is what the branch may assume, or nil.
	Assumption *Term
	Outer      *Guard
}

// Demand is a use, in a header, of the item Def with Args, or if Def is nil a Predicate of its own.
type Demand struct {
	Node      syntax.Node
	Def       *resolve.Def
	Args      []*Term
	Predicate Predicate
	// InConstant marks a use inside a constant.
	InConstant bool
}

func (f *Facts) of(n syntax.Node) NodeFacts {
	if int(n.ID()) < len(f.Nodes) {
		return f.Nodes[n.ID()]
	}
	return NodeFacts{}
}

// TypeOf returns the type of an expression before its adjustments, the type that a pattern sees after its Deref
// steps, or the type that a type's syntax stands for. It is nil for a node that was not checked.
func (f *Facts) TypeOf(n syntax.Node) *Term { return f.of(n).Type }

// AdjustedTypeOf returns the type of an expression after its adjustments.
func (f *Facts) AdjustedTypeOf(n syntax.Node) *Term {
	if steps := f.AdjustmentsOf(n); len(steps) > 0 {
		return steps[len(steps)-1].Type
	}
	return f.TypeOf(n)
}

// AdjustmentsOf returns the implicit steps applied to a node, in order.
func (f *Facts) AdjustmentsOf(n syntax.Node) []Adjustment {
	if index := f.of(n).Adjustments; index > 0 {
		return f.Adjustments[index-1]
	}
	return nil
}

// TargetOf returns what a node refers to.
func (f *Facts) TargetOf(n syntax.Node) Target {
	switch index := f.of(n).Target; {
	case index > 0:
		return f.Targets[index-1]
	case index < 0:
		return Target{Kind: ToLocal, Index: -1 - index}
	}
	return Target{}
}
