package main

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"time"
)

// tally is the name of the tool that is no peer.
const tally = "Tally"

// figure is the median of one measurement.
type figure struct {
	suite, name, tool string
	size              int
	time              time.Duration
	memory            int64
	err               error
}

// enter adds a figure to the results, and tells of it at once, since a whole run is long.
func (t *trial) enter(name, tool string, costs []cost, err error) {
	f := figure{suite: t.suite, name: t.name + ": " + name, tool: tool, size: t.size, err: err}
	if err == nil {
		f.memory = median(costs, func(c cost) int64 { return c.Memory })
		if f.time = median(costs, func(c cost) time.Duration { return c.Wall }); t.CPU {
			f.time = median(costs, func(c cost) time.Duration { return c.CPU })
		}
	}
	t.figures = append(t.figures, f)
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s, %s, %s: %v\n", f.name, count(f.size), tool, err)
	} else if t.Verbose {
		fmt.Fprintf(os.Stderr, "%s, %s, %s: %v\n", f.name, count(f.size), tool, f)
	}
}

func median[T cmp.Ordered](costs []cost, of func(cost) T) T {
	values := make([]T, len(costs))
	for i, c := range costs {
		values[i] = of(c)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (f figure) String() string {
	if f.err != nil {
		return "failed"
	}
	var parts []string
	if f.time >= time.Second {
		parts = append(parts, fmt.Sprintf("%.1f s", f.time.Seconds()))
	} else if f.time > 0 {
		parts = append(parts, fmt.Sprintf("%.3g ms", f.time.Seconds()*1000))
	}
	if f.memory > 0 {
		parts = append(parts, fmt.Sprintf("%d MiB", f.memory>>20))
	}
	return strings.Join(parts, ", ")
}

// over returns how many times the time and the memory of another figure this one takes. Each is NaN if not measured.
func (f figure) over(other figure) (slower, larger float64) {
	return float64(f.time) / float64(other.time), float64(f.memory) / float64(other.memory)
}

func factor(x float64) string {
	if !(x > 0) || math.IsInf(x, 0) {
		return ""
	}
	return fmt.Sprintf("%.1f", x)
}

func row(out io.Writer, cells ...string) { fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | ")) }

func header(out io.Writer, title string, cells ...string) {
	fmt.Fprintf(out, "## %s\n\n", title)
	row(out, cells...)
	row(out, slices.Repeat([]string{"---"}, len(cells))...)
}

// writeSuite prints Tally's figures with a column for each size. The growth is what ten times the input multiplies
// them by, between the last two sizes.
func writeSuite(out io.Writer, s suite, figures []figure) {
	var names []string
	rows := map[string]map[int]figure{}
	for _, f := range figures {
		if f.suite != s.name || f.tool != tally {
			continue
		}
		if rows[f.name] == nil {
			names, rows[f.name] = append(names, f.name), map[int]figure{}
		}
		rows[f.name][f.size] = f
	}
	if names == nil {
		return
	}
	titles := []string{"Work"}
	for _, size := range s.sizes {
		titles = append(titles, size.String())
	}
	header(out, s.title, append(titles, "Growth of time", "Growth of memory")...)
	for _, name := range names {
		cells := []string{name}
		var before, last figure
		for _, size := range s.sizes {
			before, last = last, rows[name][int(size)]
			cells = append(cells, last.String())
		}
		slower, larger := last.over(before)
		tenfolds := math.Log10(float64(last.size) / float64(before.size))
		row(out, append(cells, factor(math.Exp(math.Log(slower)/tenfolds)), factor(math.Exp(math.Log(larger)/tenfolds)))...)
	}
	fmt.Fprintln(out)
}

// comparison is a figure of Tally's beside a peer's.
type comparison struct{ ours, peer figure }

func (c comparison) String() string { return c.ours.name + ", " + count(c.ours.size).String() }

func comparisons(figures []figure) (all []comparison) {
	for _, peer := range figures {
		ours := slices.IndexFunc(figures, func(f figure) bool { return f.tool == tally && f.name == peer.name && f.size == peer.size })
		if peer.tool != tally && ours >= 0 {
			all = append(all, comparison{figures[ours], peer})
		}
	}
	return all
}

func writeComparisons(out io.Writer, all []comparison) {
	if len(all) == 0 {
		return
	}
	header(out, "Against the peers", "Work", tally, "Peer", "Its figure", "Times faster", "Times smaller")
	for _, c := range all {
		faster, smaller := c.peer.over(c.ours)
		row(out, c.String(), c.ours.String(), c.peer.tool, c.peer.String(), factor(faster), factor(smaller))
	}
}

// chart draws the ratio of times for each work at its largest size, on a logarithmic scale that starts at 1.
func chart(all []comparison) string {
	const left, top, decade, decades, step = 430, 50, 130, 3, 20
	var bars strings.Builder
	y := top
	for _, c := range all {
		faster, _ := c.peer.over(c.ours)
		hasLarger := slices.ContainsFunc(all, func(o comparison) bool { return o.ours.name == c.ours.name && o.ours.size > c.ours.size })
		if hasLarger || factor(faster) == "" {
			continue
		}
		width := decade * min(max(math.Log10(faster), 0), decades)
		colour := map[string]string{"rustc": "#c4652b", "rust-analyzer": "#2b74b8"}[c.peer.tool]
		fmt.Fprintf(&bars, `<text x="%d" y="%d" text-anchor="end">%s</text>`, left-8, y+12, html.EscapeString(c.String()))
		fmt.Fprintf(&bars, `<rect x="%d" y="%d" width="%.0f" height="15" fill="%s"/>`, left, y, width, colour)
		fmt.Fprintf(&bars, `<text x="%.0f" y="%d">%s</text>`+"\n", left+width+6, y+12, factor(faster))
		y += step
	}
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`+"\n", left+decades*decade+60, y+10)
	fmt.Fprintf(&out, `<rect width="100%%" height="100%%" fill="white"/><text x="%d" y="20" font-size="14">Times faster than `, left)
	out.WriteString(`<tspan fill="#c4652b">rustc</tspan> and <tspan fill="#2b74b8">rust-analyzer</tspan></text>` + "\n")
	for power := range decades + 1 {
		x := left + power*decade
		fmt.Fprintf(&out, `<path d="M%d %dV%d" stroke="#ddd"/><text x="%[1]d" y="%[4]d" text-anchor="middle">%[5]d</text>`+"\n", x, top-4, y, top-8, int(math.Pow10(power)))
	}
	return out.String() + bars.String() + "</svg>\n"
}
