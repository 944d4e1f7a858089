package workspace

import (
	"sync/atomic"

	"tally/constexpr"
	"tally/lang/instances"
	"tally/lang/interp"
	"tally/lang/layout"
	"tally/lang/memo"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

const hasError = constexpr.HasError

// database is one goroutine's view of a program. It answers the passes, and records who asked.
type database struct {
	*program
	options *Options
	worker  *memo.Worker
	// spent holds the facts of the last body that was not kept.
	spent *model.Facts
}

func newDatabase(p *program, options *Options, stop *atomic.Bool) *database {
	db := &database{program: p, options: options}
	db.worker = p.graph.NewWorker(rules{db}, stop)
	return db
}

// question identifies a query. Which of its fields are set depends on the kind.
type question struct {
	def *resolve.Def
	// term is the subject, or a tuple of the generic arguments of def.
	term  *model.Term
	index int32
	kind  kind
}

func (q question) hash() uint64 {
	return hashOf(q.def) + 0x9E3779B1*hashOf(q.term) + uint64(q.kind) + uint64(q.index)<<32
}

type query struct {
	memo.Node
	question
}

func (q *query) init(asked question) {
	q.question = asked
	q.Init(q, kinds[asked.kind].traits)
}

// query returns one of the plain queries of a def.
func (p *program) query(k kind, def *resolve.Def) *query {
	slot := &p.entry(def).queries[k]
	if q := slot.Load(); q != nil {
		return q
	}
	q := &query{}
	q.init(question{kind: k, def: def})
	slot.CompareAndSwap(nil, q)
	return slot.Load()
}

func (p *program) keyedQuery(asked question) *query {
	return p.keyed.Get(asked, asked.hash(), func(asked *question, q *query) { q.init(*asked) })
}

func (p *program) valueQuery(def *resolve.Def, args []*model.Term) *query {
	if len(args) == 0 {
		return p.query(valueOf, def)
	}
	return p.keyedQuery(question{kind: genericValueOf, def: def, term: constexpr.NewTuple(args...)})
}

func (db *database) get(k kind, def *resolve.Def) any {
	if def.Kind == resolve.Variant && k != signatureOf {
		def = def.Parent
	}
	return db.worker.Get(&db.query(k, def).Node)
}

func (db *database) ask(asked question) any { return db.worker.Get(&db.keyedQuery(asked).Node) }

func (db *database) Generics(def *resolve.Def) *model.Generics {
	if def.Plain {
		return model.NoGenerics
	}
	return db.get(genericsOf, def).(*model.Generics)
}

func (db *database) Default(def *resolve.Def, index int) *model.Default {
	return db.ask(question{kind: defaultOf, def: def, index: int32(index)}).(*model.Default)
}

func (db *database) Signature(def *resolve.Def) *model.Signature {
	return db.get(signatureOf, def).(*model.Signature)
}

func (db *database) Clauses(def *resolve.Def) *model.Clauses {
	if def.Plain {
		return model.NoClauses
	}
	return db.get(clausesOf, def).(*model.Clauses)
}

func (db *database) Predicates(def *resolve.Def) []model.Predicate {
	if def.Plain {
		return nil
	}
	return db.get(predicatesOf, def).([]model.Predicate)
}

func (db *database) Discriminants(enum *resolve.Def) *model.Discriminants {
	return db.ask(question{kind: discriminantsOf, def: enum}).(*model.Discriminants)
}

func (db *database) IsAcyclic(def *resolve.Def) bool {
	return db.ask(question{kind: acyclicityOf, def: def}).(bool)
}

func (db *database) Index(def *resolve.Def, head resolve.Head) model.Index {
	asked := question{kind: indexOf, def: def, index: int32(head.Kind)<<8 | int32(head.Prim)}
	if head.Def != nil {
		asked.term = constexpr.NewAdt(head.Def)
	}
	return db.ask(asked).(*traits.Index)
}

// head returns what Index has packed into a question.
func (q *question) head() resolve.Head {
	if q.term != nil {
		return resolve.HeadOf(q.term)
	}
	return resolve.Head{Kind: constexpr.Kind(q.index >> 8), Prim: constexpr.Primitive(q.index)}
}

func (db *database) Discriminant(variant *resolve.Def) *model.Term {
	return db.ask(question{kind: discriminantOf, def: variant.Parent, index: int32(variant.Index)}).(*model.Default).Term
}

func (db *database) Body(def *resolve.Def) *model.Facts {
	if def.Kind != resolve.Fn && def.Kind != resolve.Const && def.Kind != resolve.Static {
		return nil
	}
	return db.get(bodyOf, def).(*model.Facts)
}

func (db *database) Definition(def *resolve.Def) *model.Term {
	return db.ask(question{kind: definitionOf, def: def}).(*model.Term)
}

func (db *database) Instantiate(t *model.Term, args []*model.Term) *model.Term {
	if t = constexpr.Substitute(t, args); !t.Has(constexpr.HasProjection | constexpr.HasComputation) {
		return t
	}
	return traits.Instantiate(db, t, nil)
}

func (db *database) Resolve(def *resolve.Def, args []*model.Term) model.Instance {
	if def.Parent.Kind != resolve.Trait {
		return traits.Resolve(db, def, args)
	}
	return db.ask(question{kind: resolutionOf, def: def, term: constexpr.NewTuple(args...)}).(model.Instance)
}

func (db *database) Decide(goal *model.Term) *model.Term {
	return db.ask(question{kind: decisionOf, term: goal}).(*model.Term)
}

func (db *database) Instance(def *resolve.Def, args []*model.Term) *instances.Outcome {
	return db.ask(question{kind: instanceOf, def: def, term: constexpr.NewTuple(args...)}).(*instances.Outcome)
}

func (db *database) Evaluate(t *model.Term) (*model.Term, *model.Failure) {
	if def := model.DefOf(t); t.Kind == constexpr.Named && len(t.Args) == 0 {
		return termOf(db.Constant(def, nil))
	}
	result := db.ask(question{kind: operationOf, term: t}).(*evaluated)
	return termOf(result.value, result.failure)
}

func (db *database) EvaluateNode(facts *model.Facts, expression syntax.Node, args []*model.Term) (*model.Term, *model.Failure) {
	result := db.evaluate(interp.Expression(facts, expression, args), expression.ID(), args)
	return termOf(result.value, result.failure)
}

func termOf(value *interp.Value, failure *model.Failure) (*model.Term, *model.Failure) {
	if failure != nil {
		return nil, failure
	}
	return value.Term()
}

// Constant hides the failure of a constant without generics, which is reported at that constant.
func (db *database) Constant(def *resolve.Def, args []*model.Term) (*interp.Value, *model.Failure) {
	result := db.worker.Get(&db.valueQuery(def, args).Node).(*evaluated)
	if result.failure != nil && len(args) == 0 {
		return nil, reported.failure
	}
	return result.value, result.failure
}

func (db *database) Fold(t *model.Term) (*model.Term, *model.Failure) { return traits.Fold(db, t) }

func (db *database) SizeOf(t *model.Term) (size, align uint64, failure *model.Failure) {
	return layout.SizeOf(db, t)
}
