package constexpr

import "sync/atomic"

// A cache remembers the results of a pure function of a term. A new entry replaces whichever has its slot, so it
// needs no lock and holds few terms alive.
type cache[V any] [1 << 12]atomic.Pointer[cached[V]]

type cached[V any] struct {
	key   *Term
	value V
}

func (c *cache[V]) get(key *Term) (value V, ok bool) {
	if entry := c[key.hash%uint64(len(c))].Load(); entry != nil && entry.key == key {
		return entry.value, true
	}
	return value, false
}

func (c *cache[V]) put(key *Term, value V) V {
	c[key.hash%uint64(len(c))].Store(&cached[V]{key, value})
	return value
}

// remembered answers a question about terms, from the cache if it was asked before. An answer that took the oracle's
// help is not kept, since another program may give the same names another meaning.
func remembered[V any](answers *cache[V], oracle Oracle, mode int, terms []*Term, answer func(Oracle) V) V {
	key := intern(Term{Kind: Tuple, Index: int32(mode), Mutable: oracle == nil}, terms)
	if value, ok := answers.get(key); ok {
		return value
	}
	if oracle == nil {
		return answers.put(key, answer(nil))
	}
	watched := &watchedOracle{oracle: oracle}
	value := answer(watched)
	if !watched.asked {
		answers.put(key, value)
	}
	return value
}

type watchedOracle struct {
	oracle Oracle
	asked  bool
}

func (w *watchedOracle) ask() Oracle {
	w.asked = true
	return w.oracle
}

func (w *watchedOracle) Evaluate(t *Term) (*Term, error) { return w.ask().Evaluate(t) }
func (w *watchedOracle) Unfold(named *Term) *Term        { return w.ask().Unfold(named) }
func (w *watchedOracle) Variants(typ *Term) []Shape      { return w.ask().Variants(typ) }
