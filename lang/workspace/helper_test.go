package workspace_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"tally/lang/diag/render"
	"tally/lang/resolve"
	"tally/lang/source"
	"tally/lang/workspace"
)

const mainPath = "main.tally"

// session is a workspace in memory that lists what it computes.
type session struct {
	*workspace.Workspace
	t     *testing.T
	texts map[string]string

	mu       sync.Mutex
	computed []string
}

// open starts a session on a text, or on the files of an archive.
func open(t *testing.T, text string, options workspace.Options) *session {
	s := &session{t: t, texts: map[string]string{}}
	options.InMemory = true
	if options.OnPanic == nil {
		options.OnPanic = func(item string, cause any, stack []byte) { t.Errorf("panic in %s: %v\n%s", item, cause, stack) }
	}
	also := options.OnCompute
	options.OnCompute = func(question, item string) {
		s.mu.Lock()
		s.computed = append(s.computed, question+" "+item)
		s.mu.Unlock()
		if also != nil {
			also(question, item)
		}
	}
	s.Workspace = workspace.New(options)
	archive := txtar.Parse([]byte(text))
	s.set(mainPath, string(archive.Comment))
	for _, file := range archive.Files {
		s.set(file.Name, string(file.Data))
	}
	return s
}

func (s *session) set(path, text string) {
	s.texts[path] = text
	s.SetText(source.NewFile(path, text))
}

// replace edits the first place in a file that holds old.
func (s *session) replace(path, old, now string) {
	s.t.Helper()
	if !strings.Contains(s.texts[path], old) {
		s.t.Fatalf("%s has no %q", path, old)
	}
	s.set(path, strings.Replace(s.texts[path], old, now, 1))
}

func (s *session) read(reader func(*workspace.Snapshot)) {
	s.t.Helper()
	if err := s.Read(s.t.Context(), reader); err != nil {
		s.t.Fatal(err)
	}
}

// codes checks everything, and lists the codes that it finds.
func (s *session) codes() (codes []string) {
	s.t.Helper()
	s.read(func(snapshot *workspace.Snapshot) { codes = codesOf(snapshot) })
	return codes
}

func codesOf(s *workspace.Snapshot) (codes []string) {
	for _, d := range s.Check() {
		codes = append(codes, string(d.Code))
	}
	return codes
}

// take returns, sorted, the program's items that were asked a question since the last take.
func (s *session) take(question string) (items []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, line := range s.computed {
		if item, ok := strings.CutPrefix(line, question); ok && !strings.Contains(item, "std::") {
			items = append(items, strings.TrimSpace(item))
		}
	}
	s.computed = nil
	slices.Sort(items)
	return slices.Compact(items)
}

// answers spells the diagnostics, the values of constants, and the types in all signatures and bodies.
func answers(s *workspace.Snapshot) string {
	var out strings.Builder
	for _, d := range s.Check() {
		out.WriteString(render.JSON(d))
	}
	for _, file := range s.Files() {
		db := s.Program(file.Source.Path)
		for _, def := range s.Defs(file.Source.Path) {
			if def.Kind != resolve.Const && def.Kind != resolve.Fn {
				continue
			}
			fmt.Fprintln(&out, def.Path(), db.Signature(def).Inputs, db.Signature(def).Type, db.Predicates(def))
			facts := db.Body(def)
			if facts == nil {
				continue
			}
			for _, node := range facts.Nodes {
				if node.Type != nil {
					fmt.Fprint(&out, node.Type, " ")
				}
			}
			if def.Kind == resolve.Const && len(db.Generics(def).Params) == 0 {
				out.WriteString(valueOf(s, def))
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}

func valueOf(s *workspace.Snapshot, def *resolve.Def) string {
	value, failure := s.Constant(def, nil)
	if failure != nil {
		return failure.Message
	}
	return value.Debug(200)
}
