// Package infer gives each expression and pattern of a body its type, its implicit steps and its target, as Rust
// does. It also serves the lowering of headers, whose constants are expressions too.
//
// [Body] walks the syntax once, from left to right. Each expression is told what its context expects and returns its
// own type, with unknowns for what is not decided yet; the solver of package traits binds those as goals advance.
// [Checker.Finish] then applies the last resorts (fallback.go), writes the final types into the facts (settle.go) and
// makes the checks that needed them (verify.go). After an error an expression is Invalid, which fits anything in
// silence. The wording of errors and their advice stand apart, in mismatch.go, missing.go, unmet.go and unresolved.go.
package infer

import (
	"slices"
	"sync"

	"tally/constexpr"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// Term is a type or a constant.
type Term = constexpr.Term

// Checker is the inference of one body, or of one part of a header.
type Checker struct {
	lower.Context
	scope scope
	frame frame
	// diverges means that the point being checked is never reached.
	diverges bool
	// conditions counts the conditions of `if const` that are being checked.
	conditions int
	// capturing holds the closures that use a variable from outside themselves.
	capturing map[syntax.ID]bool
	postponed
	caches
	spare lists
	// overwrites means that the facts have room of their own, and do not use spare.
	overwrites bool
}

// postponed is the work that waits for the end of the body.
type postponed struct {
	// neverTyped lists the unknowns that a value of type ! flowed into. They become () if nothing else decides.
	neverTyped []*Term
	// openCasts lists each `as _`, whose target the context has the first say in.
	openCasts []syntax.Node
	// unsized lists the expressions whose types have no size.
	unsized []syntax.Node
}

// caches keep the time linear where types are huge.
type caches struct {
	// depths holds the nesting of the large types.
	depths map[*Term]int
	// fieldless is the last enum that was found to have no fields.
	fieldless *resolve.Def
	// numbers outlasts the body, to serve the next one.
	numbers fieldNumbers
}

// lists are the parts of the facts that grow, whose room is used again.
type lists struct {
	Targets []model.Target
	Locals  []model.Local
	Uses    []model.Use
}

// expectation is the type that the context wants. A firm one will be coerced to; any other is only a hint.
type expectation struct {
	typ  *Term
	firm bool
}

func firm(t *Term) expectation { return expectation{t, true} }

func newChecker(db model.Program, owner *resolve.Def, nodeCount int, solver *traits.Solver) *Checker {
	return newCheckerOver(db, owner, nodeCount, solver, nil)
}

// newCheckerOver returns a checker whose facts overwrite spent, unless that is nil.
func newCheckerOver(db model.Program, owner *resolve.Def, nodeCount int, solver *traits.Solver, spent *model.Facts) *Checker {
	c, facts := spareCheckers.Get().(*Checker), spent
	if c.overwrites = spent != nil; c.overwrites {
		nodes := slices.Grow(spent.Nodes[:0], nodeCount)[:nodeCount]
		clear(nodes)
		*spent = model.Facts{Def: owner, Nodes: nodes, Targets: spent.Targets[:0], Locals: spent.Locals[:0], Uses: spent.Uses[:0]}
	} else {
		facts = &model.Facts{Def: owner, Targets: c.spare.Targets, Locals: c.spare.Locals, Uses: c.spare.Uses}
	}
	c.Context = lower.NewContext(db, facts, nodeCount, solver, c)
	return c
}

var spareCheckers = sync.Pool{New: func() any { return new(Checker) }}

// release trims the facts to their size, and lets another checker use the memory of this one.
func (c *Checker) release() {
	f, spare := c.Facts, c.spare
	if !c.overwrites {
		spare = lists{f.Targets[:0], f.Locals[:0], f.Uses[:0]}
		f.Targets, f.Locals, f.Uses = trimmed(f.Targets), trimmed(f.Locals), trimmed(f.Uses)
	}
	c.scope.leave(0)
	c.Solver.Release()
	*c = Checker{scope: c.scope, caches: caches{numbers: c.numbers}, spare: spare}
	spareCheckers.Put(c)
}

func trimmed[T any](list []T) []T {
	defer clear(list)
	return append([]T(nil), list...)
}

// Header returns a checker for a part of owner's header, which assumes the clauses of an item and its parent.
// That item may be nil.
func Header(db model.Program, owner, assumed *resolve.Def) *Checker {
	spent, _ := spentHeaders.Get().(*model.Facts)
	return newCheckerOver(db, owner, db.Syntax(owner).Tree().HeaderLen(), headerSolver(db, assumed), spent)
}

var spentHeaders sync.Pool

// Discard lets another header use the memory of facts that nothing refers to.
func Discard(header *model.Facts) { spentHeaders.Put(header) }

func headerSolver(db model.Program, assumed *resolve.Def) *traits.Solver {
	solver := traits.NewSolver(db, func() (predicates []model.Predicate) {
		for def := assumed; def != nil; def = Enclosing(def) {
			predicates = append(predicates, db.Clauses(def).Predicates...)
			if def.Kind == resolve.Trait {
				predicates = append(predicates, lower.Implements(def, db.Generics(def).Params...))
			}
		}
		return predicates
	})
	solver.Lenient = true
	return solver
}

// Enclosing returns the trait or impl of an associated item, or nil.
func Enclosing(def *resolve.Def) *resolve.Def {
	if def.IsAssociated() {
		return def.Parent
	}
	return nil
}

// Apart implements lower.Inference.
func (c *Checker) Apart(owner *resolve.Def) *lower.Context {
	return &Header(c.DB, owner, Enclosing(owner)).Context
}

// Infer implements lower.Inference.
func (c *Checker) Infer(expression syntax.Node, typ *Term) {
	outer, diverges, first := c.frame, c.diverges, int32(len(c.Facts.Locals))
	c.frame = frame{floor: first, barrier: first}
	c.coerce(expression, typ)
	c.frame, c.diverges = outer, diverges
}

// writtenType lowers a type that is written in a body.
func (c *Checker) writtenType(n syntax.Node) *Term {
	return c.SetType(n, c.Solver.Normalize(n, c.Type(n)))
}

// instantiate substitutes args into a declared type.
func (c *Checker) instantiate(at syntax.Node, declared *Term, args []*Term) *Term {
	return c.Solver.Normalize(at, constexpr.Substitute(declared, args))
}

func (c *Checker) newType() *Term { return c.Solver.NewType(constexpr.AnyClass) }

// hint returns the outermost shape of what is expected, which is Invalid if nothing is.
func (c *Checker) hint(expected expectation) *Term {
	if expected.typ == nil {
		return constexpr.Invalid
	}
	return c.Solver.Shallow(expected.typ)
}

func (c *Checker) require(at syntax.Node, trait resolve.LangItem, args ...*Term) {
	c.Require(at, lower.Implements(resolve.Lang(trait), args...))
}

// associated returns the normalized associated type of a library trait.
func (c *Checker) associated(at syntax.Node, trait *resolve.Def, name string, args ...*Term) *Term {
	return c.Solver.Normalize(at, constexpr.NewProjection(lower.MemberNamed(c.DB, trait, name, resolve.Types), args...))
}

// valueIn returns the function or constant that a trait or impl has under a name, or nil.
func (c *Checker) valueIn(container *resolve.Def, name string) *resolve.Def {
	return lower.MemberNamed(c.DB, container, name, resolve.Values)
}

// callsTrait records that a node calls a method of a library trait.
func (c *Checker) callsTrait(n syntax.Node, trait *resolve.Def, name string, args ...*Term) {
	method := c.valueIn(trait, name)
	c.SetDef(n, method, args)
	c.reach(n, method, args)
}

// reach records that the code uses a generic function or constant.
func (c *Checker) reach(n syntax.Node, def *resolve.Def, args []*Term) {
	if len(args) > 0 && !c.Header {
		c.Facts.Uses = append(c.Facts.Uses, model.Use{Kind: model.UsesItem, Node: n, Def: def, Args: args, Guard: c.Solver.Site.Guard})
	}
}

func library(item resolve.LangItem, args ...*Term) *Term {
	return constexpr.NewAdt(resolve.Lang(item), args...)
}

var (
	boolType   = constexpr.Bool.Type()
	usizeType  = constexpr.Usize.Type()
	stringType = constexpr.NewRef(constexpr.Str.Type(), false)
	neverType  = constexpr.Never.Type()
)
