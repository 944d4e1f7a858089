package syntax

import (
	"cmp"
	"slices"
	"strings"

	"tally/lang/diag"
	"tally/lang/source"
)

const (
	// maxDepth is the deepest that constructs nest.
	maxDepth = 1000
	// maxHeight bounds the chains, such as 1 + 1 + .., that are flat in the text and deep in the tree, so that a pass
	// may recurse over any tree.
	maxHeight = 250_000
)

// problem is a diagnostic of the parser.
type problem struct {
	*diag.Diagnostic
	// declares and uses name something unsupported. A use is silent in a file that has the declaration.
	declares, uses string
	// garbled says that the parser lost its way, and stray that it did so where an item should start.
	garbled, stray bool
}

// stretch is a place in the text of a tree.
type stretch struct {
	tree       *Tree
	start, end int32
}

func (s stretch) Span() source.Span { return s.tree.item.span(s.start, s.end) }

// Diagnostics returns the file's mistakes of syntax and its unsupported constructs, in source order.
func (f *File) Diagnostics() []*diag.Diagnostic {
	problems := appendProblems(nil, f.Items)
	declared := map[string]bool{}
	for _, p := range problems {
		declared[p.declares] = p.declares != ""
	}
	slices.SortStableFunc(problems, func(a, b problem) int {
		return cmp.Compare(a.Place.Span().Start, b.Place.Span().Start)
	})
	diagnostics := f.swallowedLines()
	var last *problem
	for i, p := range problems {
		if !declared[p.uses] && (last == nil || !p.follows(last)) {
			diagnostics = append(diagnostics, p.Diagnostic)
		}
		if p.Code == diag.Syntax {
			last = &problems[i]
		}
	}
	return diagnostics
}

// follows reports whether p is about what was left over when an earlier mistake made a construct end too soon.
func (p problem) follows(earlier *problem) bool {
	this, that := p.Place.Span(), earlier.Place.Span()
	file, between := this.File, this.File.Text[that.Start:this.Start]
	switch {
	case p.Code != diag.Syntax:
		return false
	case file.LineOf(this.Start) == file.LineOf(that.Start):
		// An unwanted closer may be that of a group which the mistake ended, unless a statement has ended since.
		isCloser := p.garbled && slices.Contains([]string{")", "]", "}", ">"}, this.Text())
		return p.stray || this.Start == that.Start || isCloser && (this.Text() == "]" || !strings.Contains(between, ";"))
	case !p.stray:
		return false
	}
	// The closers of an item stand further in than the next item, or start its last line.
	isLeftOver := this.Start > file.LineStart(file.LineOf(this.Start)) || this.Text() == "}"
	return isLeftOver && strings.ContainsAny(this.Text(), ")]};,") && !strings.Contains(between, "\n}")
}

// swallowedLines reports a text whose lines end in CR alone, if that makes the rest of it one comment.
func (f *File) swallowedLines() []*diag.Diagnostic {
	text := f.Source.Text
	if strings.Contains(text, "\n") || !strings.Contains(text, "\r") {
		return nil
	}
	for token := range Scan(text) {
		word := strings.TrimSpace(text[token.Start:token.End])
		if end := strings.IndexByte(word, '\r'); end >= 0 && strings.HasPrefix(word, "//") {
			place := source.Span{File: f.Source, Start: token.Start, End: token.Start + end}
			return []*diag.Diagnostic{diag.Errorf(diag.Syntax, place, "this comment takes the rest of the file, whose lines end in CR alone").
				Helpf("save the file with LF or CRLF line ends")}
		}
	}
	return nil
}

func appendProblems(problems []problem, items []*Item) []problem {
	for _, item := range items {
		if item.faulty {
			problems = appendProblems(append(problems, item.tree().problems...), item.Nested())
		}
	}
	return problems
}

func (p *parser) stretch(start, end int32) stretch {
	return stretch{p.item.latest, start - p.base, end - p.base}
}

// report records an error in text that the parser understands all the same.
func (p *parser) report(code diag.Code, start, end int32, message string) *diag.Diagnostic {
	d := &diag.Diagnostic{Code: code, Place: p.stretch(start, end), Message: message}
	p.problems = append(p.problems, problem{Diagnostic: d})
	return d
}

