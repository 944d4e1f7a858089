package assemble

import "tally/lang/interp/machine"

// An inlined `next` builds an Option that its loop at once takes apart. These passes undo that: a jump that follows
// the setting of a tag goes past the test of the tag, the tag is then never read and is not set, and what is left of
// the branches falls together.

const (
	rounds = 4
	// longestThread bounds how many jumps one jump is taken through.
	longestThread = 8
)

func (a *Assembler) improve(loops bool) {
	for range rounds {
		before := len(a.code)
		a.thread()
		a.dropUnreachable()
		a.compact()
		if loops {
			a.propagateCopies()
			a.dropDeadMoves()
			a.compact()
			a.sinkMoves()
		}
		a.straighten()
		if a.compact(); len(a.code) == before || !loops {
			break
		}
	}
	if loops {
		a.invertLoops()
	}
}

// thread sends each branch straight to where it would end up.
func (a *Assembler) thread() {
	entered := a.targets()
	for i := range a.code {
		in := &a.code[i]
		if !in.Op.IsBranch() {
			continue
		}
		for range longestThread {
			target := &a.code[in.A]
			taken, known := target.Op == machine.Jump, target.Op == machine.Jump
			if in.Op == machine.Jump && !known && !entered[i] && i > 0 {
				taken, known = decides(&a.code[i-1], target)
			}
			// A jump back stays the only one of its loop, for invertLoops.
			if !known || target == in || taken && target.D > 0 && in.Op != machine.Jump {
				break
			}
			if !taken {
				in.A++
				continue
			}
			if target.D > 0 {
				a.sites[i] = a.sites[in.A]
			}
			in.A, in.D = target.A, in.D+target.D
		}
		entered[in.A] = true
		if in.Op == machine.Jump && in.D == 0 && a.code[in.A].Op == machine.Return {
			*in = a.code[in.A]
		}
	}
}

// decides reports whether a branch is sure to be taken, or not to be, after a move.
func decides(move, branch *machine.Instruction) (taken, known bool) {
	known = move.Op == machine.Move && move.C == machine.Zero && branch.B == move.A && branch.C == machine.Zero &&
		(branch.Op == machine.IfEqual || branch.Op == machine.IfUnequal)
	return (move.K == branch.K) == (branch.Op == machine.IfEqual), known
}

// targets marks the instructions that a branch goes to.
func (a *Assembler) targets() []bool {
	entered := cleared(a, &a.entered)
	for i := range a.code {
		if in := &a.code[i]; in.Op.IsBranch() {
			entered[in.A] = true
		}
	}
	return entered
}

func (a *Assembler) dropUnreachable() {
	reached := cleared(a, &a.reached)
	for pending := []int32{0}; len(pending) > 0; {
		i := pending[len(pending)-1]
		for pending = pending[:len(pending)-1]; !reached[i]; i++ {
			reached[i] = true
			if a.code[i].Op.IsBranch() {
				pending = append(pending, a.code[i].A)
			}
			if ends(a.code[i].Op) {
				break
			}
		}
	}
	for i := range a.code {
		if !reached[i] {
			a.code[i].Op = machine.Nop
		}
	}
}

// straighten drops a jump to the next instruction, and turns a branch around a jump into one branch.
func (a *Assembler) straighten() {
	entered := a.targets()
	for i := range a.code {
		switch in := &a.code[i]; {
		case !in.Op.IsBranch() || in.D > 0:
		case int(in.A) == i+1:
			in.Op = machine.Nop
		case in.Op != machine.Jump && int(in.A) == i+2 && a.code[i+1].Op == machine.Jump && !entered[i+1]:
			in.Op, in.A, in.D, a.sites[i] = in.Op.Inverse(), a.code[i+1].A, a.code[i+1].D, a.sites[i+1]
			a.code[i+1].Op = machine.Nop
		}
	}
}
