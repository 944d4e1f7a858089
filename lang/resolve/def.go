// Package resolve gives each item of a program an identity, and finds what names mean: in modules and blocks, through
// imports, and in the library. It also indexes impls. It reads declarations alone, and knows nothing of types.
package resolve

import (
	"cmp"
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/syntax"
)

// Kind says what a Def is.
type Kind uint8

// The kinds.
const (
	Module Kind = iota
	// Block is the scope of a block that declares items.
	Block
	Fn
	Const
	Static
	Struct
	Enum
	Variant
	// Alias is a type alias or an associated type.
	Alias
	Trait
	Impl
	Primitive
	Use
	UnsupportedItem
)

var kindNames = [...]string{
	"module", "block", "function", "constant", "static", "struct", "enum", "variant", "type alias", "trait", "impl",
	"primitive type", "import", "unsupported item",
}

// String names the kind as messages do.
func (k Kind) String() string { return kindNames[k] }

// Def is the identity of something declared. It lasts across edits while its name, its parent and Plain do.
type Def struct {
	Kind Kind
	Lang LangItem
	// Prim is set for a Primitive.
	Prim    constexpr.Primitive
	Library bool
	// Plain promises that the item has no generic parameters or clauses, not even inherited ones. Most items are
	// plain, and as that is part of their identity, nobody needs to remember having asked.
	Plain bool
	// Serial numbers the library's defs from 0, below LibrarySize.
	Serial int32
	// Index is the number of a variant, and 0 for anything else.
	Index int
	// Name is empty for an impl, an import or a block.
	Name string
	// Parent is the trait or impl of an associated item, the enum of a variant, or else the enclosing module or
	// block. It is nil for the root of a program and for a primitive.
	Parent *Def
	// Item is the declaration. A variant has its enum's, a block its owner's, and a root or a primitive has none.
	Item *syntax.Item
	// Memo is where the workspace keeps what it knows of a def. The library's defs are shared, and do not use it.
	Memo any

	hash uint64
	unit *unit
	// order is the def's position among those of its file.
	order int32
	// members are the items of a trait or impl, or the variants of an enum.
	members []*Def
	// names is set for a module, a block or an enum.
	names *scope
}

// SymbolName returns the name.
func (d *Def) SymbolName() string { return d.Name }

// SymbolHash depends on the def's path alone.
func (d *Def) SymbolHash() uint64 { return d.hash }

// SymbolOwner returns the trait, impl or enum that d is a member of, or nil.
func (d *Def) SymbolOwner() constexpr.Symbol {
	if d.IsAssociated() || d.Kind == Variant {
		return d.Parent
	}
	return nil
}

// IsTrait reports whether d is a trait.
func (d *Def) IsTrait() bool { return d.Kind == Trait }

// IsLibrary reports whether the library declares d.
func (d *Def) IsLibrary() bool { return d.Library }

// FieldLabels returns the names of the fields of a struct or variant, or nil if they are positional.
func (d *Def) FieldLabels() []string {
	node := d.Node()
	if d.Kind != Struct && d.Kind != Variant || !node.Is(syntax.Braced) {
		return nil
	}
	labels := make([]string, node.Len())
	for i, field := range node.Items() {
		labels[i] = field.Name().Text()
	}
	return labels
}

// Node returns the latest declaration of d. A pass asks Names.Syntax instead, so that the dependency is recorded.
func (d *Def) Node() syntax.Node {
	switch {
	case d.Item == nil:
		return syntax.Node{}
	case d.Kind == Variant:
		return d.Item.Root().At(d.Index)
	}
	return d.Item.Root()
}

// File returns the file that declares d, or for a root the file that it is. It is nil for a primitive.
func (d *Def) File() *syntax.File {
	if d.unit == nil {
		return nil
	}
	return d.unit.file
}

// Contents returns the file that holds the items of a module, which is nil if it could not be read.
func (d *Def) Contents() *syntax.File {
	if d.names == nil || d.names.unit == nil {
		return nil
	}
	return d.names.unit.file
}

