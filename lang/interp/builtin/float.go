package builtin

import (
	"math"
	"math/big"

	"tally/constexpr"
)

// refinable is one of Go's functions, and a more precise one for where its argument and result are ordinary.
type refinable struct {
	rough func(float64) float64
	fine  func(double) double
}

// largestAngle is the greatest whose turns can be taken off with the digits of halfPi.
const largestAngle = 0x1p50

func angular(rough func(float64) float64, fine func(sin, cos double) double) refinable {
	return refinable{rough, func(x double) double {
		if math.Abs(x.hi) > largestAngle {
			return exactly(rough(x.hi))
		}
		return fine(sincos(x.hi))
	}}
}

func hyperbolic(rough func(float64) float64, fine func(sinh, cosh double) double) refinable {
	return refinable{rough, func(x double) double { return fine(sinhCosh(x)) }}
}

func unary(name string) refinable {
	first, second := func(a, _ double) double { return a }, func(_, b double) double { return b }
	return map[string]refinable{
		"floor": {rough: math.Floor}, "ceil": {rough: math.Ceil}, "trunc": {rough: math.Trunc},
		"round": {rough: math.Round}, "round_ties_even": {rough: math.RoundToEven},
		"asinh": {rough: math.Asinh}, "acosh": {rough: math.Acosh}, "atanh": {rough: math.Atanh},
		"cbrt":   {math.Cbrt, cbrt},
		"exp":    {math.Exp, exp},
		"exp2":   {math.Exp2, func(x double) double { return exp(x.mul(ln2)) }},
		"exp_m1": {math.Expm1, expm1},
		"ln":     {math.Log, log},
		"ln_1p":  {math.Log1p, log1p},
		"log2":   {math.Log2, func(x double) double { return log(x).div(ln2) }},
		"log10":  {math.Log10, func(x double) double { return log(x).div(ln10) }},
		"sin":    angular(math.Sin, first),
		"cos":    angular(math.Cos, second),
		"tan":    angular(math.Tan, double.div),
		"asin":   {math.Asin, func(x double) double { return atan2(x, cathetus(x)) }},
		"acos":   {math.Acos, func(x double) double { return atan2(cathetus(x), x) }},
		"atan":   {math.Atan, func(x double) double { return atan2(x, one) }},
		"sinh":   hyperbolic(math.Sinh, first),
		"cosh":   hyperbolic(math.Cosh, second),
		"tanh":   hyperbolic(math.Tanh, double.div),
	}[name]
}

func isOrdinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// refine returns the precise result, unless the rough one is a special value or the precise one has overflowed.
func refine(rough float64, operands [2]float64, fine func() double) float64 {
	for _, x := range [...]float64{rough, operands[0], operands[1]} {
		if !isOrdinary(x) {
			return rough
		}
	}
	if result := fine().hi; isOrdinary(result) {
		return result
	}
	return rough
}

func floatFunction(name string, p constexpr.Primitive) func(a, b, c float64) float64 {
	binary := func(rough func(a, b float64) float64, fine func(a, b float64) double) func(a, b, _ float64) float64 {
		return func(a, b, _ float64) float64 {
			return refine(rough(a, b), [2]float64{a, b}, func() double { return fine(a, b) })
		}
	}
	switch name {
	case "mul_add":
		if p == constexpr.F32 {
			return mulAdd32
		}
		return math.FMA
	case "copysign":
		return func(a, b, _ float64) float64 { return math.Copysign(a, b) }
	case "powf":
		return binary(math.Pow, pow)
	case "atan2":
		return binary(math.Atan2, func(y, x float64) double { return atan2(exactly(y), exactly(x)) })
	case "hypot":
		return binary(math.Hypot, hypot)
	}
	f := unary(name)
	if f.fine == nil || p == constexpr.F32 {
		return func(a, _, _ float64) float64 { return f.rough(a) }
	}
	return func(a, _, _ float64) float64 {
		return refine(f.rough(a), [2]float64{a, a}, func() double { return f.fine(exactly(a)) })
	}
}

func onFloat(name string, p constexpr.Primitive) Function {
	f := floatFunction(name, p)
	float := func(word uint64) float64 { return constexpr.ToFloat(p, constexpr.Bits{Lo: word}) }
	return func(a, b, c uint64) uint64 { return constexpr.FromFloat(p, f(float(a), float(b), float(c))).Lo }
}

// mulAdd32 rounds once, which going through an f64 would not.
func mulAdd32(a, b, c float64) float64 {
	rough := math.FMA(a, b, c)
	if !isOrdinary(rough) {
		return rough
	}
	const exact = 1024
	rounded, _ := new(big.Float).SetPrec(exact).Add(big.NewFloat(a*b), big.NewFloat(c)).Float32()
	return float64(rounded)
}
