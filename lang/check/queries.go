// Package check answers the workspace's questions about one item: what its header says, whether that is well
// formed, and what its body means. Each answer is a pure function of what it asks the [model.Program].
package check

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/flow"
	"tally/lang/infer"
	"tally/lang/lower"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// Term is a type or a constant.
type Term = constexpr.Term

// Generics lists an item's parameters.
func Generics(db model.Program, def *resolve.Def) *model.Generics {
	if def.Kind == resolve.Variant {
		return db.Generics(def.Parent)
	}
	declaration, inherited := db.Syntax(def), inheritedGenerics(db, def)
	if !lower.HasGenerics(declaration) && inherited == model.NoGenerics {
		return model.NoGenerics
	}
	var c *infer.Checker
	generics := lower.Generics(inherited, declaration, func(earlier *model.Generics, param syntax.Node) *Term {
		if c == nil {
			c = infer.Header(db, def, infer.Enclosing(def))
		}
		return c.ParameterType(earlier, param)
	})
	if generics.Facts = model.NoFacts; c != nil {
		generics.Facts = c.Finish(declaration)
	}
	return generics
}

// BrokenGenerics stands in for Generics where they need themselves: the const parameters have no type.
func BrokenGenerics(db model.Program, def *resolve.Def) *model.Generics {
	inherited := model.NoGenerics
	if def.Kind == resolve.Variant {
		def = def.Parent
	} else if def.IsAssociated() {
		inherited = BrokenGenerics(db, def.Parent)
	}
	generics := lower.Generics(inherited, db.Syntax(def), func(*model.Generics, syntax.Node) *Term { return constexpr.Invalid })
	generics.Facts = model.NoFacts
	return generics
}

func inheritedGenerics(db model.Program, def *resolve.Def) *model.Generics {
	if def.IsAssociated() {
		return db.Generics(def.Parent)
	}
	return model.NoGenerics
}

// Default lowers the default of the parameter at index.
func Default(db model.Program, def *resolve.Def, index int) *model.Default {
	c := infer.Header(db, def, infer.Enclosing(def))
	term := c.ParameterDefault(index)
	return &model.Default{Term: term, Facts: c.Finish(db.Syntax(def))}
}

// Signature lowers the types in an item's header. Facts that only an editor could want are not kept.
func Signature(db model.Program, def *resolve.Def) *model.Signature {
	signature := signatureWithFacts(db, def)
	f := signature.Facts
	if (def.Kind == resolve.Fn || def.Kind == resolve.Const) && !f.Broken && len(f.Diagnostics)+len(f.Constants)+len(f.Demands)+len(f.Uses) == 0 {
		signature.Facts = model.NoFacts
		infer.Discard(f)
	}
	return signature
}

func signatureWithFacts(db model.Program, def *resolve.Def) *model.Signature {
	assumed := def
	switch def.Kind {
	case resolve.Variant:
		return db.Signature(def.Parent)
	case resolve.Impl:
		assumed = nil // its clauses may mention Self, which this is about to say
	}
	c := infer.Header(db, def, assumed)
	signature := c.Signature()
	c.Finish(db.Syntax(def))
	return signature
}

// Clauses lowers the predicates written on an item.
func Clauses(db model.Program, def *resolve.Def) *model.Clauses {
	declaration := db.Syntax(def)
	if def.Kind == resolve.Variant || !declaration.Where().Exists() && !declaration.Bounds().Exists() && !hasBounds(db.Generics(def)) {
		return model.NoClauses
	}
	c := infer.Header(db, def, infer.Enclosing(def))
	predicates := c.Clauses()
	return &model.Clauses{Predicates: predicates, Facts: c.Finish(declaration)}
}

func hasBounds(generics *model.Generics) bool {
	for _, param := range generics.Nodes[generics.Inherited:] {
		if param.Bounds().Exists() {
			return true
		}
	}
	return false
}

// Discriminants numbers an enum's variants.
func Discriminants(db model.Program, enum *resolve.Def) *model.Discriminants {
	c := infer.Header(db, enum, nil)
	discriminants := c.Discriminants()
	c.Finish(db.Syntax(enum))
	return discriminants
}

// Discriminant numbers one variant of an enum. Its errors are those of Discriminants too, and are reported from there.
func Discriminant(db model.Program, enum *resolve.Def, index int) *model.Default {
	c := infer.Header(db, enum, nil)
	term := c.Discriminant(index)
	return &model.Default{Term: term, Facts: c.Finish(db.Syntax(enum))}
}

// Body checks the body of a function, constant or static, whose declaration is root. It is nil if there is none.
// See infer.Body for spent.
func Body(db model.Program, def *resolve.Def, root syntax.Node, spent *model.Facts) *model.Facts {
	if !root.Body().Exists() {
		return nil
	}
	if def.IsAssociated() && isFormatting(db, def.Parent) {
		return &model.Facts{Def: def, Broken: true}
	}
	facts := infer.Body(db, def, root, spent)
	if !facts.Broken {
		facts.Diagnostics = append(facts.Diagnostics, flow.Check(db, facts, root.Body())...)
		facts.Broken = diag.HasErrors(facts.Diagnostics)
	}
	return facts
}

// Definition returns the initializer of a generic constant as a tree, or nil if it is too complex for one.
func Definition(db model.Program, def *resolve.Def, root syntax.Node) *Term {
	return infer.Definition(db, def, root)
}

// HeaderFacts returns the facts of each part of an item's header.
func HeaderFacts(db model.Program, def *resolve.Def) []*model.Facts {
	if !hasHeader(def) {
		return nil
	}
	all := appendUnstated(appendStated(nil, db, def), db, def)
	if db.Signature(def).Facts == model.NoFacts {
		all = append(all, signatureWithFacts(db, def).Facts)
	}
	return all
}

// appendUnstated adds the facts of an item's defaults and discriminants.
func appendUnstated(all []*model.Facts, db model.Program, def *resolve.Def) []*model.Facts {
	generics := db.Generics(def)
	for i := generics.Inherited; i < generics.Inherited+generics.Written; i++ {
		if generics.Nodes[i].Value().Exists() {
			all = appendFacts(all, db.Default(def, i).Facts)
		}
	}
	if def.Kind == resolve.Enum {
		all = appendFacts(all, db.Discriminants(def).Facts)
	}
	return all
}

// appendStated adds the facts of the parts of a header that hold wherever the item is used, unlike its defaults.
func appendStated(all []*model.Facts, db model.Program, def *resolve.Def) []*model.Facts {
	all = appendFacts(all, db.Generics(def).Facts)
	return appendFacts(appendFacts(all, db.Clauses(def).Facts), db.Signature(def).Facts)
}

func appendFacts(all []*model.Facts, facts *model.Facts) []*model.Facts {
	if facts == nil || facts == model.NoFacts {
		return all
	}
	return append(all, facts)
}

func hasHeader(def *resolve.Def) bool {
	return def.Kind >= resolve.Fn && def.Kind <= resolve.Impl && def.Kind != resolve.Variant
}
