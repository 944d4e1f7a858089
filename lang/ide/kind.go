package ide

import (
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Kind says what a symbol or a completion is.
type Kind uint8

// The kinds.
const (
	KindModule Kind = iota
	KindFunction
	KindMethod
	KindConstant
	KindStatic
	KindStruct
	KindEnum
	KindVariant
	KindAlias
	KindTrait
	KindImpl
	KindPrimitive
	KindField
	KindVariable
	KindParameter
	KindTypeParameter
	KindConstParameter
	KindLabel
	KindKeyword
	KindSnippet
)

func (e entity) kind() Kind {
	switch {
	case e.is(resolve.Module):
		return KindModule
	case e.is(resolve.Primitive):
		return KindPrimitive
	}
	return kindOfDeclaration(e.declaration())
}

func kindOfDeclaration(n syntax.Node) Kind {
	switch n.Kind() {
	case syntax.Fn:
		if n.Params().At(0).Kind() == syntax.SelfParam {
			return KindMethod
		}
		return KindFunction
	case syntax.Const:
		return KindConstant
	case syntax.Static:
		return KindStatic
	case syntax.Struct:
		return KindStruct
	case syntax.Enum:
		return KindEnum
	case syntax.Variant:
		return KindVariant
	case syntax.Alias:
		return KindAlias
	case syntax.Trait:
		return KindTrait
	case syntax.Impl:
		return KindImpl
	case syntax.Mod:
		return KindModule
	case syntax.FieldDecl:
		return KindField
	case syntax.TypeParam:
		return KindTypeParameter
	case syntax.ConstParam:
		return KindConstParameter
	case syntax.While, syntax.Loop, syntax.For, syntax.Block:
		return KindLabel
	}
	if int(n.ID()) < n.Tree().HeaderLen() {
		return KindParameter
	}
	return KindVariable
}
