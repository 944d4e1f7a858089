package syntax

import (
	"slices"
	"sync"

	"tally/constexpr"
)

// parser descends through the grammar with one function for each production. It always yields a tree: see recover.go.
type parser struct {
	lexer
	*builder
	// last is the end of the token before the present one.
	last int32
	// depth counts the constructs that are open, and braces the braces among them.
	depth, braces int32
	// margin is the indentation of the item, statement, field or arm being parsed.
	margin int32
	// recovering silences syntax errors from a mistake up to the next item, statement, field or arm.
	recovering bool
	// inParams allows `impl Trait`, and library allows functions without a body.
	inParams, library bool

	file    *File
	closers []closerCount
	// reuse offers the items of the previous version to the list being parsed. It may be nil.
	reuse *reuse
}

// builder gathers the tree of one item. Its buffers serve one item after another.
type builder struct {
	item *Item
	// base is the offset of the item in the file.
	base  int32
	nodes []node
	edges []ID
	// pending holds the Items of the nodes that are still open.
	pending  []ID
	nested   []*Item
	problems []problem
	// mistakes counts the syntax errors that cost some text, silenced ones included.
	mistakes  int
	headerLen int32
	tooDeep   bool
}

var spareBuilders = sync.Pool{New: func() any {
	const typical = 128
	return &builder{nodes: make([]node, 0, typical), edges: make([]ID, 0, 2*typical)}
}}

func newParser(file *File) *parser {
	p := &parser{lexer: lexer{text: file.Source.Text}, file: file, builder: &builder{}}
	p.scan()
	return p
}

func (p *parser) next() {
	p.last = p.end
	p.scan()
}

func (p *parser) eat(tok token) bool {
	if p.tok != tok {
		return false
	}
	p.next()
	return true
}

// eatFlag returns the flag if it could take the token.
func (p *parser) eatFlag(tok token, flag Flags) Flags {
	if p.eat(tok) {
		return flag
	}
	return 0
}

// split takes the first byte of a token such as >> and leaves the rest.
func (p *parser) split() {
	p.end = p.start + 1
	p.next()
}

// rescan makes reach that of the present token alone.
func (p *parser) rescan() {
	p.reach = p.end + lookahead
	if p.tok == tInvalid {
		p.token(int(p.start))
	}
}

// advance moves a copy of the lexer that looks ahead.
func (p *parser) advance(ahead *lexer) token {
	ahead.scan()
	p.reach = max(p.reach, ahead.reach)
	return ahead.tok
}

// peek returns the token after the present one.
func (p *parser) peek() token {
	ahead := p.lexer
	return p.advance(&ahead)
}

func (p *parser) atWord(word string) bool { return p.tok == tIdent && p.word() == word }

// mark starts the Items of a node, which push adds to and collect ends.
func (p *parser) mark() int { return len(p.pending) }

func (p *parser) push(id ID) {
	if id != 0 {
		p.pending = append(p.pending, id)
	}
}

// collect adds a node that runs from start to the last token taken. It has the Items pushed since the mark, and a
// named child, perhaps 0, for each of its slots.
func (p *parser) collect(kind Kind, start int32, mark int, named ...ID) ID {
	b := p.builder
	for i := len(named) - 1; i >= 0; i-- {
		b.edges = append(b.edges, named[i])
	}
	first, count := len(b.edges), len(b.pending)-mark
	// A node that took no token stands after the last one, and so may draw its parent back.
	start = min(start, p.last)
	if b.mistakes > 0 {
		for _, child := range slices.Concat(named, b.pending[mark:]) {
			if child != 0 {
				start = min(start, p.startOf(child))
			}
		}
	}
	var flags Flags
	if count > 0 {
		b.edges, b.pending, flags = append(append(b.edges, ID(count)), b.pending[mark:]...), b.pending[:mark], hasItems
	}
	b.nodes = append(b.nodes, node{kind: kind, flags: flags, start: start - b.base, end: p.last - b.base, first: int32(first)})
	return ID(len(b.nodes) - 1)
}

// add adds a node that has no Items.
func (p *parser) add(kind Kind, start int32, named ...ID) ID {
	return p.collect(kind, start, p.mark(), named...)
}

// leaf takes the present token as a node.
func (p *parser) leaf(kind Kind) ID {
	b := p.builder
	b.nodes = append(b.nodes, node{kind: kind, start: p.start - b.base, end: p.end - b.base})
	p.next()
	return ID(len(b.nodes) - 1)
}

// twin adds a copy of a leaf.
func (p *parser) twin(id ID) ID {
	p.nodes = append(p.nodes, p.nodes[id])
	return ID(len(p.nodes) - 1)
}

func (p *parser) flagged(id ID, flags Flags) ID {
	p.nodes[id].flags |= flags
	return id
}

func (p *parser) withOp(id ID, op constexpr.Op) ID {
	p.nodes[id].op = op
	return id
}

func (p *parser) kindOf(id ID) Kind   { return p.nodes[id].kind }
func (p *parser) startOf(id ID) int32 { return p.base + p.nodes[id].start }
func (p *parser) endOf(id ID) int32   { return p.base + p.nodes[id].end }
func (p *parser) textOf(id ID) string { return p.text[p.startOf(id):p.endOf(id)] }

// checkpoint is the size of a builder at some moment.
type checkpoint struct{ nodes, edges, nested, problems int }

func (b *builder) checkpoint() checkpoint {
	return checkpoint{len(b.nodes), len(b.edges), len(b.nested), len(b.problems)}
}

// discard drops the nodes that were added since a checkpoint. The problems in them stand.
func (b *builder) discard(c checkpoint) {
	b.nodes, b.edges, b.nested = b.nodes[:c.nodes], b.edges[:c.edges], b.nested[:c.nested]
}

// forget is discard that drops the problems too.
func (b *builder) forget(c checkpoint) {
	b.discard(c)
	b.problems = b.problems[:c.problems]
}

// build parses one item, with a tree of its own, by a production that returns its root.
func (p *parser) build(where place, production func() ID) *Item {
	outer, margin, inParams, reach := p.builder, p.margin, p.inParams, p.reach
	item := &Item{parent: outer.item, file: p.file, offset: p.start - outer.base, setting: p.settingIn(where)}
	item.latest = &Tree{item: item}
	b := spareBuilders.Get().(*builder)
	b.item, b.base, b.nodes = item, p.start, append(b.nodes, node{}, node{})
	p.builder = b
	p.last, p.margin, p.inParams, p.recovering = p.start, p.indent, false, false
	p.rescan()

	root := production()
	b.nodes[rootID], b.nodes = b.nodes[root], b.nodes[:root]
	p.finish(item.latest)

	item.reach, item.lastIndent = p.reach-b.base, p.indent
	p.builder, *b = outer, builder{nodes: b.nodes[:0], edges: b.edges[:0], pending: b.pending[:0]}
	spareBuilders.Put(b)
	p.margin, p.inParams, p.recovering, p.reach = margin, inParams, false, max(reach, p.reach)
	return item
}

// finish copies what was built into a tree.
func (p *parser) finish(t *Tree) {
	t.nodes, t.edges, t.nested = slices.Clone(p.nodes), slices.Clone(p.edges), p.nested
	t.text, t.headerLen = p.text[p.base:p.last], p.headerLen
	if t.headerLen == 0 {
		t.headerLen = int32(len(t.nodes))
	}
	p.limitHeight(t)
	t.problems = p.problems
	p.item.faulty = len(t.problems) > 0 || slices.ContainsFunc(t.nested, func(it *Item) bool { return it.faulty })
}
