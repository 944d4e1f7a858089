package memory

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"tally/lang/diag"
	"tally/lang/interp/shape"
	"tally/lang/model"
)

// The heap is marked conservatively and swept lazily. Each of its segments is a slab of cells of one size, so an
// address anywhere in a cell finds it. A collection marks the cells that some live word may point into; allocation
// then walks each slab and hands out the others.

const (
	// Cells up to finelySized come in every number of words. Then they double up to largestShared, and a larger one
	// has a slab to itself.
	finelySized   = 256
	largestShared = 1 << 13
	classCount    = finelySized/shape.Word + 6
	largestSlab   = 1 << 16
	// leastHeadroom is how much is allocated, at the least, between two collections that the limit does not force.
	leastHeadroom = 1 << 20
	// These say how many times longer a byte takes to map and to trace than to copy.
	mappingCost = 8
	tracingCost = 32
)

type heap struct {
	// slabs holds the slab of each segment, or nil for one that is not on the heap.
	slabs []*slab
	// vacant lists the segments that were freed.
	vacant []int
	// open lists, for each size class, the slabs that may have a free cell: without addresses, and with them.
	open *[2 * classCount][]*slab
	// live counts the bytes that survived the last collection, and fresh those allocated since.
	live, fresh int
	slabBytes   int
}

type slab struct {
	address     uint64
	cell, cells int
	points      bool
	// class is an index into open, or -1 for a slab of one large cell.
	class int
	// next is the first cell that allocation has not passed.
	next  int
	marks []uint64
}

func (s *slab) isMarked(cell int) bool { return s.marks[cell/64]&(1<<(cell%64)) != 0 }

// Available is how many bytes may be allocated before the limit forces a collection.
func (m *Memory) Available() int { return m.Limit - m.fixed - m.live - m.fresh }

// Exhausted returns the failure of an evaluation that needs more than its memory.
func (m *Memory) Exhausted() *model.Failure {
	return &model.Failure{Code: diag.EvalLimit, Message: fmt.Sprintf("it needs more than %d MiB of memory", m.Limit>>20)}
}

func (m *Memory) makeRoom(size int) {
	switch {
	case m.Roots == nil:
	case m.fresh > max(m.live+m.fixed/4, leastHeadroom):
		m.collect()
	case size > m.Available():
		// No allocation pays for this one, and near the limit it comes again and again.
		m.collect()
		m.Work += m.live * tracingCost
	}
	if size > m.Available() || size >= shape.Huge {
		Abort(m.Exhausted())
	}
}

// Allocate returns the address of count zeroed values, which last while an address in them can be reached.
func (m *Memory) Allocate(of *shape.Shape, count uint64) uint64 {
	size := of.Times(count)
	if size == 0 {
		return 0
	}
	class, cell := classify(size)
	m.makeRoom(cell)
	m.fresh += cell
	m.Work += cell
	points := of.Has(shape.Points)
	if class < 0 {
		return m.addSlab(&slab{cell: cell, cells: 1, points: points, class: class}).address
	}
	if points {
		class += classCount
	}
	if m.open == nil {
		m.open = new([2 * classCount][]*slab)
	}
	for open := &m.open[class]; ; {
		if len(*open) == 0 {
			cells := max(min(m.slabBytes/4, largestSlab)/cell, 4)
			*open = append(*open, m.addSlab(&slab{cell: cell, cells: cells, points: points, class: class}))
		}
		s := (*open)[len(*open)-1]
		for s.next < s.cells {
			if s.next++; !s.isMarked(s.next - 1) {
				address := s.address + uint64((s.next-1)*cell)
				clear(m.Bytes(address, cell))
				return address
			}
		}
		*open = (*open)[:len(*open)-1]
	}
}

