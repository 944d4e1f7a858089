// Package assemble collects instructions and labels, improves them, and makes a function of them.
package assemble

import (
	"slices"

	"tally/lang/interp/machine"
)

// Label names a place in the code. The zero Label is none.
type Label int32

// Assembler builds one function at a time.
type Assembler struct {
	// Site is given to the instructions that are added.
	Site machine.Site

	// While code is built, the A of a branch is a Label. Finish makes it an index, and at last a distance.
	code   []machine.Instruction
	sites  []machine.Site
	labels []label
	dead   bool

	// The passes keep what they note of each instruction here, to be used again for the next function.
	entered, reached []bool
	moved, visited   []int32
}

// cleared makes a scratch list as long as the code, and all zero.
func cleared[T any](a *Assembler, scratch *[]T) []T {
	*scratch = append((*scratch)[:0], make([]T, len(a.code))...)
	return *scratch
}

type label struct {
	position int32
	used     bool
}

// Reset starts a new function, and lets go of the last.
func (a *Assembler) Reset() {
	clear(a.sites)
	a.Site, a.dead = machine.Site{}, false
	a.code, a.sites, a.labels = a.code[:0], a.sites[:0], append(a.labels[:0], label{})
}

// Dead reports whether control cannot reach the next instruction, in which case none is added.
func (a *Assembler) Dead() bool { return a.dead }

// Len is the number of instructions so far.
func (a *Assembler) Len() int { return len(a.code) }

// Emit adds an instruction.
func (a *Assembler) Emit(in machine.Instruction) {
	if a.dead {
		return
	}
	if in.Op.IsBranch() {
		a.labels[in.A].used = true
	}
	a.code, a.sites = append(a.code, in), append(a.sites, a.Site)
	a.dead = ends(in.Op)
}

func ends(op machine.Op) bool {
	return op == machine.Jump || op == machine.Return || op == machine.Fail
}

// Label returns a new label, which Bind places.
func (a *Assembler) Label() Label {
	a.labels = append(a.labels, label{})
	return Label(len(a.labels) - 1)
}

// Used reports whether a branch to a label has been added.
func (a *Assembler) Used(l Label) bool { return a.labels[l].used }

// Bind puts a label at the next instruction.
func (a *Assembler) Bind(l Label) {
	a.labels[l].position = int32(len(a.code))
	a.dead = a.dead && !a.labels[l].used
}

// BindReachable is Bind for a label that, if expected is set, code yet to be added may branch to.
func (a *Assembler) BindReachable(l Label, expected bool) {
	a.labels[l].used = a.labels[l].used || expected
	a.Bind(l)
}

// Jump adds a jump forward.
func (a *Assembler) Jump(to Label) { a.Emit(machine.Instruction{Op: machine.Jump, A: int32(to)}) }

// Repeat adds a jump that counts as a step, as one must on every way back.
func (a *Assembler) Repeat(to Label) {
	a.Emit(machine.Instruction{Op: machine.Jump, A: int32(to), D: 1})
}

// Successors appends the positions of the instructions that may follow the one at a position.
func (a *Assembler) Successors(positions []int, position int) []int {
	in := &a.code[position]
	if in.Op.IsBranch() {
		positions = append(positions, int(a.labels[in.A].position))
	}
	if !ends(in.Op) {
		positions = append(positions, position+1)
	}
	return positions
}

// Finish returns the function. Control must not reach the end of its code.
func (a *Assembler) Finish() *machine.Function {
	loops := false
	for i := range a.code {
		if in := &a.code[i]; in.Op.IsBranch() {
			in.A = a.labels[in.A].position
			loops = loops || in.D > 0
		}
	}
	a.compact()
	if len(a.labels) > 1 {
		a.improve(loops)
	}
	a.fuse()
	for i := range a.code {
		if in := &a.code[i]; in.Op.IsBranch() {
			in.A -= int32(i)
		}
	}
	return &machine.Function{Code: slices.Clone(a.code), Sites: slices.Clone(a.sites)}
}

// compact leaves out the Nops.
func (a *Assembler) compact() {
	if !slices.ContainsFunc(a.code, func(in machine.Instruction) bool { return in.Op == machine.Nop }) {
		return
	}
	moved, kept := cleared(a, &a.moved), 0
	for i, in := range a.code {
		if moved[i] = int32(kept); in.Op != machine.Nop {
			a.code[kept], a.sites[kept] = in, a.sites[i]
			kept++
		}
	}
	clear(a.sites[kept:])
	a.code, a.sites = a.code[:kept], a.sites[:kept]
	a.retarget(moved)
}

// retarget makes the branches follow their targets to their new positions.
func (a *Assembler) retarget(moved []int32) {
	for i := range a.code {
		if in := &a.code[i]; in.Op.IsBranch() {
			in.A = moved[in.A]
		}
	}
}
