package syntax

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tally/constexpr"
	"tally/lang/source"
)

var kindNames = strings.Fields(`None Error List Name Path QualifiedSelf AssocBinding Underscore ItemRef Attribute Fn Const
	Static Struct Enum Alias Trait Impl Mod Use InnerAttribute UnsupportedItem UseTree FieldDecl Variant TypeParam ConstParam
	Param SelfParam BoundClause BinderBound ConstClause TupleType ArrayType SliceType RefType PtrType FnType NeverType
	ImplType Int Float Bool Char Byte String ByteString Paren Tuple Array Repeat StructLit FieldInit Unary Borrow Binary
	Assign Cast Range Call MethodCall Field Index Try Closure Block ConstBlock If LetTest Match Arm While Loop For Break
	Continue Return Let Statement Assert AssertCmp Panic Print Matches VecList VecRepeat Format Binding RangePattern
	RefPattern TuplePattern SlicePattern VariantPattern StructPattern FieldPattern OrPattern RestPattern`)

func parse(text string) *File { return Parse(source.NewFile("test.tally", text)) }

// shape spells a tree in parentheses, with its leaves as they are written.
func shape(n Node) string {
	switch kind := n.Kind(); {
	case kind == ItemRef:
		return shape(n.Nested().Root())
	case kind == Name || kind >= Int && kind <= ByteString:
		return n.Text()
	}
	parts := []string{kindNames[n.Kind()]}
	if n.Op() != constexpr.OpNone {
		parts[0] = n.Op().String()
	}
	for child := range n.Children() {
		parts = append(parts, shape(child))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// dump spells all that can be learnt from a parse.
func dump(f *File) string {
	var out strings.Builder
	var visit func(items []*Item, parent *Item)
	visit = func(items []*Item, parent *Item) {
		for _, item := range items {
			t := item.latest
			fmt.Fprintln(&out, item.start(), item.parent == parent, t.item == item, t.headerLen, t.nodes, t.edges, t.text)
			visit(item.Nested(), item)
		}
	}
	visit(f.Items, nil)
	for _, d := range f.Diagnostics() {
		fmt.Fprintln(&out, d.Place.Span().Start, d.Place.Span().End, d.Message)
	}
	return out.String()
}

// checkTree fails unless each node lies within its parent and comes before it.
func checkTree(t *testing.T, f *File) {
	t.Helper()
	var visit func(n Node)
	visit = func(n Node) {
		if nested := n.Nested(); nested != nil {
			visit(nested.Root())
		}
		n.Pieces()
		outer := n.Span()
		for child := range n.Children() {
			inner := child.Span()
			if inner.Start > inner.End || inner.Start < outer.Start || inner.End > outer.End || n.id != rootID && child.id >= n.id {
				t.Fatalf("%s is out of place in %s of %q", shape(child), shape(n), f.Source.Text)
			}
			child.Text()
			visit(child)
		}
	}
	for _, item := range f.Items {
		visit(item.Root())
	}
	for _, d := range f.Diagnostics() {
		d.Place.Span().Text()
	}
}

// programs returns the texts of the annotated cases.
func programs(tb testing.TB) []string {
	var texts []string
	err := filepath.WalkDir("../../testdata/cases", func(path string, _ fs.DirEntry, err error) error {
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
	return texts
}

func messages(f *File) []string {
	var found []string
	for _, d := range f.Diagnostics() {
		line, column := f.Source.Position(d.Place.Span().Start)
		found = append(found, fmt.Sprintf("%d:%d %s: %s", line, column, d.Code, d.Message))
	}
	return found
}
