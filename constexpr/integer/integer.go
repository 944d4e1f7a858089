// Package integer provides whole numbers that never overflow, and that allocate only beyond 64 bits.
package integer

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// Int is an immutable whole number. The zero value is 0.
type Int struct {
	small int64
	// large is nil exactly when the number and its negation fit in small.
	large *big.Int
}

// One is the number 1.
var One = Of(1)

// Of returns n as an Int.
func Of(n int64) Int {
	if n == math.MinInt64 {
		return Int{large: big.NewInt(n)}
	}
	return Int{small: n}
}

// OfWords returns the number whose high and low 64 bits are given, without a sign.
func OfWords(hi, lo uint64) Int {
	if hi == 0 && lo <= math.MaxInt64 {
		return Int{small: int64(lo)}
	}
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:], hi)
	binary.BigEndian.PutUint64(bytes[8:], lo)
	return Int{large: new(big.Int).SetBytes(bytes[:])}
}

// PowerOfTwo returns 2 to the power n.
func PowerOfTwo(n int) Int {
	if n < 63 {
		return Int{small: 1 << n}
	}
	return Int{large: new(big.Int).Lsh(big.NewInt(1), uint(n))}
}

func ofBig(n *big.Int) Int {
	if n.BitLen() < 64 {
		return Int{small: n.Int64()}
	}
	return Int{large: n}
}

func (a Int) big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return big.NewInt(a.small)
}

// Words returns the high and low 64 bits of the absolute value, which must fit in 128 bits.
func (a Int) Words() (hi, lo uint64) {
	if a.large == nil {
		return 0, magnitude(a.small)
	}
	var bytes [16]byte
	a.large.FillBytes(bytes[:])
	return binary.BigEndian.Uint64(bytes[:]), binary.BigEndian.Uint64(bytes[8:])
}

// Int64 returns the number, or the nearest one that fits.
func (a Int) Int64() int64 {
	if a.large != nil {
		return int64(a.large.Sign()) * math.MaxInt64
	}
	return a.small
}

func (a Int) String() string {
	if a.large != nil {
		return a.large.String()
	}
	return strconv.FormatInt(a.small, 10)
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// BitLen is the number of bits in the absolute value.
func (a Int) BitLen() int {
	if a.large != nil {
		return a.large.BitLen()
	}
	return bits.Len64(magnitude(a.small))
}

// Sign returns -1, 0 or 1.
func (a Int) Sign() int { return cmp.Compare(a.Int64(), 0) }

// IsZero reports whether the number is 0.
func (a Int) IsZero() bool { return a == Int{} }

// IsUnit reports whether the number is 1 or -1.
func (a Int) IsUnit() bool { return a.small == 1 || a.small == -1 }

// Cmp returns the sign of a - b.
func (a Int) Cmp(b Int) int {
	switch {
	case a.large == nil && b.large == nil:
		return cmp.Compare(a.small, b.small)
	case b.large == nil:
		return a.large.Sign()
	case a.large == nil:
		return -b.large.Sign()
	}
	return a.large.Cmp(b.large)
}

// Less reports whether a < b.
func (a Int) Less(b Int) bool { return a.Cmp(b) < 0 }

// Neg returns -a.
func (a Int) Neg() Int {
	if a.large != nil {
		return Int{large: new(big.Int).Neg(a.large)}
	}
	return Int{small: -a.small}
}

// Abs returns the absolute value.
func (a Int) Abs() Int {
	if a.Sign() < 0 {
		return a.Neg()
	}
	return a
}

// Add returns a + b.
func (a Int) Add(b Int) Int {
	sum := a.small + b.small
	switch {
	case a.large == nil && b.large == nil && (sum > a.small) == (b.small > 0):
		return Of(sum)
	case a.IsZero():
		return b
	case b.IsZero():
		return a
	}
	return ofBig(new(big.Int).Add(a.big(), b.big()))
}

// Sub returns a - b.
func (a Int) Sub(b Int) Int { return a.Add(b.Neg()) }

// Mul returns a * b.
func (a Int) Mul(b Int) Int {
	hi, lo := bits.Mul64(magnitude(a.small), magnitude(b.small))
	switch {
	case a.large == nil && b.large == nil && hi == 0 && lo <= math.MaxInt64, a.IsZero(), b.IsZero():
		return Int{small: a.small * b.small}
	case a == One:
		return b
	case b == One:
		return a
	}
	return ofBig(new(big.Int).Mul(a.big(), b.big()))
}

// Floor returns a / b rounded down. The divisor must not be zero.
func (a Int) Floor(b Int) Int {
	switch {
	case b.Sign() < 0:
		return a.Neg().Floor(b.Neg())
	case b == One:
		return a
	case a.large != nil || b.large != nil:
		return ofBig(new(big.Int).Div(a.big(), b.big()))
	case a.small%b.small < 0:
		return Int{small: a.small/b.small - 1}
	}
	return Int{small: a.small / b.small}
}

// Ceil returns a / b rounded up.
func (a Int) Ceil(b Int) Int { return a.Neg().Floor(b).Neg() }

// Mod returns what Floor leaves over, which has the sign of b.
func (a Int) Mod(b Int) Int { return a.Sub(a.Floor(b).Mul(b)) }

// GCD returns the greatest common divisor, which is never negative.
func GCD(a, b Int) Int {
	if a.large != nil || b.large != nil {
		return ofBig(new(big.Int).GCD(nil, nil, a.big(), b.big()))
	}
	x, y := magnitude(a.small), magnitude(b.small)
	for y != 0 {
		x, y = y, x%y
	}
	return Int{small: int64(x)}
}

// Max returns the greater of two numbers.
func Max(a, b Int) Int {
	if a.Less(b) {
		return b
	}
	return a
}
