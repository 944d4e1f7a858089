package differential

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/source"
	"tally/lang/workspace"
)

const mainPath, casesPath = "main.tally", "cases.tally"

// askTally checks the cases, and runs those that it accepts.
func askTally(ctx context.Context, cases []Case) ([]Outcome, error) {
	outcomes := make([]Outcome, len(cases))
	w := workspace.New(workspace.Options{InMemory: true})
	w.SetText(source.NewFile(mainPath, "mod cases;"))
	w.SetText(source.NewFile(casesPath, module(cases, func(i int) string { return cases[i].ForTally })))
	var stray error
	err := w.Read(ctx, func(s *workspace.Snapshot) {
		for _, d := range s.Diagnostics(casesPath) {
			span := d.Place.Span()
			switch line := strings.Count(span.File.Text[:span.Start], "\n"); {
			case d.Severity != diag.Error:
			case line >= len(cases):
				stray = fmt.Errorf("the prelude has an error: %s", d.Message)
			default:
				outcomes[line].Errors = append(outcomes[line].Errors, fmt.Sprintf("[%s] %s, at %s", d.Code, d.Message, span.Text()))
			}
		}
	})
	for i, c := range cases {
		if err == nil && len(outcomes[i].Errors) == 0 {
			w.SetText(source.NewFile(mainPath, `mod cases; fn main() { print!("\x1e{:?}", cases::`+c.Name+`()) }`))
			err = w.Read(ctx, func(s *workspace.Snapshot) { outcomes[i] = run(s, c) })
		}
	}
	return outcomes, errors.Join(err, stray)
}

// run runs a case as a program and as a constant, which must come to the same.
func run(s *workspace.Snapshot, c Case) (outcome Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			outcome.Result = fmt.Sprint(crashed, cause)
		}
	}()
	var out strings.Builder
	failure, failed := errors.AsType[*model.Failure](s.Run(mainPath, &out))
	if outcome.Output, outcome.Result, _ = strings.Cut(out.String(), "\x1e"); failed {
		outcome.Result = panicked + failure.Message
	}
	switch value, problems := s.Eval(casesPath, c.Name+"()"); {
	case value != nil && value.Debug(0) != outcome.Result:
		outcome.Result += ", but as a constant " + value.Debug(0)
	case value == nil && !failed:
		outcome.Result += ", but as a constant " + problems[0].Message
	}
	return outcome
}
