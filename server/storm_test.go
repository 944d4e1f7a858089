package server_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/uri"
)

var stormFiles = map[string]string{
	"main.tally": `mod sizes;
mod rows;
use rows::{Row, grow};
pub const FIRST: usize = sizes::WIDTH + 1;
fn main() { let row = Row([1; FIRST]); let größe = grow(row).0.len(); println!("{größe} 😀"); }
`,
	"sizes.tally": `pub const WIDTH: usize = count(40_000) / 10_000;
pub const LOOP: usize = crate::rows::BACK;
fn count(n: usize) -> usize { let mut sum = 0; for _ in 0..n * 20 { sum += 1; } sum / 20 }
`,
	"rows.tally": `pub struct Row<const N: usize>(pub [u8; N]);
pub const BACK: usize = crate::sizes::LOOP;
pub fn grow<const N: usize>(row: Row<N>) -> Row<{ N + 1 }> { Row([row.0[0]; N + 1]) }
impl<const N: usize> Row<N> { pub fn last(&self) -> u8 { self.0[N - 1] } }
`,
}

// Nothing is awaited during the storm, so edits, requests, cancellations and the publisher all overlap.
func TestAfterAStormEachRequestHasOneReplyAndTheAnswersAreThoseOfAFreshServer(t *testing.T) {
	t.Parallel()
	seeds := uint64(3)
	if *long {
		seeds = 100
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			e := start(t, []object{richUTF16, richUTF8}[seed%2], stormFiles)
			for _, id := range storm(e, rand.New(rand.NewPCG(seed, 7))) {
				allowed := []int{requestCancelled, contentModified, requestFailed}
				if reply := e.reply(id); reply.Error != nil && !slices.Contains(allowed, reply.Error.Code) {
					t.Errorf("request %v: %+v", id, *reply.Error)
				}
			}
			fresh := start(t, []object{richUTF16, richUTF8}[seed%2], nil)
			for name := range stormFiles {
				fresh.save(name, e.text(name))
				fresh.open(name, e.text(name))
			}
			for name := range stormFiles {
				e.open(name, e.text(name))
			}
			awaitSameAnswers(e, fresh)
			e.result("shutdown", nil)
			if len(e.replies) > 0 {
				t.Errorf("second replies: %v", e.replies)
			}
		})
	}
}

// storm returns the IDs of the requests that it has sent.
func storm(e *editor, random *rand.Rand) (ids []float64) {
	names := slices.Sorted(maps.Keys(stormFiles))
	typed := []string{"", " ", "\n", "{", "}", "1", ";", ".", "é", "N", "// ", "const X: u8 = 1;", "mod rows;"}
	requests := slices.DeleteFunc(slices.Concat(requestsAtAPlace, requestsOfAFile), func(request string) bool {
		return strings.HasPrefix(request, "tally.") || strings.HasSuffix(request, "Calls") || request == "symbol"
	})
	for range 600 {
		name := names[random.IntN(len(names))]
		text := e.text(name)
		at := len(string([]rune(text)[:random.IntN(len([]rune(text))+1)]))
		switch choice := random.IntN(20); {
		case e.versions[e.uri(name)] == 0:
			e.open(name, text)
		case choice == 0:
			e.close(name)
		case choice < 4:
			e.edit(name, at, at, typed[random.IntN(len(typed))])
		case choice < 6:
			e.edit(name, 0, len(text), stormFiles[name])
		case choice < 8:
			e.notify("$/cancelRequest", object{"id": e.lastID - random.IntN(3)})
		case choice == 8:
			e.hover(name, "") // lets the server catch up
		default:
			params := e.at(name, at)
			params["newName"] = "row"
			ids = append(ids, e.ask("textDocument/"+requests[random.IntN(len(requests))], params))
		}
	}
	return ids
}

// awaitSameAnswers asks two servers until they agree, which they need not while one has a constant left to finish.
func awaitSameAnswers(a, b *editor) {
	answers := func(e *editor) (all string) {
		for _, name := range slices.Sorted(maps.Keys(stormFiles)) {
			all += e.answer("semanticTokens/full", "", name, 0) + e.answer("inlayHint", "", name, 0) + "\n"
			e.mu.Lock()
			lists := e.published(name)
			e.mu.Unlock()
			if len(lists) > 0 {
				all += marshal(lists[len(lists)-1]["diagnostics"])
			}
		}
		// An edit of spaces rechecks nothing, so code that a message quotes may be spaced as it was before.
		return strings.NewReplacer(e.uri(""), "", e.root, "", string(uri.File(e.cache)), "", " ", "").Replace(all)
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		x, y := answers(a), answers(b)
		if x == y {
			return
		} else if time.Now().After(deadline) {
			a.t.Fatalf("after the storm:\n%s\nfresh:\n%s", x, y)
		}
	}
}
