package model

import (
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Declarations answers questions about items' headers. Answers are shared and must not be changed.
// A question that needs its own answer gets one made of Invalid, and the workspace reports the cycle.
type Declarations interface {
	Generics(def *resolve.Def) *Generics
	// Default returns the default of the parameter at index in Generics(def).Params, which must have one.
	Default(def *resolve.Def, index int) *Default
	Signature(def *resolve.Def) *Signature
	Clauses(def *resolve.Def) *Clauses
	// Predicates returns all that def assumes and its users prove, its parent's included.
	Predicates(def *resolve.Def) []Predicate
	Discriminants(enum *resolve.Def) *Discriminants
	// Discriminant returns the number of one variant, or Invalid. The numbers of other variants may use it.
	Discriminant(variant *resolve.Def) *Term
	// IsAcyclic reports whether following check.Mentions from def meets no cycle.
	IsAcyclic(def *resolve.Def) bool
	// Index files, for a head, the impls of a trait, or the inherent items that have the name of the given one.
	Index(def *resolve.Def, head resolve.Head) Index
}

// Index finds among many impls, or items of impls, those whose headers look like a given one.
type Index interface {
	Like(header []*Term) []*resolve.Def
}

// Bodies answers with the checked body of a function, constant or static, or nil if it has none.
type Bodies interface {
	Body(def *resolve.Def) *Facts
	// Whole is Syntax, but the asker comes to depend on the body too.
	Whole(def *resolve.Def) syntax.Node
	// Definition returns the initializer of a generic constant as a tree, or nil if it is too complex for one.
	Definition(def *resolve.Def) *Term
}

// Instances answers questions about concrete code.
type Instances interface {
	// Instantiate substitutes concrete args into t, resolves its projections and evaluates its constants.
	// A part that fails becomes Invalid.
	Instantiate(t *Term, args []*Term) *Term
	// Resolve chooses what a use of def with concrete args runs.
	Resolve(def *resolve.Def, args []*Term) Instance
	// Decide answers a concrete trait goal or projection, as traits.Decide does.
	Decide(question *Term) *Term
}

// Values runs the interpreter, and gives its results as terms.
type Values interface {
	// Evaluate returns the value of a concrete Named, FunctionCall or Cast whose operands are values.
	Evaluate(t *Term) (*Term, *Failure)
	// EvaluateNode returns the value of an expression that reads no local from outside itself, with args for the
	// generics of facts.Def. The facts need to be complete only for the nodes of the expression.
	EvaluateNode(facts *Facts, expression syntax.Node, args []*Term) (*Term, *Failure)
}

// Program is all that a pass may ask of the workspace, which remembers each answer and who asked for it.
type Program interface {
	resolve.Names
	Declarations
	Bodies
	Instances
	Values
}