// unsupported reports a construct that Tally leaves out. The subject includes its verb.
func (p *parser) unsupported(start, end int32, subject string) *problem {
	p.report(diag.Unsupported, start, end, subject+" not supported in Tally")
	return &p.problems[len(p.problems)-1]
}

// mistake records a syntax error after which the parser has to find its feet. One that follows from another is
// returned but not recorded.
func (p *parser) mistake(start, end int32, message string) *diag.Diagnostic {
	p.mistakes++
	if p.recovering {
		return &diag.Diagnostic{}
	}
	p.recovering = true
	d := p.report(diag.Syntax, start, end, message)
	p.problems[len(p.problems)-1].garbled = true
	return d
}

// expected reports that the present token is not what the grammar needs.
func (p *parser) expected(what string) *diag.Diagnostic {
	if p.tok == tInvalid {
		p.invalidToken()
		return &diag.Diagnostic{}
	}
	start, end, found := p.start, p.end, quote(p.word())
	switch {
	case p.tok == tEOF:
		found = "the end of the text"
	case p.tok.class() == KeywordToken:
		found = "the keyword " + found
	}
	if p.last > p.base && (p.tok == tEOF || p.first && (p.text[p.last-1] != '{' && p.text[p.last-1] != ';' || p.mayStartItem())) {
		// The next line is seldom at fault, unless it starts a statement or a field.
		start, end = p.last, p.last
	}
	return p.mistake(start, end, "expected "+what+", found "+found).Labelf("expected %s", what)
}

func (p *parser) invalidToken() {
	switch word := p.word(); {
	case strings.HasPrefix(word, "/*"):
		p.mistake(p.start, p.start+2, "this comment is never closed")
	case strings.Contains(word, `"`):
		p.mistake(p.start, int32(p.lineEnd(int(p.start))), "this string is never closed")
	case strings.HasSuffix(word, "'"):
		p.mistake(p.start, p.end, "this character literal is never closed")
	default:
		p.mistake(p.start, p.end, "unexpected "+quote(word))
	}
}

// expect takes a token or reports that it is missing.
func (p *parser) expect(tok token) bool {
	if p.eat(tok) {
		return true
	}
	d := p.expected(quote(spellings[tok]))
	if tok == tSemi && (p.first || p.tok == tRBrace || p.tok == tEOF) {
		d.WithFix("Add `;`", p.insertion(p.last, ";"))
	}
	return false
}

func (p *parser) insertion(offset int32, text string) diag.Edit {
	return diag.Edit{Place: p.stretch(offset, offset), Text: text}
}

// missing reports that something is missing, and returns an Error over the spaces where it would be typed.
func (p *parser) missing(what string) ID {
	p.expected(what)
	start := p.last
	for p.last < p.start && p.text[p.last] == ' ' {
		p.last++
	}
	return p.add(Error, start)
}

// nest parses a production one level deeper, or skips its text if that is too deep.
func (p *parser) nest(production func() ID) ID {
	if p.depth > maxDepth {
		return p.skipTooDeep()
	}
	p.depth++
	id := production()
	p.depth--
	return id
}

func (p *parser) skipTooDeep() ID {
	start := p.start
	if !p.tooDeep {
		p.report(diag.InputLimit, start, p.end, "this is nested more than 1,000 levels deep")
	}
	p.tooDeep, p.recovering = true, true
	p.mistakes++
	p.skipTo()
	return p.add(Error, start)
}

// limitHeight turns the nodes that stand too high above their leaves into Errors.
func (p *parser) limitHeight(t *Tree) {
	if t.Len() <= maxHeight {
		return
	}
	heights := make([]int32, t.Len())
	for id := rootID + 1; int(id) < t.Len(); id++ {
		for child := range t.Node(id).Children() {
			heights[id] = max(heights[id], heights[child.id]+1)
		}
		if d := &t.nodes[id]; heights[id] > maxHeight {
			if !p.tooDeep {
				p.report(diag.InputLimit, p.base+d.start, p.base+d.start, "this chain is more than 250,000 links long")
			}
			d.kind, d.flags, heights[id], p.tooDeep = Error, d.flags&^hasItems, 0, true
		}
	}
}
