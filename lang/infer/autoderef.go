package infer

import (
	"tally/constexpr"
	"tally/lang/diag"
	"tally/lang/model"
	"tally/lang/resolve"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// maxDerefs bounds automatic dereferencing, which a Deref impl can make endless.
const maxDerefs = 128

// derefs walks from a type through the targets that it dereferences to.
type derefs struct {
	c     *Checker
	at    syntax.Node
	start *Term
	typ   *Term
	steps []model.Adjustment
}

func (c *Checker) autoderef(at syntax.Node, t *Term) derefs {
	t = c.Solver.Known(t)
	return derefs{c: c, at: at, start: t, typ: t}
}

// next takes one step, or returns false if the type has no target.
func (d *derefs) next() bool {
	c, kind, target := d.c, model.Deref, traits.Pointee(d.typ)
	if target == nil {
		deref := resolve.Lang(resolve.LangDeref)
		switch d.typ.Kind {
		case constexpr.Adt, constexpr.Param, constexpr.Projection:
		default:
			return false
		}
		if d.typ.Kind == constexpr.Adt && len(c.DB.Impls(deref, resolve.HeadOf(d.typ))) == 0 ||
			c.Solver.MayImplement(deref, d.typ) == traits.Impossible {
			return false
		}
		kind, target = model.OverloadedDeref, c.associated(d.at, deref, "Target", d.typ)
	}
	d.typ = c.Solver.Known(target)
	d.steps = append(d.steps, model.Adjustment{Kind: kind, Type: d.typ})
	return len(d.steps) <= maxDerefs
}

func (d *derefs) isSure() bool {
	return traits.Pointee(d.typ) != nil || d.c.Solver.MayImplement(resolve.Lang(resolve.LangDeref), d.typ) == traits.Certain
}

// commit records the impls that the steps so far reach, and returns the steps.
func (d *derefs) commit() []model.Adjustment {
	from := d.start
	for _, step := range d.steps {
		if step.Kind == model.OverloadedDeref && !model.Is(from, resolve.LangVec) {
			d.c.reach(d.at, d.c.valueIn(resolve.Lang(resolve.LangDeref), "deref"), []*Term{from})
		}
		from = step.Type
	}
	return d.steps
}

// stepsOf lists a type, all that it surely dereferences to, and last an array's slice. No code takes these steps, so
// it stops before one that could still fail, for which there would be no place to blame.
func (c *Checker) stepsOf(t *Term) (steps []*Term) {
	d := c.autoderef(syntax.Node{}, t)
	for more := true; more; more = d.isSure() && d.next() {
		steps = append(steps, d.typ)
	}
	if d.typ.Kind == constexpr.Array {
		steps = append(steps, constexpr.NewSlice(d.typ.Elem()))
	}
	return steps
}

// derefsWithoutEnd reports it if the search for a name along these steps was cut short.
func (c *Checker) derefsWithoutEnd(name syntax.Node, steps []*Term) bool {
	if len(steps) >= maxDerefs {
		c.Errorf(diag.InputLimit, name, "cannot find `%s` within %d dereferences", name.Text(), maxDerefs)
	}
	return len(steps) >= maxDerefs
}
