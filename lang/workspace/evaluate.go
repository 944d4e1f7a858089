package workspace

import (
	"errors"
	"io"
	"slices"

	"tally/lang/diag"
	"tally/lang/interp"
	"tally/lang/memo"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// ArgumentPath is the path in the places of diagnostics about the text given to Eval or Type.
const ArgumentPath = "<argument>"

// ErrNoMain says that a program has nothing to run.
var ErrNoMain = errors.New("the program has no function `main` without parameters")

// Constant returns the value of a const or static that has a body, for concrete args.
// The failure is [Pending] while the value is still being worked out.
func (s *Snapshot) Constant(def *resolve.Def, args []*model.Term) (*interp.Value, *model.Failure) {
	db := s.database(s.programOf(def))
	q := db.valueQuery(def, args)
	result := db.worker.Get(&q.Node).(*evaluated)
	if result.failure != nil && q.Marks()&memo.Provisional != 0 {
		return nil, Pending
	}
	return result.value, result.failure
}

// evaluateOperands asks for the constants that a constant of straight code names. The interpreter would ask for them
// too, but from far down the stack, and a long chain of constants would take several times the memory.
func (db *database) evaluateOperands(def *resolve.Def) {
	facts := db.Body(def)
	if def.Library || facts == nil || facts.Broken {
		return
	}
	tree := def.Node().Tree()
	for id := range syntax.ID(tree.Len()) {
		if kind := tree.Node(id).Kind(); kind == syntax.Closure || kind == syntax.Block {
			return
		}
	}
	for _, target := range facts.Targets {
		if target.Kind == model.ToDef && target.Def.Kind == resolve.Const && target.Def.Plain {
			db.get(valueOf, target.Def)
		}
	}
}

// Expression returns the value of a node that reads no local from outside itself, with args for the generics of
// facts.Def. It is not remembered. In an impatient workspace a slow one is given up, with the failure [Pending].
func (s *Snapshot) Expression(facts *model.Facts, node syntax.Node, args []*model.Term) (*interp.Value, *model.Failure) {
	result := s.database(s.programOf(facts.Def)).evaluate(interp.Expression(facts, node, args), node.ID(), args)
	if result.failure != nil && result.failure.Reported() && s.Incomplete() {
		return nil, Pending
	}
	return result.value, result.failure
}

// Eval returns the value of an expression in the scope of a file, or else the errors in what it reaches.
func (s *Snapshot) Eval(path, expression string) (*interp.Value, []*diag.Diagnostic) {
	db, def, errs := s.host(path, syntax.ParseExpression(source.NewFile(ArgumentPath, expression)))
	if len(errs) > 0 {
		return nil, errs
	}
	if value, failure := s.Constant(def, nil); failure == nil {
		return value, nil
	}
	return nil, s.causes(db, def)
}

// Type returns a type, with its constants evaluated, as written in the scope of a file, or else its errors.
func (s *Snapshot) Type(path, text string) (*model.Term, []*diag.Diagnostic) {
	db, def, errs := s.host(path, syntax.ParseType(source.NewFile(ArgumentPath, text)))
	if len(errs) > 0 {
		return nil, errs
	}
	if typ := db.Signature(def).Type; typ != nil {
		if typ = traits.Instantiate(db, typ, nil); !typ.Has(hasError) {
			return typ, nil
		}
	}
	return nil, s.causes(db, def)
}

// host declares the one item of a guest file in the module of a file, and returns its own errors.
func (s *Snapshot) host(path string, guest *syntax.File) (*database, *resolve.Def, []*diag.Diagnostic) {
	p := s.programAt(path)
	db, module := s.database(p), s.Module(path)
	if errs := guest.Diagnostics(); len(errs) > 0 {
		return db, nil, present(errs)
	}
	if module == nil {
		module = p.names.Root
	}
	names := p.names.Guest(module, guest)
	defs := names.Defs(guest)
	p.adopt(defs)
	return db, defs[0], errorsIn(present(slices.Concat(names.Diagnostics(guest), db.reports(defs), db.troubles(guest, defs))))
}

// causes returns the errors in the items that the check of a guest reached. If those have none, the cause is an
// error elsewhere, as in an import, and it returns all.
func (s *Snapshot) causes(db *database, guest *resolve.Def) []*diag.Diagnostic {
	reached := map[*syntax.Item]bool{}
	db.query(reportOf, guest).Walk(map[*memo.Node]bool{}, func(n *memo.Node) bool {
		if def := n.Key.(*query).def; def != nil {
			reached[def.Item] = true
		}
		return true
	})
	var all, near []*diag.Diagnostic
	for _, file := range db.names.Files() {
		for _, d := range errorsIn(s.Diagnostics(file.Source.Path)) {
			if all = append(all, d); reached[file.NodeAt(d.Place.Span().Start).Item()] {
				near = append(near, d)
			}
		}
	}
	switch {
	case len(near) > 0:
		return near
	case len(all) > 0:
		return all
	}
	return present([]*diag.Diagnostic{diag.Errorf(diag.ConstEval, guest.Node(), "this cannot be evaluated")})
}

func errorsIn(diagnostics []*diag.Diagnostic) []*diag.Diagnostic {
	return slices.DeleteFunc(diagnostics, func(d *diag.Diagnostic) bool { return d.Severity != diag.Error })
}

// Main returns the function that Run would run for a file, or nil.
func (s *Snapshot) Main(path string) *resolve.Def {
	db := s.database(s.programAt(path))
	main := db.Member(db.names.Root, "main", resolve.Values).Def
	if main == nil || main.Kind != resolve.Fn || len(db.Generics(main).Params) > 0 || len(db.Signature(main).Inputs) > 0 {
		return nil
	}
	return main
}

// Run runs main of the program that a file belongs to, which should have no errors. The error is ErrNoMain, or a
// *model.Failure for a panic. The workspace should not be impatient.
func (s *Snapshot) Run(path string, out io.Writer) error {
	main := s.Main(path)
	if main == nil {
		return ErrNoMain
	}
	if _, failure := interp.Main(main, out).Run(&host{s.database(s.programAt(path)), -1}); failure != nil {
		return failure
	}
	return nil
}
