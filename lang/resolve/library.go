package resolve

import (
	"slices"
	"strings"
	"sync"

	"tally/constexpr"
	"tally/internal/parallel"
	"tally/lang/source"
	"tally/lang/std"
	"tally/lang/syntax"
)

// LibraryFolder starts the path of each file of the library, which is on no disk.
const LibraryFolder = "<std>/"

// library is the program that all others share. It is read once, when first needed, and never changes.
type library struct {
	*Program
	prelude                *Def
	lang                   [langCount]*Def
	operators, assignments [len(operators)]*Def
	// These name the methods of those traits.
	operatorMethods, assignmentMethods [len(operators)]string
	size                               int
}

var (
	sharedLibrary library
	libraryOnce   sync.Once
)

func theLibrary() *library {
	libraryOnce.Do(sharedLibrary.load)
	return &sharedLibrary
}

// Library returns the library as a program.
func Library() *Program { return theLibrary().Program }

// LibrarySize is one more than the greatest Serial.
func LibrarySize() int { return theLibrary().size }

func (l *library) load() {
	parse := func(name string) *syntax.File {
		text, _ := std.Source(name)
		return syntax.ParseLibrary(source.NewFile(LibraryFolder+name, text))
	}
	root := parse(std.Root)
	declared := slices.DeleteFunc(slices.Clone(root.Items), func(item *syntax.Item) bool {
		return item.Outline().Kind() != syntax.Mod || item.Outline().Is(syntax.Braced)
	})
	modules := map[*syntax.Item]*syntax.File{}
	var mu sync.Mutex
	parallel.Each(declared, func(item *syntax.Item) {
		file := parse(item.Outline().Name().Text() + ".tally")
		mu.Lock()
		defer mu.Unlock()
		modules[item] = file
	})
	l.Program = &Program{Root: &Def{Kind: Module, Name: "std", Library: true, hash: 1}}
	l.Arrange(root, modules)
	for _, u := range l.units {
		for _, def := range u.defs {
			l.size++
			def.Serial = int32(l.size)
		}
	}
	l.size++
	l.prelude = l.find("prelude")
	for item, path := range langPaths {
		if l.lang[item] = l.find(path); l.lang[item] != nil {
			l.lang[item].Lang = LangItem(item)
		}
	}
	for op, name := range operators {
		l.operators[op], l.assignments[op] = l.find("ops::"+name), l.find("ops::"+name+"Assign")
		l.operatorMethods[op], l.assignmentMethods[op] = strings.ToLower(name), strings.ToLower(name)+"_assign"
	}
}

func (l *library) find(path string) *Def {
	def := l.Root
	for name := range strings.SplitSeq(path, "::") {
		if def = l.Member(def, name, Types).Def; def == nil {
			break
		}
	}
	return def
}

var primitives = func() map[string]*Def {
	defs := map[string]*Def{}
	for p := constexpr.I8; p < constexpr.Never; p++ {
		name := p.String()
		defs[name] = &Def{Kind: Primitive, Name: name, Prim: p, Library: true, order: int32(p), hash: hashOf(0, Primitive, name)}
	}
	return defs
}()

// PrimitiveNamed returns the primitive type that is spelled name, or nil.
func PrimitiveNamed(name string) *Def { return primitives[name] }
