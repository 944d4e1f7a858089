package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"tally/lang/diag"
)

// Verb says which trait formats an argument.
type Verb uint8

// The verbs.
const (
	Display Verb = iota
	Debug
	LowerHex
	UpperHex
	BinaryVerb
	Octal
	Exp
)

// Count is a width or a precision.
type Count struct {
	Set   bool
	Value int
	// Argument is the index of the item that gives the count, or -1 if Value does.
	Argument int
}

// Piece is a run of plain text or one placeholder of a format string.
type Piece struct {
	Text string
	// Argument is an index into the Items of the Format, or -1 for plain text.
	Argument int
	Verb     Verb
	// Fill is a space unless one is written.
	Fill rune
	// Align is '<', '^', '>', or 0 if none is written.
	Align                 byte
	Plus, Alternate, Zero bool
	Width, Precision      Count
	// DebugHex is 'x' for {:x?}, 'X' for {:X?}, and otherwise 0.
	DebugHex byte
}

// Pieces takes the string of a Format apart.
func (n Node) Pieces() []Piece {
	if n.Kind() != Format {
		return nil
	}
	t := newTemplate(n.Value().Text())
	for _, argument := range n.Items() {
		if n.tree.nodes[argument.id].start < n.tree.nodes[n.Value().id].end {
			break // a captured name, which reading the string finds again
		}
		if argument.Kind() == FieldInit {
			t.addArgument(argument.Name().Text())
		} else {
			t.addArgument("")
		}
	}
	return t.read()
}

// template reads a format string and ties its placeholders to arguments.
type template struct {
	// text is the contents of the literal, and offsets gives the place in the literal of each of its bytes and its end.
	text    string
	offsets []int
	pos     int

	named map[string]int
	// used has an entry for each written argument, and next is the one that {} takes.
	used []bool
	next int
	// captures has the ranges in the literal of the names that are no argument's.
	captures [][2]int

	fault fault
	code  diag.Code
}

func newTemplate(literal string) *template {
	text, offsets := make([]byte, 0, len(literal)), make([]int, 0, len(literal))
	unescape(literal, func(r rune, offset int) {
		for text = utf8.AppendRune(text, r); len(offsets) < len(text); {
			offsets = append(offsets, offset)
		}
	})
	_, end := contentsOf(literal)
	return &template{text: string(text), offsets: append(offsets, end)}
}

// addArgument declares the next written argument, whose name is empty if it has none.
func (t *template) addArgument(name string) {
	if name != "" {
		if t.named == nil {
			t.named = map[string]int{}
		}
		t.named[name] = len(t.used)
	}
	t.used = append(t.used, false)
}

// fail records the first fault, from start to the present place.
func (t *template) fail(code diag.Code, start int, message string) {
	if t.fault.message == "" {
		t.code, t.fault = code, fault{t.offsets[start], t.offsets[t.pos], message}
	}
}

func (t *template) eat(prefix string) bool {
	found := strings.HasPrefix(t.text[t.pos:], prefix)
	if found {
		t.pos += len(prefix)
	}
	return found
}

func (t *template) read() []Piece {
	var pieces []Piece
	var plain []byte
	flush := func() {
		if len(plain) > 0 {
			pieces, plain = append(pieces, Piece{Text: string(plain), Argument: -1}), plain[:0]
		}
	}
	for t.pos < len(t.text) && t.fault.message == "" {
		switch start := t.pos; {
		case t.eat("{{"), t.eat("}}"):
			plain = append(plain, t.text[start])
		case t.eat("}"):
			t.fail(diag.Syntax, start, "unmatched `}` in a format string; write `}}` for a brace")
		case t.eat("{"):
			flush()
			pieces = append(pieces, t.placeholder(start))
		default:
			plain = append(plain, t.text[start])
			t.pos++
		}
	}
	flush()
	return pieces
}

// placeholder = '{' [ argument ] [ ':' spec ] '}'
func (t *template) placeholder(start int) Piece {
	piece := Piece{Fill: ' ', Width: Count{Argument: -1}, Precision: Count{Argument: -1}}
	var explicit bool
	piece.Argument, explicit = t.argument()
	t.skipSpaces()
	if t.eat(":") {
		t.spec(&piece)
		t.skipSpaces()
	}
	if !t.eat("}") {
		t.fail(diag.Syntax, start, "expected `}` to end this placeholder; it holds only a name or a position, and `{{` is a brace")
	}
	if !explicit {
		piece.Argument = t.nextArgument(start)
	}
	return piece
}

