package interp

import (
	"slices"

	"tally/lang/diag"
	"tally/lang/interp/compile"
	"tally/lang/interp/machine"
	"tally/lang/interp/memory"
	"tally/lang/interp/shape"
	"tally/lang/model"
	"tally/lang/resolve"
)

// maxBlockDepth is how many const blocks may each need the next.
const maxBlockDepth = 4096

// Evaluation is one computation in progress. It is for one goroutine at a time.
type Evaluation struct {
	host    Host
	program compile.Program
	result  *shape.Shape

	// A const block has an evaluation of its own. It is the inner of the one that needs it until it ends.
	outer, inner *Evaluation
	depth        int
}

func newEvaluation(root compile.Root, limits machine.Limits) *Evaluation {
	e := &Evaluation{program: compile.Program{Machine: machine.New(limits), Root: root}}
	e.program.Constants = (*environment)(e)
	return e
}

// Run computes until there is a value or a failure. After the Host has panicked it may be called again.
// Besides ConstEval and EvalLimit, a failure may have the code InstantiationCycle (instances 4,096 deep) or
// ConstCycle (a const block that needs itself).
func (e *Evaluation) Run(host Host) (value *Value, failure *model.Failure) {
	e.host, e.program.Host = host, host
	m := e.program.Machine
	failure = memory.Catch(func() {
		if !m.Started() {
			main, result := e.program.Start()
			e.result = result
			m.Start(main)
		}
		value = e.export(m.Memory.View(e.result, m.Run((*environment)(e))))
	})
	return value, failure
}

// export copies a result out of the machine.
func (e *Evaluation) export(result memory.View) *Value {
	v := &Value{}
	v.memory.Init(2 * result.Memory.Limit)
	var sizes map[*shape.Shape]uint64
	v.view = result.Transfer(&v.memory, &e.program.Shapes, func(owned memory.View) {
		s, count := owned.Shape, uint64(1)
		if s.Kind == shape.Slice {
			s, count = s.Elem, owned.Len
		}
		size, known := sizes[s]
		if !known {
			if sizes == nil {
				sizes = map[*shape.Shape]uint64{}
			}
			size, _, _ = e.host.SizeOf(s.Type)
			sizes[s] = size
		}
		v.heapBytes += size * count
	})
	return v
}

// environment is an Evaluation as its machine and its compiler see it.
type environment Evaluation

func (e *environment) Poll() { e.host.Poll() }

func (e *environment) Compile(function *Term, caller *machine.Function) *machine.Function {
	return e.program.Compile(function, caller)
}

func (e *environment) Item(def *resolve.Def, args []*Term) (memory.View, *model.Failure) {
	return viewOf(e.host.Constant(def, args))
}

func (e *environment) Block(block compile.Root) (memory.View, *model.Failure) {
	if e.depth >= maxBlockDepth {
		return memory.View{}, &model.Failure{Code: diag.InstantiationCycle, Message: "const blocks need each other without end"}
	}
	for outer := (*Evaluation)(e); outer != nil; outer = outer.outer {
		if outer.evaluates(&block) {
			return memory.View{}, &model.Failure{Code: diag.ConstCycle, Message: "the const block needs its own value"}
		}
	}
	if e.inner == nil || !e.inner.evaluates(&block) {
		e.inner = newEvaluation(block, constantLimits)
		e.inner.outer, e.inner.depth = (*Evaluation)(e), e.depth+1
	}
	value, failure := e.inner.Run(e.host)
	e.inner = nil
	return viewOf(value, failure)
}

func (e *Evaluation) evaluates(block *compile.Root) bool {
	root := &e.program.Root
	return root.Def == block.Def && root.Node.ID() == block.Node.ID() && slices.Equal(root.Args, block.Args)
}

func viewOf(v *Value, failure *model.Failure) (memory.View, *model.Failure) {
	if failure != nil {
		return memory.View{}, failure
	}
	return v.view, nil
}
