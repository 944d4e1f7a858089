package syntax

import (
	"slices"
	"strings"
	"testing"

	"tally/lang/diag"
	"tally/lang/source"
)

func TestExpressionsHaveRustsStructure(t *testing.T) {
	for text, want := range map[string]string{
		"1 + 2 * 3 - 4":                 "(- (+ 1 (* 2 3)) 4)",
		"a || b && c == d | e ^ f & g":  "(|| a (&& b (== c (| d (^ e (& f g))))))",
		"-a.b as u8 << 1":               "", // << starts generic arguments, as in Rust
		"-a.b as u8 + 1":                "(+ (Cast (- (Field a b)) u8) 1)",
		"a = b += c":                    "(Assign a (+ b c))",
		"a + 1..=b":                     "(Range (+ a 1) b)",
		"x[..][1..]":                    "(Index (Index x (Range)) (Range 1))",
		"&&mut *a":                      "(Borrow (Borrow (* a)))",
		"t.0.1.f::<T>(2)?":              "(Try (MethodCall (Field (Field t 0) 1) f (List T) 2))",
		"<T as A>::B::<{ N }, -1>::c":   "(Path (Path (QualifiedSelf T A) B (List (Block N) (- 1))) c)",
		"f::<_, [0; 3], [u8; 3]>()":     "(Call (Path f (List (Underscore) (Repeat 0 3) (ArrayType u8 3))))",
		"f(a<b, c>(d))":                 "(Call f (< a b) (> c (Paren d)))",
		"((1,), (2), ())":               "(Tuple (Tuple 1) (Paren 2) (Tuple))",
		"S { a, 0: 1, ..b }":            "(StructLit S (FieldInit a a) (FieldInit 0 1) b)",
		"move |a, (b, _): T| || a | b":  "(Closure (Param (Binding a)) (Param (TuplePattern (Binding b) (Underscore)) T) (Closure (| a b)))",
		"if a {} else if b {} else {}":  "(If a (Block) (If b (Block) (Block)))",
		"if const { N > 0 } { S {} }":   "(If (ConstBlock (Block (> N 0))) (Block (StructLit S)))",
		"'a: for i in 0.. { break 'a }": "(For 'a (Binding i) (Range 0) (Block (Break 'a)))",
		"{ if a {} *b; {}.c() }":        "(Block (Statement (If a (Block))) (Statement (* b)) (MethodCall (Block) c))",
		"{ let A(x) = y else {}; }":     "(Block (Let (VariantPattern A (Binding x)) y (Block)))",
		"{ #[a] fn f() {} #[b] g() }":   "(Block (Fn (List (Attribute a)) f (List) (Block)) (Call g))",
		"vec![0; 2]":                    "(VecRepeat vec 0 2)",
		`std::println!("{a} {}", b)`:    `(Print println (Format "{a} {}" b a))`,
		`assert_ne!(a, b, "{c}", c=1,)`: `(!= assert_ne a b (Format "{c}" (FieldInit c 1)))`,
		"matches!(a, 1 | -2..=B if c)":  "(Matches matches a (OrPattern 1 (RangePattern (- 2) B)) c)",
		"match a { [x, r @ ..] => {} S { ref b, .. } if c => 1, &(..) => 2 }": "(Match a " +
			"(Arm (SlicePattern (Binding x) (Binding r (RestPattern))) (Block)) " +
			"(Arm (StructPattern S (FieldPattern (Binding b) b) (RestPattern)) c 1) " +
			"(Arm (RefPattern (TuplePattern (RestPattern))) 2))",
	} {
		f := ParseExpression(source.NewFile("", text))
		checkTree(t, f)
		got := shape(f.Items[0].Root().Body())
		if len(f.Diagnostics()) > 0 {
			got = ""
		}
		if got != want {
			t.Errorf("%s\n got %s %v\nwant %s", text, got, messages(f), want)
		}
	}
}

func TestItemsHaveRustsStructure(t *testing.T) {
	for text, want := range map[string]string{
		"use a::{self, b as _, c::*};":              "(Use (UseTree a (UseTree self) (UseTree b _) (UseTree c)))",
		"#[repr(C, align(8))] struct S(pub (u8,));": "(Struct (List (Attribute repr C (Attribute align 8))) S (FieldDecl (TupleType u8)))",
		"enum E { A = 1, B { x: &'a str } }":        "(Enum E (Variant A 1) (Variant B (FieldDecl x (RefType str))))",
		"type A<'a, T: ?Sized = B<C<D>>>= T;":       "(Alias A (List (TypeParam T (List Sized) (Path B (List (Path C (List D)))))) T)",
		"const L<const N: u8>: u8 = N where T: A;":  "(Const L (List (ConstParam N u8)) u8 N (List (BoundClause T (List A))))",
		"trait T: A + 'a { fn f(&'a mut self); }":   "(Trait T (List A) (Fn f (List (SelfParam self))))",
		"impl<T> A for fn(x: T) -> ! {}":            "(Impl (List (TypeParam T)) A (FnType T (NeverType)))",
		"fn f(g: impl Fn(A) -> B) {}": "(Fn f (List (Param (Binding g) (ImplType (List " +
			"(Path Fn (List (TupleType A) (AssocBinding B))))))) (Block))",
		"fn f() where const { N > 0 }, for<const K: u8> S<{ K }>: A, {}": "(Fn f (List) (List (ConstClause (Block (> N 0))) " +
			"(BoundClause (List (ConstParam K u8)) (Path S (List (Block K))) (List A))) (Block))",
	} {
		f := parse(text)
		checkTree(t, f)
		if got := shape(f.Items[0].Root()); got != want || len(f.Items) != 1 || len(f.Diagnostics()) > 0 {
			t.Errorf("%s\n got %s %v\nwant %s", text, got, messages(f), want)
		}
	}
}

