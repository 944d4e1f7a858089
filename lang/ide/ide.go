// Package ide answers an editor's questions about a snapshot, with one file or group of files for each feature.
//
// Features take a path and byte offsets, and return plain structs: the package knows nothing of LSP. The workspace
// remembers all that is costly, but for semantic tokens, whose cache the caller keeps. A file that the snapshot lacks,
// or text that is half typed, gives an empty answer and never an error.
//
// They share three ideas. A view is a file with its program. An item is one of its items with the facts that the
// checker found. An entity is what a name means, in a form that can be compared.
package ide

import (
	"tally/lang/check"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

type term = model.Term

// view is a file and the program that it belongs to.
type view struct {
	snapshot *workspace.Snapshot
	db       model.Program
	file     *syntax.File
	// gaveUp says that an expression was too slow to evaluate. A request waits for only one such.
	gaveUp bool
}

// open returns the view of a file, or nil if the snapshot does not have it.
func open(s *workspace.Snapshot, path string) *view {
	file := s.File(path)
	if file == nil {
		return nil
	}
	return &view{snapshot: s, db: s.Program(path), file: file}
}

// item is an item with what is known about its nodes. Its def is nil if it declares nothing.
type item struct {
	*view
	def  *resolve.Def
	root syntax.Node
	// facts has those of the body, if any, and of each part of the header.
	facts []*model.Facts
}

func (v *view) itemOf(of *syntax.Item) *item {
	it := &item{view: v, def: v.snapshot.DefOf(of), root: of.Root()}
	if !it.isChecked() {
		return it
	}
	if it.root.Body().Exists() {
		it.facts = append(it.facts, v.db.Body(it.def))
	}
	it.facts = append(it.facts, check.HeaderFacts(v.db, it.def)...)
	return it
}

// isChecked reports whether the item is one that the checker looks at, unlike a module or an import.
func (it *item) isChecked() bool { return it.def != nil && it.root.Kind() <= syntax.Impl }

// nodeAt returns the innermost node at an offset of a file, with its item, which is nil if there is no node.
func nodeAt(s *workspace.Snapshot, path string, offset int) (*item, syntax.Node) {
	if v := open(s, path); v != nil {
		if n := v.file.NodeAt(offset); n.Exists() {
			return v.itemOf(n.Item()), n
		}
	}
	return nil, syntax.Node{}
}

// noFacts stands in for the facts about a node that was not checked.
var noFacts = &model.Facts{Broken: true}

// factsOf returns the facts that say something about a node.
func (it *item) factsOf(n syntax.Node) *model.Facts {
	for _, facts := range it.facts {
		if facts != nil && int(n.ID()) < len(facts.Nodes) && facts.Nodes[n.ID()] != (model.NodeFacts{}) {
			return facts
		}
	}
	return noFacts
}

func (it *item) typeOf(n syntax.Node) *term { return it.factsOf(n).TypeOf(n) }

func (it *item) targetOf(n syntax.Node) model.Target { return it.factsOf(n).TargetOf(n) }

// constantOf returns the term that a constant in a type or a clause was lowered to, or nil.
func (it *item) constantOf(n syntax.Node) *term {
	return it.find(func(facts *model.Facts) *term { return facts.Constants[n.ID()] })
}

func (it *item) find(in func(*model.Facts) *term) *term {
	for _, facts := range it.facts {
		if facts == nil {
			continue
		}
		if t := in(facts); t != nil {
			return t
		}
	}
	return nil
}
