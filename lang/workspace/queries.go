package workspace

import (
	"runtime/debug"
	"slices"

	"tally/constexpr"
	"tally/lang/check"
	"tally/lang/diag"
	"tally/lang/instances"
	"tally/lang/interp"
	"tally/lang/memo"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/traits"
)

// kind says what a query asks.
type kind uint8

const (
	genericsOf kind = iota
	signatureOf
	clausesOf
	predicatesOf
	bodyOf
	valueOf
	// reportOf gives all the errors and warnings of one item, but for those of cycles.
	reportOf
	// The kinds above are plain: most defs are asked them, and they take no arguments.
	defaultOf
	discriminantsOf
	discriminantOf
	definitionOf
	acyclicityOf
	indexOf
	genericValueOf
	operationOf
	resolutionOf
	decisionOf
	instanceOf
	typeCyclesOf
	// fileOf gathers the reports of the items in a module's file, so that a file with no change costs one look.
	fileOf

	plainKinds = defaultOf
)

var kinds = [...]struct {
	name   string
	traits memo.Traits
}{
	genericsOf:      {name: "generics"},
	signatureOf:     {name: "signature"},
	clausesOf:       {name: "clauses"},
	predicatesOf:    {name: "predicates"},
	bodyOf:          {name: "body"},
	valueOf:         {name: "value"},
	reportOf:        {name: "report"},
	defaultOf:       {name: "default"},
	discriminantsOf: {name: "discriminants"},
	discriminantOf:  {name: "discriminant"},
	definitionOf:    {name: "definition"},
	acyclicityOf:    {"acyclicity", memo.Recursive},
	indexOf:         {name: "index"},
	genericValueOf:  {"value", memo.Nests},
	operationOf:     {"operation", memo.Nests},
	resolutionOf:    {"resolution", memo.Nests},
	decisionOf:      {"decision", memo.Nests | memo.Recursive},
	instanceOf:      {"instance", memo.Nests | memo.Recursive},
	typeCyclesOf:    {name: "type cycles"},
	fileOf:          {name: "file"},
}

// evaluated is a value or a failure.
type evaluated struct {
	value   *interp.Value
	failure *model.Failure
}

// reported is the outcome of an evaluation that an error elsewhere has spoilt.
var reported = &evaluated{failure: &model.Failure{Message: "it depends on code that has an error"}}

// rules tell the memo what the queries mean.
type rules struct{ db *database }

func (q *query) subject() string {
	switch {
	case q.def != nil:
		return q.def.Path()
	case q.term != nil:
		return q.term.String()
	}
	return ""
}

func (q *query) args() []*model.Term {
	if q.term == nil {
		return nil
	}
	return q.term.Args
}

func (r rules) Compute(n *memo.Node) any {
	db, q := r.db, n.Key.(*query)
	if db.options.OnCompute != nil {
		db.options.OnCompute(kinds[q.kind].name, q.subject())
	}
	switch def := q.def; q.kind {
	case genericsOf:
		return check.Generics(db, def)
	case signatureOf:
		return check.Signature(db, def)
	case clausesOf:
		return check.Clauses(db, def)
	case predicatesOf:
		return check.Predicates(db, def)
	case defaultOf:
		return check.Default(db, def, int(q.index))
	case discriminantsOf:
		return check.Discriminants(db, def)
	case discriminantOf:
		return check.Discriminant(db, def, int(q.index))
	case bodyOf:
		if root := db.Whole(def); root.Body().Exists() {
			return check.Body(db, def, root, nil)
		}
		return (*model.Facts)(nil)
	case definitionOf:
		return check.Definition(db, def, db.Whole(def))
	case acyclicityOf:
		return !slices.ContainsFunc(check.Mentions(db, def), func(next *resolve.Def) bool { return !db.IsAcyclic(next) })
	case indexOf:
		if def.Kind == resolve.Trait {
			return traits.NewIndex(db, db.Impls(def, q.head()))
		}
		return traits.NewIndex(db, db.Inherent(q.head(), def.Name))
	case valueOf, genericValueOf:
		db.evaluateOperands(def)
		return db.evaluate(interp.Constant(def, q.args()), 0, nil)
	case operationOf:
		return db.evaluate(interp.Operation(q.term), 0, nil)
	case resolutionOf:
		return traits.Resolve(db, def, q.args())
	case decisionOf:
		return traits.Decide(db, q.term)
	case instanceOf:
		return instances.Visit(db, def, q.args())
	case reportOf:
		return db.report(def)
	case fileOf:
		return db.fileReport(def.Contents())
	default:
		return db.findTypeCycles()
	}
}

func (r rules) Fallback(n *memo.Node) any {
	q := n.Key.(*query)
	broken := &model.Facts{Def: q.def, Broken: true}
	switch q.kind {
	case genericsOf:
		return check.BrokenGenerics(r.db, q.def)
	case signatureOf:
		return &model.Signature{Type: constexpr.Invalid, Broken: true, Facts: broken}
	case clausesOf:
		return &model.Clauses{Facts: broken}
	case predicatesOf:
		return []model.Predicate(nil)
	case defaultOf, discriminantOf:
		return &model.Default{Term: constexpr.Invalid, Facts: broken}
	case discriminantsOf:
		return &model.Discriminants{Values: slices.Repeat([]*model.Term{constexpr.Invalid}, len(r.db.Members(q.def))), Facts: broken}
	case bodyOf:
		return broken
	case definitionOf:
		return (*model.Term)(nil)
	case acyclicityOf:
		return false
	case indexOf:
		return traits.NewIndex(r.db, nil)
	case valueOf, genericValueOf, operationOf:
		return reported
	case resolutionOf:
		return model.Instance{}
	case decisionOf:
		return traits.Undecidable(q.term)
	case instanceOf:
		return instances.Recursion
	case reportOf, fileOf:
		return []*diag.Diagnostic(nil)
	default:
		return byFile(nil)
	}
}

func (r rules) TooDeep(n *memo.Node) any {
	switch q := n.Key.(*query); q.kind {
	case instanceOf:
		return instances.Endless
	case decisionOf:
		return traits.Undecidable(q.term)
	case resolutionOf:
		return model.Instance{}
	default:
		return &evaluated{failure: instances.TooDeep(q.subject())}
	}
}

func (r rules) Panicked(n *memo.Node, cause any) {
	if q := n.Key.(*query); r.db.options.OnPanic != nil {
		r.db.options.OnPanic(kinds[q.kind].name+" of "+q.subject(), cause, debug.Stack())
	}
}
