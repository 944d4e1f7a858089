package server_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The editor has position arithmetic of its own, as plain as can be, to check the server's against.

func (e *editor) columns(text string) int {
	if e.utf8 {
		return len(text)
	}
	return len(utf16.Encode([]rune(text)))
}

func (e *editor) span(text string, start, end int) object {
	position := func(before string) object {
		return object{"line": strings.Count(before, "\n"), "character": e.columns(before[strings.LastIndex(before, "\n")+1:])}
	}
	return object{"start": position(text[:start]), "end": position(text[:end])}
}

// offset fails the test for a position that is not between two characters of the text.
func (e *editor) offset(text string, position any) int {
	line, column := int(position.(object)["line"].(float64)), int(position.(object)["character"].(float64))
	for offset := 0; ; {
		if line == 0 && column == 0 {
			return offset
		}
		r, size := utf8.DecodeRuneInString(text[offset:])
		switch {
		case size == 0 || line == 0 && r == '\n':
			e.t.Fatalf("there is no %v in a text of %d lines that starts %.200q", position, strings.Count(text, "\n")+1, text)
		case line == 0:
			column -= e.columns(string(r))
		case r == '\n':
			line--
		}
		offset += size
	}
}

// draw spells an answer about a file as a person would check it: a range is «the text that it covers», a position is
// ‹the word before it›, and a URI is its file's name. It fails the test for a range that its file does not have.
func (e *editor) draw(name string, answer any) string {
	e.t.Helper()
	var spell func(file string, value any) string
	spell = func(file string, value any) string {
		var parts []string
		switch value := value.(type) {
		case []any:
			for _, element := range value {
				parts = append(parts, spell(file, element))
			}
			return "[" + strings.Join(parts, " ") + "]"
		case object:
			if value["start"] != nil && value["end"] != nil {
				text := e.text(file)
				return "«" + text[e.offset(text, value["start"]):e.offset(text, value["end"])] + "»"
			}
			if value["character"] != nil {
				text := e.text(file)
				before := text[:e.offset(text, value)]
				return "‹" + before[strings.LastIndexAny(before, " \n")+1:] + "›"
			}
			for _, key := range slices.Sorted(maps.Keys(value)) {
				switch {
				case key == "originSelectionRange":
					parts = append(parts, key+":"+spell(e.uri(name), value[key]))
				case strings.HasPrefix(key, "file:"):
					parts = append(parts, path.Base(key)+":"+spell(key, value[key]))
				default:
					parts = append(parts, key+":"+spell(fileOf(value, file), value[key]))
				}
			}
			return "{" + strings.Join(parts, " ") + "}"
		case string:
			if strings.HasPrefix(value, "file:") {
				return path.Base(value)
			}
		}
		return fmt.Sprint(value)
	}
	return spell(e.uri(name), answer)
}

// fileOf returns the file that the ranges in an object belong to.
func fileOf(value object, outer string) string {
	for _, key := range []string{"uri", "targetUri", "textDocument", "from"} {
		switch field := value[key].(type) {
		case string:
			return field
		case object:
			return fileOf(field, outer)
		}
	}
	return outer
}

// drawTokens spells semantic tokens as «text»type.
func (e *editor) drawTokens(name string, data []any) string {
	var out strings.Builder
	text := e.text(name)
	var line, column float64
	for token := range slices.Chunk(data, 5) {
		if down := token[0].(float64); down > 0 {
			line, column = line+down, 0
		}
		column += token[1].(float64)
		start := e.offset(text, object{"line": line, "character": column})
		end := e.offset(text, object{"line": line, "character": column + token[2].(float64)})
		fmt.Fprintf(&out, "«%s»%s ", text[start:end], e.legend[int(token[3].(float64))])
	}
	return out.String()
}
