package workspace

import (
	"maps"
	"slices"
	"sync/atomic"

	"tally/lang/memo"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// program is a tree of files, and all that is known about it.
type program struct {
	tree  *tree
	names *resolve.Program
	// open holds the files that are being edited.
	open map[*syntax.File]bool
	// stale means that the names must be arranged again. arrangement is what they last were.
	stale       bool
	arrangement *resolve.Effect
	// stubAll records #![stub]. The passes read it unobserved, so nothing known outlives a change of it.
	stubAll bool
	*knowledge
}

// knowledge is the graph of a program's answers. Those about one of its own defs hang from that def's entry.
type knowledge struct {
	graph memo.Graph
	// outline changes whenever the names are arranged.
	outline memo.Input
	// adts lists the structs and enums.
	adts       observed[[]*resolve.Def]
	typeCycles query
	library    []atomic.Pointer[entry]
	// keyed holds the questions that have arguments.
	keyed    memo.Table[question, query]
	bindings memo.Table[nameQuestion, observed[resolve.Binding]]
	lists    memo.Table[listQuestion, observed[[]*resolve.Def]]
	jobs     jobs
	// swept is how many entries the tables had after the last sweep.
	swept int
}

// entry holds the inputs and the plain questions of one def.
type entry struct {
	program      *program
	header, body memo.Input
	queries      [plainKinds]atomic.Pointer[query]
}

func newProgram() *program { return &program{} }

func (p *program) forget() {
	p.names, p.stale = resolve.NewProgram(), true
	p.knowledge = &knowledge{library: make([]atomic.Pointer[entry], resolve.LibrarySize())}
	p.typeCycles.init(question{kind: typeCyclesOf})
}

func (p *program) setTree(t *tree) {
	if p.tree == nil {
		p.forget()
	} else if !maps.Equal(p.tree.modules, t.modules) || p.names.Root.Contents() != t.root.syntax {
		p.stale = true
	}
	p.tree, p.open = t, map[*syntax.File]bool{}
	for _, f := range t.files {
		p.open[f.syntax] = f.overlay != nil
	}
}

// touch takes note of an edit of one of the program's files.
func (p *program) touch(file *syntax.File, changes syntax.Changes) {
	if p.names.ModuleOf(file) == nil {
		return
	}
	for i, item := range slices.Concat(changes.Headers, changes.Bodies) {
		if def := p.names.DefOf(item); def != nil {
			e := p.entry(def)
			if p.graph.Change(&e.body); i < len(changes.Headers) {
				p.graph.Change(&e.header)
			}
		}
	}
	p.stale = p.names.Touch(file, changes) || p.stale
}

func (p *program) catchUp() {
	if p.stale {
		p.arrange()
	}
	// A sweep is left to idle time, unless none comes.
	p.sweepAfter(p.swept)
}

func (p *program) arrange() {
	effect := p.names.Arrange(p.tree.root.syntax, p.tree.modules)
	if stubAll := p.names.Root.HasInnerAttribute("stub"); stubAll != p.stubAll {
		p.stubAll = stubAll
		p.forget()
		effect = p.names.Arrange(p.tree.root.syntax, p.tree.modules)
	}
	p.stale, p.arrangement = false, effect
	var adts []*resolve.Def
	for _, file := range p.names.Files() {
		defs := p.names.Defs(file)
		p.adopt(defs)
		for _, def := range defs {
			if isAdt(def) {
				adts = append(adts, def)
			}
		}
	}
	p.graph.Change(&p.outline)
	p.adts.update(&p.graph, adts, slices.Equal)
	p.askNamesAgain(effect)
}

// adopt gives an entry to each def that has none.
func (p *program) adopt(defs []*resolve.Def) {
	for _, def := range defs {
		if def.Memo == nil {
			def.Memo = &entry{program: p}
		}
	}
}

func (p *program) entry(def *resolve.Def) *entry {
	if !def.Library {
		return def.Memo.(*entry)
	}
	slot := &p.library[def.Serial]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, &entry{})
	}
	return slot.Load()
}

// minSweep is the least number of new entries that is worth a sweep.
const minSweep = 500

func (p *program) tableSize() int { return p.keyed.Len() + p.bindings.Len() + p.lists.Len() }

// sweepAfter drops the entries of the tables that no answer rests on, if they have grown by enough. All else dies with
// its def.
func (p *program) sweepAfter(growth int) {
	if p.tableSize() <= p.swept+growth+minSweep {
		return
	}
	// What was just made doubtful would be dropped with the rest, so the first sweep only takes measure.
	if p.swept > 0 {
		p.keyed.Retain(func(_ *question, q *query) bool { return p.keep(&q.Input) })
		p.bindings.Retain(func(_ *nameQuestion, o *observed[resolve.Binding]) bool { return p.keep(&o.Input) })
		p.lists.Retain(func(_ *listQuestion, o *observed[[]*resolve.Def]) bool { return p.keep(&o.Input) })
		p.jobs.retain(p.keep)
	}
	p.swept = p.tableSize()
}

// keep reports whether an input is in use, and gives it up if not.
func (p *program) keep(input *memo.Input) bool {
	if p.graph.IsRead(input) {
		return true
	}
	p.graph.Change(input)
	return false
}
