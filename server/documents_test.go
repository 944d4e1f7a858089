package server

import (
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"tally/lang/source"
)

// FuzzEdits compares a series of edits, at any positions at all, with the same on a list of lines.
func FuzzEdits(f *testing.F) {
	f.Add("a😀b\r\né\n\nend", "x\ny😀\r", []byte{0, 2, 0, 3, 1, 0, 1, 9, 0, 1, 4, 9, 9, 0, 0}, false)
	f.Add("😀é\r\n", "\r\n", []byte{0, 1, 0, 5, 2, 0, 200, 0, 200, 1}, true)
	f.Add("one\r\ntwo\r\r\nthree", "\n😀", []byte{2, 1, 2, 3, 2, 1, 4, 1, 9, 1, 1, 1, 1, 3, 0, 0, 9, 0, 2, 2}, false)
	f.Add("\r", "\r", []byte{9, 0, 9, 0, 1, 0, 9, 9, 0, 0}, false)
	f.Fuzz(func(t *testing.T, text, typed string, script []byte, countBytes bool) {
		if !utf8.ValidString(text) || !utf8.ValidString(typed) {
			t.Skip("JSON carries only valid text")
		}
		if max(len(text), len(typed), len(script)) > 100 {
			t.Skip("the naive way would take too long")
		}
		p, file, runes := positions{utf8: countBytes}, source.NewFile("a", text), []rune(typed)
		var changes []*contentChange
		for ; len(script) >= 5; script = script[5:] {
			r := protocol.Range{
				Start: protocol.Position{Line: uint32(script[0]), Character: uint32(script[1])},
				End:   protocol.Position{Line: uint32(script[2]), Character: uint32(script[3])},
			}
			inserted := string(runes[:int(script[4])%(len(runes)+1)])
			a, b := naiveOffset(text, r.Start, countBytes), naiveOffset(text, r.End, countBytes)
			text = text[:min(a, b)] + inserted + text[max(a, b):]
			changes = append(changes, &contentChange{&r, inserted})
		}
		if file = applyChanges(file, changes, &p); file.Text != text {
			t.Fatalf("the text is %q, not %q", file.Text, text)
		}
		var offsets []int
		for offset := range text + "$" {
			offsets = append(offsets, offset)
			offsets = append(offsets, offsets[len(offsets)*3/4]) // a step back
		}
		for _, offset := range offsets {
			insideLineEnd := strings.HasSuffix(text[:offset], "\r") && (offset == len(text) || text[offset] == '\n')
			if at := p.position(file, offset); !insideLineEnd && naiveOffset(text, at, countBytes) != offset {
				t.Fatalf("offset %d of %q is not at %v", offset, text, at)
			}
		}
	})
}

func naiveOffset(text string, at protocol.Position, countBytes bool) int {
	lines := strings.SplitAfter(text, "\n")
	if int(at.Line) >= len(lines) {
		return len(text)
	}
	line := []rune(strings.TrimSuffix(strings.TrimSuffix(lines[at.Line], "\n"), "\r"))
	line = line[:min(len(line), int(at.Character))]
	for countBytes && len(string(line)) > int(at.Character) || len(utf16.Encode(line)) > int(at.Character) {
		line = line[:len(line)-1]
	}
	return len(strings.Join(lines[:at.Line], "")) + len(string(line))
}
