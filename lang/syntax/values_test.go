package syntax

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tally/constexpr"
	"tally/lang/source"
)

func expression(text string) Node {
	return ParseExpression(source.NewFile("", text)).Items[0].Root().Body()
}

func TestLiteralsHaveTheirValues(t *testing.T) {
	for text, want := range map[string]constexpr.Bits{
		"1_000u16": {Lo: 1000}, "0x1f32": {Lo: 0x1f32}, "0b101": {Lo: 5}, "0x1_0000_0000_0000_0002": {Hi: 1, Lo: 2},
		`'\u{e9}'`: {Lo: 0xe9}, `b'\xff'`: {Lo: 255}, "true": {Lo: 1},
	} {
		if got, _, ok := expression(text).Integer(); !ok || got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
	if _, _, ok := expression(strings.Repeat("9", 39)).Integer(); ok {
		t.Error("a number past 128 bits has a value")
	}
	if got := expression("1_5e-1f64").FloatBits(constexpr.F64); got.Lo != math.Float64bits(1.5) {
		t.Errorf("got %v for 1.5", got)
	}
	for text, want := range map[string]string{"\"a\\\n  b\r\n\\t\"": "ab\n\t", `r#"\"a"#`: `\"a`, `b"\xff"`: "\xff"} {
		if got := expression(text).Unquote(); got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestPlaceholdersFindTheirArguments(t *testing.T) {
	none := Count{Argument: -1}
	want := []Piece{
		{Text: "{", Argument: -1},
		{Argument: 0, Verb: LowerHex, Fill: '*', Align: '^', Plus: true, Alternate: true, Width: Count{true, 0, 1}, Precision: none},
		{Argument: 2, Verb: Debug, Fill: ' ', Zero: true, Width: Count{true, 8, -1}, Precision: Count{true, 2, -1}},
	}
	if diff := cmp.Diff(want, expression(`print!("{{{:*^+#w$x}{c:08.2?}", a, w = b)`).Message().Pieces()); diff != "" {
		t.Error(diff)
	}
}

func TestDocsAreTheOuterDocComments(t *testing.T) {
	f := parse("//! File.\n\n/// One.\n// Aside.\n#[a]\n/** Two. */\nstruct S {\n    /// Field.\n    a: u8,\n}")
	if item := f.Items[0]; item.Docs() != "One.\nTwo." || item.Root().At(0).Docs() != "Field." {
		t.Errorf("got %q and %q", item.Docs(), item.Root().At(0).Docs())
	}
}

func TestNodeAtFindsWhatIsBeingTyped(t *testing.T) {
	for text, want := range map[string]Kind{
		"impl S { fn f() { a.| } }": Field, "fn f() { let a = |; }": Let, "fn f() { g(a|) }": Call, "use a::|;": Path,
	} {
		at := strings.Index(text, "|")
		if got := parse(text[:at] + text[at+1:]).NodeAt(at).Parent().Kind(); got != want {
			t.Errorf("%s: in a %s", text, kindNames[got])
		}
	}
}
