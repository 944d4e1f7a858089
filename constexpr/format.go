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

// ShortestFloat is strconv.FormatFloat with the fewest digits that tell x apart, in the format 'e' or 'f'. Where x lies
// just between two such spellings, Go takes the even one. This takes the one further from zero, as Rust does.
func ShortestFloat(x float64, format byte, width int) string {
	significant := func(text string) string {
		mantissa, _, _ := strings.Cut(text, "e")
		return strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
	}
	const exact = 40
	text := strconv.FormatFloat(x, format, -1, width)
	digits := significant(text)
	for _, precision := range [...]int{len(digits), exact} {
		if significant(strconv.FormatFloat(x, 'e', precision, 64)) != digits+"5" {
			return text
		}
	}
	mantissa, _, _ := strings.Cut(text, "e")
	last := strings.LastIndexAny(mantissa, "12345678")
	return text[:last] + string(text[last]+1) + text[last+1:]
}

func formatFloat(x float64, width int) string {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return strings.NewReplacer("+", "", "I", "i").Replace(strconv.FormatFloat(x, 'f', -1, width))
	}
	digits, power, _ := strings.Cut(ShortestFloat(x, 'e', width), "e")
	if exponent, _ := strconv.Atoi(power); exponent < -4 || exponent >= 16 {
		return digits + "e" + strconv.Itoa(exponent)
	}
	text := ShortestFloat(x, 'f', width)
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
