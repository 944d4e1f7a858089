package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// fault is a mistake inside one token, at offsets from the token's start. Its zero value means that there is none.
type fault struct {
	start, end int
	message    string
}

// contentsOf returns the range between the quotes of a string or character literal.
func contentsOf(literal string) (start, end int) {
	return strings.IndexAny(literal, `"'`) + 1, strings.LastIndexAny(literal, `"'`)
}

// unescape passes each character of a quoted literal to emit with the offset where it is written, up to the first fault.
func unescape(literal string, emit func(r rune, offset int)) fault {
	start, end := contentsOf(literal)
	isBytes, isRaw, isString := literal[0] == 'b', strings.Contains(literal[:start], "r"), literal[end] == '"'
	for i := start; i < end; {
		rest := literal[i:end]
		r, size := utf8.DecodeRuneInString(rest)
		var message string
		switch {
		case strings.HasPrefix(rest, "\r\n"):
			r, size = '\n', 2
		case r == '\r':
			message = "a carriage return must be written `\\r`"
		case r == '\\' && !isRaw:
			if isString && (strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n")) {
				i = end - len(strings.TrimLeft(rest[1:], " \t\r\n"))
				continue
			}
			r, size, message = escape(rest, isBytes)
		case isBytes && r >= utf8.RuneSelf:
			message = "a byte literal holds only ASCII; write other bytes as `\\xNN`"
		}
		if message != "" {
			return fault{i, i + size, message}
		}
		emit(r, i)
		i += size
	}
	return fault{}
}

// escape reads the escape that starts a text, or says what is wrong with it.
func escape(text string, isBytes bool) (r rune, size int, message string) {
	letter, size := utf8.DecodeRuneInString(text[1:])
	if i := strings.IndexRune(`nrt0\'"`, letter); i >= 0 {
		return rune("\n\r\t\x00\\'\""[i]), 2, ""
	}
	switch letter {
	case 'x':
		value, err := strconv.ParseUint(text[2:min(4, len(text))], 16, 8)
		if err != nil || len(text) < 4 {
			return 0, 2, "`\\x` takes two hexadecimal digits"
		}
		if value >= utf8.RuneSelf && !isBytes {
			return 0, 4, "`\\x` goes up to `\\x7f`; write other characters as `\\u{..}`"
		}
		return rune(value), 4, ""
	case 'u':
		end := strings.IndexByte(text, '}')
		if isBytes {
			return 0, 2, "a byte literal cannot hold a `\\u` escape"
		}
		if !strings.HasPrefix(text, `\u{`) || end < 0 {
			return 0, 2, "`\\u` takes hexadecimal digits in braces, as in `\\u{e9}`"
		}
		digits := strings.ReplaceAll(text[3:end], "_", "")
		value, err := strconv.ParseUint(digits, 16, 24)
		if err != nil || len(digits) > 6 || text[3] == '_' || !utf8.ValidRune(rune(value)) {
			return 0, end + 1, "this escape is not a Unicode character"
		}
		return rune(value), end + 1, ""
	}
	return 0, 1 + size, "unknown escape " + quote(text[:1+size])
}

// quotedFault finds the first mistake in a string or character literal.
func quotedFault(literal string) fault {
	count := 0
	if f := unescape(literal, func(rune, int) { count++ }); f.message != "" {
		return f
	}
	if strings.HasSuffix(literal, "'") && count != 1 {
		return fault{0, len(literal), "a character literal holds exactly one character; a string takes double quotes"}
	}
	return fault{}
}

// quote shows a piece of the user's text in a message, cut short and on one line.
func quote(text string) string {
	const longest = 40
	var shown strings.Builder
	for i, r := range text {
		if i >= longest {
			shown.WriteString("..")
			break
		}
		if strconv.IsPrint(r) {
			shown.WriteRune(r)
		} else {
			shown.WriteString(`\u{` + strconv.FormatInt(int64(r), 16) + "}")
		}
	}
	return "`" + shown.String() + "`"
}