func TestIndentationDoesNotChangeACorrectProgram(t *testing.T) {
	for _, text := range programs(t) {
		f := parse(text)
		if len(f.Diagnostics()) > 0 {
			if !strings.Contains(text, "//~ error") {
				t.Errorf("%v in\n%s", messages(f), text)
			}
			continue
		}
		checkTree(t, f)
		var lines []string
		for token := range Scan(text) {
			lines = append(lines, text[token.Start:token.End])
		}
		flat := parse(strings.Join(lines, "\n"))
		same := slices.EqualFunc(f.Items, flat.Items, func(a, b *Item) bool { return shape(a.Root()) == shape(b.Root()) })
		if !same || len(flat.Diagnostics()) > 0 {
			t.Errorf("with one token a line, %v in\n%s", messages(flat), text)
		}
	}
}

func TestOneMistakeIsOneErrorAndLaterItemsStay(t *testing.T) {
	for text, want := range map[string]string{
		"fn f() {\n    let a = 1\n    a\n}":               "2:14 syntax: expected `;`, found `a`",
		"fn f() {\n    g(1, 2;\n    h();\n}":              "2:11 syntax: expected `)`",
		"fn f() {\n    g(1 2, 3);\n}":                     "2:9 syntax: expected `,` or `)`",
		"fn f() {\n    g(1));\n    h();\n}":               "2:9 syntax: expected `;`",
		"fn f() {\n    g();":                              "1:8 syntax: this `{` is never closed",
		"fn f() {\n    if a {\n        g();\n    h();\n}": "2:10 syntax: this `{` is never closed",
		"fn f()\n    g();\n    h();\n}":                   "1:7 syntax: expected `->` or `{`",
		"fn f(a: u8 {\n    g();\n}":                       "1:12 syntax: expected `,` or `)`",
		"fn f(a, b: u8) {}":                               "1:7 syntax: expected `:` and a type",
		"fn f<T(a: T) {}":                                 "1:7 syntax: expected `,` or `>`",
		"fn f();":                                         "1:7 syntax: this function has no body",
		"fn f(":                                           "1:6 syntax: expected",
		"fn":                                              "1:3 syntax: expected a name",
		"fun f(a: u8) { g(); }":                           "1:1 syntax: expected an item",
		"impl S {\n    fn a() {\n        g();\n    fn b() {}\n}":     "2:12 syntax: this `{` is never closed",
		"impl S {\n    fn a() {}":                                    "1:8 syntax: this `{` is never closed",
		"impl S {\n    fn a(&self\n    fn b() {}\n}":                 "2:15 syntax: expected `,` or `)`",
		"struct S {\n    a: u8\n    b: u8,\n}":                       "2:10 syntax: expected `,` or `}`",
		"struct S {\n    a: u8,":                                     "1:10 syntax: this `{` is never closed",
		"const A: u8 = 1":                                            "1:16 syntax: expected `;`",
		"const A: [u8; 2] = [1, 2;":                                  "1:25 syntax: expected `]`",
		"use a::{b, ":                                                "1:8 syntax: this `{` is never closed",
		"fn f() {\n    g(\"a);\n    g(\"b\");\n}":                    "2:7 syntax: this string is never closed",
		"fn f() { match a { 1 => b 2 => c } }":                       "1:27 syntax: expected `,`",
		"fn f() { match a { 1 b, 2 => c } }":                         "1:22 syntax: expected `=>`",
		"fn f() { a < b < c }":                                       "1:16 syntax: `<` cannot be chained",
		"fn f() { if let A = b && c {} }":                            "1:23 syntax: a `let` must be the whole condition",
		"fn f() { '\\q' }":                                           "1:11 syntax: unknown escape",
		"fn f() { 0b12 }":                                            "1:10 syntax: invalid digit",
		`fn f() { println!("{} {}", 1) }`:                            "1:23 arity: there is no argument",
		`fn f() { println!("", 1) }`:                                 "1:23 arity: the format string does not use",
		"fn f() { unsafe { &raw const a } }":                         "1:10 unsupported: `unsafe`",
		"macro_rules! m { () => {} }\nm!();\nfn f() { m!(=>) }":      "1:1 unsupported: `macro_rules!`",
		"trait A { type B<T>; }\nimpl A for S { type B<T> = T; }":    "1:16 unsupported: generic associated types",
		"extern \"C\" { fn a(); static B: u8; }":                     "1:1 unsupported: `extern`",
		"async fn f<const N: u8>() -> S<{ N }> where const { N } {}": "1:1 unsupported: `async`",
	} {
		f := parse(text + "\nfn after() {}\n")
		checkTree(t, f)
		if got := messages(f); len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%s\n got %q\nwant %s", text, got, want)
		}
		if last := f.Items[len(f.Items)-1]; shape(last.Root()) != "(Fn after (List) (Block))" {
			t.Errorf("%s\nswallows the next item: %s", text, shape(last.Root()))
		}
	}
}

