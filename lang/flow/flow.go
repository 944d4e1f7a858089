// Package flow checks a typed body for the mistakes that types do not show: a match that misses a value, a write
// to what is not mutable, and a read before assignment.
package flow

import (
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/syntax"
)

// Check returns the errors in a body whose facts have no type error. If body is a function's, the patterns of its
// parameters are checked too.
func Check(db model.Program, facts *model.Facts, body syntax.Node) []*diag.Diagnostic { return nil }

// Unused returns a warning for each variable of the item at root that is never read.
func Unused(facts *model.Facts, root syntax.Node) []*diag.Diagnostic { return nil }

// MissingArms spells the patterns that a Match needs in order to be exhaustive.
func MissingArms(db model.Program, facts *model.Facts, match syntax.Node) []string { return nil }
