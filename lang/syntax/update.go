package syntax

// An item's parse depends on its setting and on the bytes from its start to its reach. Update runs the parser over the
// new text, and wherever an item of the old text starts for which both are the same, takes that item instead of parsing
// it. Then match.go gives each item that was parsed the identity of the one that it replaces.

import "tally/lang/source"

// Changes says how an edit changed a file's items. An item that only moved, or whose spaces or comments changed, is in
// no list, and its nodes keep their IDs.
type Changes struct {
	// Headers has the items that are new or removed, or whose header differs. Bodies has those of which only the body
	// or the list of members does.
	Headers, Bodies []*Item
	// Outline says that the set or the order of the items changed, at any depth.
	Outline bool
}

// Update makes f the parse of another version of its text. Nothing may read f, its items or their nodes meanwhile.
func (f *File) Update(src *source.File) Changes {
	e := editBetween(f.Source.Text, src.Text)
	old := f.Items
	f.Source = src
	r := &reuse{edit: e, items: old}
	p := newParser(f)
	p.reuse = r
	items := make([]*Item, 0, len(old)+1)
	// Of the items, those before head and the last tail are the old ones.
	head := 0
	for head < len(old) && old[head].offset+old[head].reach <= e.start {
		head++
	}
	if head > 0 {
		items, r.items = append(items, old[:head]...), old[head:]
		p.resumeAfter(old[head-1], old[head-1].offset)
	}
	tail := 0
	for p.tok != tEOF {
		start := p.start
		item := p.nextItem(inModule)
		if items = append(items, item); start >= e.newEnd && r.taken == item {
			for _, item := range r.items {
				item.offset += e.newEnd - e.oldEnd
			}
			items, tail = append(items, r.items...), len(r.items)
			break
		}
	}
	m := matcher{continues: e.continues}
	m.siblings(nil, old[head:len(old)-tail], items[head:len(items)-tail])
	f.Items = items
	return m.Changes
}

// edit says that the bytes from start to oldEnd were replaced by those from start to newEnd.
type edit struct {
	start, oldEnd, newEnd int32
	// continues maps each reparsed item that may hold old members to the old item that held them.
	continues map[*Item]*Item
}

func editBetween(before, after string) *edit {
	// Comparing whole chunks first is many times faster.
	steps := [...]int{4096, 64, 1}
	shorter, prefix, suffix := min(len(before), len(after)), 0, 0
	for _, step := range steps {
		for prefix+step <= shorter && before[prefix:prefix+step] == after[prefix:prefix+step] {
			prefix += step
		}
	}
	for _, step := range steps {
		for prefix+suffix+step <= shorter &&
			before[len(before)-suffix-step:][:step] == after[len(after)-suffix-step:][:step] {
			suffix += step
		}
	}
	return &edit{int32(prefix), int32(len(before) - suffix), int32(len(after) - suffix), map[*Item]*Item{}}
}

// setting is the state of the parser that the parse of an item depends on.
type setting struct {
	indent        int32
	depth, braces int16
	where         place
	first         bool
}

func (p *parser) settingIn(where place) setting {
	return setting{p.indent, int16(p.depth), int16(p.braces), where, p.first}
}

// reuse is a cursor over one list of old items.
type reuse struct {
	*edit
	// items are those that the parser has not passed, and base is the offset of their parent, which lies before the edit.
	items []*Item
	base  int32
	// taken is the last item that was reused, and touched the one at the present offset that could not be.
	taken, touched *Item
}

// reuseItem returns the old item that starts here, and moves past it, if parsing it again would give the same.
func (p *parser) reuseItem(where place) *Item {
	r := p.reuse
	if r == nil || where == inBlock {
		return nil
	}
	r.touched = nil
	start := p.start
	if start >= r.newEnd {
		start += r.oldEnd - r.newEnd
	} else if start >= r.start {
		return nil
	}
	for len(r.items) > 0 && r.base+r.items[0].offset < start {
		r.items = r.items[1:]
	}
	if len(r.items) == 0 || r.base+r.items[0].offset != start || r.items[0].setting != p.settingIn(where) {
		return nil
	}
	item := r.items[0]
	r.items = r.items[1:]
	// The first bytes of a file are read in a way of their own.
	if p.start < r.newEnd && start+item.reach > r.start || (start == 0) != (p.start == 0) {
		r.touched = item
		return nil
	}
	r.taken, item.offset = item, p.start-p.base
	p.resumeAfter(item, p.start)
	return item
}

// resumeAfter puts the parser where parsing an item that starts at an offset would leave it.
func (p *parser) resumeAfter(item *Item, start int32) {
	p.end, p.indent, p.recovering = start+int32(len(item.latest.text)), item.lastIndent, false
	p.reach = max(p.reach, start+item.reach)
	p.next()
}

// reuseMembers returns a cursor over the old members of the item being parsed, if the edit lies past its header.
func (p *parser) reuseMembers() *reuse {
	r := p.reuse
	if r == nil || r.touched == nil || p.item.setting.where == inBlock || p.tok != tLBrace || p.end > r.start {
		return nil
	}
	r.continues[p.item] = r.touched
	// Items in the header, as in the length of an array, are passed over by their offsets.
	return &reuse{edit: r.edit, items: r.touched.Nested(), base: p.base}
}
