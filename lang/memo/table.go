package memo

import (
	"sync"
	"sync/atomic"
)

// Table is a map for many goroutines, in which a hit takes no lock and allocates nothing. Its values never move.
// The zero Table is empty.
type Table[K comparable, V any] struct {
	// slots is an open-addressed array, at most half full.
	slots atomic.Pointer[[]atomic.Pointer[entry[K, V]]]
	mu    sync.Mutex
	count int
}

type entry[K comparable, V any] struct {
	hash  uint64
	key   K
	value V
}

// Get returns the value for a key, of which the caller knows a good hash. If there is none it makes one with fill,
// which may run more than once in a race.
func (t *Table[K, V]) Get(key K, hash uint64, fill func(*K, *V)) *V {
	hash *= 0x9E3779B97F4A7C15
	hash ^= hash >> 32
	if slots := t.slots.Load(); slots != nil {
		if _, e := probe(*slots, hash, key); e != nil {
			return &e.value
		}
	}
	fresh := &entry[K, V]{hash: hash, key: key}
	fill(&fresh.key, &fresh.value)
	t.mu.Lock()
	defer t.mu.Unlock()
	if slots := t.slots.Load(); slots == nil || 2*t.count >= len(*slots) {
		t.rebuild(func(*K, *V) bool { return true })
	}
	slot, e := probe(*t.slots.Load(), hash, key)
	if e == nil {
		e = fresh
		slot.Store(e)
		t.count++
	}
	return &e.value
}

func probe[K comparable, V any](slots []atomic.Pointer[entry[K, V]], hash uint64, key K) (*atomic.Pointer[entry[K, V]], *entry[K, V]) {
	for i := hash; ; i++ {
		slot := &slots[i&uint64(len(slots)-1)]
		if e := slot.Load(); e == nil || e.hash == hash && e.key == key {
			return slot, e
		}
	}
}

// Len returns the number of entries. Nothing may be added meanwhile.
func (t *Table[K, V]) Len() int { return t.count }

// All yields the entries in no particular order.
func (t *Table[K, V]) All(yield func(*K, *V) bool) {
	if slots := t.slots.Load(); slots != nil {
		for i := range *slots {
			if e := (*slots)[i].Load(); e != nil && !yield(&e.key, &e.value) {
				return
			}
		}
	}
}

// Retain removes the entries for which keep returns false. Nothing else may use the table meanwhile.
func (t *Table[K, V]) Retain(keep func(*K, *V) bool) { t.rebuild(keep) }

func (t *Table[K, V]) rebuild(keep func(*K, *V) bool) {
	size := 16
	for size < 4*t.count {
		size *= 2
	}
	slots := make([]atomic.Pointer[entry[K, V]], size)
	clear(slots) // a new page that is read before it is written costs two faults
	t.count = 0
	if old := t.slots.Load(); old != nil {
		for i := range *old {
			if e := (*old)[i].Load(); e != nil && keep(&e.key, &e.value) {
				slot, _ := probe(slots, e.hash, e.key)
				slot.Store(e)
				t.count++
			}
		}
	}
	t.slots.Store(&slots)
}
