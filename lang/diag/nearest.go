package diag

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the names that are compared, since the distance takes quadratic time.
const longestName = 100

// Nearest returns the candidate that a misspelt name most likely means, or "" if none is near. A difference of case
// alone wins, then two swapped letters, then the fewest edits, up to a third of the name. Ties go by the alphabet.
func Nearest(name string, candidates []string) string {
	length := utf8.RuneCountInString(name)
	if length == 0 || length > longestName {
		return ""
	}
	const caseOnly, swap = -1, 0
	limit := length / 3
	best, bestCost := "", limit+1
	for _, candidate := range candidates {
		var cost int
		switch gap := utf8.RuneCountInString(candidate) - length; {
		case candidate == name || gap > limit || -gap > limit:
			continue
		case strings.EqualFold(candidate, name):
			cost = caseOnly
		case swapsNeighbours(name, candidate):
			cost = swap
		default:
			cost = levenshtein.ComputeDistance(name, candidate)
		}
		if cost < bestCost || cost == bestCost && candidate < best {
			best, bestCost = candidate, cost
		}
	}
	return best
}

func swapsNeighbours(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
