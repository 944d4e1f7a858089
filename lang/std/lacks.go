package std

import (
	_ "embed" // for the list below
	"strings"
	"sync"
)

// lacksText has lines of the form `owner: name name ..`. An owner may have several.
//
//go:embed lacks.txt
var lacksText string

// lacking holds the names of each owner with a space on both sides. Name resolution asks about every name that it
// does not find, as each new variable is, so the answer must be quick and the table cheap to build.
var lacking = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for line := range strings.Lines(lacksText) {
		owner, more, _ := strings.Cut(strings.TrimSpace(line), ": ")
		names[owner] += " " + more + " "
	}
	return names
})

// Lacks reports whether Rust's library has a stable item or method of this name and Tally's does not.
//
// The owner is a module's path ("std::mem"; "std" for the root), "prelude", the name of a type or trait ("Vec",
// "char", "str"), or one of "integer", "float", "slice", "array" and "any", which stands for every type. Vectors and
// arrays also lack what slices lack. For a type, the name may also be that of a trait that it implements in Rust only.
func Lacks(owner, name string) bool {
	if (owner == "Vec" || owner == "array") && Lacks("slice", name) {
		return true
	}
	return name != "" && strings.Contains(lacking()[owner], " "+name+" ")
}
