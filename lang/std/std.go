// Package std holds the source of Tally's library, which is written in Tally and embedded in the
// program.
package std

import _ "embed" // for the sources below

// Root is the name of the file at the root of `std` and `core`. It declares every other file as a
// module.
const Root = "lib.tally"

// A File is one source file of the library.
type File struct {
	Name string // "option.tally"
	Text string
}

// Each file is a string of its own because reading from an embed.FS would copy it.
var (
	//go:embed src/lib.tally
	libSource string
	//go:embed src/adapters.tally
	adaptersSource string
	//go:embed src/array.tally
	arraySource string
	//go:embed src/ascii.tally
	asciiSource string
	//go:embed src/borrow.tally
	borrowSource string
	//go:embed src/boxed.tally
	boxedSource string
	//go:embed src/char.tally
	charSource string
	//go:embed src/clone.tally
	cloneSource string
	//go:embed src/cmp.tally
	cmpSource string
	//go:embed src/constants.tally
	constantsSource string
	//go:embed src/convert.tally
	convertSource string
	//go:embed src/default.tally
	defaultSource string
	//go:embed src/float.tally
	floatSource string
	//go:embed src/fmt.tally
	fmtSource string
	//go:embed src/hash.tally
	hashSource string
	//go:embed src/integer.tally
	integerSource string
	//go:embed src/intrinsics.tally
	intrinsicsSource string
	//go:embed src/iter.tally
	iterSource string
	//go:embed src/marker.tally
	markerSource string
	//go:embed src/mem.tally
	memSource string
	//go:embed src/num.tally
	numSource string
	//go:embed src/ops.tally
	opsSource string
	//go:embed src/option.tally
	optionSource string
	//go:embed src/pattern.tally
	patternSource string
	//go:embed src/prelude.tally
	preludeSource string
	//go:embed src/range.tally
	rangeSource string
	//go:embed src/result.tally
	resultSource string
	//go:embed src/sealed.tally
	sealedSource string
	//go:embed src/slice.tally
	sliceSource string
	//go:embed src/sort.tally
	sortSource string
	//go:embed src/sources.tally
	sourcesSource string
	//go:embed src/str.tally
	strSource string
	//go:embed src/vec.tally
	vecSource string
	//go:embed src/views.tally
	viewsSource string
)

// Files returns the files of the library, the root first. They all lie in one folder.
func Files() []File {
	return []File{
		{"lib.tally", libSource},
		{"adapters.tally", adaptersSource},
		{"array.tally", arraySource},
		{"ascii.tally", asciiSource},
		{"borrow.tally", borrowSource},
		{"boxed.tally", boxedSource},
		{"char.tally", charSource},
		{"clone.tally", cloneSource},
		{"cmp.tally", cmpSource},
		{"constants.tally", constantsSource},
		{"convert.tally", convertSource},
		{"default.tally", defaultSource},
		{"float.tally", floatSource},
		{"fmt.tally", fmtSource},
		{"hash.tally", hashSource},
		{"integer.tally", integerSource},
		{"intrinsics.tally", intrinsicsSource},
		{"iter.tally", iterSource},
		{"marker.tally", markerSource},
		{"mem.tally", memSource},
		{"num.tally", numSource},
		{"ops.tally", opsSource},
		{"option.tally", optionSource},
		{"pattern.tally", patternSource},
		{"prelude.tally", preludeSource},
		{"range.tally", rangeSource},
		{"result.tally", resultSource},
		{"sealed.tally", sealedSource},
		{"slice.tally", sliceSource},
		{"sort.tally", sortSource},
		{"sources.tally", sourcesSource},
		{"str.tally", strSource},
		{"vec.tally", vecSource},
		{"views.tally", viewsSource},
	}
}

// Source returns the text of the file with this name.
func Source(name string) (text string, ok bool) {
	for _, file := range Files() {
		if file.Name == name {
			return file.Text, true
		}
	}
	return "", false
}
