package differential

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
)

//go:embed prelude.tally
var prelude string

// Outcome is what one implementation makes of a case.
type Outcome struct {
	// Errors holds the reasons why the case was refused, each after its code.
	Errors []string
	// Output is what the case printed, and Result its value or else the message of its panic.
	Output, Result string
}

// The beginnings of a Result that is no value: after a panic of the case, and after one of Tally.
const panicked, crashed = "panicked: ", "crashed: "

// Counts tallies the cases that were compared.
type Counts struct {
	// Returned, Panicked and Refused count the cases by what rustc made of them.
	Returned, Panicked, Refused int
	// Borrowing counts those that only the borrow checker refused, which Tally must accept and run somehow.
	Borrowing int
}

// Difference is a case on which Tally does not agree with rustc.
type Difference struct {
	Case
	Rust, Tally Outcome
}

func (d Difference) String() string {
	return fmt.Sprintf("%s\nrustc: %q\ntally: %q", d.ForTally, d.Rust, d.Tally)
}

// Compare gives the cases to both implementations, and adds them to the counts. It builds in the folder dir.
func Compare(ctx context.Context, dir string, cases []Case, counts *Counts) (differences []Difference, err error) {
	expected, err := askRust(ctx, dir, cases)
	if err != nil {
		return nil, err
	}
	actual, err := askTally(ctx, cases)
	if err != nil {
		return nil, err
	}
	for i, rust := range expected {
		tally := actual[i]
		agrees := (len(rust.Errors) > 0) == (len(tally.Errors) > 0) && rust.Output == tally.Output && rust.Result == tally.Result
		switch {
		case isOnlyBorrowing(rust.Errors):
			counts.Borrowing++
			agrees = len(tally.Errors) == 0 && !strings.HasPrefix(tally.Result, crashed)
		case len(rust.Errors) > 0:
			counts.Refused++
		case strings.HasPrefix(rust.Result, panicked):
			counts.Panicked++
		default:
			counts.Returned++
		}
		if !agrees {
			differences = append(differences, Difference{cases[i], rust, tally})
		}
	}
	return differences, nil
}

// module returns a file with the text of one case on each line, and then the prelude.
func module(cases []Case, text func(i int) string) string {
	var lines strings.Builder
	for i := range cases {
		lines.WriteString(text(i) + "\n")
	}
	return lines.String() + prelude
}