// InnerAttributes returns the #![..] attributes of a module.
func (d *Def) InnerAttributes() (attributes []syntax.Node) {
	var items []*syntax.Item
	if d.Node().Is(syntax.Braced) {
		items = d.Item.Nested()
	} else if file := d.Contents(); file != nil {
		items = file.Items
	}
	for _, item := range items {
		if item.Root().Kind() != syntax.InnerAttribute {
			break
		}
		for _, attribute := range item.Root().Attributes().Items() {
			attributes = append(attributes, attribute)
		}
	}
	return attributes
}

// HasInnerAttribute reports whether a module starts with #![name].
func (d *Def) HasInnerAttribute(name string) bool {
	return slices.ContainsFunc(d.InnerAttributes(), func(a syntax.Node) bool { return a.Name().Text() == name })
}

// IsAssociated reports whether d is an item of a trait or impl.
func (d *Def) IsAssociated() bool {
	return d.Parent != nil && (d.Parent.Kind == Trait || d.Parent.Kind == Impl)
}

// Scope returns the module or block in which the names of d's header are looked up. A root is its own.
func (d *Def) Scope() *Def {
	for scope := d.Parent; scope != nil; scope = scope.Parent {
		if scope.Kind == Module || scope.Kind == Block {
			return scope
		}
	}
	return d
}

// Module returns the nearest module that is d or holds it, or nil for a primitive.
func (d *Def) Module() *Def {
	for d != nil && d.Kind != Module {
		d = d.Parent
	}
	return d
}

// Root returns the root of the program or library that declares d.
func (d *Def) Root() *Def {
	for d.Parent != nil {
		d = d.Parent
	}
	return d
}

// IsWithin reports whether d is the module or lies inside it. Everything is within nil.
func (d *Def) IsWithin(module *Def) bool {
	for d != module && d != nil {
		d = d.Parent
	}
	return d == module
}

// Path spells the way to d from its root: `shapes::Square::area`, or `std::option::Option` in the library.
func (d *Def) Path() string {
	var segments []string
	for at := d; at != nil; at = at.Parent {
		switch {
		case at.Kind == Impl:
			if name := at.Node().Type().LastName().Text(); name != "" {
				segments = append(segments, name)
			}
		case at.Name != "" && (at.Parent != nil || at.Library || at == d):
			segments = append(segments, at.Name)
		}
	}
	slices.Reverse(segments)
	return strings.Join(segments, "::")
}

// Compare orders defs as the source does: the library first, and a file before those of its modules.
// A pass asks Names.Compare instead, so that the dependency is recorded.
func Compare(a, b *Def) int {
	if a.unit == b.unit {
		return cmp.Compare(a.order, b.order)
	}
	return cmp.Compare(a.rank(), b.rank())
}

func (d *Def) rank() int {
	const libraryFiles = 1 << 16
	switch {
	case d.unit == nil:
		return -libraryFiles - 1
	case d.Library:
		return d.unit.rank - libraryFiles
	}
	return d.unit.rank
}

// Sees reports whether code in scope may use the field or inherent item that node declares in declaredIn.
func Sees(scope, declaredIn *Def, node syntax.Node) bool {
	return scope.IsWithin(privateTo(declaredIn, node))
}

// privateTo returns the module outside which node's declaration is private, or nil.
func privateTo(declaredIn *Def, node syntax.Node) *Def {
	if node.Is(syntax.Public) {
		return nil
	}
	module := declaredIn.Module()
	if node.Is(syntax.PublicSuper) && module.Parent != nil {
		module = module.Parent.Module()
	}
	if module.Parent == nil && !module.Library {
		return nil
	}
	return module
}

// narrower returns the more private of two nested limits.
func narrower(a, b *Def) *Def {
	if a != nil && a.IsWithin(b) {
		return a
	}
	return cmp.Or(b, a)
}

// hashOf extends the hash of a parent's path by a name, with FNV-1a.
func hashOf(parent uint64, kind Kind, name string) uint64 {
	const prime = 1099511628211
	hash := (parent ^ uint64(kind+1)) * prime
	for i := range len(name) {
		hash = (hash ^ uint64(name[i])) * prime
	}
	return hash
}
