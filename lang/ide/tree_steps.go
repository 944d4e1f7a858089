package ide

import (
	"slices"
	"strings"

	"tally/constexpr"
	"tally/lang/model"
	"tally/lang/syntax"
	"tally/lang/traits"
)

// maxSteps bounds the evaluation steps of one constant, each of which is evaluated on its own.
const maxSteps = 32

// steps lists the parts of a constant, innermost first, with what each comes to.
type steps struct {
	lines []string
	// taken counts repeated steps too, which are listed once.
	taken int
	// stopped is set by a failure, or by the limit.
	stopped bool
}

func (s *steps) add(part, result string) {
	if line := part + " ⇒ " + result; !slices.Contains(s.lines, line) {
		s.lines = append(s.lines, line)
	}
	if s.taken++; s.taken == maxSteps {
		s.lines, s.stopped = append(s.lines, "…"), true
	}
}

func (s *steps) fail(part string, failure *model.Failure) {
	reason := "no value"
	if !failure.Reported() {
		reason = "fails: " + strings.ReplaceAll(shorten(failure.Message, valueWidth), "\n", " ")
	}
	s.lines, s.stopped = append(s.lines, part+" ⇒ "+reason), true
}

func writeSteps(out *strings.Builder, s *steps) {
	if len(s.lines) > 0 {
		out.WriteString("  steps:\n    " + strings.Join(s.lines, "\n    ") + "\n")
	}
}

// termSteps evaluates a generic constant with the arguments that the item gives it.
func (it *item) termSteps(t *term, args []*term) *steps {
	s, done := &steps{}, map[*term]*term{}
	var reduce func(t *term) *term
	reduce = func(t *term) *term {
		if s.stopped || !t.IsConst() {
			return constexpr.Substitute(t, args)
		}
		if done[t] != nil {
			return done[t]
		}
		var shown, result *term
		if t.Kind == constexpr.Param {
			shown, result = t, it.worked(constexpr.Substitute(t, args))
		} else if (t.Op == constexpr.OpAnd || t.Op == constexpr.OpOr) && decides(t.Op, reduce(t.Args[0]).String()) {
			return done[t.Args[0]]
		} else if shown = t.Map(reduce); s.stopped || shown.Has(constexpr.Open|constexpr.HasError) {
			result = it.worked(shown)
		} else if value, failure := traits.Fold(it.db, shown); failure != nil {
			s.fail(shown.String(), failure)
			result = shown
		} else {
			result = value
		}
		if !s.stopped && shown.String() != result.String() {
			s.add(shown.String(), result.String())
		}
		done[t] = result
		return result
	}
	reduce(t)
	return s
}

// decides reports whether the left operand of an operator, as it is spelled, makes the right one moot.
func decides(op constexpr.Op, left string) bool {
	return op == constexpr.OpAnd && left == "false" || op == constexpr.OpOr && left == "true"
}

// syntaxSteps evaluates a concrete constant, which was never a tree, by the parts of its syntax.
func (it *item) syntaxSteps(constant syntax.Node) *steps {
	s := &steps{}
	var visit func(n syntax.Node, depth int) string
	visit = func(n syntax.Node, depth int) string {
		n = unbraced(n)
		if n.Kind() == syntax.Paren {
			return visit(n.Value(), depth+1)
		}
		if !it.computes(n) {
			return n.Text()
		}
		if isStrict(n) && depth < maxSteps {
			for child := range n.Children() {
				if result := visit(child, depth+1); s.stopped || decides(n.Op(), result) {
					break
				}
			}
		}
		if s.stopped {
			return ""
		}
		switch o := it.evaluate(n); {
		case o.value != nil:
			result := o.value.Debug(valueWidth)
			s.add(excerpt(n), result)
			return result
		case o.failure != nil:
			s.fail(excerpt(n), o.failure)
		}
		return ""
	}
	visit(constant, 0)
	return s
}

// isStrict reports whether an expression evaluates its parts in order, with no branch or binding between them.
func isStrict(n syntax.Node) bool { return n.Kind() >= syntax.Tuple && n.Kind() <= syntax.Index }
