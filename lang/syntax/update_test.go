package syntax

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tally/lang/source"
)

func TestUpdateSaysWhatChanged(t *testing.T) {
	const text = "fn a(x: u8) { 1 }\nimpl S {\n    fn b() { 2 }\n    fn c() { 3 }\n}\nstruct D { e: u8 }\ntrait T { fn f(); }\n"
	names := func(items []*Item) (list []string) {
		for _, item := range items {
			list = append(list, kindNames[item.Root().Kind()]+item.Root().Name().Text())
		}
		return list
	}
	for _, test := range []struct{ from, to, want string }{
		{"fn a(", "// moved\n\nfn  a (", "[] [] false"},
		{"{ 1 }", "{ 1 + 1 }", "[] [Fna] false"},
		{"x: u8", "x: u16", "[Fna] [] false"},
		{"fn a", "pub fn a", "[Fna] [] false"},
		{"{ 2 }", "{ 4 }", "[] [Fnb] false"},
		{"impl S", "impl R", "[Impl] [] false"},
		{"    fn c", "    fn n() {}\n    fn c", "[Fnn] [Impl] true"},
		{"fn b", "fn r", "[Fnr Fnb] [Impl] true"},
		{"e: u8", "e: u8, g: u8", "[StructD] [] false"},
		{"f();", "f() {}", "[Fnf] [] false"},
		{"{ 1 }", "{ 1 ", "[] [Fna] false"},
		{"trait T { fn f(); }", "", "[TraitT Fnf] [] true"},
	} {
		f := parse(text)
		first, method := f.Items[0], f.Items[1].Nested()[1].Root().Name()
		changes := f.Update(source.NewFile("", strings.Replace(text, test.from, test.to, 1)))
		if got := fmt.Sprint(names(changes.Headers), names(changes.Bodies), changes.Outline); got != test.want {
			t.Errorf("%q to %q: got %s, want %s", test.from, test.to, got, test.want)
		}
		if f.Items[0] != first || method.Span().Text() != "c" {
			t.Errorf("%q to %q: an item lost its identity or its place", test.from, test.to)
		}
	}
}

func TestUpdateParsesOnlyWhatTheEditTouches(t *testing.T) {
	text := "fn a() {}\nmod m {\n    impl S {\n        fn b() {}\n        fn c() { 1 + 2 + 3 + HERE }\n        fn d() {}\n    }\n}\nfn e() {}"
	f := parse(text)
	untouched := func() [4]*Tree {
		methods := f.Items[1].Nested()[0].Nested()
		return [...]*Tree{f.Items[0].latest, methods[0].latest, methods[2].latest, f.Items[2].latest}
	}
	before := untouched()
	f.Update(source.NewFile("", strings.Replace(text, "HERE", "(4)", 1)))
	if untouched() != before {
		t.Error("an item away from the edit was parsed again")
	}
}

func checkUpdate(t *testing.T, f *File, text string) {
	t.Helper()
	before := f.Source.Text
	f.Update(source.NewFile("", text))
	fresh := parse(text)
	checkTree(t, fresh)
	if dump(f) != dump(fresh) {
		t.Fatalf("Update differs from Parse after the edit from\n%q\nto\n%q", before, text)
	}
}

func TestUpdateEqualsParseAfterRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", "", "{", "}", "(", ")", "\"", "'", "/*", "*/", "//", "\n", " ", ";", ",", "<", "fn ", "impl S {", "mod m {\n", "#"}
	for _, text := range programs(t) {
		f := parse(text)
		for range 12 {
			edited := f.Source.Text
			start := random.IntN(len(edited) + 1)
			end := min(len(edited), start+random.IntN(4)*random.IntN(4))
			if edited = edited[:start] + pieces[random.IntN(len(pieces))] + edited[end:]; random.IntN(4) == 0 {
				edited = text
			}
			checkUpdate(t, f, edited)
		}
	}
}

func FuzzUpdate(f *testing.F) {
	f.Add("fn a() {}\nimpl S {\n    fn b() { 1 }\n    const C: u8 = 2;\n}\nmod m {\n    struct D;\n    fn e() {}\n}\n", uint(30), uint(2), "{")
	f.Fuzz(func(t *testing.T, text string, start, length uint, inserted string) {
		start %= uint(len(text) + 1)
		file := parse(text)
		checkUpdate(t, file, text[:start]+inserted+text[start+min(length, uint(len(text))-start):])
		checkUpdate(t, file, text)
	})
}

func BenchmarkUpdate(b *testing.B) {
	text := largeProgram(b)
	at := len(text)/2 + strings.Index(text[len(text)/2:], "    let ")
	versions := [...]*source.File{source.NewFile("", text[:at]+"    a();\n"+text[at:]), source.NewFile("", text)}
	f := parse(text)
	for i := 0; b.Loop(); i++ {
		f.Update(versions[i%2])
	}
}
