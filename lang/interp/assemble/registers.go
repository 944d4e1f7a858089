package assemble

import (
	"tally/constexpr"
	"tally/lang/interp/machine"
	"tally/lang/interp/shape"
)

// These passes look only a short way ahead, and assume the worst of what lies beyond; so they take linear time.
const (
	lookahead = 96
	nearby    = 8
)

// span is a run of registers.
type span struct{ start, size int32 }

func (s span) holds(register int32) bool { return register >= s.start && register < s.start+s.size }

func word(register int32) span { return span{register, shape.Word} }

func scalar(p constexpr.Primitive, register int32) span {
	return span{register, int32(shape.Primitive(p).Room())}
}

// effect is what an instruction does to registers whose address is not taken.
type effect struct {
	// operands point to the fields that each name one word that is read, and may be made to name another.
	operands [3]*int32
	// reads are the other registers that it may read.
	reads [2]span
	// writes is what it surely overwrites. If it is opaque, it may also write anywhere else.
	writes span
	opaque bool
}

func effectOf(in *machine.Instruction) effect {
	switch op := in.Op; {
	case op == machine.Nop, op == machine.Jump:
		return effect{}
	case op == machine.Move:
		return effect{operands: [3]*int32{&in.C}, writes: word(in.A)}
	case op == machine.MoveMany:
		return effect{reads: [2]span{{in.B, in.D}}, writes: span{in.A, in.D}}
	case op >= machine.WideAdd && op <= machine.Arithmetic, op == machine.Convert:
		return effect{reads: [2]span{scalar(in.Prim, in.B), scalar(in.Prim, in.C)}, writes: word(in.A), opaque: true}
	case op == machine.Compute, op == machine.Element, op == machine.Load:
		return effect{operands: [3]*int32{&in.B, &in.C, &in.D}, writes: word(in.A)}
	case op <= machine.Sqrt:
		return effect{operands: [3]*int32{&in.B, &in.C}, writes: word(in.A), opaque: op < machine.Truncate && in.E == machine.Flags}
	case op.IsBranch(), op == machine.Store:
		return effect{operands: [3]*int32{&in.B, &in.C}}
	case op == machine.Address, op == machine.FrameElement:
		return effect{operands: [3]*int32{&in.C}, writes: word(in.A)}
	case op == machine.LoadMany:
		return effect{operands: [3]*int32{&in.B}, writes: span{in.A, in.D}}
	case op == machine.StoreMany:
		return effect{operands: [3]*int32{&in.B}, reads: [2]span{{in.C, in.D}}}
	case op == machine.Return:
		return effect{reads: [2]span{{machine.Result, in.E}}}
	case op == machine.Native, op == machine.Fail:
		return effect{reads: [2]span{{in.B, in.D}}, opaque: true}
	}
	return effect{operands: [3]*int32{&in.B}, reads: [2]span{{in.A, in.E}}, opaque: true}
}

func (e *effect) mayRead(register int32) bool {
	for _, operand := range e.operands {
		if operand != nil && *operand == register {
			return true
		}
	}
	return e.reads[0].holds(register) || e.reads[1].holds(register)
}

func (e *effect) touches(register int32) bool { return e.mayRead(register) || e.writes.holds(register) }

// exposed returns a test for the registers that may be reached through an address.
func (a *Assembler) exposed() func(register int32) bool {
	var spans []span
	for i := range a.code {
		switch in := &a.code[i]; in.Op {
		case machine.Address:
			spans = append(spans, span{in.B, in.D})
		case machine.FrameElement:
			spans = append(spans, span{in.B, int32(in.K) * in.E})
		}
	}
	return func(register int32) bool {
		for _, s := range spans[:min(len(spans), lookahead)] {
			if s.holds(register) {
				return true
			}
		}
		return len(spans) > lookahead
	}
}

