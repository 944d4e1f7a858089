package constexpr

import (
	"hash/maphash"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"
)

// The interner has two generations. Recent terms sit in open-addressed tables that are read without a lock.
// [Release] demotes them to weak references, so the collector frees those that nobody holds, and the others are
// promoted when they are next asked for. A short run never pays for a weak reference.
const (
	shardBits  = 5
	firstSlots = 64
)

type slots []atomic.Pointer[Term]

type shard struct {
	recent atomic.Pointer[slots]

	mu    sync.Mutex // guards the fields below, and writes to recent
	count int
	old   map[uint32][]weak.Pointer[Term]
	// made counts the terms made since the last release, and kept those that were in use then.
	made, kept int
}

var shards [1 << shardBits]shard

// Release lets the collector free the terms that are no longer in use, once their number has about doubled and grown by
// atLeast. That takes a microsecond for each, so a long-lived client calls it when it has time to spare.
func Release(atLeast int) {
	for i := range shards {
		s := &shards[i]
		s.mu.Lock()
		switch {
		case atLeast == 0 || s.kept > 0 && s.made >= max(s.kept, atLeast/len(shards)):
			s.demote()
		case s.kept == 0:
			// The terms of a first version are still in use.
			s.made, s.kept = 0, s.made
		}
		s.mu.Unlock()
	}
}

// intern returns the one term with the fields of head and the given arguments, which it does not keep.
func intern(head Term, args []*Term) *Term {
	head.slot = slotOf(&head, args)
	s := &shards[head.slot>>(32-shardBits)]
	if t := s.find(&head, args); t != nil {
		return t
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.find(&head, args)
	if t == nil {
		if t = s.findOld(&head, args); t == nil {
			t = newTerm(&head, args)
			s.made++
		}
		s.add(t)
	}
	return t
}

func (s *shard) find(head *Term, args []*Term) *Term {
	table := s.recent.Load()
	if table == nil {
		return nil
	}
	for i := head.slot; ; i++ {
		if t := (*table)[i&uint32(len(*table)-1)].Load(); t == nil || t.is(head, args) {
			return t
		}
	}
}

func (s *shard) findOld(head *Term, args []*Term) *Term {
	for _, pointer := range s.old[head.slot] {
		if t := pointer.Value(); t != nil && t.is(head, args) {
			return t
		}
	}
	return nil
}

func (s *shard) add(t *Term) {
	table := s.recent.Load()
	if table == nil || 2*s.count >= len(*table) {
		grown := make(slots, max(firstSlots, 4*s.count))
		clear(grown) // a new page that is read before it is written costs two faults
		table.each(grown.put)
		table = &grown
		s.recent.Store(table)
	}
	table.put(t)
	s.count++
}

func (s *shard) demote() {
	if s.old == nil {
		s.old = map[uint32][]weak.Pointer[Term]{}
	}
	for hash, pointers := range s.old {
		s.old[hash] = slices.DeleteFunc(pointers, func(p weak.Pointer[Term]) bool { return p.Value() == nil })
		if len(s.old[hash]) == 0 {
			delete(s.old, hash)
		}
	}
	s.made, s.kept = 0, max(len(s.old), 1)
	s.recent.Swap(nil).each(func(t *Term) {
		if s.findOld(t, t.Args) == nil {
			s.old[t.slot] = append(s.old[t.slot], weak.Make(t))
		}
	})
	s.count = 0
}

func (table *slots) each(visit func(*Term)) {
	for i := 0; table != nil && i < len(*table); i++ {
		if t := (*table)[i].Load(); t != nil {
			visit(t)
		}
	}
}

func (table *slots) put(t *Term) {
	for i := t.slot; ; i++ {
		if slot := &(*table)[i&uint32(len(*table)-1)]; slot.Load() == nil {
			slot.Store(t)
			return
		}
	}
}

func (t *Term) is(head *Term, args []*Term) bool {
	return t.slot == head.slot && t.Type == head.Type && t.Bits == head.Bits && sameHead(t, head) && slices.Equal(t.Args, args)
}

// sameHead reports whether two terms agree in all but their types, bits and arguments.
func sameHead(a, b *Term) bool {
	return a.tags() == b.tags() && a.Index == b.Index && a.Level == b.Level && a.Symbol == b.Symbol && a.Name == b.Name
}

func (t *Term) tags() uint64 {
	tags := uint64(t.Kind) | uint64(t.Form)<<8 | uint64(t.Op)<<16 | uint64(t.Prim)<<24 | uint64(t.Class)<<32
	if t.Mutable {
		tags |= 1 << 40
	}
	return tags
}

var seed = maphash.MakeSeed()

// slotOf hashes a term by the addresses of its parts, which Go does not move. That spares a look at them, and tells
// apart the items that share a path, such as the methods of many impls.
func slotOf(head *Term, args []*Term) uint32 {
	address := func(t *Term) uint64 { return uint64(uintptr(unsafe.Pointer(t))) }
	hash := mix(mix(head.tags(), uint64(uint32(head.Index))|uint64(head.Level)<<32), address(head.Type))
	if head.Kind == Value {
		hash = mix(mix(hash, head.Bits.Lo), head.Bits.Hi)
	} else if head.Symbol != nil {
		hash = mix(hash, maphash.Comparable(seed, head.Symbol))
	} else if head.Name != "" {
		hash = mix(hash, maphash.String(seed, head.Name))
	}
	for _, arg := range args {
		hash = mix(hash, address(arg))
	}
	return uint32(mix(hash, 0) >> 32)
}

// hashOf hashes a term by its structure alone.
func hashOf(head *Term, args []*Term) uint64 {
	hash := mix(mix(1, head.tags()), uint64(uint32(head.Index))|uint64(head.Level)<<32)
	for i := range len(head.Name) {
		hash = hash*31 + uint64(head.Name[i])
	}
	if head.Kind == Value {
		hash = mix(mix(hash, head.Bits.Lo), head.Bits.Hi)
	}
	if head.Symbol != nil {
		hash = mix(hash, head.Symbol.SymbolHash())
	}
	if head.Type != nil {
		hash = mix(hash, head.Type.hash)
	}
	for _, arg := range args {
		hash = mix(hash, arg.hash)
	}
	return mix(hash, uint64(len(args)))
}

// mix folds a word into a hash. The multiplier is 2^64 divided by the golden ratio.
func mix(hash, word uint64) uint64 {
	hash = (hash*5 + word) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

var kindFlags = [Projection + 1]Flags{
	Param: HasParam, Infer: HasInfer, Bound: HasBound, Placeholder: HasPlaceholder, Error: HasError,
	Named: HasComputation, Expr: HasComputation, Projection: HasProjection,
}

func newTerm(head *Term, args []*Term) *Term {
	// Most terms have at most two arguments, which then share an allocation and a cache line with them.
	block := &struct {
		Term
		room [2]*Term
	}{Term: *head}
	t := &block.Term
	t.Args, t.Flags, t.hash = nil, kindFlags[t.Kind], hashOf(head, args)
	if len(args) > 0 {
		t.Args = slices.Clip(append(block.room[:0], args...))
	}
	size := int64(1)
	if t.Type != nil {
		t.Flags |= t.Type.Flags
		size += int64(t.Type.Size) - 1
	}
	for _, arg := range args {
		t.Flags |= arg.Flags
		size += int64(arg.Size)
	}
	t.Size = int32(min(size, math.MaxInt32))
	return t
}
