package compile

import (
	"fmt"
	"slices"
	"sync"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/interp/assemble"
	"tally/lang/interp/machine"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// maxInstanceDepth is how many instances of generic functions may lead to each other.
const maxInstanceDepth = 4096

type (
	instruction = machine.Instruction
	label       = assemble.Label
)

// compiler is one pass over one function.
type compiler struct {
	*Program
	*assemble.Assembler
	*scope
	// top is the first free register, and frameSize the greatest that it has been.
	top, frameSize int32
	// loops counts the loops around the code being compiled, and nesting the expressions.
	loops, nesting int
	// inlined counts the bodies that were entered. They may all fold away, and yet take time.
	inlined int
	// ring holds the places of the statics that are evaluated together because they refer to each other.
	ring table[*resolve.Def, operand]

	// flagged holds the variables that live on the heap and the moves that copy. It grows from pass to pass.
	flagged table[key, bool]
	// again says that this pass has flagged something, so that its code is of no use.
	again bool
	moves moves
}

// scope is a body being compiled, as the function itself or inlined in it.
type scope struct {
	machine.Instance
	facts  *model.Facts
	key    key
	locals table[int32, operand]
	// exits holds the open loops and labelled blocks, and returns is where `return` goes.
	exits   table[syntax.ID, *exit]
	returns *exit
	// function is the type of the function or closure, and outer the scope that it is inlined in.
	function *Term
	outer    *scope
	depth    int
}

// key identifies a variable or a move from pass to pass. A collision costs only speed.
type key uint64

func (k key) with(part uint64) key { return (k^key(part))*0x9E37_79B9_7F4A_7C15>>1 | 1<<63 }

var assemblers = sync.Pool{New: func() any { return new(assemble.Assembler) }}

// Start compiles the root, and returns it with the shape of its result.
func (p *Program) Start() (*machine.Function, *shape.Shape) {
	p.Shapes.Source = p
	root := p.Root
	if root.Term == nil && !root.Node.Exists() {
		facts, item := p.body(root.Def)
		root.Facts, root.Node = facts, item.Body()
	}
	var result *shape.Shape
	f := p.build(func(c *compiler) { result = c.root(root) })
	f.Counted = true
	return f, result
}

func (c *compiler) root(root Root) *shape.Shape {
	if root.Term != nil {
		dest := c.allocate(c.Shapes.Of(root.Term.Type))
		c.finish(dest, c.operation(root.Term, &dest))
		return dest.shape
	}
	if root.Facts.Broken {
		abortReported(root.Def)
	}
	body := root.Node
	c.scope = &scope{Instance: machine.Instance{Def: root.Def, Args: root.Args}, facts: root.Facts}
	c.Site = machine.Site{Node: body, Within: &c.Instance}
	typ := c.facts.AdjustedTypeOf(body)
	if typ == nil {
		abortReported(root.Def)
	}
	if body.Kind() == syntax.ConstBlock && len(c.facts.AdjustmentsOf(body)) == 0 {
		body = body.Body()
	}
	dest := c.allocate(c.shapeOf(typ))
	if ring := c.ringOfRoot(); len(ring) > 0 {
		c.finish(dest, c.tie(ring))
		return dest.shape
	}
	c.demand(body)
	c.finish(dest, c.run(body, dest.shape, &dest))
	return dest.shape
}

// Compile returns the code of a function or closure, given its type, for a call from the function caller.
func (p *Program) Compile(function *Term, caller *machine.Function) *machine.Function {
	target, depth := p.calleeOf(function), 0
	if len(target.args) > 0 {
		depth = p.depths.get(caller)
		if !target.def.Library && function.Kind != constexpr.Closure {
			depth++
		}
	}
	if depth > maxInstanceDepth {
		abort(diag.InstantiationCycle, fmt.Sprintf("instances of `%s` are nested more than %d deep", target.def.Name, maxInstanceDepth))
	}
	f := p.build(func(c *compiler) {
		dest := c.allocate(target.result)
		params := make([]operand, len(target.params))
		for i, s := range target.params {
			params[i] = c.allocate(s)
		}
		c.finish(dest, c.inline(target, params, &dest))
	})
	f.Counted = !target.def.Library
	if depth > 0 {
		p.depths.put(f, depth)
	}
	return f
}

// build compiles a function until a pass flags nothing new. A failure is placed at the expression being compiled.
func (p *Program) build(emit func(*compiler)) *machine.Function {
	a := assemblers.Get().(*assemble.Assembler)
	var flagged table[key, bool]
	for {
		a.Reset()
		c := &compiler{Program: p, Assembler: a, scope: &outermost, top: machine.Result, flagged: flagged}
		if failure := memory.Catch(func() { emit(c) }); failure != nil {
			memory.Abort(c.located(failure))
		}
		c.flagReusedMoves()
		if flagged = c.flagged; !c.again {
			f := a.Finish()
			f.FrameSize = int(c.frameSize)
			a.Reset()
			assemblers.Put(a)
			return f
		}
	}
}

// outermost is the scope of code that belongs to no body. It is never changed.
var outermost scope

func (c *compiler) located(failure *model.Failure) *model.Failure {
	stack := slices.Concat(c.Site.AppendTo(nil), failure.Stack)
	return &model.Failure{Code: failure.Code, Message: failure.Message, Stack: stack}
}

func (c *compiler) finish(dest, result operand) {
	c.store(dest, result)
	c.Emit(instruction{Op: machine.Return, E: int32(dest.shape.Room())})
}

// flag asks for another pass, in which the variable k is on the heap or the move k copies.
func (c *compiler) flag(k key) {
	if k != 0 && !c.Dead() && !c.flagged.get(k) {
		c.again = c.flagged.put(k, true)
	}
}

func (c *compiler) keyOf(n syntax.Node) key { return c.key.with(uint64(n.ID())) }

// enter makes a body the scope, until leave.
func (c *compiler) enter(target *callee, facts *model.Facts) {
	c.inlined++
	c.scope = &scope{
		Instance: machine.Instance{Def: target.def, Args: target.args, Caller: c.Site},
		facts:    facts,
		key:      c.keyOf(c.Site.Node).with(target.typ.Hash()),
		function: target.typ,
		outer:    c.scope,
		depth:    c.depth + 1,
	}
	c.Site = machine.Site{Within: &c.Instance}
}

func (c *compiler) leave() { c.Site, c.scope = c.Caller, c.outer }

// run compiles the body of the scope.
func (c *compiler) run(body syntax.Node, result *shape.Shape, hint *operand) operand {
	c.returns = c.newExit(result, hint)
	return c.join(c.returns, c.value(body, &c.returns.dest))
}

func (c *compiler) shapeOf(t *Term) *shape.Shape { return c.Shapes.Of(c.Concrete(t, c.Args)) }

// shapeAt returns the shape of an expression before its adjustments.
func (c *compiler) shapeAt(n syntax.Node) *shape.Shape { return c.shapeOf(c.facts.TypeOf(n)) }
