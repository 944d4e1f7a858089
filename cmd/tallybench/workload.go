package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"tally/lang/diag"
)

// workload makes programs of any size.
type workload struct {
	name  string
	build func(p *program, size int)
	// isRust means that rustc can be given the same work.
	isRust bool
}

// program is the files of a workload and what is true of them. Its root is "main".
type program struct {
	*rand.Rand
	files map[string]*strings.Builder
	// answer is the value of `answer()`, which the generator works out by itself.
	answer uint64
	fault  fault
}

// fault is a mistake that a thorough check finds: wrong takes the place of right, which occurs once.
type fault struct {
	right, wrong string
	code         diag.Code
}

func (w workload) generate(size int, seed uint64) *program {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 0)), files: map[string]*strings.Builder{}}
	w.build(p, size)
	p.add("main", "\nfn main() {\n    println!(\"{}\", answer());\n}\n")
	return p
}

// add appends a text to a file, with its first argument in place of each $0, and so on. It returns the lines added.
func (p *program) add(file, text string, args ...any) int {
	if p.files[file] == nil {
		p.files[file] = &strings.Builder{}
	}
	for i, arg := range args {
		text = strings.ReplaceAll(text, fmt.Sprint("$", i), fmt.Sprint(arg))
	}
	p.files[file].WriteString(text)
	return strings.Count(text, "\n")
}

// between returns a number from low to high, both included.
func (p *program) between(low, high uint64) uint64 { return low + p.Uint64N(high-low+1) }

// count returns how often a text occurs in the program.
func (p *program) count(text string) (n int) {
	for _, file := range p.files {
		n += strings.Count(file.String(), text)
	}
	return n
}

// write puts the program in a folder, changed by the faults, and returns the path of its root.
func (p *program) write(folder, extension string, faults ...fault) (string, error) {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	for name, file := range p.files {
		text := file.String()
		for _, f := range faults {
			text = strings.Replace(text, f.right, f.wrong, 1)
		}
		if err := os.WriteFile(filepath.Join(folder, name+extension), []byte(text), 0o644); err != nil {
			return "", err
		}
	}
	return filepath.Join(folder, "main"+extension), nil
}

// unit is a few items around a function `unit_$0() -> u64`. $0 is the unit's number, and $1 and $2 are small random
// numbers a and b, from which value works out what the function returns.
type unit struct {
	text  string
	value func(a, b uint64) uint64
}

const linesPerPart = 500

// assemble adds the kinds of units in turn, in whole parts, until the program has a number of lines. The parts are
// modules beside a module `shared`, or all in the root. It returns the file that has the last of them.
func (p *program) assemble(lines int, inModules bool, shared string, units []unit) (file string) {
	file = "main"
	if inModules {
		p.add("main", "mod shared;\n")
		lines -= p.add("shared", shared)
	} else {
		lines -= p.add("main", shared)
	}
	var parts strings.Builder
	for part, id := 0, 0; lines > 0 || part == 0; part++ {
		call := fmt.Sprintf("part_%d()", part)
		if inModules {
			file, call = fmt.Sprint("module_", part), fmt.Sprintf("module_%d::%s", part, call)
			lines -= p.add("main", "mod $0;\n", file) + p.add(file, "use crate::shared::*;\n")
		}
		var calls strings.Builder
		for end := lines - linesPerPart; lines > end; id++ {
			u, a, b := units[id%len(units)], p.between(2, 9), p.between(2, 9)
			lines -= p.add(file, u.text, id, a, b) + 1
			fmt.Fprintf(&calls, "    sum += unit_%d();\n", id)
			p.answer += u.value(a, b)
		}
		lines -= p.add(file, summing, fmt.Sprint("part_", part), &calls) + 1
		fmt.Fprintf(&parts, "    sum += %s;\n", call)
	}
	p.add("main", summing, "answer", &parts)
	return file
}

const summing = "\npub fn $0() -> u64 {\n    let mut sum = 0;\n$1    sum\n}\n"
