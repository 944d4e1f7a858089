package format

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"tally/lang/source"
	"tally/lang/syntax"
)

// programs returns the cases, the examples and the library.
func programs(tb testing.TB) []string { return programsIn(tb, "../../testdata", "../std") }

func programsIn(tb testing.TB, folders ...string) []string {
	var texts []string
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err == nil && strings.HasSuffix(path, ".tally") {
				var data []byte
				data, err = os.ReadFile(path)
				texts = append(texts, string(data))
			}
			return err
		})
		if err != nil {
			tb.Fatal(err)
		}
	}
	return texts
}

// essence returns all that formatting must keep: the tokens but for commas, semicolons and braces, the comments, and the tree.
func essence(text string) string {
	text = strings.TrimPrefix(text, string(source.MarkedUTF8))
	var tokens, comments, tree strings.Builder
	for token := range syntax.Scan(text) {
		switch word := text[token.Start:token.End]; {
		case token.Kind == syntax.CommentToken:
			comments.WriteString(strings.TrimSpace(word) + "\n")
		case !strings.Contains(",;{}", word):
			tokens.WriteString(word)
		}
	}
	var visit func(n syntax.Node)
	visit = func(n syntax.Node) {
		if inner := unwrapped(n); inner.Exists() {
			visit(inner)
			return
		}
		if fmt.Fprintln(&tree, "(", n.Kind(), n.Op()); n.Nested() != nil {
			n = n.Nested().Root()
		}
		if isVerbatim(n) {
			tree.WriteString(n.Text())
		}
		for child := range n.Children() {
			visit(child)
		}
		tree.WriteByte(')')
	}
	for _, item := range syntax.Parse(source.NewFile("", text)).Items {
		visit(item.Root())
	}
	return tokens.String() + "\n" + comments.String() + tree.String()
}

// unwrapped returns what a node holds if the node is one that formatting may add: the semicolon after a jump, or braces
// around the body of a closure or an arm.
func unwrapped(n syntax.Node) syntax.Node {
	parent := n.Parent()
	switch {
	case n.Kind() == syntax.Statement && isJump(n.Value()):
		return n.Value()
	case n.Kind() != syntax.Block || n.Label().Exists() || parent.Kind() != syntax.Arm && parent.Kind() != syntax.Closure:
	case isLone(n):
		return n.Value()
	case n.Len() == 1 && !n.Value().Exists():
		return unwrapped(n.At(0))
	}
	return syntax.Node{}
}

func checkLaws(t *testing.T, text string) {
	t.Helper()
	once, ok := Source(text)
	if !ok {
		if once != text {
			t.Fatalf("broken text was changed: %q", text)
		}
		return
	}
	twice, ok := Source(once)
	if !ok {
		t.Fatalf("the result has syntax errors:\n%s\nfrom %q", once, text)
	}
	if before, after := essence(text), essence(once); before != after {
		t.Errorf("the meaning changed:\n%s\nfrom %q", udiff.Unified("written", "formatted", before, after), text)
	}
	if edited, err := udiff.Apply(text, Changes(text, once)); edited != once {
		t.Errorf("the changes do not give the layout (%v):\n%s\nfrom %q", err, edited, text)
	}
	if twice != once {
		t.Errorf("not idempotent:\n%s\nfrom %q", udiff.Unified("once", "twice", once, twice), text)
	}
}

func TestLawsHoldOnEveryProgram(t *testing.T) {
	for _, text := range programs(t) {
		checkLaws(t, text)
	}
}

func TestLawsHoldWithCommentsAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	gaps := []string{" /* a */ ", " // b\n", "\n// c\n", "\n\n", "\n\n/* d\n */\n\n", " /* e */\n", "\n/* f */ "}
	for _, text := range programs(t) {
		for _, item := range syntax.Parse(source.NewFile("", text)).Items {
			text := item.Root().Text()
			for _, token := range slices.Backward(slices.Collect(syntax.Scan(text))) {
				if random.IntN(8) == 0 {
					text = text[:token.Start] + gaps[random.IntN(len(gaps))] + text[token.Start:]
				}
			}
			checkLaws(t, text)
		}
	}
}

var rounds = flag.Int("rounds", 1, "how often each item has its names lengthened and its parts exchanged")

// Long names make lines break, and parts in odd places make combinations that no one writes.
func TestLawsHoldWithLongNamesAndExchangedParts(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, text := range slices.Repeat(programs(t), *rounds) {
		for _, item := range syntax.Parse(source.NewFile("", text)).Items {
			root := item.Root()
			part := func() syntax.Node { return root.Tree().Node(syntax.ID(1 + random.IntN(root.Tree().Len()-1))) }
			gone, whole := part().Span(), root.Span()
			text := text[whole.Start:gone.Start] + part().Text() + text[gone.End:whole.End]
			for _, token := range slices.Backward(slices.Collect(syntax.Scan(text))) {
				if token.Kind == syntax.IdentifierToken && random.IntN(3) == 0 {
					text = text[:token.End] + strings.Repeat("x", random.IntN(40)) + text[token.End:]
				}
			}
			checkLaws(t, text)
		}
	}
}

func TestLineEndsAreKept(t *testing.T) {
	for _, text := range programs(t)[:50] {
		want, _ := Source(text)
		if got, _ := Source(strings.ReplaceAll(text, "\n", "\r\n")); got != strings.ReplaceAll(want, "\n", "\r\n") {
			t.Fatalf("%q", got)
		}
	}
}

func TestLongChainsAndDeepNestingAreLaidOut(t *testing.T) {
	for _, link := range []string{" + 1 - 2", ".f()", " else if a {}", "[0]", "(a)"} {
		checkLaws(t, "const A: u8 = if a {}"+strings.Repeat(link, 3000)+";")
	}
	for _, opener := range []string{"f(", "a.f(|| ", "(a = ", "f(a.b().c("} {
		checkLaws(t, "const A: u8 = "+strings.Repeat(opener, 300)+"1"+strings.Repeat(")", 300*strings.Count(opener, "(")-300*strings.Count(opener, ")"))+";")
	}
}

func FuzzSource(f *testing.F) {
	for i, text := range programs(f) {
		if i%8 == 0 && len(text) < 1500 {
			f.Add(text)
		}
	}
	f.Fuzz(checkLaws)
}

func BenchmarkSource(b *testing.B) {
	texts, lines := programs(b), 0
	for b.Loop() {
		for _, text := range texts {
			Source(text)
			lines += strings.Count(text, "\n")
		}
	}
	b.ReportMetric(float64(lines)/b.Elapsed().Seconds(), "lines/s")
}
