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
