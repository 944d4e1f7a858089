package workspace

import (
	"cmp"
	"slices"
	"strings"

	"tally/lang/check"
	"tally/lang/diag"
	"tally/lang/extent"
	"tally/lang/flow"
	"tally/lang/instances"
	"tally/lang/layout"
	"tally/lang/memo"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
)

// report runs every check on one item.
func (db *database) report(def *resolve.Def) []*diag.Diagnostic {
	found := slices.Clip(check.Declaration(db, def))
	facts := db.bodyToReport(def)
	if facts == nil {
		return found
	}
	found = append(found, facts.Diagnostics...)
	found = append(found, extent.Check(db, def, facts)...)
	if db.options.Lints {
		found = append(found, flow.Unused(facts, def.Node())...)
	}
	if len(db.Generics(def).Params) > 0 {
		return found
	}
	var failure *model.Failure
	if def.Kind != resolve.Fn {
		failure = db.get(valueOf, def).(*evaluated).failure
	}
	// An instance that fails also fails the evaluation that enters it, and is one mistake.
	if failed := instances.Check(db, facts); len(failed) > 0 || failure == nil {
		return append(found, failed...)
	}
	at := def.Node().Name()
	if at.Text() == "" {
		at = def.Node().Body()
	}
	if d := failure.Diagnose(at); d != nil {
		found = append(found, d)
	}
	return found
}

// bodyToReport is Body, but does not keep the facts of a function that nothing else is likely to ask about. They are a
// large part of all that is known. Where a cycle or a slow constant is met, the query is needed after all.
func (db *database) bodyToReport(def *resolve.Def) *model.Facts {
	if def.Kind == resolve.Fn && def.Plain && !db.open[def.File()] && !isMeantForConstants(def) && !db.query(bodyOf, def).IsClean() {
		// A parked evaluation holds on to its facts, and leaves a mark.
		spent := cmp.Or(db.spent, &model.Facts{})
		db.spent = nil
		if facts := check.Body(db, def, db.Whole(def), spent); db.worker.Marks() == 0 {
			db.spent = spent
			return facts
		}
	}
	return db.Body(def)
}

func isMeantForConstants(function *resolve.Def) bool {
	qualifiers, _, _ := strings.Cut(function.Node().Text(), "fn ")
	return strings.Contains(qualifiers, "const")
}

// byFile holds diagnostics by the file that they stand in.
type byFile map[*syntax.File][]*diag.Diagnostic

func (db *database) findTypeCycles() byFile {
	db.worker.Read(&db.adts.Input)
	found := byFile{}
	for _, d := range layout.Cycles(db, db.adts.value, db.stubAll) {
		file := d.Place.(syntax.Node).Item().File()
		found[file] = append(found[file], d)
	}
	return found
}

// fileReport gathers the reports of a file's items.
func (db *database) fileReport(file *syntax.File) []*diag.Diagnostic {
	db.worker.Read(&db.outline)
	defs := db.names.Defs(file)
	found := db.reports(defs)
	if slices.ContainsFunc(defs, isAdt) {
		found = append(found, db.worker.Get(&db.typeCycles.Node).(byFile)[file]...)
	}
	return found
}

func (db *database) reports(defs []*resolve.Def) (found []*diag.Diagnostic) {
	for _, def := range defs {
		if isChecked(def) {
			found = append(found, db.get(reportOf, def).([]*diag.Diagnostic)...)
		}
	}
	return found
}

// troubled marks the answers that rest on a cycle or a panic.
const troubled = memo.Tangled | memo.Faulty

// troubles returns the errors for the cycles and panics that belong in a file. They are read off the graph, and so are
// no part of any answer in it.
func (db *database) troubles(file *syntax.File, defs []*resolve.Def) (found []*diag.Diagnostic) {
	seen, tangles := map[*memo.Node]bool{}, map[*memo.Tangle]bool{}
	for _, def := range defs {
		if !isChecked(def) || db.query(reportOf, def).Marks()&troubled == 0 {
			continue
		}
		db.query(reportOf, def).Walk(seen, func(n *memo.Node) bool {
			if n.Panicked() {
				found = append(found, panicReport(n.Key.(*query), def, file)...)
			}
			if tangle := n.Tangle(); tangle != nil && !tangles[tangle] && n.Key.(*query).kind != instanceOf {
				tangles[tangle] = true
				found = append(found, db.tangleReport(tangle, def, file)...)
			}
			return n.Marks()&troubled != 0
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
