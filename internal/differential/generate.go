// Package differential compares Tally with rustc on generated programs.
//
// A function is grown from the templates of rules.txt, by filling each hole with an expression of the type that the
// hole asks for. It takes one line, so that the line of an error names the function. A mutant has one slip in it, which
// mostly makes it ill typed. What is right is never worked out here: rustc says.
package differential

import (
	_ "embed"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The sections of the rules that are not those of a value's type.
const (
	function  typ = "Function"
	statement typ = "Do"
)

// Case is a generated function without parameters.
type Case struct {
	Name, Text string
	// ForTally is the Text, or else one that moves variables where that clones them. In Tally those mean the same.
	ForTally string
}

// section holds templates for the types that match its pattern. With no weight, they only build a value of its parts.
type section struct {
	pattern   typ
	weight    int
	templates []string
}

//go:embed rules.txt
var rules string

var sections = func() (sections []section) {
	header := regexp.MustCompile(`^== (.*) (\d+)$`)
	for _, line := range strings.Split(rules, "\n") {
		if parts := header.FindStringSubmatch(line); parts != nil {
			weight, _ := strconv.Atoi(parts[2])
			sections = append(sections, section{pattern: typ(parts[1]), weight: weight})
		} else if line != "" && line[0] != '#' {
			last := &sections[len(sections)-1]
			last.templates = append(last.templates, line)
		}
	}
	return sections
}()

type variable struct {
	name    string
	typ     typ
	mutable bool
}

type generator struct {
	*rand.Rand
	// expansions counts the templates used, to keep their variables apart.
	expansions int
	// chances counts down the places where a slip could be made, to the one where it is.
	chances int
	moves   bool
}

// Generate returns the case of a seed. One in five is a mutant, and two in five move.
func Generate(seed uint64) Case {
	c := Case{Name: fmt.Sprint("case_", seed)}
	grow := func(slip int, moves bool) (text string, chances int) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), chances: slip, moves: moves}
		text = "pub fn " + c.Name + g.apply(function, nil, 1+g.IntN(4), true)
		return text, slip - g.chances
	}
	text, chances := grow(0, false)
	if seed%5 == 0 {
		text, _ = grow(1+rand.New(rand.NewPCG(seed, 1)).IntN(chances), false)
	}
	if c.Text, c.ForTally = text, text; seed%5 > 2 {
		c.ForTally, _ = grow(0, true)
	}
	return c
}