func TestFixesMendTheText(t *testing.T) {
	for text, want := range map[string]string{
		"type A = S<N + 1>;":                "type A = S<{ N + 1 }>;",
		"type A = S<T<2 * N>, u8>;":         "type A = S<T<{ 2 * N }>, u8>;",
		"type A = S<(N + 1) / 2>;":          "type A = S<{ (N + 1) / 2 }>;",
		"type A = S<f(N)>;":                 "type A = S<{ f(N) }>;",
		"fn f() where N > 0 {}":             "fn f() where const { N > 0 } {}",
		"fn f() where N < 5, T: A {}":       "fn f() where const { N < 5 }, T: A {}",
		"fn f() where const N % 2 == 0 {}":  "fn f() where const { N % 2 == 0 } {}",
		"const A: u8 = f<3>();":             "const A: u8 = f::<3>();",
		"const A: V = Vec<Vec<u8>>::new();": "const A: V = Vec::<Vec<u8>>::new();",
		"const A: u8 = a.sum<u8>();":        "const A: u8 = a.sum::<u8>();",
		"const A: u8 = 1\n":                 "const A: u8 = 1;\n",
		"fn f() { println!(a, b) }":         `fn f() { println!("{} {}", a, b) }`,
	} {
		found := parse(text).Diagnostics()
		if len(found) != 1 || len(found[0].Fixes) != 1 {
			t.Errorf("%s: no single fix for %v", text, messages(parse(text)))
			continue
		}
		got := text
		for _, edit := range slices.Backward(found[0].Fixes[0].Edits) {
			got = got[:edit.Place.Span().Start] + edit.Text + got[edit.Place.Span().End:]
		}
		if got != want || len(parse(got).Diagnostics()) > 0 {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	for _, parts := range [][5]string{
		{"const A: u8 = ", "(", "1", ")", ";"},
		{"const A: u8 = ", "-", "1", "", ";"},
		{"const A: u8 = ", "|| ", "1", "", ";"},
		{"const A: u8 = ", "a = ", "1", "", ";"},
		{"const A: u8 = ", ".. ", "1", "", ";"},
		{"fn f() {", "if a {\n", "1", "}", "}"},
		{"fn f() { let ", "[", "a", "]", "; }"},
		{"type A = ", "B<", "u8", ">", ";"},
		{"type A = ", "[", "u8", "; 1]", ";"},
		{"use ", "a::{", "b", "}", ";"},
		{"", "mod a {\n", "", "}", ""},
		{"", "fn a() {", "", "}", ""},
	} {
		for depth, want := range map[int]int{990: 0, 20_000: 1} {
			f := parse(parts[0] + strings.Repeat(parts[1], depth) + parts[2] + strings.Repeat(parts[3], depth) + parts[4] +
				"\nfn after() {}")
			if found := f.Diagnostics(); len(found) != want || want > 0 && found[0].Code != diag.InputLimit || len(f.Items) != 2 {
				t.Errorf("%q at depth %d: %d items, %.300s", parts, depth, len(f.Items), strings.Join(messages(f), "\n"))
			}
		}
	}
}

func TestLongChainsAreNotNesting(t *testing.T) {
	for _, link := range []string{" + 1", ".f()", " else if a {}"} {
		for length, want := range map[int]int{100_000: 0, 300_000: 1} {
			if f := parse("const A: u8 = if a {}" + strings.Repeat(link, length) + ";"); len(f.Diagnostics()) != want {
				t.Errorf("%d times %q: %v", length, link, messages(f))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range programs(f)[:40] {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		src := source.NewFile("", text)
		for _, parse := range []func(*source.File) *File{Parse, ParseExpression, ParseType} {
			checkTree(t, parse(src))
		}
	})
}

// largeProgram returns correct text of about 100,000 lines.
func largeProgram(b *testing.B) string {
	correct := slices.DeleteFunc(programs(b), func(text string) bool { return len(parse(text).Diagnostics()) > 0 })
	text := strings.Join(correct, "\n")
	return strings.Repeat(text, 100_000/strings.Count(text, "\n")+1)
}

func BenchmarkParse(b *testing.B) {
	text := largeProgram(b)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		parse(text)
	}
	b.ReportMetric(float64(b.N*strings.Count(text, "\n"))/b.Elapsed().Seconds(), "lines/s")
}
