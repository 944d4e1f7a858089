package instances

import (
	"fmt"
	"slices"

	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/graph"
	"tally/lang/model"
)

// MaxDepth is the length of the longest chain of instances.
const MaxDepth = 4096

// TooDeep returns the failure of a constant that needs ever more instances.
func TooDeep(name string) *model.Failure {
	message := fmt.Sprintf("`%s` needs instances more than %d deep", name, MaxDepth)
	return &model.Failure{Code: diag.InstantiationCycle, Message: message}
}

// report returns the error at a use that leads to a fault.
func report(db Program, e edge, f *fault) *diag.Diagnostic {
	var stack []model.Frame
	for f = f.next; f.next != nil; f = f.next {
		stack = append(stack, f.at)
	}
	if f.failure == nil || f.failure.Code == diag.InstantiationCycle {
		return reportGrowth(db, e)
	}
	if f.at.Def != nil {
		stack = append(stack, f.at)
	}
	whole := model.Failure{Code: f.failure.Code, Message: f.failure.Message, Stack: append(stack, f.failure.Stack...)}
	d := whole.DiagnoseAt(e.from.Node).Labelf("this needs `%s`", spell(e.to))
	if failing := failingInstance(f); failing.Def != nil && (failing.Def != e.to.Def || !slices.Equal(failing.Args, e.to.Args)) {
		d.Notef("the instance that fails is `%s`", spell(failing))
	}
	return d
}

// failingInstance returns the instance that holds the last link of a chain.
func failingInstance(f *fault) model.Instance {
	frame := f.at
	if frame.Def == nil && len(f.failure.Stack) > 0 {
		frame = f.failure.Stack[0]
	}
	return model.Instance{Def: frame.Def, Args: frame.Args}
}

// spell writes an instance as a path, as in `Grid::<3>::new`.
func spell(instance model.Instance) string {
	return constexpr.NewNamed(constexpr.Unit, instance.Def, instance.Args...).String()
}

// reportGrowth returns the error at a use whose instances do not end. It shows the shortest chain on which an item
// comes round again with other arguments.
func reportGrowth(db Program, use edge) *diag.Diagnostic {
	type stop struct {
		edge
		parent *stop
	}
	seen := map[*model.Term]bool{}
	for queue := []*stop{{edge: use}}; len(queue) > 0 && len(seen) < MaxDepth; queue = queue[1:] {
		at := queue[0]
		var path []graph.Step
		for step := at; step.parent != nil; step = step.parent {
			def := step.from.Def
			path = append(path, graph.Step{Name: def.Name, Declared: use.from.Node, Mention: step.from.Node})
			if def == at.to.Def && !def.Library {
				slices.Reverse(path)
				return graph.Report(diag.InstantiationCycle, "needs ever more instances", path, nil).
					Notef("`%s` needs `%s`, and so on, more than %d deep", spell(step.parent.to), spell(at.to), MaxDepth).
					Helpf("only `if const` keeps a branch from being instantiated")
			}
		}
		for _, e := range edgesOf(db, at.to) {
			if key := constexpr.NewFnDef(e.to.Def, e.to.Args...); !seen[key] {
				seen[key], queue = true, append(queue, &stop{e, at})
			}
		}
	}
	return diag.Errorf(diag.InstantiationCycle, use.from.Node, "%s", TooDeep(spell(use.to)).Message)
}

func edgesOf(db Program, instance model.Instance) (edges []edge) {
	v := visitor{db: db, facts: db.Body(instance.Def), args: instance.Args}
	if v.facts == nil || v.facts.Broken {
		return nil
	}
	for _, use := range v.facts.Uses {
		if use.Kind == model.UsesItem {
			next, _ := v.step(use)
			edges = append(edges, next...)
		}
	}
	return edges
}
