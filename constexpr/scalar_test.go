package constexpr_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	. "tally/constexpr"
)

func toBig(p Primitive, a Bits) *big.Int {
	n := new(big.Int).SetUint64(a.Hi)
	if p.IsSigned() {
		n.SetInt64(int64(a.Hi))
	}
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(a.Lo))
}

// wrapBig reduces n to the range of p.
func wrapBig(p Primitive, n *big.Int) *big.Int {
	size := new(big.Int).Lsh(big.NewInt(1), uint(p.Width()))
	wrapped := new(big.Int).Mod(n, size)
	if p.IsSigned() && wrapped.Bit(p.Width()-1) == 1 {
		wrapped.Sub(wrapped, size)
	}
	return wrapped
}

// samples returns the values at the edges of p, and random ones of every length.
func samples(p Primitive) []Bits {
	values := []Bits{Min(p), Max(p), {Lo: 1 << 63}, {Hi: 1}, {Lo: math.MaxUint64}, {Lo: 1<<24 + 1, Hi: 1 << 40}, {Lo: 1, Hi: 1<<24 + 1}}
	for n := range int64(7) {
		values = append(values, IntBits(n-3))
	}
	random := rand.New(rand.NewPCG(1, uint64(p)))
	for range 50 {
		n, _ := Shift(OpShr, I128, Bits{Lo: random.Uint64(), Hi: random.Uint64()}, Bits{Lo: uint64(127 - random.IntN(p.Width()))})
		values = append(values, n)
	}
	for i := range values {
		values[i] = Wrap(p, values[i])
	}
	return values
}

func TestIntegerArithmeticIsExactAtEveryWidth(t *testing.T) {
	operations := map[Op]func(z, x, y *big.Int) *big.Int{
		OpAdd: (*big.Int).Add, OpSub: (*big.Int).Sub, OpMul: (*big.Int).Mul, OpDiv: (*big.Int).Quo, OpRem: (*big.Int).Rem,
		OpBitAnd: (*big.Int).And, OpBitOr: (*big.Int).Or, OpBitXor: (*big.Int).Xor,
	}
	for p := I8; p <= Usize; p++ {
		values := samples(p)
		for i := range len(values) * len(values) {
			a, b := values[i/len(values)], values[i%len(values)]
			x, y := toBig(p, a), toBig(p, b)
			for op, operation := range operations {
				got, fault := Binary(op, p, a, b)
				want, panics := new(big.Int), true
				if y.Sign() != 0 || op != OpDiv && op != OpRem {
					tested := operation(want, x, y)
					if op == OpRem {
						tested = new(big.Int).Quo(x, y)
					}
					panics = wrapBig(p, tested).Cmp(tested) != 0
				}
				if toBig(p, got).Cmp(wrapBig(p, want)) != 0 || panics != (fault != NoFault) {
					t.Fatalf("%v %v %v in %v gives %v (%v), want %v", x, op, y, p, toBig(p, got), fault, want)
				}
			}
			order := x.Cmp(y)
			for j, want := range []bool{order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0} {
				if got, _ := Binary(OpEq+Op(j), p, a, b); got != BoolBits(want) {
					t.Fatalf("%v %v %v in %v is not %v", x, OpEq+Op(j), y, p, want)
				}
			}
		}
	}
}

func TestShiftsAndUnaryOperatorsAreExactAtEveryWidth(t *testing.T) {
	for p := I8; p <= Usize; p++ {
		for _, a := range samples(p) {
			x := toBig(p, a)
			for amount := -1; amount <= p.Width(); amount++ {
				masked := uint(amount & (p.Width() - 1))
				for op, want := range map[Op]*big.Int{OpShl: new(big.Int).Lsh(x, masked), OpShr: new(big.Int).Rsh(x, masked)} {
					got, fault := Binary(op, p, a, IntBits(int64(amount)))
					if toBig(p, got).Cmp(wrapBig(p, want)) != 0 || (fault == NoFault) != (int(masked) == amount) {
						t.Fatalf("%v %v %d in %v gives %v (%v)", x, op, amount, p, toBig(p, got), fault)
					}
				}
			}
			for op, want := range map[Op]*big.Int{OpNeg: new(big.Int).Neg(x), OpNot: wrapBig(p, new(big.Int).Not(x))} {
				got, fault := Unary(op, p, a)
				if toBig(p, got).Cmp(wrapBig(p, want)) != 0 || (fault == NoFault) != (wrapBig(p, want).Cmp(want) == 0) {
					t.Fatalf("%v%v in %v gives %v (%v)", op, x, p, toBig(p, got), fault)
				}
			}
			if got := FormatScalar(p, a); got != x.String() {
				t.Fatalf("%v in %v is spelled %s", x, p, got)
			}
		}
	}
}

