package ide

import (
	"strings"

	"tally/constexpr"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// numberParameter returns the T of the library's `impl<T: Integer> T` that declares an item, or nil for any other.
func (v *view) numberParameter(def *resolve.Def) *term {
	if def.Library && def.IsAssociated() && def.Parent.Kind == resolve.Impl {
		if impl := v.db.Signature(def.Parent); impl.Trait == nil && impl.Type.Kind == constexpr.Param {
			return impl.Type
		}
	}
	return nil
}

// forNumber spells the declaration of such an item as if it were written for one number, which is how people know it.
func (v *view) forNumber(def *resolve.Def, number *term, declaration string) string {
	param := v.numberParameter(def)
	if param == nil || number == nil || !number.Prim.IsNumber() {
		return declaration
	}
	declaration = strings.Replace(declaration, header(def.Parent.Node()), "impl "+number.String(), 1)
	return replaceTokens(declaration, func(_, token string) string {
		if token == param.Name {
			return number.String()
		}
		return token
	})
}

// asUsed spells the declaration of what a name uses for the number that it is used on, if it is written for many.
func (it *item) asUsed(n syntax.Node, declaration string) string {
	if target := it.targetOf(n); len(target.Args) > 0 {
		return it.forNumber(target.Def, target.Args[0], declaration)
	}
	return declaration
}
