// Package workspace is the one place that reads files, and the one that remembers what the passes find out.
//
// A [Workspace] takes changes, which only join a queue. [Workspace.Read] applies them and lends out a [Snapshot],
// whose answers are worked out on demand and kept for as long as what they rest on stands.
package workspace

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"tally/constexpr"
	"tally/lang/memo"
	"tally/lang/resolve"
	"tally/lang/source"
)

// Extension ends the name of a Tally file.
const Extension = ".tally"

// ErrStale says that a reading was given up, or not begun, because of a later change.
var ErrStale = errors.New("the text has changed")

// Options configure a workspace.
type Options struct {
	// InMemory keeps the workspace off the disk: only the texts that are set exist.
	InMemory bool
	// Lints adds the warnings about unused variables and imports.
	Lints bool
	// Impatient parks a constant that takes more than a moment, and lets [Pending] stand in for its value until
	// [Workspace.Resume] has finished it.
	Impatient bool
	// OnLoad is told how many bytes of text there are so far, before new files are parsed.
	OnLoad func(bytes int)
	// OnPanic is told of a panic in the analysis of an item, which costs that item only.
	OnPanic func(item string, cause any, stack []byte)
	// OnCompute is told of each answer that is worked out, such as "body" of "shapes::area". Like OnPanic, it may be
	// called from several goroutines at once.
	OnCompute func(question, item string)
}

// Workspace is a set of files and the programs that they form. Its methods may be called from any goroutine.
// A path is taken as it is written, so all should be absolute or all relative. One that is on no disk, such as that
// of an untitled buffer, works once its text is set.
type Workspace struct {
	options Options

	// mu guards queue, version and readers.
	mu      sync.Mutex
	queue   []func()
	version uint64
	readers map[*atomic.Bool]bool

	// applying lets one reader at a time apply the queue.
	applying sync.Mutex
	// access is shared by readings, and held alone while the queue is applied. It guards all below.
	access sync.RWMutex
	store
	programs []*program
	// homeless answers for the library's files when there is no program.
	homeless *program
}

// New returns an empty workspace.
func New(options Options) *Workspace {
	go resolve.Library()
	return &Workspace{options: options, readers: map[*atomic.Bool]bool{}, store: newStore(options)}
}

// change queues a change and stops the readings under way, without waiting for them.
func (w *Workspace) change(apply func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queue = append(w.queue, apply)
	w.version++
	for stop := range w.readers {
		stop.Store(true)
	}
}

// SetText makes a text stand for the file at its path, whatever is on the disk, until Close.
func (w *Workspace) SetText(text *source.File) { w.change(func() { w.setOverlay(text.Path, text) }) }

// Close lets the disk speak for a path again.
func (w *Workspace) Close(path string) { w.change(func() { w.setOverlay(path, nil) }) }

// Add includes a file, with any extension, or the Tally files in and below a folder. The files that form programs
// with them are read as well. What cannot be read is listed by [Snapshot.Unreadable].
func (w *Workspace) Add(path string) { w.change(func() { w.add(path) }) }

// Remove undoes Add.
func (w *Workspace) Remove(path string) { w.change(func() { w.remove(path) }) }

// DiskChanged says that a file or a folder was written, created or deleted.
func (w *Workspace) DiskChanged(path string) { w.change(func() { w.reread(path) }) }

// Refresh looks for changes on the disk that nobody told of, and reports whether it found any.
func (w *Workspace) Refresh() bool {
	w.access.RLock()
	seen := w.seenOnDisk()
	w.access.RUnlock()
	paths := seen.changed()
	for _, path := range paths {
		w.DiskChanged(path)
	}
	return len(paths) > 0
}

// Version stands for the texts as they are at one moment. Taking one costs nothing.
type Version struct {
	workspace *Workspace
	number    uint64
}

// Latest returns the version that all changes so far lead to.
func (w *Workspace) Latest() Version {
	w.mu.Lock()
	defer w.mu.Unlock()
	return Version{w, w.version}
}

