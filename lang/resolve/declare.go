package resolve

import (
	"slices"
	"strings"
	"sync"

	"tally/lang/diag"
	"tally/lang/syntax"
)

var kindOfItem = map[syntax.Kind]Kind{
	syntax.Fn: Fn, syntax.Const: Const, syntax.Static: Static, syntax.Struct: Struct, syntax.Enum: Enum,
	syntax.Alias: Alias, syntax.Trait: Trait, syntax.Impl: Impl, syntax.Mod: Module, syntax.Use: Use,
	syntax.UnsupportedItem: UnsupportedItem,
}

// declarer walks the items of one file, and gives each the def that it had before if that still fits.
type declarer struct {
	*unit
	old map[*syntax.Item]*Def
}

func (u *unit) declare() {
	u.module.names = &scope{owner: u.module, unit: u}
	u.declareItems(u.module.names)
}

func (u *unit) declareItems(top *scope) {
	d := declarer{unit: u}
	if u.byItem != nil {
		d.old = u.byItem()
	}
	size := max(len(u.defs), 2*len(u.file.Items))
	*u = unit{
		file: u.file, module: u.module, rank: u.rank, scopes: []*scope{top},
		defs: make([]*Def, 0, size), byItem: sync.OnceValue(u.indexItems),
	}
	top.slots = make(map[string]*slot, len(u.file.Items))
	for _, item := range u.file.Items {
		d.item(item, u.module, top)
	}
}

func (u *unit) indexItems() map[*syntax.Item]*Def {
	byItem := make(map[*syntax.Item]*Def, len(u.defs))
	for _, def := range u.defs {
		if def.Kind != Variant && def.Kind != Block {
			byItem[def.Item] = def
		}
	}
	return byItem
}

// define lists a def, which is old if that is the same in all that a def promises to keep.
func (d declarer) define(old *Def, kind Kind, name string, parent *Def, item *syntax.Item) *Def {
	def, plain := old, isPlain(item, parent)
	if old == nil || old.Kind != kind || old.Name != name || old.Parent != parent || old.Item != item || old.Plain != plain {
		if !parent.Library {
			name = strings.Clone(name) // so that it does not keep a version of the whole text alive
		}
		def = &Def{Kind: kind, Name: name, Parent: parent, Item: item, Library: parent.Library, Plain: plain, unit: d.unit}
		def.hash = hashOf(parent.hash, kind, name)
	}
	def.order = int32(len(d.defs) + 1)
	d.defs = append(d.defs, def)
	return def
}

// isPlain is the test behind Def.Plain. It errs towards false, and spares the library's functions a parse.
func isPlain(item *syntax.Item, parent *Def) bool {
	if parent.Library || parent.Kind == Trait || parent.Kind == Impl && !parent.Plain {
		return false
	}
	node := item.Root()
	return node.Kind() != syntax.Trait && !node.Generics().Exists() && !node.Where().Exists() && !node.Bounds().Exists() &&
		!strings.Contains(node.Params().Text(), "impl")
}

func isBindable(name string) bool { return name != "" && name != "_" }

func (d declarer) open(owner *Def) *scope {
	owner.names = &scope{owner: owner, unit: d.unit}
	d.scopes = append(d.scopes, owner.names)
	return owner.names
}

// item declares an item and those inside it. in is nil for an associated item.
func (d declarer) item(item *syntax.Item, parent *Def, in *scope) *Def {
	node := item.Outline()
	kind, declares := kindOfItem[node.Kind()]
	if !declares {
		return nil
	}
	def := d.define(d.old[item], kind, node.Name().Text(), parent, item)
	if in != nil {
		d.bindItem(def, node, in)
	}
	switch {
	case kind == Module && !node.Is(syntax.Braced):
		d.outer = append(d.outer, def)
	case kind == Module:
		inner := d.open(def)
		for _, nested := range item.Nested() {
			d.item(nested, def, inner)
		}
	case kind == Use && in != nil:
		d.useTree(def, node.Value(), nil, in)
	case kind == Enum:
		d.variants(def, node)
	case kind == Trait || kind == Impl:
		d.indexed = append(d.indexed, def)
		d.members(def, node)
	}
	if kind != Module && len(item.Nested()) > len(def.members) || kind == Enum && holdsItems(item) {
		d.blocks(def)
	}
	return def
}

