package builtin

import (
	"math"

	"tally/constexpr"
)

var (
	unary = map[string]func(float64) float64{
		"floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc, "round": math.Round,
		"round_ties_even": math.RoundToEven, "cbrt": math.Cbrt,
		"exp": math.Exp, "exp2": math.Exp2, "exp_m1": math.Expm1,
		"ln": math.Log, "ln_1p": math.Log1p, "log2": math.Log2, "log10": math.Log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
		"asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	}
	binary = map[string]func(a, b float64) float64{
		"powf": math.Pow, "atan2": math.Atan2, "hypot": math.Hypot, "copysign": math.Copysign,
	}
)

func onFloat(name string, p constexpr.Primitive) func([3]Bits) Bits {
	f := math.FMA
	switch one, two := unary[name], binary[name]; {
	case one != nil:
		f = func(a, _, _ float64) float64 { return one(a) }
	case two != nil:
		f = func(a, b, _ float64) float64 { return two(a, b) }
	case p == constexpr.F32:
		f = mulAdd32
	}
	return func(args [3]Bits) Bits {
		return constexpr.FromFloat(p, f(constexpr.ToFloat(p, args[0]), constexpr.ToFloat(p, args[1]), constexpr.ToFloat(p, args[2])))
	}
}