// Read reads the latest version.
func (w *Workspace) Read(ctx context.Context, read func(*Snapshot)) error {
	return w.Latest().Read(ctx, read)
}

// Read calls read with a snapshot, which is for that goroutine and that call alone; so are the nodes and defs that it
// gives. Any number of readings may run at once, but one must not start another. A change or the end of ctx stops
// read, by a panic that Read recovers (see [memo.IsCancellation]), and gives ErrStale or the error of ctx.
func (v Version) Read(ctx context.Context, read func(*Snapshot)) error {
	w, stop := v.workspace, new(atomic.Bool)
	if err := ctx.Err(); err != nil {
		return err
	}
	if !w.enter(v, stop) {
		return ErrStale
	}
	defer w.leave(stop)
	defer context.AfterFunc(ctx, func() { stop.Store(true) })()
	if memo.Attempt(func() { read(&Snapshot{workspace: w, stop: stop}) }) {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return ErrStale
}

// enter applies the queue and takes a share of access, unless the version is out of date.
func (w *Workspace) enter(v Version, stop *atomic.Bool) bool {
	for {
		w.access.RLock()
		w.mu.Lock()
		stale, ready := w.version != v.number, len(w.queue) == 0
		if !stale && ready {
			w.readers[stop] = true
		}
		w.mu.Unlock()
		if !stale && ready {
			return true
		}
		w.access.RUnlock()
		if stale {
			return false
		}
		w.applyQueue()
	}
}

func (w *Workspace) leave(stop *atomic.Bool) {
	w.mu.Lock()
	delete(w.readers, stop)
	w.mu.Unlock()
	w.access.RUnlock()
}

func (w *Workspace) applyQueue() {
	w.applying.Lock()
	defer w.applying.Unlock()
	// Another reader may have applied it meanwhile, and then there is no need to wait for that reader.
	w.mu.Lock()
	empty := len(w.queue) == 0
	w.mu.Unlock()
	if empty {
		return
	}
	w.access.Lock()
	defer w.access.Unlock()
	w.mu.Lock()
	queue := w.queue
	w.queue = nil
	w.mu.Unlock()
	for _, apply := range queue {
		apply()
	}
	w.catchUp()
}

// Settle does, while nobody is waiting, the bookkeeping that the next change would start with.
func (w *Workspace) Settle() {
	if w.access.TryLock() {
		defer w.access.Unlock()
		for _, p := range w.programs {
			p.graph.Settle()
		}
	}
}

// Tidy is Settle, and also frees what old versions have left behind. It is best called when all has been checked.
func (w *Workspace) Tidy() {
	if w.access.TryLock() {
		for _, p := range w.programs {
			p.graph.Settle()
			p.sweepAfter(p.swept / 4)
		}
		w.access.Unlock()
	}
	constexpr.Release(spareTerms)
}

// spareTerms is how many terms may pile up, even in a small program, before those of old versions are freed.
const spareTerms = 10_000

// catchUp brings the parses and the programs up to date with the texts.
func (w *Workspace) catchUp() {
	for _, f := range w.takeEdited() {
		changes := f.syntax.Update(f.text())
		w.regroup = f.noteModules(changes) || w.regroup
		for _, p := range f.programs {
			p.touch(f.syntax, changes)
		}
	}
	if w.regroup {
		w.formPrograms()
	}
	for _, p := range w.programs {
		p.catchUp()
	}
}

// formPrograms groups the files anew. A program that keeps its root keeps what it knows.
func (w *Workspace) formPrograms() {
	old := map[*file]*program{}
	for _, p := range w.programs {
		old[p.tree.root] = p
	}
	w.programs = nil
	for _, tree := range w.group() {
		p := old[tree.root]
		if p == nil {
			p = newProgram()
		}
		p.setTree(tree)
		w.programs = append(w.programs, p)
		for _, f := range tree.files {
			f.programs = append(f.programs, p)
		}
	}
	if len(w.programs) == 0 && w.homeless == nil {
		w.homeless = newProgram()
		w.homeless.setTree(&tree{root: emptyFile()})
		w.homeless.catchUp()
	}
}
