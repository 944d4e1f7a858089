package syntax

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"tally/constexpr"
)

// Integer returns the value of an Int, Byte, Char or Bool, and the type that its spelling gives it, if any.
// It fails for any other node, and for a number past 128 bits.
func (n Node) Integer() (value constexpr.Bits, suffix constexpr.Primitive, ok bool) {
	switch n.Kind() {
	case Int:
		digits, radix, suffix := splitNumber(n.Text())
		value, ok = parseDigits(digits, radix)
		return value, suffixType(suffix), ok
	case Bool:
		if n.Text() == "true" {
			value.Lo = 1
		}
	case Char, Byte:
		unescape(n.Text(), func(r rune, _ int) { value.Lo = uint64(r) })
	default:
		return value, constexpr.NoPrimitive, false
	}
	return value, n.Suffix(), true
}

// Suffix returns the type that the spelling of a scalar literal gives it, if any.
func (n Node) Suffix() constexpr.Primitive {
	switch n.Kind() {
	case Int, Float:
		_, _, suffix := splitNumber(n.Text())
		return suffixType(suffix)
	case Bool:
		return constexpr.Bool
	case Char:
		return constexpr.Char
	case Byte:
		return constexpr.U8
	}
	return constexpr.NoPrimitive
}

// FloatBits returns the bits of a Float as an f32 or an f64. One that is too large is infinite.
func (n Node) FloatBits(p constexpr.Primitive) constexpr.Bits {
	digits, _, _ := splitNumber(n.Text())
	value, _ := strconv.ParseFloat(strings.ReplaceAll(digits, "_", ""), p.Width())
	if p == constexpr.F32 {
		return constexpr.Bits{Lo: uint64(math.Float32bits(float32(value)))}
	}
	return constexpr.Bits{Lo: math.Float64bits(value)}
}

// Unquote returns the contents of a String or a ByteString.
func (n Node) Unquote() string {
	kind := n.Kind()
	if kind != String && kind != ByteString {
		return ""
	}
	if start, end := contentsOf(n.Text()); !strings.ContainsAny(n.Text(), "\\\r") {
		return n.Text()[start:end]
	}
	var contents []byte
	unescape(n.Text(), func(r rune, _ int) {
		if kind == ByteString {
			contents = append(contents, byte(r))
		} else {
			contents = utf8.AppendRune(contents, r)
		}
	})
	return string(contents)
}

func radixOf(number string) uint64 {
	if len(number) > 1 && number[0] == '0' {
		switch number[1] {
		case 'x':
			return 16
		case 'o':
			return 8
		case 'b':
			return 2
		}
	}
	return 10
}

// splitNumber takes a number apart. The digits of a float include its point and its exponent.
func splitNumber(number string) (digits string, radix uint64, suffix string) {
	if radix = radixOf(number); radix != 10 {
		number = number[2:]
	}
	for i := range len(number) {
		c := number[i]
		if radix == 10 && c|0x20 == 'e' && strings.IndexAny(number[i+1:], "+-_0123456789") == 0 {
			continue
		}
		if c >= 'A' && c != '_' && (radix != 16 || digitValue(c) >= 16) {
			return number[:i], radix, number[i:]
		}
	}
	return number, radix, ""
}

func suffixType(suffix string) constexpr.Primitive {
	if suffix == "" {
		return constexpr.NoPrimitive
	}
	return constexpr.PrimitiveNamed(suffix)
}

// digitValue returns the value of a digit up to base 16, and 16 for any other byte.
func digitValue(c byte) uint64 {
	switch {
	case isDigit(c):
		return uint64(c - '0')
	case c|0x20-'a' < 6:
		return uint64(c|0x20-'a') + 10
	}
	return 16
}

func parseDigits(digits string, radix uint64) (value constexpr.Bits, ok bool) {
	for i := range len(digits) {
		if digits[i] == '_' {
			continue
		}
		overflow, hi := bits.Mul64(value.Hi, radix)
		spill, lo := bits.Mul64(value.Lo, radix)
		var carry uint64
		value.Lo, carry = bits.Add64(lo, digitValue(digits[i]), 0)
		value.Hi, carry = bits.Add64(hi, spill, carry)
		if overflow != 0 || carry != 0 {
			return constexpr.Bits{}, false
		}
	}
	return value, true
}

// numberFault says what is wrong with a number, if anything.
func numberFault(number string, isFloat bool) string {
	if len(number) == 1 {
		return ""
	}
	digits, radix, suffix := splitNumber(number)
	if p := suffixType(suffix); suffix != "" && (isFloat && !p.IsFloat() || !isFloat && !p.IsInteger()) {
		return "invalid suffix " + quote(suffix) + " for this number"
	}
	if last := strings.TrimRight(digits, "_"); last == "" || isFloat && strings.ContainsAny(last[len(last)-1:], "eE+-") {
		return "this number lacks digits"
	}
	for i := 0; radix < 10 && i < len(digits); i++ {
		if digits[i] != '_' && digitValue(digits[i]) >= radix {
			return "invalid digit " + quote(digits[i:i+1]) + " for a number in base " + strconv.Itoa(int(radix))
		}
	}
	return ""
}
