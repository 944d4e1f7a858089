package assemble

import (
	"slices"

	"tally/lang/interp/machine"
)

// invertLoops repeats the test at the top of a loop in place of each jump back to it, and joins the test of a counter
// with its increment. A turn of a `for` over most iterators then costs one instruction, as that of a `while` does.
func (a *Assembler) invertLoops() {
	a.spread()
	entered := a.targets()
	for i := range a.code {
		in := &a.code[i]
		if in.Op != machine.Jump || in.D == 0 {
			continue
		}
		// The loop over an inclusive range is tested at its end.
		if count, ok := a.counting(i-2, entered); ok && int(count.A) == i && !entered[i] {
			count.A, count.D = in.A, in.D
			a.code[i-2], a.code[i-1], *in = count, jump(a.code[i-2].A), machine.Instruction{}
			a.sites[i-2] = a.sites[i]
			continue
		}
		head := a.code[in.A]
		if !head.Op.IsTest() || head.D > 0 {
			continue
		}
		test, ok := a.counting(int(in.A), nil)
		if !ok {
			test = head
			test.Op, test.A = head.Op.Inverse(), in.A+1
		}
		test.D, entered[test.A] = in.D, true
		*in, a.code[i+1] = test, jump(head.A)
	}
	a.compact()
	a.straighten()
	a.compact()
}

func jump(to int32) machine.Instruction { return machine.Instruction{Op: machine.Jump, A: to} }

// counting returns a Count that does what the code from a position on does: leave unless a register is below a bound,
// perhaps copy it, and add 1 to it. The Count goes to the instruction after those. If entered is given, they must have
// no other way in.
func (a *Assembler) counting(position int, entered []bool) (count machine.Instruction, ok bool) {
	if position < 0 || a.code[position].D > 0 {
		return count, false
	}
	count, add := a.code[position], machine.Add
	switch count.Op {
	case machine.IfAtLeast:
		count.Op = machine.Count
	case machine.IfAtLeastSigned:
		count.Op, add = machine.CountSigned, machine.AddSigned
	default:
		return count, false
	}
	next := position + 1
	count.E = count.B
	if move := &a.code[next]; move.Op == machine.Move && move.C == count.B && move.K == 0 {
		count.E, next = move.A, next+1
	}
	count.A = int32(next + 1)
	in := &a.code[next]
	return count, in.Op == add && in.Shift == count.Shift && in.A == count.B && in.B == count.B && in.C == machine.Zero && in.K == 1 &&
		(entered == nil || !entered[next])
}

// spread puts a Nop after each jump back.
func (a *Assembler) spread() {
	moved, added := cleared(a, &a.moved), 0
	for i, in := range a.code {
		if moved[i] = int32(i + added); in.Op == machine.Jump && in.D > 0 {
			added++
		}
	}
	a.code, a.sites = append(a.code, make([]machine.Instruction, added)...), append(a.sites, make([]machine.Site, added)...)
	for i, to := range slices.Backward(moved) {
		in := a.code[i]
		a.code[i] = machine.Instruction{}
		a.code[to], a.sites[to] = in, a.sites[i]
	}
	a.retarget(moved)
}
