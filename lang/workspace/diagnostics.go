package workspace

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"tally/lang/diag"
	"tally/lang/memo"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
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
		own := slices.Concat(p.tree.errors[f], p.names.Diagnostics(f.syntax), db.reports(f.syntax, p.names.Defs(f.syntax)))
		if slices.ContainsFunc(p.names.Defs(f.syntax), isAdt) {
			own = append(own, db.worker.Get(&p.typeCycles.Node).(byFile)[f.syntax]...)
		}
		if s.workspace.options.Lints && len(f.programs) == 1 {
			own = append(own, f.unused.find(p, f.syntax)...)
		}
		found = append(found, slices.DeleteFunc(own, func(d *diag.Diagnostic) bool { return p.allows(f.syntax, d) })...)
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

func isAdt(def *resolve.Def) bool { return def.Kind == resolve.Struct || def.Kind == resolve.Enum }

func isChecked(def *resolve.Def) bool {
	return def.Kind >= resolve.Fn && def.Kind <= resolve.Impl && def.Kind != resolve.Variant
}

// check works out the reports of the files' items, on all processors if there are enough.
func (s *Snapshot) check(files []*file) {
	type task struct {
		program *program
		query   *query
	}
	var tasks []task
	for _, f := range files {
		for _, p := range f.programs {
			for _, def := range p.names.Defs(f.syntax) {
				if isChecked(def) && !p.query(reportOf, def).IsClean() {
					tasks = append(tasks, task{p, p.query(reportOf, def)})
				}
			}
		}
	}
	// Neighbours need the same things, so long batches keep two workers from computing them both.
	const shortest, perWorker = 16, 32
	if len(tasks) <= shortest {
		return
	}
	inParallel(len(tasks), max(shortest, len(tasks)/perWorker/2), func(mine iter.Seq[int]) {
		own := &Snapshot{workspace: s.workspace, stop: s.stop}
		for i := range mine {
			own.database(tasks[i].program).worker.Get(&tasks[i].query.Node)
		}
	})
}

// reports returns the diagnostics of the defs of a file, with the cycles and panics that belong there.
func (db *database) reports(file *syntax.File, defs []*resolve.Def) (found []*diag.Diagnostic) {
	seen, tangles := map[*memo.Node]bool{}, map[*memo.Tangle]bool{}
	for _, def := range defs {
		if !isChecked(def) {
			continue
		}
		q := db.query(reportOf, def)
		found = append(found, db.worker.Get(&q.Node).([]*diag.Diagnostic)...)
		if q.Marks()&(memo.Tangled|memo.Faulty) == 0 {
			continue
		}
		q.Walk(seen, func(n *memo.Node) bool {
			if n.Panicked() {
				found = append(found, panicReport(n.Key.(*query), def, file)...)
			}
			if tangle := n.Tangle(); tangle != nil && !tangles[tangle] && n.Key.(*query).kind != instanceOf {
				tangles[tangle] = true
				found = append(found, db.tangleReport(tangle, def, file)...)
			}
			return n.Marks()&(memo.Tangled|memo.Faulty) != 0
		})
	}
	return found
}

// panicReport returns the error for a query that panicked, if that belongs in a file. user is an item that needs it.
func panicReport(q *query, user *resolve.Def, file *syntax.File) []*diag.Diagnostic {
	if q.kind < plainKinds && !q.def.Library {
		user = q.def
	}
	if user.File() != file {
		return nil
	}
	return []*diag.Diagnostic{diag.Errorf(diag.Internal, nameOf(user), "Tally failed while checking this %s", user.Kind).
		Notef("this is a bug in Tally; the rest of the program is still checked")}
}

// nameOf returns the place at which a def is pointed out.
func nameOf(def *resolve.Def) syntax.Node {
	node := def.Node()
	if node.Name().Text() != "" {
		return node.Name()
	}
	return cmp.Or(node.Type(), node.Body(), node)
}

// allows reports whether a diagnostic is a warning that an enclosing #[allow] silences.
func (p *program) allows(file *syntax.File, d *diag.Diagnostic) bool {
	if d.Severity != diag.Warning {
		return false
	}
	var attributes []syntax.Node
	collect := func(n syntax.Node) {
		for _, attribute := range n.Attributes().Items() {
			attributes = append(attributes, attribute)
		}
	}
	for n := file.NodeAt(d.Place.Span().Start); n.Exists(); n = n.Parent() {
		collect(n)
	}
	for item := file.NodeAt(d.Place.Span().Start).Item(); item != nil; item = item.Parent() {
		collect(item.Root())
		if def := p.names.DefOf(item); def != nil && def.Kind == resolve.Module {
			attributes = append(attributes, def.InnerAttributes()...)
		}
	}
	for module := p.names.ModuleOf(file); module != nil; module = module.Parent.Module() {
		collect(module.Node())
		attributes = append(attributes, module.InnerAttributes()...)
	}
	return slices.ContainsFunc(attributes, func(attribute syntax.Node) bool { return silences(attribute, d.Code) })
}

func silences(attribute syntax.Node, code diag.Code) bool {
	for _, argument := range attribute.Items() {
		name := strings.ReplaceAll(argument.Text(), "_", "-")
		if name == string(code) || name == "warnings" || name == "unused" && strings.HasPrefix(string(code), "unused-") {
			return attribute.Name().Text() == "allow"
		}
	}
	return false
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