func pick[T any](g *generator, choices []T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// mutates reports whether this is the place for the slip.
func (g *generator) mutates() bool {
	g.chances--
	return g.chances == 0
}

// expression returns an expression of a type that may stand as any operand, or else a statement.
func (g *generator) expression(t typ, scope []variable, depth int) string {
	if t == statement {
		return g.apply(t, scope, depth, depth > 0)
	}
	if g.mutates() {
		t = g.choose(classes["T"], scope)
	}
	grows := depth > 0 && !g.oneIn(6)
	if !grows {
		visible := slices.DeleteFunc(slices.Clone(scope), func(v variable) bool { return v.typ != t })
		switch {
		case len(visible) == 0 || g.oneIn(5):
		case t.isCopy():
			return pick(g, visible).name
		case g.moves:
			return "({" + pick(g, visible).name + "})"
		default:
			return pick(g, visible).name + ".clone()"
		}
		if literal := g.literal(t); literal != "" {
			return "(" + literal + ")"
		}
	}
	return "(" + g.apply(t, scope, depth, grows) + ")"
}

// apply expands some template for a type: any if it grows, and else one that only builds a value.
func (g *generator) apply(t typ, scope []variable, depth int, grows bool) string {
	var lots []section
	for _, s := range sections {
		if (grows || s.weight == 0) && (bindings{}).match(s.pattern, t) {
			lots = append(lots, slices.Repeat([]section{s}, max(s.weight, 1))...)
		}
	}
	for {
		s, bound := pick(g, lots), bindings{}
		bound.match(s.pattern, t)
		if text, ok := g.expand(pick(g, s.templates), bound, scope, depth-1); ok {
			return text
		}
	}
}

var (
	choice       = regexp.MustCompile(`«[^»]*»`)
	options      = regexp.MustCompile(`§`)
	typeVariable = regexp.MustCompile(`\b[A-W]\b`)
	local        = regexp.MustCompile(`\b[p-w]\b`)
	hole         = regexp.MustCompile("`[^`]*`")
	place        = regexp.MustCompile("`mut ([^`]*)`")
)

// expand fills a template in. It fails if that needs a mutable variable that is not in scope.
func (g *generator) expand(text string, bound bindings, scope []variable, depth int) (_ string, ok bool) {
	g.expansions++
	text = choice.ReplaceAllStringFunc(text, func(words string) string { return pick(g, strings.Fields(strings.Trim(words, "«»"))) })
	text = options.ReplaceAllStringFunc(text, func(string) string { return g.formatOptions() })
	text = local.ReplaceAllString(text, "${0}"+strconv.Itoa(g.expansions))
	if wanted := place.FindStringSubmatch(text); wanted != nil {
		fitting := slices.DeleteFunc(slices.Clone(scope), func(v variable) bool {
			return !v.mutable || !maps.Clone(bound).match(typ(wanted[1]), v.typ)
		})
		if len(fitting) == 0 {
			return "", false
		}
		v := pick(g, fitting)
		bound.match(typ(wanted[1]), v.typ)
		text = strings.ReplaceAll(text, wanted[0], v.name)
	}
	text = g.instantiate(text, bound, scope)
	if g.mutates() {
		text = g.misspell(text)
	}
	return hole.ReplaceAllStringFunc(text, func(hole string) string { return g.fill(strings.Trim(hole, "`"), scope, depth) }), true
}

// fill returns the expression for a hole, which is a type and then the variables that come into scope there.
func (g *generator) fill(hole string, scope []variable, depth int) string {
	parts := strings.Split(hole, "; ")
	for _, declaration := range parts[1:] {
		if declaration == "alone" {
			scope = nil
			continue
		}
		declaration, mutable := strings.CutPrefix(declaration, "mut ")
		name, t, _ := strings.Cut(declaration, ": ")
		scope = append(slices.Clip(scope), variable{name, typ(t), mutable})
	}
	if t, isLeaf := strings.CutPrefix(parts[0], "leaf "); isLeaf {
		return g.expression(typ(t), scope, 0)
	}
	return g.expression(typ(parts[0]), scope, depth)
}

// instantiate replaces the type variables in a text, and first chooses those that are not bound.
func (g *generator) instantiate(text string, bound bindings, scope []variable) string {
	return typeVariable.ReplaceAllStringFunc(text, func(name string) string {
		if bound[typ(name)] == "" {
			bound[typ(name)] = g.choose(classes[typ(name)], scope)
		}
		return string(bound[typ(name)])
	})
}

// choose returns a type of a class. It favours those of variables, so that they get used.
func (g *generator) choose(c class, scope []variable) (t typ) {
	for t == "" || !c.admits(t) || len(t) > 40 {
		switch {
		case len(scope) > 0 && !g.oneIn(3):
			t = pick(g, scope).typ
		case c.members != nil:
			t = pick(g, c.members)
		case g.oneIn(3):
			t = typ(g.instantiate(string(pick(g, compounds)), bindings{}, nil))
		default:
			t = pick(g, simple)
		}
	}
	return t
}

// slips are the edits of a template that a mutant may have, as pairs of the old text and the new.
var slips = [][2]string{
	{"let mut ", "let "}, {"&mut ", "&"}, {"(&", "("}, {"*p", "p"}, {".clone()", ""}, {".iter()", ""}, {".unwrap_or(", ".or("},
	{"_ =>", "_ if true =>"}, {"None =>", "None if true =>"}, {"`)", "`, 0)"}, {"().", "_()."}, {"..=", ".."},
	{"` }", "`; }"}, {"?}", "}"}, {" as ", " as &"}, {"move ", ""}, {"ref mut ", "ref "},
}

// misspell makes one of the slips that a template allows, if any.
func (g *generator) misspell(text string) string {
	for _, i := range g.Perm(len(slips)) {
		if strings.Contains(text, slips[i][0]) {
			return strings.Replace(text, slips[i][0], slips[i][1], 1)
		}
	}
	return text
}
