package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheManualShowsWhatTheCommandPrints(t *testing.T) {
	data, err := os.ReadFile("../../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	fences := regexp.MustCompile("(?s)```(rust|console)\n(.*?)```").FindAllStringSubmatch(string(data), -1)
	if len(fences) < 2 || fences[0][1] != "rust" {
		t.Fatal("the page does not have a program and then transcripts")
	}
	folder := folderWith(t, "rows.tally", fences[0][2])
	for _, fence := range fences[1:] {
		for _, transcript := range strings.Split(fence[2], "$ tally ")[1:] {
			line, want, _ := strings.Cut(transcript, "\n")
			args := regexp.MustCompile(`'.*'|\S+`).FindAllString(line, -1)
			for i := range args {
				args[i] = strings.Trim(args[i], "'")
			}
			if _, got := outcome(t, folder, args...); got != want {
				t.Errorf("tally %s:\n%s", line, cmp.Diff(want, got))
			}
		}
	}
}
