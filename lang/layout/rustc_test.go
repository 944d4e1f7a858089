package layout_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tally/lang/internal/sample"
)

var generatedTypes = flag.Int("types", 300, "how many random types to measure with rustc")

// typeWriter declares random types, of the kinds whose sizes equal rustc's.
type typeWriter struct {
	*rand.Rand
	// usable lists the declared types that others may hold.
	usable []string
}

func (w *typeWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *typeWriter) anyType(depth int) string {
	switch choice := w.IntN(8); {
	case choice == 0 && depth > 0:
		return fmt.Sprintf("[%s; %d]", w.anyType(depth-1), w.IntN(4))
	case choice == 1 && depth > 0:
		return "(" + w.fields(depth-1) + ")"
	case choice == 2 && len(w.usable) > 0:
		return w.pick(w.usable...)
	case choice == 3:
		target := w.pick("u8", "str", "[u32]", "Tail<[u8]>", "Tail<u8>", "Text", "Wrapped", "Aliased", "Qualified", "(u8, [u8])")
		pointer := fmt.Sprintf(w.pick("&'static %s", "&'static mut %s", "Box<%s>", "fn(&%s)"), target)
		return w.pick(pointer, "Option<"+pointer+">", "*const "+target, "Option<*mut "+target+">", "Vec<u8>", "Option<Vec<u8>>")
	}
	return w.pick("u8", "i8", "u16", "i32", "u64", "i128", "usize", "f32", "f64", "bool", "char", "()", "std::marker::PhantomData<u64>")
}

func (w *typeWriter) fields(depth int) (text string) {
	for range w.IntN(5) {
		text += w.anyType(depth) + ", "
	}
	return text
}

func (w *typeWriter) declare(name string) string {
	switch w.IntN(6) {
	case 0:
		variants := w.pick("A", "A, B", "A = 255", "A, B = 255", "A, B = 256", "A = -1, B = 127", "A = -1, B = 128", "A = -129, B", "A, B = 70000")
		defer func() { w.usable = append(w.usable, name) }()
		return w.pick("", "", "#[repr(C)]", "#[repr(i32)]", "#[repr(i64)]") + " enum " + name + " { " + variants + " }"
	case 1:
		return w.pick("#[repr(align(16))]", "#[repr(C, align(2))]") + " struct " + name + "(" + w.fields(2) + ");"
	case 2:
		return w.pick("#[repr(C)]", "#[repr(u8)]", "#[repr(C, u16)]") + " enum " + name + " { A(u8, " + w.fields(1) + "), B(" + w.fields(1) + ") }"
	}
	defer func() { w.usable = append(w.usable, name) }()
	return w.pick("", "", "", "#[repr(C)]", "#[repr(packed)]", "#[repr(C, packed(2))]", "#[repr(packed(4))]") + " struct " + name + "(" + w.fields(2) + ");"
}

const unsizedTypes = `struct Tail<T: ?Sized>(u16, T);
struct Text(u8, str);
struct Wrapped(u8, Tail<[u16]>);
type Bytes = [u8];
struct Aliased(u8, Bytes);
struct Qualified(u8, crate::Text);
`

func TestSizesEqualThoseOfRustc(t *testing.T) {
	if exec.Command("rustc", "--version").Run() != nil {
		t.Skip("rustc is not installed")
	}
	w := typeWriter{Rand: rand.New(rand.NewPCG(6, 3))}
	var declarations []string
	var prints strings.Builder
	for i := range *generatedTypes {
		declarations = append(declarations, w.declare(fmt.Sprint("T", i)))
		fmt.Fprintf(&prints, "show(std::mem::size_of::<T%d>(), std::mem::align_of::<T%[1]d>());\n", i)
	}
	text := unsizedTypes + strings.Join(declarations, "\n") +
		"\nfn show(size: usize, align: usize) { println!(\"{size} {align}\"); }\nfn main() {\n" + prints.String() + "}"
	source, binary := filepath.Join(t.TempDir(), "sizes.rs"), filepath.Join(t.TempDir(), "sizes.exe")
	if err := os.WriteFile(source, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if messages, err := exec.Command("rustc", "--edition=2021", "-Awarnings", "-o", binary, source).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, messages)
	}
	want, err := exec.Command(binary).Output()
	got, failure := sample.Run(t, text)
	if err != nil || failure != nil {
		t.Fatal(err, failure)
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(string(want), "\n")
	for i, declaration := range declarations {
		if gotLines[i] != wantLines[i] {
			t.Errorf("%s: size and alignment are %s, but %s for rustc", declaration, gotLines[i], wantLines[i])
		}
	}
}
