package main

import (
	"fmt"

	"tally/lang/diag"
)

// shapes each have one thing in great number, which is their size.
var shapes = []workload{
	{name: "function", build: hugeFunction},
	{name: "array", build: hugeArray},
	{name: "impls", build: manyImpls},
	{name: "const-impls", build: manyConstImpls},
	{name: "tangle", build: tangle},
	{name: "accesses", build: manyAccesses},
	{name: "constants", build: chainOfConstants},
	{name: "variants", build: manyVariants},
}

// addRoot adds to the only file of a shape.
func (p *program) addRoot(text string, args ...any) { p.add("main", text, args...) }

func hugeFunction(p *program, statements int) {
	p.addRoot("fn answer() -> u64 {\n    let v0 = 1u64;\n")
	values := []uint64{1}
	for i := 1; i <= statements; i++ {
		earlier, last, a := p.IntN(i), values[i-1], p.between(1, 999)
		switch i % 3 {
		case 0:
			p.addRoot("    let v$0 = (v$1 + v$2 * $3) % 1009;\n", i, i-1, earlier, a)
			last = (last + values[earlier]*a) % 1009
		case 1:
			p.addRoot("    let v$0 = if v$1 > $3 { v$2 } else { v$1 + 1 };\n", i, i-1, earlier, a)
			if last++; last > a+1 {
				last = values[earlier]
			}
		default:
			p.addRoot("    let v$0 = Some(v$1).map_or(0, |v| v.max($2));\n", i, i-1, a)
			last = max(last, a)
		}
		values = append(values, last)
	}
	p.addRoot("    v$0 + 0u64\n}\n", statements)
	p.answer, p.fault = values[statements], fault{"+ 0u64", "+ missing", diag.Unresolved}
}

func hugeArray(p *program, elements int) {
	p.addRoot("const TABLE: [(u32, bool); $0] = [\n", elements+1)
	for range elements {
		value := p.between(1, 1<<20)
		p.addRoot("    ($0, true),\n", value)
		p.answer += value
	}
	p.addRoot("    (0, false),\n];\n\nfn answer() -> u64 {\n    TABLE.iter().map(|entry| entry.0 as u64).sum()\n}\n")
	p.fault = fault{"(0, false)", "(0, 0)", diag.TypeMismatch}
}

func manyImpls(p *program, impls int) {
	p.addRoot("trait Code {\n    fn code(&self) -> u64;\n}\n\nstruct Sealed<T>(T);\n\n")
	p.addCodes(impls, "struct Kind$0;\nimpl Code for Sealed<Kind$0> { fn code(&self) -> u64 { $1 } }\n", "Sealed(Kind$0).code()")
	p.fault = fault{"struct Sealed<T>(T);", "struct Sealed<T>(T);\nimpl Code for Sealed<Kind0> { fn code(&self) -> u64 { 0 } }", diag.ImplOverlap}
}

func manyConstImpls(p *program, impls int) {
	p.addRoot("trait Code {\n    const CODE: u64;\n}\n\nstruct Slot<const N: usize>;\n\n")
	p.addCodes(impls, "impl Code for Slot<$0> { const CODE: u64 = $1; }\n", "Slot::<$0>::CODE")
	p.fault = fault{"Slot::<0>::CODE", fmt.Sprintf("<Slot<%d> as Code>::CODE", impls), diag.TraitUnsatisfied}
}

// addCodes declares things $0 that each have a random code $1, and an answer that uses each to add the codes up.
func (p *program) addCodes(count int, declaration, use string) {
	for i := range count {
		code := p.between(1, 999)
		p.addRoot(declaration, i, code)
		p.answer += code
	}
	p.addRoot("\nfn answer() -> u64 {\n    let mut sum = 0;\n")
	for i := range count {
		p.addRoot("    sum += "+use+";\n", i)
	}
	p.addRoot("    sum\n}\n")
}

// tangle is a ring of types with chords, which all hold each other by value. `#![stub]` makes that legal.
func tangle(p *program, types int) {
	p.addRoot("#![stub]\n")
	for i := range types {
		p.addRoot("struct Knot$0 { next: Knot$1, chord: Option<Knot$2> }\n", i, (i+1)%types, p.IntN(types))
	}
	p.answer = p.between(1, 999)
	p.addRoot("\nfn answer() -> u64 {\n    $0\n}\n", p.answer)
	p.fault = fault{"#![stub]", "", diag.TypeCycle}
}

func manyAccesses(p *program, accesses int) {
	p.addRoot("#[stencil]\nfn gather<const N: usize>(src: &[u64; N + $0], out: &mut [u64; N]) {\n    for k in 0..N {\n", accesses)
	for i := range accesses / 2 {
		if shift := p.IntN(accesses); i%4 > 0 {
			p.addRoot("        out[k] += src[k + $0];\n", shift)
		} else {
			p.addRoot("        if k + $0 < N { out[k + $0] += src[k]; } else { out[k] += 1; }\n", shift)
		}
	}
	p.addRoot("        out[k + 0] *= 1;\n    }\n}\n\nfn answer() -> u64 {\n    let mut out = [0; 3];\n")
	p.addRoot("    gather(&[1; 3 + $0], &mut out);\n    out.iter().sum()\n}\n", accesses)
	p.answer, p.fault = uint64(accesses/2*3), fault{"out[k + 0] *=", "out[k + 1] *=", diag.IndexOutOfBounds}
}

func chainOfConstants(p *program, constants int) {
	p.addRoot("fn answer() -> u64 {\n    LINK_$0\n}\n\nconst LINK_0: u64 = 0;\n", constants)
	for i := range constants {
		step := p.between(1, 999)
		p.addRoot("const LINK_$0: u64 = LINK_$1 + $2;\n", i+1, i, step)
		p.answer += step
	}
	p.fault = fault{"LINK_0: u64 = 0", fmt.Sprint("LINK_0: u64 = LINK_", constants), diag.ConstCycle}
}

func manyVariants(p *program, variants int) {
	p.addRoot("enum Token {\n    End,\n")
	for i := range variants {
		p.addRoot("    Word$0(u64),\n", i)
	}
	p.addRoot("}\n\nfn answer() -> u64 {\n    match Token::Word$0(1) {\n        Token::End => 0,\n", variants-1)
	for i := range variants {
		p.answer = 1 + p.between(1, 999)
		p.addRoot("        Token::Word$0(n) => n + $1,\n", i, p.answer-1)
	}
	p.addRoot("    }\n}\n")
	p.fault = fault{"Token::End => 0,", "", diag.NonExhaustive}
}
