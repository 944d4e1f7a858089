package syntax

import (
	"testing"

	"tally/lang/source"
)

func TestSpellingIgnoresSpacesAndComments(t *testing.T) {
	for written, want := range map[string]string{
		"a [ b[k] /* x */\n ]":       "a[b[k]]",
		"row\n.0[k+1-2*N]":           "row.0[k + 1 - 2 * N]",
		"f( &mut x,-1 )as  usize":    "f(&mut x, -1) as usize",
		"if a<b{c}else{size::<T>()}": "if a < b { c } else { size::<T>() }",
	} {
		if got := ParseExpression(source.NewFile("", written)).Items[0].Root().Body().Spelling(); got != want {
			t.Errorf("%q is spelled %q, want %q", written, got, want)
		}
	}
}
