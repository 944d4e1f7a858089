package diag

import "testing"

func TestNearestPrefersCaseThenSwapsThenFewEdits(t *testing.T) {
	candidates := []string{"Count", "count", "mount", "length", "x"}
	for name, want := range map[string]string{
		"COUNT": "Count", "cuont": "count", "lenth": "length", "y": "", "width": "", "": "",
	} {
		if got := Nearest(name, candidates); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
