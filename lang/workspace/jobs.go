package workspace

import (
	"context"
	"maps"
	"sync"

	"tally/constexpr"
	"tally/lang/interp"
	"tally/lang/memo"
	"tally/lang/model"
	"tally/lang/syntax"
)

// Pending is the failure that stands in for a value that is still being worked out. It is silent.
var Pending = &model.Failure{Message: "it is still being evaluated"}

var pending = &evaluated{failure: Pending}

// How long an impatient evaluation runs, in polls, which are about a millisecond apart.
const (
	// firstTurn is the time before it is parked.
	firstTurn = 3
	// laterTurn is the time before the next job has its turn.
	laterTurn = 50
	// onlyTurn is the time for one that belongs to no query, and so cannot be parked.
	onlyTurn = 100
)

// job is an evaluation that was parked. It is good for as long as what it has read stands.
type job struct {
	evaluation *interp.Evaluation
	// done changes when the job gets its result or is dropped.
	done memo.Input
	// These are guarded by jobs.mu. The result is set with the change of done, some time after the job has ended.
	trace  memo.Trace
	ended  bool
	result *evaluated
}

// jobKey tells the evaluations of one query apart.
type jobKey struct {
	query      *memo.Node
	expression syntax.ID
	args       *model.Term
}

type jobs struct {
	mu    sync.Mutex
	byKey map[jobKey]*job
	// running is held by the one goroutine that advances the jobs.
	running sync.Mutex
}

// host lets an evaluation ask the database, and interrupts it after some polls, if that is above zero.
type host struct {
	*database
	polls int
}

func (h *host) Poll() {
	h.worker.Poll()
	if h.polls--; h.polls == 0 {
		panic(h)
	}
}

// run returns nil if the evaluation is interrupted.
func (h *host) run(evaluation *interp.Evaluation) *evaluated {
	defer func() {
		if h.polls == 0 {
			_ = recover()
		}
	}()
	value, failure := evaluation.Run(h)
	return &evaluated{value, failure}
}

// evaluate runs one of the evaluations of the current query, or parks it.
func (db *database) evaluate(evaluation *interp.Evaluation, expression syntax.ID, args []*model.Term) *evaluated {
	if !db.options.Impatient {
		return (&host{db, -1}).run(evaluation)
	}
	key := jobKey{db.worker.Current(), expression, constexpr.NewTuple(args...)}
	if result := db.consult(key); result != nil {
		return result
	}
	turn := firstTurn
	if key.query == nil {
		turn = onlyTurn
	}
	if result := (&host{db, turn}).run(evaluation); result != nil {
		return result
	}
	if key.query != nil {
		db.worker.Read(&db.jobs.park(key, &job{evaluation: evaluation, trace: db.worker.Trace()}).done)
	}
	db.worker.Mark(memo.Provisional)
	return pending
}

// consult returns what the job for a key has to say, or nil if there is none that is still good.
func (db *database) consult(key jobKey) *evaluated {
	db.jobs.mu.Lock()
	j := db.jobs.byKey[key]
	if j == nil {
		db.jobs.mu.Unlock()
		return nil
	}
	trace, result := j.trace, j.result
	db.jobs.mu.Unlock()
	switch db.worker.Replay(trace) {
	case memo.Changed:
		db.jobs.drop(key, j)
		return nil
	case memo.Circular:
		result = reported
	}
	if db.worker.Read(&j.done); result == nil {
		db.worker.Mark(memo.Provisional)
		return pending
	}
	return result
}

// park returns the job for a key, which is j unless another worker was first.
func (js *jobs) park(key jobKey, j *job) *job {
	js.mu.Lock()
	defer js.mu.Unlock()
	if js.byKey == nil {
		js.byKey = map[jobKey]*job{}
	}
	if js.byKey[key] == nil {
		js.byKey[key] = j
	}
	return js.byKey[key]
}

func (js *jobs) drop(key jobKey, j *job) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if js.byKey[key] == j {
		delete(js.byKey, key)
	}
}

func (js *jobs) retain(keep func(*memo.Input) bool) {
	maps.DeleteFunc(js.byKey, func(_ jobKey, j *job) bool { return j.ended && !keep(&j.done) })
}

func (js *jobs) unfinished() map[jobKey]*job {
	js.mu.Lock()
	defer js.mu.Unlock()
	open := maps.Clone(js.byKey)
	maps.DeleteFunc(open, func(_ jobKey, j *job) bool { return j.ended })
	return open
}

// Resume works on the parked constants, and reports true as soon as one has ended: then diagnostics and values may
// differ. It reports false if none is parked or ctx has ended. Changes and readings go on meanwhile, and an
// evaluation is begun again only if something that it has read is changed.
func (w *Workspace) Resume(ctx context.Context) bool {
	for ctx.Err() == nil {
		parked, ended := false, false
		err := w.Read(ctx, func(s *Snapshot) {
			for _, p := range w.programs {
				for key, j := range p.jobs.unfinished() {
					if parked = true; s.advance(p, key, j) {
						ended = true
						return
					}
				}
			}
		})
		if ended || err == nil && !parked {
			return ended
		}
	}
	return false
}

// advance gives a job a turn, and reports whether it has ended.
func (s *Snapshot) advance(p *program, key jobKey, j *job) bool {
	js := &p.jobs
	js.running.Lock()
	defer js.running.Unlock()
	if j.ended {
		return true
	}
	db := newDatabase(p, &s.workspace.options, s.stop)
	db.worker.StartTrace()
	var result *evaluated
	if db.worker.Replay(j.trace) != memo.Stands {
		js.drop(key, j)
	} else if result = db.turn(key, j); result == nil {
		return false
	}
	js.mu.Lock()
	j.ended = true
	js.mu.Unlock()
	known := p.knowledge
	s.workspace.mu.Lock()
	defer s.workspace.mu.Unlock()
	s.workspace.queue = append(s.workspace.queue, func() {
		j.evaluation, j.result = nil, result
		known.graph.Change(&j.done)
	})
	return true
}

// turn runs a job for a while. What it has read is kept even if it is cancelled.
func (db *database) turn(key jobKey, j *job) (result *evaluated) {
	defer func() {
		cause := recover()
		db.worker.Reset()
		db.jobs.mu.Lock()
		j.trace = db.worker.Trace()
		db.jobs.mu.Unlock()
		if memo.IsCancellation(cause) {
			panic(cause)
		} else if cause != nil {
			rules{db}.Panicked(key.query, cause)
			result = reported
		}
	}()
	return (&host{db, laterTurn}).run(j.evaluation)
}