func (t *template) skipSpaces() {
	for t.eat(" ") {
	}
}

// spec = [ [ fill ] align ] [ sign ] [ '#' ] [ '0' ] [ count ] [ '.' ( count | '*' ) ] verb
func (t *template) spec(piece *Piece) {
	const aligns = "<^>"
	fill, size := utf8.DecodeRuneInString(t.text[t.pos:])
	if t.pos+size < len(t.text) && strings.IndexByte(aligns, t.text[t.pos+size]) >= 0 {
		piece.Fill, piece.Align = fill, t.text[t.pos+size]
		t.pos += size + 1
	} else if strings.ContainsRune(aligns, fill) {
		piece.Align = byte(fill)
		t.pos++
	}
	if piece.Plus = t.eat("+"); !piece.Plus {
		t.eat("-")
	}
	piece.Alternate = t.eat("#")
	piece.Zero = !strings.HasPrefix(t.text[t.pos:], "0$") && t.eat("0")
	piece.Width = t.count()
	if start := t.pos; t.eat(".*") {
		piece.Precision = Count{Set: true, Argument: t.nextArgument(start)}
	} else if t.eat(".") {
		piece.Precision = t.count()
	}
	t.verb(piece)
}

func (t *template) verb(piece *Piece) {
	start := t.pos
	t.pos = identifierEnd(t.text, t.pos)
	t.eat("?")
	switch verb := t.text[start:t.pos]; verb {
	case "":
	case "?":
		piece.Verb = Debug
	case "x?", "X?":
		piece.Verb, piece.DebugHex = Debug, verb[0]
	case "x":
		piece.Verb = LowerHex
	case "X":
		piece.Verb = UpperHex
	case "b":
		piece.Verb = BinaryVerb
	case "o":
		piece.Verb = Octal
	case "e":
		piece.Verb = Exp
	case "E", "p":
		t.fail(diag.Unsupported, start, "the format "+quote(verb)+" is not supported")
	default:
		t.fail(diag.Syntax, start, "unknown format "+quote(verb)+"; the formats are `?`, `x`, `X`, `b`, `o` and `e`")
	}
}

// count = integer | argument '$'
func (t *template) count() Count {
	start := t.pos
	if strings.HasPrefix(t.text[identifierEnd(t.text, start):], "$") {
		if argument, ok := t.argument(); ok && t.eat("$") {
			return Count{Set: true, Argument: argument}
		}
	}
	value, ok := t.integer()
	return Count{Set: ok, Value: value, Argument: -1}
}

func (t *template) integer() (int, bool) {
	start := t.pos
	for t.pos < len(t.text) && isDigit(t.text[t.pos]) {
		t.pos++
	}
	if t.pos == start {
		return 0, false
	}
	value, err := strconv.Atoi(t.text[start:t.pos])
	if err != nil || value > math.MaxUint16 {
		t.fail(diag.Syntax, start, "a number in a format string goes up to 65535")
	}
	return value, true
}

// argument = integer | identifier
func (t *template) argument() (index int, ok bool) {
	start := t.pos
	if index, ok := t.integer(); ok {
		return t.use(index, start), true
	}
	end := identifierEnd(t.text, start)
	name := t.text[start:end]
	if first, _ := utf8.DecodeRuneInString(name); !startsIdentifier(first) || name == "_" {
		return 0, false
	}
	t.pos = end
	if index, ok := t.named[name]; ok {
		return t.use(index, start), true
	}
	t.captures = append(t.captures, [2]int{t.offsets[start], t.offsets[end]})
	return len(t.used) + len(t.captures) - 1, true
}

func (t *template) nextArgument(start int) int {
	t.next++
	return t.use(t.next-1, start)
}

func (t *template) use(index, start int) int {
	if index < len(t.used) {
		t.used[index] = true
	} else {
		t.fail(diag.Arity, start, "there is no argument for this placeholder")
	}
	return index
}
