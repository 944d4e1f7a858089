// Package explain says what each diagnostic code means, with a program that gets it and the same program mended.
// The texts are Markdown files, one for each area of the language. The tests run every example.
package explain

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"tally/lang/diag"
)

//go:embed areas/*.md
var areas embed.FS

// Explanation is the account of one code.
type Explanation struct {
	Code diag.Code
	// Area is the title of the group that the code belongs to.
	Area string
	// Markdown is the whole account, examples included, without a heading.
	Markdown string
}

// Of returns the explanation of a code, or false if there is no such code.
func Of(code diag.Code) (Explanation, bool) {
	for _, e := range all() {
		if e.Code == code {
			return e, true
		}
	}
	return Explanation{}, false
}

// Codes returns every code, area by area.
func Codes() []diag.Code {
	var codes []diag.Code
	for _, e := range all() {
		codes = append(codes, e.Code)
	}
	return codes
}

// Summary returns the first paragraph, which is one sentence.
func (e Explanation) Summary() string {
	summary, _, _ := strings.Cut(e.Markdown, "\n\n")
	return summary
}

// Text returns the explanation for a terminal: under its code, and with the examples indented.
func (e Explanation) Text() string {
	var out strings.Builder
	out.WriteString(string(e.Code) + ": ")
	inExample := false
	for line := range strings.Lines(e.Markdown + "\n") {
		switch {
		case strings.HasPrefix(line, "```"):
			inExample = !inExample
		case inExample && line != "\n":
			out.WriteString("    " + line)
		default:
			out.WriteString(line)
		}
	}
	return out.String()
}

// Reference returns the page that explains every code, as Markdown.
func Reference() string {
	var index, sections strings.Builder
	area := ""
	for _, e := range all() {
		if e.Area != area {
			area = e.Area
			fmt.Fprintf(&sections, "\n## %s\n", area)
		}
		fmt.Fprintf(&index, "| [`%s`](#%[1]s) | %s |\n", e.Code, e.Summary())
		fmt.Fprintf(&sections, "\n### %s\n\n%s\n", e.Code, e.Markdown)
	}
	return "<!-- Generated from lang/explain/areas by `go test ./lang/explain -update`. -->\n\n# Diagnostics\n\n" +
		"Every error and warning has a code. `tally explain CODE` prints its section of this page.\n" +
		"`#[allow(code)]` on an item silences a warning there; write `_` for each `-` of the code.\n\n" +
		"| Code | Meaning |\n| --- | --- |\n" + index.String() + sections.String()
}

// all parses the areas. Each is a `# Title` followed by a `## code` section for each of its codes.
var all = sync.OnceValue(func() (explanations []Explanation) {
	paths, _ := fs.Glob(areas, "areas/*.md") // embedded files are always there
	for _, path := range paths {
		text, _ := areas.ReadFile(path)
		sections := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n## ")
		area := strings.Trim(sections[0], "# \n")
		for _, section := range sections[1:] {
			code, body, _ := strings.Cut(section, "\n")
			explanations = append(explanations, Explanation{diag.Code(code), area, strings.TrimSpace(body)})
		}
	}
	return explanations
})
