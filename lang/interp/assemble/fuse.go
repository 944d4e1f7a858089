package assemble

import "tally/lang/interp/machine"

// fuse marks the pairs of instructions that the machine does in one dispatch. The second stays, for other ways in.
func (a *Assembler) fuse() {
	for i := 1; i < len(a.code); i++ {
		first, second := &a.code[i-1], &a.code[i]
		switch fused := pairs[[2]machine.Op{first.Op, second.Op}]; {
		case fused == machine.Nop:
		case first.Op == machine.Move, second.B == first.A:
			first.Op = fused
		}
	}
}

var pairs = map[[2]machine.Op]machine.Op{
	{machine.Add, machine.IfLess}:             machine.AddThenIfLess,
	{machine.AddSigned, machine.IfLessSigned}: machine.AddSignedThenIfLess,
	{machine.Element, machine.Load}:           machine.ElementThenLoad,
	{machine.Element, machine.Store}:          machine.ElementThenStore,
	{machine.FrameElement, machine.Load}:      machine.FrameElementThenLoad,
	{machine.FrameElement, machine.Store}:     machine.FrameElementThenStore,
	{machine.Element, machine.LoadMany}:       machine.ElementThenLoadMany,
	{machine.Move, machine.Move}:              machine.MoveThenMove,
	{machine.Move, machine.Return}:            machine.MoveThenReturn,
}
