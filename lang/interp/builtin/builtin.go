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
)

// Function takes scalars as the words that registers hold, and returns one word.
type Function = func(a, b, c uint64) uint64

// Named returns the function of a name, for a first argument of type p.
func Named(name string, p constexpr.Primitive) Function {
	switch {
	case p == constexpr.Char:
		return onChar(name)
	case p.IsFloat():
		return onFloat(name, p)
	}
	return onInteger(name, p.Width())
}

// onInteger returns a function of the two words of an integer, of which the upper may be zero. Where the result has 128
// bits it gives the lower word, and with the two words exchanged the upper.
func onInteger(name string, width int) Function {
	reversed := func(reverse func(uint64) uint64) Function {
		if width > 64 {
			return func(_, hi, _ uint64) uint64 { return reverse(hi) }
		}
		return func(lo, _, _ uint64) uint64 { return reverse(lo) >> (64 - width) }
	}
	switch name {
	case "count_ones":
		return func(lo, hi, _ uint64) uint64 { return uint64(bits.OnesCount64(lo) + bits.OnesCount64(hi)) }
	case "leading_zeros":
		return func(lo, hi, _ uint64) uint64 {
			return uint64(width - max(bits.Len64(lo), 64*int(min(hi, 1))+bits.Len64(hi)))
		}
	case "trailing_zeros":
		return func(lo, hi, _ uint64) uint64 {
			return uint64(min(bits.TrailingZeros64(lo)+int(1-min(lo, 1))*bits.TrailingZeros64(hi), width))
		}
	case "swap_bytes":
		return reversed(bits.ReverseBytes64)
	case "reverse_bits":
		return reversed(bits.Reverse64)
	}
	return rotateLeft
}

// rotateLeft rotates 128 bits. The machine has an instruction for fewer.
func rotateLeft(lo, hi, amount uint64) uint64 {
	if amount&64 != 0 {
		lo, hi = hi, lo
	}
	return lo<<(amount%64) | hi>>(64-amount%64)
}

func onChar(name string) Function {
	var tables []*unicode.RangeTable
	switch name {
	case "to_lowercase":
		return func(c, _, _ uint64) uint64 { return uint64(unicode.ToLower(rune(c))) }
	case "to_uppercase":
		return func(c, _, _ uint64) uint64 { return uint64(unicode.ToUpper(rune(c))) }
	case "is_alphabetic":
		tables = append(tables, unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.Other_Lowercase, unicode.Other_Uppercase)
	case "is_lowercase":
		tables = append(tables, unicode.Ll, unicode.Other_Lowercase)
	case "is_uppercase":
		tables = append(tables, unicode.Lu, unicode.Other_Uppercase)
	default:
		tables = append(tables, unicode.N)
	}
	return func(c, _, _ uint64) uint64 { return constexpr.BoolBits(unicode.In(rune(c), tables...)).Lo }
}

// ParseFloat reads a float as Rust's str::parse does.
func ParseFloat(text string, p constexpr.Primitive) (constexpr.Bits, bool) {
	if sign := strings.TrimSuffix(strings.ToLower(text), "nan"); sign != "" && sign != "+" && sign != "-" || text == sign {
		x, err := strconv.ParseFloat(text, p.Width())
		return constexpr.FromFloat(p, x), !errors.Is(err, strconv.ErrSyntax) && !strings.ContainsAny(text, "xX_")
	}
	return constexpr.FromFloat(p, math.Float64frombits(0x7FF8<<48)), true
}