func TestCastsWrapAndRoundToNearest(t *testing.T) {
	for from := I8; from <= Usize; from++ {
		for _, a := range samples(from) {
			x := toBig(from, a)
			for to := I8; to <= Usize; to++ {
				if got := toBig(to, Convert(from, to, a)); got.Cmp(wrapBig(to, x)) != 0 {
					t.Fatalf("%v as %v gives %v", x, to, got)
				}
			}
			single, _ := new(big.Float).SetInt(x).Float32()
			double, _ := new(big.Float).SetInt(x).Float64()
			if ToFloat(F32, Convert(from, F32, a)) != float64(single) || ToFloat(F64, Convert(from, F64, a)) != double {
				t.Fatalf("%v is rounded wrongly", x)
			}
		}
	}
}

func TestFloatsSaturateWhenCast(t *testing.T) {
	for to := I8; to <= Usize; to++ {
		for _, x := range []float64{0, 0.9, -0.9, -1, 127.5, 128, -128.9, 256, 0x1p63, -0x1p63, 0x1p64, 1.5e30, -1.5e30, 0x1p127, 0x1p128, -1e300} {
			want, _ := big.NewFloat(x).Int(nil)
			if least := toBig(to, Min(to)); want.Cmp(least) < 0 {
				want = least
			} else if most := toBig(to, Max(to)); want.Cmp(most) > 0 {
				want = most
			}
			if got := toBig(to, Convert(F64, to, FromFloat(F64, x))); got.Cmp(want) != 0 {
				t.Errorf("%v as %v gives %v, want %v", x, to, got, want)
			}
		}
		if Convert(F32, to, FromFloat(F32, math.NaN())) != (Bits{}) {
			t.Errorf("NaN as %v is not 0", to)
		}
	}
}

func TestFloatArithmeticRoundsAtItsOwnWidth(t *testing.T) {
	for _, c := range []struct {
		op         Op
		x, y, want float64
	}{{OpAdd, 1 << 24, 1, 1 << 24}, {OpSub, 3, 0.5, 2.5}, {OpMul, 1e30, 1e30, math.Inf(1)}, {OpDiv, -1, 0, math.Inf(-1)}, {OpRem, -7, 2, -1}} {
		if got, _ := Binary(c.op, F32, FromFloat(F32, c.x), FromFloat(F32, c.y)); ToFloat(F32, got) != c.want {
			t.Errorf("%v %v %v gives %v", c.x, c.op, c.y, ToFloat(F32, got))
		}
	}
	for op := OpEq; op <= OpGe; op++ {
		if got, _ := Binary(op, F64, FromFloat(F64, math.NaN()), Bits{}); got != BoolBits(op == OpNe) {
			t.Errorf("NaN %v 0.0 gives %v", op, got.Lo)
		}
	}
}

func TestScalarsAreSpelledAsDebugDoes(t *testing.T) {
	for want, x := range map[string]float64{
		"1.0": 1, "-0.0": math.Copysign(0, -1), "0.0001": 1e-4, "1e-5": 1e-5, "1000000000000000.0": 1e15, "1.5e16": 1.5e16,
		"inf": math.Inf(1), "-inf": math.Inf(-1), "NaN": math.NaN(), "0.1": 0.1,
	} {
		for _, p := range []Primitive{F32, F64} {
			if got := FormatScalar(p, FromFloat(p, x)); got != want {
				t.Errorf("%v in %v is spelled %s", x, p, got)
			}
		}
	}
	for want, tie := range map[string]float64{"2097152.3": 2097152.25, "-2097152.8": -2097152.75} {
		if got := FormatScalar(F32, FromFloat(F32, tie)); got != want {
			t.Errorf("%v is spelled %s, want %s", tie, got, want)
		}
	}
	for want, r := range map[string]rune{`'a'`: 'a', `'\''`: '\'', `'"'`: '"', `'\n'`: '\n', `'é'`: 'é', `'\u{7f}'`: 0x7f, `'\u{301}'`: 0x301} {
		if got := FormatScalar(Char, Bits{Lo: uint64(r)}); got != want {
			t.Errorf("%U is spelled %s, want %s", r, got, want)
		}
	}
}
