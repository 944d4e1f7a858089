package constexpr

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// FormatScalar spells a scalar as Rust's {:?} does.
func FormatScalar(p Primitive, a Bits) string {
	switch {
	case p == Bool:
		return strconv.FormatBool(a.Lo != 0)
	case p == Char:
		return Quote(string(rune(a.Lo)), '\'')
	case p.IsFloat():
		return formatFloat(ToFloat(p, a), p.Width())
	}
	size, negative := a.magnitude(p)
	if negative {
		return "-" + size.decimal()
	}
	return size.decimal()
}

func (a Bits) decimal() string {
	if a.Hi == 0 {
		return strconv.FormatUint(a.Lo, 10)
	}
	high, low := a.divide(Bits{Lo: 1e18})
	return high.decimal() + strconv.FormatUint(1e18+low.Lo, 10)[1:]
}

func formatFloat(x float64, width int) string {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return strings.NewReplacer("+", "", "I", "i").Replace(strconv.FormatFloat(x, 'f', -1, width))
	}
	digits, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, width), "e")
	if exponent, _ := strconv.Atoi(power); exponent < -4 || exponent >= 16 {
		return digits + "e" + strconv.Itoa(exponent)
	}
	text := strconv.FormatFloat(x, 'f', -1, width)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

var escapes = map[rune]string{0: `\0`, '\t': `\t`, '\n': `\n`, '\r': `\r`, '\\': `\\`}

// Quote puts text between the quotation marks of a char or a string, and escapes it as Rust's {:?} does.
func Quote(text string, mark rune) string {
	var out strings.Builder
	out.WriteRune(mark)
	for _, r := range text {
		switch {
		case r == mark:
			out.WriteString(`\` + string(r))
		case escapes[r] != "":
			out.WriteString(escapes[r])
		case !unicode.IsPrint(r) || unicode.In(r, unicode.Mn, unicode.Me, unicode.Other_Grapheme_Extend):
			out.WriteString(`\u{` + strconv.FormatInt(int64(r), 16) + "}")
		default:
			out.WriteRune(r)
		}
	}
	out.WriteRune(mark)
	return out.String()
}