func (d declarer) bindItem(def *Def, node syntax.Node, in *scope) {
	binding := Binding{Found, def, privateTo(def.Parent, node)}
	switch def.Kind {
	case Fn, Const, Static:
		d.bind(in, binding, Values)
	case Module, Enum, Alias, Trait:
		d.bind(in, binding, Types)
	case Struct:
		if d.bind(in, binding, Types) && !node.Is(syntax.Braced) {
			// A constructor is as private as the most private field.
			for _, field := range node.Items() {
				binding.Within = narrower(binding.Within, privateTo(def.Parent, field))
			}
			d.bind(in, binding, Values)
		}
	case UnsupportedItem:
		if def.Name != "" {
			in.slot(def.Name).poisoned = true
		}
	}
}

// bind enters a def under its name, and reports whether the name was free.
func (d declarer) bind(in *scope, binding Binding, space Namespace) bool {
	def := binding.Def
	if !isBindable(def.Name) {
		return false
	}
	entry := &in.slot(def.Name).declared[space]
	if entry.Status == Found {
		d.declared = append(d.declared, duplicate(def.Node().Name(), entry.Def.Node().Name()))
		return false
	}
	*entry = binding
	return true
}

func duplicate(later, earlier syntax.Node) *diag.Diagnostic {
	return diag.Errorf(diag.Duplicate, later, "the name `%s` is defined more than once", later.Text()).
		Labelf("defined again here").Relatef(earlier, "`%s` is first defined here", earlier.Text())
}

func (d declarer) variants(enum *Def, node syntax.Node) {
	old, in := enum.members, d.open(enum)
	in.incomplete = node.Is(syntax.Broken)
	enum.members = make([]*Def, node.Len())
	for i, variant := range node.Items() {
		var before *Def
		if i < len(old) {
			before = old[i]
		}
		def := d.define(before, Variant, variant.Name().Text(), enum, enum.Item)
		def.Index, enum.members[i] = i, def
		if binding := (Binding{Status: Found, Def: def}); d.bind(in, binding, Types) {
			d.bind(in, binding, Values)
		}
	}
}

func (d declarer) members(owner *Def, node syntax.Node) {
	members := make([]*Def, 0, node.Len())
	for _, ref := range node.Items() {
		if ref.Nested() == nil {
			continue
		}
		if def := d.item(ref.Nested(), owner, nil); def != nil {
			members = append(members, def)
		}
	}
	owner.members = members
	d.reportRepeats(members)
}

// reportRepeats reports the members of one trait or impl that share a name.
func (d declarer) reportRepeats(members []*Def) {
	type key struct {
		name   string
		isType bool
	}
	if len(members) < 2 {
		return
	}
	first := make(map[key]*Def, len(members))
	for _, member := range members {
		k := key{member.Name, member.Kind == Alias}
		if earlier := first[k]; earlier != nil {
			d.declared = append(d.declared, duplicate(member.Node().Name(), earlier.Node().Name()))
		} else if isBindable(member.Name) && member.Kind != UnsupportedItem {
			first[k] = member
		}
	}
}

// blocks declares the items in the blocks of owner. A node comes after its children, so going backwards meets each
// block before those inside it, and no recursion is needed.
func (d declarer) blocks(owner *Def) {
	type enclosing struct {
		node syntax.Node
		def  *Def
	}
	var open []enclosing
	scopeOf := map[*syntax.Item]*Def{}
	reused := map[*Def]bool{}
	tree := owner.Item.Root().Tree()
	for id := syntax.ID(tree.Len() - 1); id > 1; id-- {
		block := tree.Node(id)
		items := itemsOf(block)
		if len(items) == 0 {
			continue
		}
		for len(open) > 0 && !open[len(open)-1].node.Contains(block) {
			open = open[:len(open)-1]
		}
		parent := owner.Scope()
		if len(open) > 0 {
			parent = open[len(open)-1].def
		}
		var before *Def
		if i := slices.IndexFunc(items, func(item *syntax.Item) bool { return d.old[item] != nil }); i >= 0 {
			if before = d.old[items[i]].Parent; reused[before] {
				before = nil
			}
		}
		def := d.define(before, Block, "", parent, owner.Item)
		def.hash, reused[def] = owner.hash, true
		d.open(def)
		open = append(open, enclosing{block, def})
		for _, item := range items {
			scopeOf[item] = def
		}
	}
	for _, item := range owner.Item.Nested() {
		if block := scopeOf[item]; block != nil {
			d.item(item, block, block.names)
		}
	}
}

func itemsOf(block syntax.Node) (items []*syntax.Item) {
	if block.Kind() != syntax.Block {
		return nil
	}
	for _, statement := range block.Items() {
		if item := statement.Nested(); item != nil {
			items = append(items, item)
		}
	}
	return items
}
