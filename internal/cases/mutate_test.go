package cases

import (
	"math/rand/v2"
	"slices"

	"tally/lang/source"
	"tally/lang/syntax"
)

// mutate makes a few slips in a text. Most leave a program that parses, and so gets deep into the checker.
func mutate(text string, random *rand.Rand) string {
	for range 1 + random.IntN(3) {
		if random.IntN(2) == 0 {
			text = mutateToken(text, random)
		} else {
			text = mutateNode(text, random)
		}
	}
	return text
}

var oddities = []string{
	"_", "Self", "self", "()", "!", "-1", "0", "usize::MAX", "[]", "[u8]", "1.5", "{}", "str", "const {}", "\"\"", "|| 0",
	"todo!()", "return", "Vec", "std", "f32", "Copy", "fn()", "(0, 0)", "..",
}

func pick[T any](from []T, random *rand.Rand) T { return from[random.IntN(len(from))] }

func mutateToken(text string, random *rand.Rand) string {
	tokens := slices.DeleteFunc(slices.Collect(syntax.Scan(text)), func(t syntax.Token) bool { return t.Kind == syntax.CommentToken })
	if len(tokens) < 2 {
		return text
	}
	i := random.IntN(len(tokens) - 1)
	this, next := tokens[i], tokens[i+1]
	before, word, after := text[:this.Start], text[this.Start:this.End], text[this.End:]
	switch random.IntN(10) {
	case 0:
		return before
	case 1:
		return before + after
	case 2:
		return before + word + " " + word + after
	case 3:
		return before + text[next.Start:next.End] + " " + word + text[next.End:]
	}
	other := pick(slices.DeleteFunc(tokens, func(t syntax.Token) bool { return t.Kind != this.Kind }), random)
	return before + text[other.Start:other.End] + after
}

func mutateNode(text string, random *rand.Rand) string {
	var nodes []syntax.Node
	for items := syntax.Parse(source.NewFile("", text)).Items; len(items) > 0; items = append(items[1:], items[0].Nested()...) {
		tree := items[0].Root().Tree()
		for id := 1; id < tree.Len(); id++ {
			nodes = append(nodes, tree.Node(syntax.ID(id)))
		}
	}
	if len(nodes) == 0 {
		return text
	}
	this := pick(nodes, random)
	before, after := text[:this.Span().Start], text[this.Span().End:]
	switch random.IntN(6) {
	case 0:
		return before + after
	case 1:
		return before + pick(oddities, random) + after
	case 2:
		return before + this.Text() + ", " + this.Text() + after
	case 3:
		return before + pick(nodes, random).Text() + after
	}
	return before + pick(slices.DeleteFunc(nodes, func(n syntax.Node) bool { return n.Kind() != this.Kind() }), random).Text() + after
}
