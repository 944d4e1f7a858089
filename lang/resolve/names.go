package resolve

import (
	"tally/constexpr"
	"tally/lang/syntax"
)

// Names answers questions about what a program declares. Asking through it lets the workspace record the dependency.
type Names interface {
	// Syntax returns the declaration of def. The asker comes to depend on its header, but not on its body.
	Syntax(def *Def) syntax.Node
	// Compare orders defs as the source does.
	Compare(a, b *Def) int
	// Members returns the items of a trait or impl, or the variants of an enum, in source order.
	Members(def *Def) []*Def
	// MembersNamed returns those of the items of a trait or impl that have a name.
	MembersNamed(def *Def, name string) []*Def
	// BlockScope returns the scope of a block, in the item owner, that declares items.
	BlockScope(owner *Def, block syntax.Node) *Def
	// Lookup finds the first segment of a path: in the enclosing blocks, the module, the prelude or the primitive
	// types, or as one of std, core, crate, self and super.
	Lookup(scope *Def, name string, space Namespace) Binding
	// Member finds a later segment in a module or an enum; super counts as a module's member.
	Member(container *Def, name string, space Namespace) Binding
	// Visible lists the names that Lookup finds in a scope, and Exported those that Member finds in a container.
	Visible(scope *Def) []Entry
	Exported(container *Def) []Entry
	// Inherent returns the items called name, or all if name is empty, of the inherent impls for a head.
	// For a number, the library's blanket impls count.
	Inherent(head Head, name string) []*Def
	// Impls returns the impls of a trait whose self type may have the head, blanket impls included, the library's
	// first and then in source order. The zero Head asks for all.
	Impls(trait *Def, head Head) []*Def
	// TraitsWith returns the traits in scope that declare an item called name, or all in scope if name is empty.
	// With a nil scope it searches every trait.
	TraitsWith(scope *Def, name string) []*Def
}

// Namespace separates the names of types and modules from those of values.
type Namespace uint8

// The namespaces. Variants, and tuple and unit structs, are in both.
const (
	Types Namespace = iota
	Values
)

// Status is the outcome of looking a name up.
type Status uint8

// The outcomes.
const (
	Missing Status = iota
	Found
	// Ambiguous means that glob imports bring in several items.
	Ambiguous
	// Poisoned means that the name comes from a failed import or an unsupported item, which was reported.
	Poisoned
	// Unsupported means that Rust's library has, or may have, the name and Tally's does not. The asker reports it.
	Unsupported
)

// Binding is what a name means.
type Binding struct {
	Status Status
	Def    *Def
	// Within is the module outside which the name is private, or nil.
	Within *Def
}

// Entry is a name and its meaning.
type Entry struct {
	Name  string
	Space Namespace
	Binding
}

// Head is the outermost constructor of a type, by which impls are indexed.
type Head struct {
	Kind constexpr.Kind
	Prim constexpr.Primitive
	Def  *Def
}

// HeadOf returns the head of a type. That of an unknown is zero, and that of a parameter or projection matches
// blanket impls alone.
func HeadOf(t *constexpr.Term) Head {
	switch t.Kind {
	case constexpr.Infer, constexpr.Error:
		return Head{}
	case constexpr.Param, constexpr.Projection:
		return Head{Kind: constexpr.Projection}
	case constexpr.Adt:
		return Head{Kind: constexpr.Adt, Def: t.Symbol.(*Def)}
	}
	return Head{Kind: t.Kind, Prim: t.Prim}
}
