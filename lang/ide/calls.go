package ide

import (
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/syntax"
	"tally/lang/workspace"
)

// Call is a caller or callee. Sites lie in the caller.
type Call struct {
	Symbol Symbol
	Sites  []source.Span
}

// CallHierarchy returns the function or constant that is named at an offset. Ask IncomingCalls and OutgoingCalls at
// the start of its Selection. Constants take part because they run functions, and a use of one counts as a call.
func CallHierarchy(s *workspace.Snapshot, path string, offset int) (Symbol, bool) {
	if _, e := runnableAt(s, path, offset); e.exists() {
		return symbolOf(e.declaration()), true
	}
	return Symbol{}, false
}

// IncomingCalls returns the items that use the function or constant at an offset.
func IncomingCalls(s *workspace.Snapshot, path string, offset int) []Call {
	v, e := runnableAt(s, path, offset)
	if !e.exists() {
		return nil
	}
	var calls callList
	declared := v.declared(e)
	for _, o := range v.occurrences(declared, e.def.Name, v.filesThatSee(e)) {
		caller := o.name.Item().Root()
		if !isSymbol(caller) || o.name == caller.Name() {
			continue
		}
		// A use that selects another impl does not reach this one.
		callee := v.itemOf(caller.Item()).served(o.name, o.entity)
		if e == declared || callee == e || callee == declared {
			calls.add(caller, o.name)
		}
	}
	return calls.list
}

// OutgoingCalls returns the functions and constants that the one at an offset uses.
func OutgoingCalls(s *workspace.Snapshot, path string, offset int) []Call {
	v, e := runnableAt(s, path, offset)
	if !e.exists() {
		return nil
	}
	var calls callList
	it := v.itemOf(e.def.Item)
	for n := range descendants(it.root) {
		if n.Kind() != syntax.Name {
			continue
		}
		if callee := it.used(n); isRunnable(callee) {
			calls.add(it.served(n, callee).declaration(), n)
		}
	}
	return calls.list
}

func runnableAt(s *workspace.Snapshot, path string, offset int) (*view, entity) {
	if it, name := nameAt(s, path, offset); it != nil {
		if e := it.meaning(name); isRunnable(e) {
			return it.view, it.served(name, e)
		}
	}
	return nil, entity{}
}

func isRunnable(e entity) bool {
	return e.is(resolve.Fn) || e.is(resolve.Const) || e.is(resolve.Static)
}

// callList groups sites by the declaration at their other end.
type callList struct {
	list  []Call
	index map[syntax.Node]int
}

func (c *callList) add(declaration, site syntax.Node) {
	i, ok := c.index[declaration]
	if !ok {
		if c.index == nil {
			c.index = map[syntax.Node]int{}
		}
		i, c.index[declaration] = len(c.list), len(c.list)
		c.list = append(c.list, Call{Symbol: symbolOf(declaration)})
	}
	c.list[i].Sites = append(c.list[i].Sites, site.Span())
}
