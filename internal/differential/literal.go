package differential

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var (
	floatDigits = strings.Fields("0.0 0.1 0.5 1.0 1.5 2.0 2.5 3.75 0.0001 0.00001234 123.456 255.9 1e7 16777217.0 1e15 1e16 4e9 1.9e19 3e38 1e-40")
	floatNames  = strings.Fields("MAX MIN MIN_POSITIVE EPSILON INFINITY NEG_INFINITY NAN")
	characters  = append(strings.Fields(`a z A Q 0 7 _ é ß Σ 字 🦀 ٣ \n \t \0 \' \" \\ \x7f \u{301} \u{a0} \u{200b} \u{10ffff}`), " ")
	texts       = []string{"", "a", "12", "-7", "+300", "1e3", "true", "a,b,,c", " two words ", `one\ntwo\r\n`, "Grüße", "aaa"}
)

// literal returns a literal or a constant of a type, or "" if the type has none.
func (g *generator) literal(t typ) string {
	suffix := string(t)
	if g.mutates() {
		suffix = ""
	}
	switch {
	case t == "bool":
		return pick(g, []string{"true", "false"})
	case t == "char":
		return "'" + pick(g, characters) + "'"
	case t == "Text" && g.oneIn(3):
		return `"` + pick(g, characters) + pick(g, texts) + pick(g, characters) + `"`
	case t == "Text":
		return `"` + pick(g, texts) + `"`
	case slices.Contains(floats, t) && g.oneIn(8):
		return string(t) + "::" + pick(g, floatNames)
	case slices.Contains(floats, t):
		return pick(g, []string{"", "", "-"}) + pick(g, floatDigits) + suffix
	case slices.Contains(integers, t) && g.oneIn(10):
		return string(t) + pick(g, []string{"::MIN", "::MAX", "::MAX - 1", "::MAX / 2 + 1"})
	case slices.Contains(integers, t):
		return g.digits(t) + suffix
	}
	return ""
}

// digits favours small numbers, since a function that overflows shows little else.
func (g *generator) digits(t typ) string {
	width, err := strconv.Atoi(string(t[1:]))
	if err != nil {
		width = 64
	}
	sign := ""
	if t[0] == 'i' {
		sign, width = pick(g, []string{"", "", "-"}), width-1
	}
	switch {
	case !g.oneIn(5):
		return sign + strconv.Itoa(1+g.IntN(9))
	case width > 64 && g.oneIn(2):
		return fmt.Sprintf("%s%#x_%016x_", sign, g.Uint64()>>(128-width), g.Uint64())
	}
	return sign + strconv.FormatUint(g.Uint64()>>(64-g.IntN(min(width, 64)+1)), 10)
}

// formatOptions returns what may stand between the colon and the type of a placeholder.
func (g *generator) formatOptions() (options string) {
	for _, choices := range [][]string{{"<", "^", ">", "*<", "é^", "0>"}, {"+"}, {"#"}, {"0"}, {"1", "6", "13"}, {".0", ".1", ".3", ".20"}} {
		if g.oneIn(3) {
			options += pick(g, choices)
		}
	}
	return options
}
