package syntax

import "tally/lang/source"

// File is the parse of one file.
type File struct {
	Source *source.File
	Items  []*Item
}

// Parse parses a file, whose text is no longer than source.MaxSize.
func Parse(src *source.File) *File { return parseFile(src, false) }

// ParseLibrary parses a file of the library, where a function may lack its body. It cannot be updated.
func ParseLibrary(src *source.File) *File { return parseFile(src, true) }

func parseFile(src *source.File, library bool) *File {
	f := &File{Source: src}
	p := newParser(f)
	for p.library = library; p.tok != tEOF; {
		f.Items = append(f.Items, p.nextItem(inModule))
	}
	return f
}

// ParseExpression parses a text as the Body of a lone Const, which has an empty Name and no Type.
func ParseExpression(src *source.File) *File {
	return parseFragment(src, func(p *parser, name ID) ID {
		p.endHeader()
		body := p.wholeValue()
		p.endFragment()
		return p.add(Const, p.base, 0, name, 0, 0, 0, body)
	})
}

// ParseType parses a text as the Type of a lone Alias, which has an empty Name.
func ParseType(src *source.File) *File {
	return parseFragment(src, func(p *parser, name ID) ID {
		typ := p.typ()
		p.endFragment()
		return p.add(Alias, p.base, 0, name, 0, 0, 0, typ)
	})
}

func parseFragment(src *source.File, production func(p *parser, name ID) ID) *File {
	f := &File{Source: src}
	p := newParser(f)
	f.Items = []*Item{p.build(inModule, func() ID { return production(p, p.add(Name, p.base)) })}
	return f
}

func (p *parser) endFragment() {
	if p.tok != tEOF {
		p.expected("nothing more")
	}
}