// Reallocate gives the count values at an address room for more, and returns their new address.
func (m *Memory) Reallocate(of *shape.Shape, address, count, capacity uint64) uint64 {
	size := len(m.Bytes(address, of.Times(count)))
	if s := m.slabAt(address); size > 0 && s != nil && s.class < 0 && s.address == address {
		// A cell that has a slab to itself grows where it is, so that it is never there twice.
		_, cell := classify(of.Times(capacity))
		more := max(cell-s.cell, 0)
		m.makeRoom(more)
		s.cell, m.fresh, m.slabBytes, m.Work = s.cell+more, m.fresh+more, m.slabBytes+more, m.Work+more*mappingCost
		m.lengthen(segmentOf(address), s.cell)
		return address
	}
	moved := m.Allocate(of, capacity)
	m.Copy(moved, address, size)
	return moved
}

func segmentOf(address uint64) int { return int(address>>SegmentShift) - FirstSegment }

// slabAt returns the slab that an address leads to, if any.
func (m *Memory) slabAt(address uint64) *slab {
	if index := segmentOf(address); uint(index) < uint(len(m.slabs)) {
		return m.slabs[index]
	}
	return nil
}

func classify(size int) (class, cell int) {
	words := (size + shape.Word - 1) / shape.Word
	switch {
	case size <= finelySized:
		return words, words * shape.Word
	case size <= largestShared:
		doublings := bits.Len(uint((size - 1) / finelySized))
		return finelySized/shape.Word + doublings, finelySized << doublings
	}
	return -1, words * shape.Word
}

func (m *Memory) addSlab(s *slab) *slab {
	s.marks = make([]uint64, (s.cells+63)/64)
	s.address = m.addSegment(make([]byte, s.cell*s.cells), s)
	m.slabBytes += s.cell * s.cells
	m.Work += s.cell * s.cells * mappingCost
	return s
}

func (m *Memory) addSegment(bytes []byte, s *slab) uint64 {
	index := len(m.Segments)
	if last := len(m.vacant) - 1; last >= 0 {
		index, m.vacant = m.vacant[last], m.vacant[:last]
		m.Segments[index], m.slabs[index] = bytes, s
	} else {
		m.Segments, m.slabs = append(m.Segments, bytes), append(m.slabs, s)
	}
	return uint64(FirstSegment+index) << SegmentShift
}

func (m *Memory) collect() {
	for _, s := range m.slabs {
		if s != nil {
			clear(s.marks)
		}
	}
	m.live, m.fresh = 0, 0
	for pending := [][]byte{m.Roots()}; len(pending) > 0; {
		words := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		m.Work += len(words)
		for ; len(words) >= shape.Word; words = words[shape.Word:] {
			if cell := m.mark(binary.LittleEndian.Uint64(words)); cell != nil {
				pending = append(pending, cell)
			}
		}
	}
	m.sweep()
}

// mark marks the cell that holds an address, if any. It returns the cell if that has yet to be traced.
func (m *Memory) mark(address uint64) []byte {
	s := m.slabAt(address)
	if s == nil {
		return nil
	}
	cell := int(uint32(address) / uint32(s.cell))
	if cell >= s.cells || s.isMarked(cell) {
		return nil
	}
	s.marks[cell/64] |= 1 << (cell % 64)
	m.live += s.cell
	if !s.points {
		return nil
	}
	return m.Segments[segmentOf(address)][cell*s.cell:][:s.cell]
}

// sweep reopens the slabs that have free cells. It frees the empty ones but for those that will soon be needed again.
func (m *Memory) sweep() {
	if m.open != nil {
		clear(m.open[:])
	}
	kept := 0
	for index, s := range m.slabs {
		if s == nil {
			continue
		}
		marked, size := 0, s.cell*s.cells
		for _, word := range s.marks {
			marked += bits.OnesCount64(word)
		}
		switch {
		case marked == 0 && (s.class < 0 || kept > leastHeadroom):
			m.Segments[index], m.slabs[index] = nil, nil
			m.vacant = append(m.vacant, index)
			m.slabBytes -= size
		case marked < s.cells:
			s.next = 0
			m.open[s.class] = append(m.open[s.class], s)
			kept += size - marked*s.cell
		}
	}
}
