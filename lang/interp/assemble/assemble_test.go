package assemble_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tally/constexpr"
	"tally/lang/interp/assemble"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
)

// A program is a list of instructions on a few registers, whose branches name positions.
type program []machine.Instruction

const (
	registers = 6
	// results is how many of the registers are returned. The others are dead at the end.
	results = 2
	turns   = 200
)

// randomProgram favours what the passes look for: copies, tags, counters and loops.
func randomProgram(r *rand.Rand) (p program) {
	register := func() int32 { return int32(1+r.IntN(registers)) * shape.Word }
	ops := []machine.Op{
		machine.Move, machine.Move, machine.Move, machine.Move, machine.Xor, machine.WrappingSub,
		machine.IfEqual, machine.IfUnequal, machine.IfLess, machine.IfAtLeast, machine.Jump, machine.Jump, machine.Count,
	}
	for range 3 + r.IntN(16) {
		in := machine.Instruction{Op: ops[r.IntN(len(ops))], Prim: constexpr.U64, A: register(), B: register(), C: register()}
		if r.IntN(3) == 0 {
			in.C, in.K = machine.Zero, r.Uint64N(4)
		}
		if in.Op != machine.Count {
			p = append(p, in)
			continue
		}
		p = append(p, machine.Instruction{Op: machine.Move, A: in.A, C: in.B})[:len(p)+r.IntN(2)]
		p = append(p, machine.Instruction{Op: machine.IfAtLeast, B: in.B, C: in.C, K: in.K}, machine.Instruction{Op: machine.Add, A: in.B, B: in.B, K: 1})
	}
	for i := range p {
		switch in := &p[i]; {
		case in.Op == machine.Jump && r.IntN(2) == 0:
			in.A, in.D = int32(r.IntN(i+1)), 1
		case in.Op.IsBranch():
			in.A = int32(i + 1 + r.IntN(len(p)-i))
		}
	}
	return append(p, machine.Instruction{Op: machine.Return, E: results * shape.Word})
}

// obey runs a program as it is written, from registers that hold their own numbers. It returns nil if that does not end well.
func (p program) obey() []uint64 {
	words := []uint64{0, 1, 2, 3, 4, 5, 6}
	for pc, steps := 0, 0; steps < turns; pc++ {
		in := p[pc]
		b, x, taken := words[in.B/shape.Word], words[in.C/shape.Word]+in.K, false
		switch in.Op {
		case machine.Return:
			return words[1 : 1+results]
		case machine.Move:
			words[in.A/shape.Word] = x
		case machine.Xor:
			words[in.A/shape.Word] = b ^ x
		case machine.WrappingSub:
			words[in.A/shape.Word] = b - x
		case machine.Add:
			if words[in.A/shape.Word] = b + x; b+x < b {
				return nil
			}
		default:
			taken = map[machine.Op]bool{machine.IfEqual: b == x, machine.IfUnequal: b != x, machine.IfLess: b < x, machine.IfAtLeast: b >= x, machine.Jump: true}[in.Op]
		}
		if taken {
			pc, steps = int(in.A)-1, steps+int(in.D)
		}
	}
	return nil
}

func (p program) assemble(a *assemble.Assembler) *machine.Function {
	a.Reset()
	for i := range int32(registers) {
		a.Emit(machine.Instruction{Op: machine.Move, A: (i + 1) * shape.Word, K: uint64(i + 1)})
	}
	labels := make([]assemble.Label, len(p))
	for i := range p {
		labels[i] = a.Label()
	}
	for i, in := range p {
		if a.BindReachable(labels[i], true); in.Op.IsBranch() {
			in.A = int32(labels[in.A])
		}
		a.Emit(in)
	}
	f := a.Finish()
	f.FrameSize = (1 + registers) * shape.Word
	return f
}

// alone is the environment of a function that calls no other.
type alone struct{ machine.Environment }

func (alone) Poll() {}

func TestImprovedCodeGivesTheSameResults(t *testing.T) {
	var a assemble.Assembler
	counters := 0
	for seed := range uint64(10_000) {
		p := randomProgram(rand.New(rand.NewPCG(seed, 0)))
		want := p.obey()
		if want == nil {
			continue
		}
		f, m := p.assemble(&a), machine.New(machine.Limits{Steps: turns, Bytes: 1 << 10})
		if slices.ContainsFunc(f.Code, func(in machine.Instruction) bool { return in.Op == machine.Count }) {
			counters++
		}
		m.Start(f)
		result := m.Run(alone{})
		if got := []uint64{m.Memory.Word(result), m.Memory.Word(result + shape.Word)}; !slices.Equal(got, want) {
			t.Fatalf("seed %d gives %v, want %v: %v", seed, got, want, p)
		}
	}
	if counters == 0 {
		t.Error("no loop was given a Count")
	}
}
