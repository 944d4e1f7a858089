package resolve

import (
	"tally/constexpr"
)

// LangItem names an item of the library that the language itself relies on.
type LangItem uint8

// The items.
const (
	NoLang LangItem = iota
	LangSized
	LangCopy
	LangClone
	LangDebug
	LangDisplay
	LangDefault
	LangPartialEq
	LangEq
	LangPartialOrd
	LangOrd
	LangHash
	LangConstParamTy
	LangFn
	LangFnMut
	LangFnOnce
	LangDeref
	LangDerefMut
	LangIndex
	LangIndexMut
	LangFrom
	LangIterator
	LangIntoIterator
	LangNeg
	LangNot
	LangLowerHex
	LangUpperHex
	LangBinary
	LangOctal
	LangLowerExp
	LangBox
	LangVec
	LangOption
	LangResult
	LangOrdering
	LangPhantomData
	LangRange
	LangRangeInclusive
	LangRangeFrom
	LangRangeTo
	LangRangeToInclusive
	LangRangeFull
	// LangIntrinsics is the module of the functions that the interpreter implements.
	LangIntrinsics
	langCount
)

var langPaths = [langCount]string{
	LangSized:            "marker::Sized",
	LangCopy:             "marker::Copy",
	LangClone:            "clone::Clone",
	LangDebug:            "fmt::Debug",
	LangDisplay:          "fmt::Display",
	LangDefault:          "default::Default",
	LangPartialEq:        "cmp::PartialEq",
	LangEq:               "cmp::Eq",
	LangPartialOrd:       "cmp::PartialOrd",
	LangOrd:              "cmp::Ord",
	LangHash:             "hash::Hash",
	LangConstParamTy:     "marker::ConstParamTy",
	LangFn:               "ops::Fn",
	LangFnMut:            "ops::FnMut",
	LangFnOnce:           "ops::FnOnce",
	LangDeref:            "ops::Deref",
	LangDerefMut:         "ops::DerefMut",
	LangIndex:            "ops::Index",
	LangIndexMut:         "ops::IndexMut",
	LangFrom:             "convert::From",
	LangIterator:         "iter::Iterator",
	LangIntoIterator:     "iter::IntoIterator",
	LangNeg:              "ops::Neg",
	LangNot:              "ops::Not",
	LangLowerHex:         "fmt::LowerHex",
	LangUpperHex:         "fmt::UpperHex",
	LangBinary:           "fmt::Binary",
	LangOctal:            "fmt::Octal",
	LangLowerExp:         "fmt::LowerExp",
	LangBox:              "boxed::Box",
	LangVec:              "vec::Vec",
	LangOption:           "option::Option",
	LangResult:           "result::Result",
	LangOrdering:         "cmp::Ordering",
	LangPhantomData:      "marker::PhantomData",
	LangRange:            "ops::Range",
	LangRangeInclusive:   "ops::RangeInclusive",
	LangRangeFrom:        "ops::RangeFrom",
	LangRangeTo:          "ops::RangeTo",
	LangRangeToInclusive: "ops::RangeToInclusive",
	LangRangeFull:        "ops::RangeFull",
	LangIntrinsics:       "intrinsics",
}

// operators names the trait of each operator. Its method is that name in lower case, unless it is a comparison.
var operators = [constexpr.OpIndex + 1]string{
	constexpr.OpAdd: "Add", constexpr.OpSub: "Sub", constexpr.OpMul: "Mul", constexpr.OpDiv: "Div",
	constexpr.OpRem: "Rem", constexpr.OpBitAnd: "BitAnd", constexpr.OpBitOr: "BitOr", constexpr.OpBitXor: "BitXor",
	constexpr.OpShl: "Shl", constexpr.OpShr: "Shr", constexpr.OpNeg: "Neg", constexpr.OpNot: "Not",
	constexpr.OpDeref: "Deref", constexpr.OpIndex: "Index",
}

var comparisons = [...]string{
	constexpr.OpEq: "eq", constexpr.OpNe: "ne", constexpr.OpLt: "lt",
	constexpr.OpLe: "le", constexpr.OpGt: "gt", constexpr.OpGe: "ge",
}

// Lang returns an item of the library.
func Lang(item LangItem) *Def { return theLibrary().lang[item] }

// OperatorTrait returns the trait that overloads an operator or its assigning form, or nil if there is none.
func OperatorTrait(op constexpr.Op, assign bool) *Def {
	switch {
	case op == constexpr.OpEq || op == constexpr.OpNe:
		return Lang(LangPartialEq)
	case op.IsComparison():
		return Lang(LangPartialOrd)
	case assign:
		return theLibrary().assignments[op]
	}
	return theLibrary().operators[op]
}

// OperatorMethod returns the name of the method of OperatorTrait that an operator calls.
func OperatorMethod(op constexpr.Op, assign bool) string {
	switch {
	case op.IsComparison():
		return comparisons[op]
	case assign:
		return theLibrary().assignmentMethods[op]
	}
	return theLibrary().operatorMethods[op]
}
