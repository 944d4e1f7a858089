package layout_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tally/lang/internal/sample"
	"tally/lang/layout"
)

func describe(p *sample.Program, name string) *layout.Description {
	def := p.Def(name)
	return layout.Describe(p.DB, def, p.DB.Signature(def).Type)
}

func TestDescriptionsAsTextJSONAndDOT(t *testing.T) {
	p := sample.Open(t, "testdata/types.tally")
	var texts []string
	for _, name := range []string{"Loose", "Ordered", "Value", "Samples", "Packet", "Twice", "Mixed", "List", "Module"} {
		d := describe(p, name)
		texts = append(texts, d.Text())
		var read layout.Description
		if err := json.Unmarshal([]byte(d.JSON()), &read); err != nil || !reflect.DeepEqual(&read, d) {
			t.Errorf("the JSON of %s does not read back (%v)", name, err)
		}
	}
	sample.Quotes(t, "../../docs/layout.md", texts[2], texts[3], texts[7])
	sample.Golden(t, "testdata/types.txt", strings.Join(texts, "\n"))
	sample.Golden(t, "testdata/list.json", describe(p, "List").JSON())
	sample.Golden(t, "testdata/module.dot", describe(p, "Module").DOT())
}

func TestGenericTypeIsDescribedByItsPathAlone(t *testing.T) {
	p := sample.New(t, "mod m { pub struct Row<const N: usize>([u32; N]); } type Two<const N: usize> = [m::Row<N>; 2]; struct Plain; trait Tr<T> {}")
	for path, want := range map[string]layout.Quantity{"m::Row": "4 * N", "Two": "8 * N", "Plain": "", "Tr": "", "m": "", "Two::Row": "", "Row": "", "": ""} {
		d := layout.DescribeGeneric(p.DB, p.Def("Plain").Root(), path)
		if (d == nil) != (want == "") || d != nil && d.Types[0].Size != want {
			t.Errorf("%q gives %+v, want the size %q", path, d, want)
		}
	}
}

func TestHoverOnTypesAndFields(t *testing.T) {
	p := sample.Open(t, "testdata/types.tally")
	var out strings.Builder
	for _, at := range [][2]string{{"Ordered", "kind"}, {"Samples", "rate"}, {"List", "tail"}, {"Call", "callee"}, {"Expr", "0"}} {
		def := p.Def(at[0])
		typ := p.DB.Signature(def).Type
		fmt.Fprintf(&out, "-- %s\n%s\n", at[0], layout.Summary(p.DB, def, typ))
		fmt.Fprintf(&out, "-- %s.%s\n%s\n", at[0], at[1], layout.FieldSummary(p.DB, def, typ, 0, at[1]))
	}
	sample.Golden(t, "testdata/hovers.txt", out.String())
}

func TestRecursiveTypesHaveFiniteDescriptions(t *testing.T) {
	for text, want := range map[string]int{
		"struct L<T>(T, Vec<L<(T, T)>>); type A = L<u8>;":                            1,
		"struct P<T>(Box<Q<[T; 2]>>); struct Q<T>(T, Box<P<T>>); type A = P<u8>;":    2,
		"struct W<T>(T); type A = W<W<W<u8>>>;":                                      3,
		"struct F<T>(T, Box<F<F<T>>>, Box<F<Vec<T>>>); type A = F<u8>;":              1,
		"struct G<const N: u8>(Option<Box<G<{ N / 2 }>>>); type A = [G<200>; 2];":    2,
		"struct D<T>(T, Option<D<(T, T)>>); struct H(Box<D<u8>>); type A = (H, u8);": 3,
	} {
		if d := describe(sample.New(t, text), "A"); len(d.Types) != want {
			t.Errorf("%s has %d types, want %d:\n%s", text, len(d.Types), want, d.Text())
		}
	}
}

func TestTypesThatDoubleAreMeasuredOnceEach(t *testing.T) {
	text := "struct T0(u8);"
	for i := range 70 {
		text += fmt.Sprintf("struct T%d(T%d, T%[2]d);", i+1, i)
	}
	p := sample.New(t, text)
	if size, _, _ := layout.SizeOf(p.DB, p.DB.Signature(p.Def("T62")).Type); size != 1<<62 {
		t.Errorf("T62 takes %d bytes", size)
	}
	if _, _, failure := layout.SizeOf(p.DB, p.DB.Signature(p.Def("T70")).Type); failure == nil || !strings.Contains(failure.Message, "too big") {
		t.Errorf("T70 gives %v", failure)
	}
}
