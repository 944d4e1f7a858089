// Package interp evaluates constants and runs programs.
//
// An [Evaluation] compiles each function instance to register code when it first enters it, and runs that code on a
// machine whose memory is plain bytes. Code, layouts and imported constants belong to the one evaluation, so they
// cannot outlive their inputs, and all that an evaluation depends on is what it asked its [Host].
//
// The packages below it are its stages: shape lays types out, memory holds values and collects them, show spells them,
// compile and assemble make code, and machine runs it, with the scalar functions of builtin.
package interp

import (
	"io"
	"math"

	"tally/constexpr"
	"tally/lang/interp/compile"
	"tally/lang/interp/machine"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Term is a type or a constant.
type Term = constexpr.Term

var (
	constantLimits = machine.Limits{Steps: 50_000_000, Frames: 10_000, Bytes: 256 << 20, Work: 32 << 30}
	mainLimits     = machine.Limits{Steps: math.MaxInt, Frames: 1_000_000, Bytes: 1 << 30, Work: math.MaxInt}
)

// Host is what an evaluation may ask of the workspace. Any method may panic to cancel the evaluation, which can
// then be run again with another Host and goes on where it stopped. It does not repeat its earlier questions, so
// resume it only while their answers stand, and count them among the dependencies of its result.
type Host interface {
	compile.Host
	// Constant returns the outcome of [Constant] for a const or static that has a body. On a cycle it returns a
	// Reported failure.
	Constant(def *resolve.Def, args []*Term) (*Value, *model.Failure)
	// Poll is called about once a millisecond, so that the Host can cancel.
	Poll()
}

// Constant prepares the evaluation of a const or static with concrete args. def is the item that has the body.
func Constant(def *resolve.Def, args []*Term) *Evaluation {
	return newEvaluation(compile.Root{Def: def, Args: args}, constantLimits)
}

// Expression prepares the evaluation of a node that reads no local from outside itself, with args for the generics
// of facts.Def. The facts need to be complete only for the nodes of the expression.
func Expression(facts *model.Facts, node syntax.Node, args []*Term) *Evaluation {
	return newEvaluation(compile.Root{Def: facts.Def, Args: args, Facts: facts, Node: node}, constantLimits)
}

// Operation prepares the evaluation of a concrete Named, FunctionCall or Cast whose operands are values.
func Operation(t *Term) *Evaluation { return newEvaluation(compile.Root{Term: t}, constantLimits) }

// Main prepares a run of the function main, which prints to out, has no limit on steps and has higher ones on frames
// and memory. A panic comes back as a failure with the code diag.ConstEval and the panic's own message.
func Main(main *resolve.Def, out io.Writer) *Evaluation {
	e := newEvaluation(compile.Root{Def: main}, mainLimits)
	e.program.Out = out
	return e
}
