// Package lower turns syntax straight into types, constants and predicates.
//
// A constant in a type has no body of its own to check. Its expression is typed by the [Inference] of the header or
// body that holds it, and is then read off as a tree if it is generic, or evaluated if it is not.
package lower

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Term is a type or a constant.
type Term = constexpr.Term

// Inference is what lowering asks of the checker of expressions.
type Inference interface {
	// Infer types an expression that may read no local from outside itself.
	Infer(expression syntax.Node, typ *Term)
	// Settle completes the facts of an expression, or else returns a term in them that is still unknown.
	Settle(expression syntax.Node) (open *Term)
	// IsLocal reports whether a variable in scope has the name, and LocalNames lists them all.
	IsLocal(name string) bool
	LocalNames() []string
	// Apart returns a new context for the header of an item, whose findings are thrown away.
	Apart(owner *resolve.Def) *Context
}

// Context is the lowering of one body, or of one part of a header.
type Context struct {
	DB     model.Program
	Solver *traits.Solver
	Facts  *model.Facts
	// Scope is the module or block in which names are looked up.
	Scope *resolve.Def
	// Header means that requirements are listed in Facts.Demands, to be proved once the assumptions are known.
	Header bool
	// Defaulted lists the const parameters that were left to inference and have a default.
	Defaulted []Defaulted

	inference Inference
	nodeCount int
	generics  *model.Generics
	// binder holds the variables of the enclosing for<..>.
	binder []*Term
	// constantDepth counts the constants in types that are being lowered.
	constantDepth int
	search        *search
}

// Defaulted is an unknown argument for the parameter of Def at Index.
type Defaulted struct {
	Node  syntax.Node
	Def   *resolve.Def
	Args  []*Term
	Index int
}

// NewContext returns a context that fills in the facts for nodes of their Def whose IDs are below nodeCount.
func NewContext(db model.Program, facts *model.Facts, nodeCount int, solver *traits.Solver, inference Inference) Context {
	return Context{
		DB: db, Solver: solver, Facts: facts, Scope: facts.Def.Scope(),
		Header: solver.Lenient, inference: inference, nodeCount: nodeCount,
	}
}

// Owner returns the item being lowered.
func (c *Context) Owner() *resolve.Def { return c.Facts.Def }

// OwnGenerics returns the parameters in scope.
func (c *Context) OwnGenerics() *model.Generics {
	if c.generics == nil {
		c.generics = c.DB.Generics(c.Owner())
	}
	return c.generics
}

// InConstant reports whether the expression being checked stands in a type.
func (c *Context) InConstant() bool { return c.constantDepth > 0 }

// Errorf reports an error.
func (c *Context) Errorf(code diag.Code, at diag.Place, format string, args ...any) *diag.Diagnostic {
	return c.Report(diag.Errorf(code, at, format, args...))
}

// Report records an error, which is nil if it is reported elsewhere.
func (c *Context) Report(d *diag.Diagnostic) *diag.Diagnostic {
	if d != nil {
		c.Facts.Diagnostics = append(c.Facts.Diagnostics, d)
	}
	c.Solver.Tainted = true
	return d
}

// Excuse returns Invalid for something whose error has been reported.
func (c *Context) Excuse() *Term {
	c.Solver.Tainted = true
	return constexpr.Invalid
}

// Demand requires all that a use of def with args must prove.
func (c *Context) Demand(at syntax.Node, def *resolve.Def, args []*Term) {
	switch {
	case !c.Header:
		if len(args) > 0 {
			c.Solver.RequireOf(at, def, args)
		}
		return
	case def.Library && constexpr.FlagsOf(args)&constexpr.HasInfer != 0:
		c.Solver.RequireOf(at, def, args)
	case len(args) == 0 && !c.InConstant():
		return
	}
	c.Facts.Demands = append(c.Facts.Demands, model.Demand{Node: at, Def: def, Args: args, InConstant: c.InConstant()})
}

// Require requires one predicate.
func (c *Context) Require(at syntax.Node, p model.Predicate) {
	if !c.Header || p.Flags()&constexpr.HasInfer != 0 {
		c.Solver.Require(at, p)
	}
	if c.Header {
		c.Facts.Demands = append(c.Facts.Demands, model.Demand{Node: at, Predicate: p, InConstant: c.InConstant()})
	}
}

// Implements returns the claim that args[0] implements a trait.
func Implements(trait *resolve.Def, args ...*Term) model.Predicate {
	return model.Predicate{Kind: model.Implements, Def: trait, Args: args}
}
