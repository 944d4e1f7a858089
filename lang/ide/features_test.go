package ide

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"tally/lang/source"
	"tally/lang/workspace"
)

// features spells the answer of each feature, by the name of its folder of golden files.
var features = map[string]func(question) string{
	"hover": func(q question) string {
		markup := Markdown
		if q.argument == "plain" {
			markup = PlainText
		}
		tooltip, ok := Hover(q.s, q.path, q.offset, markup)
		return orNothing(tooltip.Text, ok)
	},
	"definition":      showLinks(Definition),
	"type_definition": showLinks(TypeDefinition),
	"implementations": showLinks(Implementations),
	"references":      showReferences(References),
	"highlights":      showReferences(Highlights),
	"symbols":         showSymbols,
	"calls":           showCalls,
	"folding": func(q question) string {
		return lines(Folds(q.s, q.path), func(f Fold) string {
			kind := [...]string{"code", "comment", "imports"}[f.Kind]
			return fmt.Sprintf("%d-%d %s", f.FirstLine+1, f.LastLine+1, kind)
		})
	},
	"selection": func(q question) string {
		return lines(SelectionRanges(q.s, q.path, q.offset), func(span source.Span) string {
			return oneLine(span.Text())
		})
	},
	"rename":     showRename,
	"completion": showCompletions,
	"signature":  showSignature,
	"tokens":     showTokens,
	"hints":      showHints,
	"actions": func(q question) string {
		return lines(CodeActions(q.s, q.path, q.offset, q.offset), func(a Action) string {
			return a.Title + "\n" + changedLines(a.Edits)
		})
	},
	"tree": func(q question) string {
		if q.argument == "" {
			return orNothing(ConstTree(q.s, q.path, q.offset))
		}
		text, err := ItemTrees(q.s, q.path, q.argument)
		if err != nil {
			return err.Error()
		}
		return text
	},
	"assumptions": func(q question) string { return orNothing(Assumptions(q.s, q.path, q.offset)) },
	"lens": func(q question) string {
		if span, ok := MainLens(q.s, q.path); ok {
			return located(span)
		}
		return nothing
	},
	"format": func(q question) string {
		return lines(Format(q.s.File(q.path).Source), func(e Edit) string {
			return fmt.Sprintf("%s → %q", located(e.Span), e.Text)
		})
	},
}

const nothing = "(nothing)"

func orNothing(text string, ok bool) string {
	if !ok {
		return nothing
	}
	return text
}

func lines[T any](list []T, show func(T) string) string {
	texts := make([]string, len(list))
	for i, element := range list {
		texts[i] = strings.TrimRight(show(element), " \n")
	}
	return orNothing(strings.Join(texts, "\n"), len(list) > 0)
}

func showLinks(ask func(*workspace.Snapshot, string, int) []Link) func(question) string {
	return func(q question) string {
		return lines(ask(q.s, q.path, q.offset), func(link Link) string { return located(link.Name) })
	}
}

func showReferences(ask func(*workspace.Snapshot, string, int) []Reference) func(question) string {
	return func(q question) string {
		return lines(ask(q.s, q.path, q.offset), func(r Reference) string {
			switch {
			case r.Declaration:
				return located(r.Span) + "  (declaration)"
			case r.Write:
				return located(r.Span) + "  (write)"
			}
			return located(r.Span)
		})
	}
}

var kindNames = strings.Fields(`module function method constant static struct enum variant alias trait impl primitive
	field variable parameter type-parameter const-parameter label keyword snippet`)

func showSymbols(q question) string {
	if q.argument != "" {
		return lines(WorkspaceSymbols(q.s, q.argument), func(s Symbol) string { return s.Name + " in " + s.Container })
	}
	var show func(Symbol) string
	show = func(s Symbol) string {
		text := strings.TrimSpace(kindNames[s.Kind] + " " + s.Name + "  " + s.Detail)
		if len(s.Children) > 0 {
			text += strings.ReplaceAll("\n"+lines(s.Children, show), "\n", "\n  ")
		}
		return text
	}
	return lines(DocumentSymbols(q.s, q.path), show)
}

func showCalls(q question) string {
	symbol, ok := CallHierarchy(q.s, q.path, q.offset)
	if !ok {
		return nothing
	}
	show := func(c Call) string {
		return fmt.Sprintf("  %s, %d times", located(c.Symbol.Selection), len(c.Sites))
	}
	path, offset := symbol.Selection.File.Path, symbol.Selection.Start
	return located(symbol.Selection) + "\ncalled by\n" + lines(IncomingCalls(q.s, path, offset), show) +
		"\ncalls\n" + lines(OutgoingCalls(q.s, path, offset), show)
}

func showRename(q question) string {
	renaming, err := Rename(q.s, q.path, q.offset, q.argument)
	if err != nil {
		return "refused: " + err.Error()
	}
	text := changedLines(renaming.Edits)
	for _, move := range renaming.Moves {
		text += "move " + move.From + " to " + move.To + "\n"
	}
	return text
}

// changedLines shows the lines that edits make.
func changedLines(edits []Edit) (text string) {
	for i, edit := range edits {
		src := edit.Span.File
		if i > 0 && edits[i-1].Span.File == src {
			continue
		}
		for line := range strings.Lines(udiff.Unified("", "", src.Text, Edited(wholeFile(src), edits))) {
			if line[0] == '+' && !strings.HasPrefix(line, "+++") {
				text += strings.TrimRight("+ "+line[1:], " \n") + "\n"
			}
		}
	}
	return text
}

// showCompletions lists the first few, or as many as the argument says.
func showCompletions(q question) string {
	count, err := strconv.Atoi(q.argument)
	if err != nil {
		count = 5
	}
	items := Complete(q.s, q.path, q.offset).Items
	return lines(items[:min(count, len(items))], func(c Completion) string {
		text := kindNames[c.Kind] + " " + c.Label
		if c.Detail != "" {
			text += "  |  " + c.Detail
		}
		if c.Snippet != "" {
			text += "  |  " + strconv.Quote(c.Snippet)
		}
		return text + "\n" + changedLines(c.Edits)
	})
}

func showSignature(q question) string {
	signature, ok := SignatureHelp(q.s, q.path, q.offset)
	label := signature.Label
	if signature.Active < len(signature.Parameters) {
		active := signature.Parameters[signature.Active]
		label = label[:active[0]] + "⟨" + label[active[0]:active[1]] + "⟩" + label[active[1]:]
	}
	return orNothing(label, ok)
}

func showTokens(q question) string {
	src := q.s.File(q.path).Source
	var edits []Edit
	for _, token := range SemanticTokens(q.s, q.path, q.offset, len(src.Text), cmp.Or(q.tokens, new(TokenCache))) {
		label := TokenTypes()[token.Type]
		for i, modifier := range TokenModifiers() {
			if token.Modifiers&(1<<i) != 0 {
				label += "." + modifier
			}
		}
		edits = append(edits, Edit{emptySpan(src, int(token.End)), "⟨" + label + "⟩"})
	}
	return changedLines(edits)
}

func showHints(q question) string {
	src, kinds := q.s.File(q.path).Source, AllHints
	if q.argument == "values" {
		kinds = ValueHints
	}
	var edits []Edit
	for _, hint := range InlayHints(q.s, q.path, q.offset, len(src.Text), kinds) {
		edits = append(edits, Edit{emptySpan(src, hint.Offset), "⟨" + hint.Label + "⟩"})
	}
	return changedLines(edits)
}
