// Package compile turns checked bodies into register code, one instance at a time.
//
// It is a single pass over the syntax. An expression yields an operand that says where its value is, and code is
// emitted only when the value must be somewhere else. The library's small functions and closures are inlined, and a
// reference stays symbolic for as long as it can, so that an iterator's fields become plain registers.
//
// Borrows and moves are not checked, yet a reference keeps its target alive and a moved value is a copy. Both cost
// nothing in code that Rust accepts and that needs neither: a pass notes the variables whose address it let out and the
// moves whose source it used again, and if there are any the function is compiled once more, with those variables on
// the heap and those moves copying.
package compile

import (
	"cmp"
	"io"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/interp/machine"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Term is a type or a constant.
type Term = constexpr.Term

// Host is what the compiler asks of the workspace. Any method may panic, and the Program can then be used again.
type Host interface {
	resolve.Names
	model.Declarations
	model.Bodies
	model.Instances
	// Fold evaluates a concrete constant as written. It is asked why Instantiate gave Invalid.
	Fold(t *Term) (*Term, *model.Failure)
	// SizeOf measures a concrete type as Rust does.
	SizeOf(t *Term) (size, align uint64, failure *model.Failure)
}

// Constants evaluates what a body mentions, each by an evaluation of its own.
type Constants interface {
	// Item returns the value of a const or static that has a body.
	Item(def *resolve.Def, args []*Term) (memory.View, *model.Failure)
	// Block returns the value of a const block.
	Block(block Root) (memory.View, *model.Failure)
}

// Root is what an evaluation starts with: a Term, a Node with its Facts, or else the body of Def.
type Root struct {
	Def   *resolve.Def
	Args  []*Term
	Facts *model.Facts
	Node  syntax.Node
	Term  *Term
}

// Program compiles the functions of one evaluation, and remembers what they share.
type Program struct {
	Host      Host
	Constants Constants
	Machine   *machine.Machine
	Root      Root
	// Out is where the program prints, or nil.
	Out    io.Writer
	Shapes shape.Table

	concrete table[*Term, *Term]
	callees  table[*Term, *callee]
	closures table[*Term, *closure]
	// imported holds the constants that were copied into the machine's memory.
	imported table[constantKey, memory.View]
	// depths holds, for the instance of a generic function, how many such instances lead to it.
	depths table[*machine.Function, int]
}

// abort gives up on a function, with a failure that has no place yet.
func abort(code diag.Code, message string) {
	memory.Abort(&model.Failure{Code: code, Message: message})
}

// abortReported gives up on code that has an error with a diagnostic of its own.
func abortReported(def *resolve.Def) {
	if def == nil || def.Name == "" {
		abort("", "it depends on code that has an error")
	}
	abort("", "`"+def.Name+"` has an error")
}

// Signature is part of shape.Source.
func (p *Program) Signature(def *resolve.Def) *model.Signature { return p.Host.Signature(def) }

// Concrete is part of shape.Source.
func (p *Program) Concrete(t *Term, args []*Term) *Term {
	if t = constexpr.Substitute(t, args); !t.Has(constexpr.HasProjection | constexpr.HasComputation) {
		return t
	}
	if known := p.concrete.get(t); known != nil {
		return known
	}
	result := p.Host.Instantiate(t, nil)
	if result.Has(constexpr.HasError) {
		p.explain(t)
	}
	return p.concrete.put(t, result)
}

func (p *Program) concreteAll(terms, args []*Term) []*Term {
	if constexpr.FlagsOf(terms) == 0 {
		return terms
	}
	result := make([]*Term, len(terms))
	for i, t := range terms {
		result[i] = p.Concrete(t, args)
	}
	return result
}

// explain aborts with the reason why t could not be instantiated.
func (p *Program) explain(t *Term) {
	constexpr.Walk(t, func(part *Term) bool {
		if part.IsConst() && part.Has(constexpr.HasComputation) {
			if _, failure := p.Host.Fold(part); failure != nil {
				memory.Abort(failure)
			}
		}
		return !part.IsConst()
	})
	abortReported(nil)
}

// Refuse is part of shape.Source.
func (p *Program) Refuse(t *Term) {
	if t.Has(constexpr.HasError | constexpr.Open) {
		abortReported(nil)
	}
	_, _, failure := p.Host.SizeOf(t)
	memory.Abort(cmp.Or(failure, &model.Failure{Code: diag.EvalLimit, Message: "a type is nested too deep"}))
}

// body returns the facts of an item that is fit to run, and its syntax.
func (p *Program) body(def *resolve.Def) (*model.Facts, syntax.Node) {
	facts := p.Host.Body(def)
	if facts == nil || facts.Broken {
		abortReported(def)
	}
	return facts, def.Node()
}

// method returns an item of one of the library's traits.
func (p *Program) method(trait resolve.LangItem, name string) *resolve.Def {
	for _, member := range p.Host.Members(resolve.Lang(trait)) {
		if member.Name == name {
			return member
		}
	}
	panic("the library lacks " + name)
}

// variantNamed returns the number of a variant of one of the library's enums.
func variantNamed(s *shape.Shape, name string) int {
	for i, variant := range s.Variants {
		if variant.Def.Name == name {
			return i
		}
	}
	return -1
}
