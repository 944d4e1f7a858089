package show

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"tally/constexpr"
	"tally/lang/interp/shape"
	"tally/lang/syntax"
)

var radixes = map[syntax.Verb]struct {
	base   int
	prefix string
}{syntax.LowerHex: {16, "0x"}, syntax.UpperHex: {16, "0x"}, syntax.BinaryVerb: {2, "0b"}, syntax.Octal: {8, "0o"}}

func (p *Printer) scalar(prim constexpr.Primitive, bits constexpr.Bits) {
	switch {
	case prim.IsInteger():
		p.integer(prim, bits)
	case prim.IsFloat():
		p.float(prim, bits)
	case prim == constexpr.Bool:
		p.pad(constexpr.FormatScalar(prim, bits))
	case p.spec.Verb == syntax.Debug:
		p.write(constexpr.FormatScalar(prim, bits))
	default:
		p.pad(string(rune(bits.Lo)))
	}
}

func (p *Printer) integer(prim constexpr.Primitive, bits constexpr.Bits) {
	verb := p.spec.Verb
	switch p.spec.DebugHex {
	case 'x':
		verb = syntax.LowerHex
	case 'X':
		verb = syntax.UpperHex
	}
	radix, ok := radixes[verb]
	if !ok {
		digits, negative := strings.CutPrefix(constexpr.FormatScalar(prim, bits), "-")
		if verb == syntax.Exp {
			number, _, _ := big.ParseFloat(digits, 10, 128, big.ToNearestEven)
			digits = p.integerExponent(number, digits)
		}
		p.number(p.sign(negative), digits)
		return
	}
	words := shape.Words(prim, bits)
	number := new(big.Int).SetUint64(words.Hi)
	digits := number.Lsh(number, 64).Or(number, new(big.Int).SetUint64(words.Lo)).Text(radix.base)
	if verb == syntax.UpperHex {
		digits = strings.ToUpper(digits)
	}
	if !p.spec.Alternate {
		radix.prefix = ""
	}
	p.number(p.sign(false)+radix.prefix, digits)
}

func (p *Printer) integerExponent(number *big.Float, digits string) string {
	precision := max(len(strings.TrimRight(digits, "0"))-1, 0)
	if p.spec.Precision.Set {
		precision = p.spec.Precision.Value
	}
	return plainExponent(number.Text('e', precision))
}

// plainExponent turns Go's 1e+07 into Rust's 1e7.
func plainExponent(text string) string {
	digits, power, _ := strings.Cut(text, "e")
	exponent, _ := strconv.Atoi(power)
	return digits + "e" + strconv.Itoa(exponent)
}

func (p *Printer) float(prim constexpr.Primitive, bits constexpr.Bits) {
	x, precision := constexpr.ToFloat(prim, bits), -1
	if p.spec.Precision.Set {
		precision = p.spec.Precision.Value
	}
	var digits string
	spell := func(form byte) string {
		if precision < 0 {
			return constexpr.ShortestFloat(x, form, prim.Width())
		}
		return strconv.FormatFloat(x, form, precision, prim.Width())
	}
	switch {
	case math.IsNaN(x):
		p.number("", "NaN")
		return
	case math.IsInf(x, 0), p.spec.Verb == syntax.Debug && precision < 0:
		digits = constexpr.FormatScalar(prim, bits)
	case p.spec.Verb == syntax.Exp:
		digits = plainExponent(spell('e'))
	default:
		digits = spell('f')
	}
	digits, negative := strings.CutPrefix(digits, "-")
	p.number(p.sign(negative), digits)
}

func (p *Printer) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case p.spec.Plus:
		return "+"
	}
	return ""
}

// number writes digits after their sign and prefix, with any zeros between the two.
func (p *Printer) number(head, digits string) {
	if p.spec.Zero {
		head += strings.Repeat("0", max(p.spec.Width.Value-len(head)-len(digits), 0))
	}
	p.align(head+digits, '>')
}

// pad writes text, of which a precision takes that many characters.
func (p *Printer) pad(text string) {
	if p.spec.Precision.Set && p.spec.Precision.Value < utf8.RuneCountInString(text) {
		text = string([]rune(text)[:p.spec.Precision.Value])
	}
	p.align(text, '<')
}

func (p *Printer) align(text string, fallback byte) {
	if !p.spec.Width.Set {
		p.write(text)
		return
	}
	gap, before := max(p.spec.Width.Value-utf8.RuneCountInString(text), 0), 0
	switch cmp.Or(p.spec.Align, fallback) {
	case '>':
		before = gap
	case '^':
		before = gap / 2
	}
	fill := string(p.spec.Fill)
	p.write(strings.Repeat(fill, before) + text + strings.Repeat(fill, gap-before))
}
