package machine

import (
	"fmt"
	"sort"

	"tally/lang/diag"
	"tally/lang/interp/memory"
	"tally/lang/model"
)

// The environment is polled about once a millisecond: after so many steps, or so many bytes of the memory's work. Where
// a step may be a long one, it is polled before more than some instructions can have run.
const (
	stepsPerPoll        = 1 << 16
	workPerPoll         = 1 << 24
	instructionsPerPoll = 1 << 24
)

// Limits bound an evaluation.
type Limits struct {
	// Steps counts loop turns and calls.
	Steps  int
	Frames int
	Bytes  int
	// Work bounds that of the memory, so that a loop of large copies ends as soon as one of small steps.
	Work int
}

// Environment is what a machine calls out to. Its methods may panic, and the machine can then be run again.
type Environment interface {
	// Compile returns the code of a function or closure, given its type, for a call from the function caller.
	Compile(function *Term, caller *Function) *Function
	Poll()
}

// Machine is the state of one evaluation.
type Machine struct {
	Memory memory.Memory
	limits Limits

	// code holds a Nop and then all the functions. Their branches and calls count in bytes.
	code      []Instruction
	functions []loaded
	// linked is indexed by fn pointer.
	linked   []link
	natives  []func(Frame)
	formulas []Formula

	// pc is the index of the current instruction, and frame the offset of its frame in the stack.
	pc, frame            int
	stackStart, stackEnd uintptr
	// calls[:depth] holds the offset in code of each call that has not returned.
	calls             []int32
	depth, framesLeft int
	// fuel is how many of the granted steps are left.
	fuel, granted int
	// longest is the length of the longest function, and polledWork the memory's work at the last poll for it.
	longest, polledWork int
}

type loaded struct {
	*Function
	entry int
}

// link is what a call must know of its callee. It is zero until that is compiled.
type link struct {
	// start is the offset in code of the instruction before the first.
	start, frameSize int32
	counted          bool
}

// Formula is a function of three words that cannot fail.
type Formula = func(b, c, d uint64) uint64

// New returns a machine with no code.
func New(limits Limits) *Machine {
	m := &Machine{limits: limits, framesLeft: limits.Frames}
	m.Memory.Init(limits.Bytes)
	m.Memory.Roots = m.roots
	return m
}

// Steps counts the loop turns and calls so far.
func (m *Machine) Steps() int { return m.granted - m.fuel }

// AddNative returns the number by which an instruction calls f. Whatever f changes before a call that may panic, it
// must be able to do again.
func (m *Machine) AddNative(f func(Frame)) uint64 {
	m.natives = append(m.natives, f)
	return uint64(len(m.natives) - 1)
}

// AddFormula returns the number by which a Compute calls f.
func (m *Machine) AddFormula(f Formula) uint64 {
	m.formulas = append(m.formulas, f)
	return uint64(len(m.formulas) - 1)
}

// Start makes a function without arguments the one to run.
func (m *Machine) Start(main *Function) {
	m.growStack(main.FrameSize)
	m.code, m.pc = make([]Instruction, 1, 1+len(main.Code)), 1
	m.load(main)
}

// Started reports whether Start has been called.
func (m *Machine) Started() bool { return len(m.functions) > 0 }

// Run goes on until the first function returns, and gives the address of its result. A failure aborts it,
// with the call stack.
func (m *Machine) Run(env Environment) uint64 {
	failure := memory.Catch(func() {
		for m.execute(); m.code[m.pc].Op != Return; m.execute() {
			m.step(env)
		}
	})
	if failure != nil {
		memory.Abort(&model.Failure{Code: failure.Code, Message: failure.Message, Stack: append(m.trace(), failure.Stack...)})
	}
	return memory.Stack + Result
}

func (m *Machine) load(f *Function) {
	entry := len(m.code)
	m.functions = append(m.functions, loaded{f, entry})
	if len(f.Code) > m.longest {
		m.longest = len(f.Code)
		excess := max(m.fuel-m.grant(), 0)
		m.fuel, m.granted = m.fuel-excess, m.granted-excess
	}
	m.code, f.Code = append(m.code, f.Code...), nil
	for i := entry; i < len(m.code); i++ {
		if in := &m.code[i]; in.Op.IsBranch() {
			in.A = (in.A - 1) * int32(stride)
		}
	}
}

// link returns the code behind a fn pointer.
func (m *Machine) link(pointer uint64, env Environment) link {
	function := m.Memory.Function(pointer)
	for uint64(len(m.linked)) <= pointer {
		m.linked = append(m.linked, link{})
	}
	if m.linked[pointer].frameSize == 0 {
		f := env.Compile(function, m.functionAt(m.pc).Function)
		m.linked[pointer] = link{int32((len(m.code) - 1) * stride), int32(f.FrameSize), f.Counted}
		m.load(f)
	}
	return m.linked[pointer]
}

func (m *Machine) functionAt(pc int) loaded {
	return m.functions[sort.Search(len(m.functions), func(i int) bool { return m.functions[i].entry > pc })-1]
}

// roots returns the part of the stack that is in use during a native or a call, which is all that allocates.
func (m *Machine) roots() []byte {
	if !m.Started() {
		return nil
	}
	in := &m.code[m.pc]
	return m.Memory.Segments[0][:m.frame+int(in.A+in.E)]
}

// trace returns the call stack. Of a long run of the library's frames, as in comparing two lists, it keeps few.
func (m *Machine) trace() (stack []model.Frame) {
	add := func(pc int) {
		if f := m.functionAt(pc); f.Counted || len(stack) < m.limits.Frames {
			stack = f.Sites[pc-f.entry].AppendTo(stack)
		}
	}
	for _, offset := range m.calls[:m.depth] {
		add(int(offset) / stride)
	}
	add(m.pc)
	return stack
}

// grant is how many steps may be taken between two polls.
func (m *Machine) grant() int { return min(stepsPerPoll, 1+instructionsPerPoll/m.longest) }

// refuel makes sure that the next steps are allowed, and lets the environment cancel.
func (m *Machine) refuel(steps int, env Environment) {
	if m.fuel >= steps {
		return
	}
	env.Poll()
	more := min(m.grant()+steps-m.fuel, m.limits.Steps-m.granted)
	m.fuel, m.granted = m.fuel+more, m.granted+more
	if m.fuel < steps {
		exceed("it takes more than %s million loop turns and calls", m.limits.Steps/1e6)
	}
}

// checkWork does for the work of the memory what refuel does for steps.
func (m *Machine) checkWork(env Environment) {
	env.Poll()
	if m.polledWork = m.Memory.Work; m.polledWork > m.limits.Work {
		exceed("it copies and allocates too much: the work of copying more than %s GiB", m.limits.Work>>30)
	}
}

func exceed(format string, limit int) {
	memory.Abort(&model.Failure{Code: diag.EvalLimit, Message: fmt.Sprintf(format, withCommas(limit))})
}

func withCommas(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", withCommas(n/1000), n%1000)
}

// Panic stops the program as a panic does.
func Panic(message string) { memory.Abort(&model.Failure{Code: diag.ConstEval, Message: message}) }
