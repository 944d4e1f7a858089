// Package builtin holds the functions on scalars that the library leaves to the interpreter.
package builtin

import (
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"tally/constexpr"
	"tally/lang/interp/shape"
)

// Bits is a scalar.
type Bits = constexpr.Bits

// Function returns the function of a name, for a first argument of type p. It takes up to three arguments.
func Function(name string, p constexpr.Primitive) func(args [3]Bits) Bits {
	switch {
	case p == constexpr.Char:
		return onChar(name)
	case p.IsFloat():
		return onFloat(name, p)
	}
	return onInteger(name, p)
}

func onInteger(name string, p constexpr.Primitive) func([3]Bits) Bits {
	width := p.Width()
	count := func(f func(words Bits) int) func([3]Bits) Bits {
		return func(args [3]Bits) Bits { return Bits{Lo: uint64(f(shape.Words(p, args[0])))} }
	}
	reverse := func(f func(uint64) uint64) func([3]Bits) Bits {
		return func(args [3]Bits) Bits {
			return shift(constexpr.OpShr, Bits{Lo: f(args[0].Hi), Hi: f(args[0].Lo)}, uint64(128-width))
		}
	}
	switch name {
	case "count_ones":
		return count(func(a Bits) int { return bits.OnesCount64(a.Lo) + bits.OnesCount64(a.Hi) })
	case "leading_zeros":
		return count(func(a Bits) int { return width - max(bits.Len64(a.Lo), 64*int(min(a.Hi, 1))+bits.Len64(a.Hi)) })
	case "trailing_zeros":
		return count(func(a Bits) int {
			return min(bits.TrailingZeros64(a.Lo)+int(1-min(a.Lo, 1))*bits.TrailingZeros64(a.Hi), width)
		})
	case "swap_bytes":
		return reverse(bits.ReverseBytes64)
	case "reverse_bits":
		return reverse(bits.Reverse64)
	case "rotate_left":
		return func(args [3]Bits) Bits { return rotateWide(args[0], args[1].Lo) }
	}
	return func(args [3]Bits) Bits { return rotateWide(args[0], -args[1].Lo) }
}

// shift shifts 128 bits by an amount modulo 128.
func shift(op constexpr.Op, a Bits, amount uint64) Bits {
	shifted, _ := constexpr.Shift(op, constexpr.U128, a, Bits{Lo: amount})
	return shifted
}

// rotateWide rotates 128 bits to the left. The machine has an instruction for fewer.
func rotateWide(a Bits, amount uint64) Bits {
	high, low := shift(constexpr.OpShl, a, amount), shift(constexpr.OpShr, a, -amount)
	return Bits{Lo: high.Lo | low.Lo, Hi: high.Hi | low.Hi}
}

func onChar(name string) func([3]Bits) Bits {
	var tables []*unicode.RangeTable
	switch name {
	case "to_lowercase":
		return func(args [3]Bits) Bits { return Bits{Lo: uint64(unicode.ToLower(rune(args[0].Lo)))} }
	case "to_uppercase":
		return func(args [3]Bits) Bits { return Bits{Lo: uint64(unicode.ToUpper(rune(args[0].Lo)))} }
	case "is_alphabetic":
		tables = append(tables, unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.Other_Lowercase, unicode.Other_Uppercase)
	case "is_lowercase":
		tables = append(tables, unicode.Ll, unicode.Other_Lowercase)
	case "is_uppercase":
		tables = append(tables, unicode.Lu, unicode.Other_Uppercase)
	default:
		tables = append(tables, unicode.N)
	}
	return func(args [3]Bits) Bits { return constexpr.BoolBits(unicode.In(rune(args[0].Lo), tables...)) }
}

// ParseFloat reads a float as Rust's str::parse does.
func ParseFloat(text string, p constexpr.Primitive) (Bits, bool) {
	if sign := strings.TrimSuffix(strings.ToLower(text), "nan"); sign != "" && sign != "+" && sign != "-" || text == sign {
		x, err := strconv.ParseFloat(text, p.Width())
		return constexpr.FromFloat(p, x), !errors.Is(err, strconv.ErrSyntax) && !strings.ContainsAny(text, "xX_")
	}
	return constexpr.FromFloat(p, math.Float64frombits(0x7FF8<<48)), true
}
