package lower

import (
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
)

// AddCondition returns the edit that adds `where const { condition }` to an item, or nil if it cannot take one.
func AddCondition(db model.Program, def *resolve.Def, condition *Term) []diag.Edit {
	declaration, clause := db.Syntax(def), "const { "+condition.String()+" }"
	if clauses := declaration.Where(); clauses.Len() > 0 {
		return []diag.Edit{{Place: clauses.At(clauses.Len() - 1).After(), Text: ", " + clause}}
	}
	var after []syntax.Node // the parts that `where` may follow, last first
	switch declaration.Kind() {
	case syntax.Fn:
		after = []syntax.Node{declaration.Type(), declaration.Params()}
	case syntax.Impl:
		after = []syntax.Node{declaration.Type()}
	case syntax.Const:
		after = []syntax.Node{def.Node().Body(), declaration.Type()}
	case syntax.Struct, syntax.Enum, syntax.Trait, syntax.Alias:
		if declaration.Is(syntax.Parenthesized) {
			return []diag.Edit{{Place: lastByte{declaration}, Text: " where " + clause + ";"}}
		}
		after = []syntax.Node{declaration.Bounds(), declaration.Generics(), declaration.Name()}
	}
	for _, n := range after {
		if n.Exists() && !declaration.Where().Exists() {
			return []diag.Edit{{Place: n.After(), Text: " where " + clause}}
		}
	}
	return nil
}

// lastByte is the place of the semicolon that ends an item.
type lastByte struct{ item syntax.Node }

func (b lastByte) Span() source.Span {
	span := b.item.Span()
	span.Start = max(span.Start, span.End-1)
	return span
}
