package workspace

import (
	"cmp"
	"iter"
	"slices"

	"tally/internal/parallel"
	"tally/lang/diag"
	"tally/lang/resolve"
	"tally/lang/source"
)

// Diagnostics returns the errors and warnings of one file, in order, without checking more of the others than that
// needs. Every place in them is a [source.Span], so they may be kept after the reading.
func (s *Snapshot) Diagnostics(path string) []*diag.Diagnostic {
	f := s.workspace.member(path)
	if f == nil {
		return nil
	}
	s.check([]*file{f})
	found := slices.Clone(f.diagnostics())
	for _, p := range f.programs {
		if p.names.ModuleOf(f.syntax) == nil {
			continue
		}
		db := s.database(p)
		q := p.fileQuery(f)
		own := slices.Concat(p.tree.errors[f], p.names.Diagnostics(f.syntax), db.worker.Get(&q.Node).([]*diag.Diagnostic))
		if q.Marks()&troubled != 0 {
			own = append(own, db.troubles(f.syntax, p.names.Defs(f.syntax))...)
		}
		if s.workspace.options.Lints && len(f.programs) == 1 {
			own = append(own, f.unused.find(p, f.syntax)...)
		}
		found = append(found, f.syntax.WithoutEchoes(p.withoutAllowed(f.syntax, own))...)
	}
	return present(found)
}

// Check returns the diagnostics of all that was added or set and of the modules below it, by path and position.
func (s *Snapshot) Check() []*diag.Diagnostic {
	var files []*file
	for _, f := range s.workspace.files {
		if f.covered {
			files = append(files, f)
		}
	}
	slices.SortFunc(files, byPath)
	s.check(files)
	var all []*diag.Diagnostic
	for _, f := range files {
		all = append(all, s.Diagnostics(f.path)...)
	}
	return all
}

func (p *program) fileQuery(f *file) *query {
	return p.keyedQuery(question{kind: fileOf, def: p.names.ModuleOf(f.syntax)})
}

func isAdt(def *resolve.Def) bool { return def.Kind == resolve.Struct || def.Kind == resolve.Enum }

func isChecked(def *resolve.Def) bool {
	return def.Kind >= resolve.Fn && def.Kind <= resolve.Impl && def.Kind != resolve.Variant
}

func (p *program) isUnchecked(def *resolve.Def) bool {
	return isChecked(def) && !p.query(reportOf, def).IsClean()
}

// check works out the reports of the files' items, on all processors if there are enough.
func (s *Snapshot) check(files []*file) {
	type task struct {
		program *program
		defs    []*resolve.Def
	}
	const chunk = 16
	var tasks []task
	for _, f := range files {
		for _, p := range f.programs {
			if p.names.ModuleOf(f.syntax) == nil || p.fileQuery(f).IsClean() {
				continue
			}
			for defs := range slices.Chunk(p.names.Defs(f.syntax), chunk) {
				if slices.ContainsFunc(defs, p.isUnchecked) {
					tasks = append(tasks, task{p, defs})
				}
			}
		}
	}
	// Neighbours need the same things, so long batches keep two workers from computing them both.
	const fewest, batches = 3, 64
	if len(tasks) < fewest {
		return
	}
	parallel.Share(len(tasks), max(1, len(tasks)/batches), func(mine iter.Seq[int]) {
		own := &Snapshot{workspace: s.workspace, stop: s.stop}
		for i := range mine {
			// The one question about the whole program comes first, so that the other workers are busy meanwhile.
			if p := tasks[i].program; i == 0 && len(files) > 1 {
				own.database(p).worker.Get(&p.typeCycles.Node)
			}
			own.database(tasks[i].program).reports(tasks[i].defs)
		}
	})
}

// present returns copies of diagnostics with their places as they are now, in order and without repeats.
func present(diagnostics []*diag.Diagnostic) []*diag.Diagnostic {
	fixed := make([]*diag.Diagnostic, len(diagnostics))
	for i, d := range diagnostics {
		fixed[i] = pinned(*d)
	}
	order := func(a, b *diag.Diagnostic) int {
		x, y := a.Place.(source.Span), b.Place.(source.Span)
		return cmp.Or(x.Start-y.Start, x.End-y.End, cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(fixed, order)
	return slices.CompactFunc(fixed, func(a, b *diag.Diagnostic) bool { return order(a, b) == 0 })
}

func pinned(d diag.Diagnostic) *diag.Diagnostic {
	d.Place, d.Related, d.Fixes = d.Place.Span(), slices.Clone(d.Related), slices.Clone(d.Fixes)
	for i := range d.Related {
		d.Related[i].Place = d.Related[i].Place.Span()
	}
	for i := range d.Fixes {
		edits := slices.Clone(d.Fixes[i].Edits)
		for j := range edits {
			edits[j].Place = edits[j].Place.Span()
		}
		d.Fixes[i].Edits = edits
	}
	return &d
}
