package std

import (
	_ "embed" // for the list below
	"slices"
	"strings"
)

// lacking has lines of the form `owner: name name ..`. An owner may have several.
//
//go:embed lacks.txt
var lacking string

// Lacks reports whether Rust's library has a stable item or method of this name and Tally's does not.
//
// The owner is a module's path ("std::mem", or "mem"; "std" for the root; "prelude"), the name of a type or trait
// ("Vec", "Iterator", "char", "str"), or one of "integer", "float", "slice" and "array". A type also lacks what the
// type it dereferences to lacks, and "any" stands for what every type has.
func Lacks(owner, name string) bool {
	owner = strings.TrimPrefix(strings.TrimPrefix(owner, "std::"), "core::")
	switch owner {
	case "", "core":
		owner = "std"
	case "Vec", "array":
		if Lacks("slice", name) {
			return true
		}
	}
	for line := range strings.Lines(lacking) {
		if head, names, _ := strings.Cut(line, ":"); (head == owner || head == "any") && slices.Contains(strings.Fields(names), name) {
			return true
		}
	}
	return false
}
