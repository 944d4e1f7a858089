package assemble

import "tally/lang/interp/machine"

// pairs lists the instructions that the machine does in one dispatch with the next.
var pairs = []struct{ first, second, fused machine.Op }{
	{machine.Move, machine.Move, machine.MoveThenMove},
	{machine.Move, machine.Add, machine.MoveThenAdd},
	{machine.Move, machine.Return, machine.MoveThenReturn},
	{machine.Add, machine.IfLess, machine.AddThenIfLess},
	{machine.AddSigned, machine.IfLessSigned, machine.AddSignedThenIfLess},
	{machine.Element, machine.Load, machine.ElementThenLoad},
	{machine.Element, machine.LoadMany, machine.ElementThenLoadMany},
	{machine.Element, machine.Store, machine.ElementThenStore},
	{machine.FrameElement, machine.Load, machine.FrameElementThenLoad},
	{machine.FrameElement, machine.Store, machine.FrameElementThenStore},
}

// fuse marks pairs, from the end so that none is the second of another. The second stays, for other ways in.
// Unless the first is a move, the second must work on its result.
func (a *Assembler) fuse() {
	for i := len(a.code) - 1; i > 0; i-- {
		first, second := &a.code[i-1], &a.code[i]
		for _, pair := range pairs {
			if first.Op == pair.first && second.Op == pair.second && (first.Op == machine.Move || second.B == first.A) {
				first.Op = pair.fused
			}
		}
	}
}
