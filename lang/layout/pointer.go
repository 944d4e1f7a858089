package layout

import (
	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

func isPointer(t *Term) bool {
	return t.Kind == constexpr.Ref || t.Kind == constexpr.Ptr || model.Is(t, resolve.LangBox)
}

// isOpaque reports whether t is a pointer, a Vec or a PhantomData, none of which holds its argument by value.
func isOpaque(t *Term) bool {
	return isPointer(t) || model.Is(t, resolve.LangVec) || model.Is(t, resolve.LangPhantomData)
}

// isNeverNull reports whether t is a pointer that leaves its null value for an Option to use.
func (s *sizer) isNeverNull(t *Term) bool {
	for range maxInstanceDepth {
		if t.Kind != constexpr.Adt {
			return t.Kind == constexpr.Ref || t.Kind == constexpr.FnPtr
		}
		def := model.DefOf(t)
		if def.Kind != resolve.Struct || !reprOf(s.db.Syntax(def)).transparent {
			return def.Lang == resolve.LangBox || def.Lang == resolve.LangVec
		}
		sh, _ := s.shapeOf(t)
		t = constexpr.Unit
		for _, v := range sh.variants {
			for _, m := range v.members {
				if m.typ != constexpr.Unit && !model.Is(m.typ, resolve.LangPhantomData) {
					t = m.typ
				}
			}
		}
	}
	return false
}

// pointerSize returns the size of a pointer to target, which carries a length if target ends in a slice or a str.
func (s *sizer) pointerSize(target *Term) amount {
	for range maxInstanceDepth {
		switch {
		case target.Kind == constexpr.Slice, target.Prim == constexpr.Str:
			return exactly(2 * word)
		case target.Kind == constexpr.Param, target.Kind == constexpr.Projection:
			if !traits.Implements(s.db, s.within, resolve.Lang(resolve.LangSized), target) {
				return unknown
			}
			return exactly(word)
		case target.Kind == constexpr.Tuple && len(target.Args) > 0:
			target = target.Args[len(target.Args)-1]
		case target.Kind == constexpr.Adt && s.mayBeUnsized(model.DefOf(target)):
			variants := s.db.Signature(model.DefOf(target)).Variants
			if len(variants) == 0 || len(variants[0].Fields) == 0 {
				return exactly(word)
			}
			target = s.instantiate(variants[0].Fields[len(variants[0].Fields)-1].Type, target.Args)
		default:
			return exactly(word)
		}
	}
	return exactly(word)
}

// mayBeUnsized reports whether a struct or an alias may end in a slice or a str. It reads syntax alone, since the
// types of the fields may hold a constant that is waiting for the size of a pointer to this very struct.
func (s *sizer) mayBeUnsized(def *resolve.Def) bool {
	if def.Library || def.Kind != resolve.Struct && def.Kind != resolve.Alias {
		return def.Prim == constexpr.Str
	}
	may, known := s.unsized[def]
	if known {
		return may
	}
	if s.unsized == nil {
		s.unsized = map[*resolve.Def]bool{}
	}
	s.unsized[def] = false
	declaration := s.db.Syntax(def)
	last := declaration.Type()
	if def.Kind == resolve.Struct {
		last = declaration.At(declaration.Len() - 1).Type()
	}
	for last.Kind() == syntax.TupleType {
		last = last.At(last.Len() - 1)
	}
	if may = last.Kind() == syntax.SliceType; last.Kind() == syntax.Name || last.Kind() == syntax.Path {
		named := s.lookUp(def.Scope(), last)
		may = named != nil && s.mayBeUnsized(named) || def.Kind == resolve.Alias && named == nil ||
			len(s.db.Generics(def).Unsized) > 0
	}
	s.unsized[def] = may
	return may
}

// lookUp returns the item that a path through modules names, or nil.
func (s *sizer) lookUp(scope *resolve.Def, path syntax.Node) *resolve.Def {
	name := path.LastName().Text()
	if !path.Qualifier().Exists() {
		return s.db.Lookup(scope, name, resolve.Types).Def
	}
	if module := s.lookUp(scope, path.Qualifier()); module != nil && module.Kind == resolve.Module {
		return s.db.Member(module, name, resolve.Types).Def
	}
	return nil
}
