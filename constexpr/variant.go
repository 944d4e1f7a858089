package constexpr

// Solving Some(?N) = O takes two accessors that source code cannot spell: whether a generic value is a variant, and
// a field of that variant. Both are field reads with the variant as their Symbol and its number as their Level.

// variantTest is the Index of the accessor that tells whether a value is a variant.
const variantTest = -1

// newVariantAccess reads from base the field with an index that it has if it is the same variant as pattern.
func newVariantAccess(typ, base, pattern *Term, index int) *Term {
	head := Term{Form: FunctionCall, Op: OpField, Type: typ, Symbol: pattern.Symbol, Level: pattern.Index, Index: int32(index)}
	return newExpr(head, base)
}

func isVariantAccess(t *Term) bool { return t.Op == OpField && t.Symbol != nil }

// isSpellable reports whether source code can say t.
func isSpellable(t *Term) bool {
	spellable := true
	Walk(t, func(part *Term) bool {
		spellable = spellable && !isVariantAccess(part)
		return spellable && part.Has(HasComputation)
	})
	return spellable
}

// destructure equates the children of a constructor with the fields of a generic value, if its type has fields.
func (s *system) destructure(pattern, value *Term, source int) bool {
	variants := (&codings{oracle: s.context.Oracle}).of(value.Type).variants
	if variants == nil {
		return false
	}
	if len(variants) > 1 {
		s.require(newVariantAccess(Bool.Type(), value, pattern, variantTest), source)
	}
	labels := labelsOf(pattern.Symbol)
	for i, child := range pattern.Args {
		switch {
		case len(variants) > 1:
			s.reduceCurrent(child, newVariantAccess(child.Type, value, pattern, i), source)
		case value.Type.Kind == Ref:
			s.reduceCurrent(child, NewDeref(child.Type, value), source)
		case value.Type.Kind == Array:
			s.reduceCurrent(child, NewIndex(child.Type, value, NewUsize(uint64(i))), source)
		case len(labels) > i:
			s.reduceCurrent(child, NewField(child.Type, value, i, labels[i]), source)
		default:
			s.reduceCurrent(child, NewField(child.Type, value, i, ""), source)
		}
	}
	return true
}
