package interp

// Steps counts the loop turns and calls so far.
func (e *Evaluation) Steps() int { return e.program.Machine.Steps() }

// Work counts the bytes that were copied so far, and what else was done to memory at a like rate.
func (e *Evaluation) Work() int { return e.program.Machine.Memory.Work }
