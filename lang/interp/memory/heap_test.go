package memory

import (
	"encoding/binary"
	"math/rand/v2"
	"testing"

	"tally/lang/diag"
	"tally/lang/interp/shape"
)

var words = &shape.Shape{Size: shape.Word, Traits: shape.Points}

func newMemory(limit int, roots []byte) *Memory {
	m := &Memory{Roots: func() []byte { return roots }}
	m.Init(limit)
	return m
}

// Each root points at the last word of a cell, whose first word points at a cell that holds the root's stamp.
func TestWhatCanBeReachedSurvivesAndTheRestIsReused(t *testing.T) {
	const count = 64
	random, roots := rand.New(rand.NewPCG(1, 2)), make([]byte, count*shape.Word)
	m := newMemory(2<<20, roots)
	var starts, stamps [count]uint64
	failure := Catch(func() {
		for stamp := uint64(1); stamp < 50_000; stamp++ {
			i, size := random.IntN(count), 1+random.Uint64N(2<<random.IntN(11))
			if stamps[i] != 0 && m.Word(m.Word(starts[i])) != stamps[i] {
				t.Fatalf("stamp %d was overwritten", stamps[i])
			}
			starts[i], stamps[i] = m.Allocate(words, size), stamp
			last := starts[i] + (size-1)*shape.Word
			if m.Word(starts[i])|m.Word(last) != 0 {
				t.Fatal("a new cell is not zero")
			}
			binary.LittleEndian.PutUint64(roots[i*shape.Word:], last)
			leaf := m.Allocate(shape.Usize, 1)
			m.SetWord(leaf, stamp)
			m.SetWord(starts[i], leaf)
		}
	})
	if failure != nil {
		t.Fatal(failure)
	}
}

func TestWhatIsLiveIsLimited(t *testing.T) {
	root := make([]byte, shape.Word)
	m, cells := newMemory(1<<16, root), 0
	failure := Catch(func() {
		for ; cells < 1<<16; cells++ {
			cell := m.Allocate(words, 2)
			m.SetWord(cell, binary.LittleEndian.Uint64(root))
			binary.LittleEndian.PutUint64(root, cell)
		}
	})
	if failure == nil || failure.Code != diag.EvalLimit || cells != 1<<12 {
		t.Errorf("stopped after %d cells with %v", cells, failure)
	}
}

func TestABadAddressIsAFailure(t *testing.T) {
	m := newMemory(1<<20, nil)
	cell := m.Allocate(words, 1<<12)
	for _, address := range []uint64{0, 12345, Stack, cell + 1<<15 - 1, cell + 1<<SegmentShift, ^uint64(0)} {
		if Catch(func() { m.Word(address) }) == nil {
			t.Errorf("%#x can be read", address)
		}
	}
}