// propagateCopies makes the readers of a copy read its original, as far as the next instruction with two ways in.
func (a *Assembler) propagateCopies() {
	entered, exposed := a.targets(), a.exposed()
	for i, move := range a.code {
		if move.Op != machine.Move || move.K != 0 || exposed(move.A) || exposed(move.C) {
			continue
		}
		for j := i + 1; j < i+lookahead && !entered[j]; j++ {
			e := effectOf(&a.code[j])
			for _, operand := range e.operands {
				if operand != nil && *operand == move.A {
					*operand = move.C
				}
			}
			if e.opaque || e.writes.holds(move.A) || e.writes.holds(move.C) || ends(a.code[j].Op) {
				break
			}
		}
	}
}

// sinkMoves takes each move past what comes next and does not mind it. The test of a loop then comes first.
func (a *Assembler) sinkMoves() {
	entered, l := a.targets(), a.liveness()
	for start := len(a.code) - 2; start >= 0; start-- {
		for i := start; i < start+nearby && a.code[i].Op == machine.Move && !entered[i+1] && l.mayPass(i); i++ {
			a.code[i], a.code[i+1], a.sites[i], a.sites[i+1] = a.code[i+1], a.code[i], a.sites[i+1], a.sites[i]
		}
	}
}

// mayPass reports whether the move at a position may change places with the next instruction.
func (l *liveness) mayPass(position int) bool {
	move, next := &l.code[position], &l.code[position+1]
	switch e := effectOf(next); {
	case e.opaque || e.touches(move.A) || e.writes.holds(move.C):
		return false
	case next.Op.IsTest():
		return !l.isRead(move.A, int(next.A))
	}
	// These use no address. A tag stays where it is, for thread.
	return next.Op <= machine.Compute && move.C != machine.Zero
}

// dropDeadMoves drops the moves that nothing reads, and has an instruction write where its result is soon moved to.
func (a *Assembler) dropDeadMoves() {
	entered, l := a.targets(), a.liveness()
	for i := len(a.code) - 1; i >= 0; i-- {
		switch move := &a.code[i]; {
		case move.Op != machine.Move:
		case move.A == move.C && move.K == 0 || !l.isRead(move.A, i+1):
			move.Op = machine.Nop
		case move.K == 0 && move.C != machine.Zero:
			if source := a.sourceOf(i, entered, l); source != nil && !l.isRead(move.C, i+1) {
				source.A, move.Op = move.A, machine.Nop
			}
		}
	}
}

// sourceOf returns the instruction that wrote what a move reads, if nothing between the two minds either register.
func (a *Assembler) sourceOf(position int, entered []bool, l *liveness) *machine.Instruction {
	move := &a.code[position]
	for i := position - 1; i >= max(position-nearby, 0) && !entered[i+1]; i-- {
		switch e := effectOf(&a.code[i]); {
		case e.opaque:
			return nil
		case e.writes == word(move.C):
			return &a.code[i]
		case a.code[i].Op.IsBranch(), l.exposed(move.A), e.touches(move.A), e.touches(move.C):
			return nil
		}
	}
	return nil
}

func (a *Assembler) liveness() *liveness {
	return &liveness{code: a.code, exposed: a.exposed(), visited: cleared(a, &a.visited)}
}

type liveness struct {
	code    []machine.Instruction
	exposed func(register int32) bool
	// visited holds, for each instruction, the number of the last search that passed it.
	visited []int32
	search  int32
	pending []int
}

// isRead reports whether a register may be read, from an instruction on, before it is written.
func (l *liveness) isRead(register int32, from int) bool {
	if l.exposed(register) {
		return true
	}
	l.search++
	l.pending = append(l.pending[:0], from)
	for budget := lookahead; len(l.pending) > 0; {
		i := l.pending[len(l.pending)-1]
		for l.pending = l.pending[:len(l.pending)-1]; l.visited[i] != l.search; i++ {
			l.visited[i] = l.search
			in := &l.code[i]
			e := effectOf(in)
			if budget--; budget < 0 || e.mayRead(register) {
				return true
			}
			if in.Op.IsBranch() {
				l.pending = append(l.pending, int(in.A))
			}
			if e.writes.holds(register) || ends(in.Op) {
				break
			}
		}
	}
	return false
}
