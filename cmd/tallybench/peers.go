package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// maxPeerLines is the size of the largest program that a peer is given.
const maxPeerLines = 100_000

// findPeers clears the name of each peer that is not wanted or does not run.
func (b *bench) findPeers() {
	if !b.Peers {
		b.Rustc, b.Analyzer = "", ""
		return
	}
	sysroot, err := exec.Command(b.Rustc, "--print", "sysroot").Output()
	if err != nil {
		fmt.Fprintln(os.Stderr, "skipping rustc and rust-analyzer:", err)
		b.Rustc, b.Analyzer = "", ""
		return
	}
	// This is the compiler itself, where the name may be rustup's slower proxy.
	b.sysroot = strings.TrimSpace(string(sysroot))
	b.Rustc = filepath.Join(b.sysroot, "bin", "rustc")
	b.Library = cmp.Or(b.Library, filepath.Join(b.sysroot, "lib/rustlib/src/rust/library"))
	if _, err = os.Stat(b.Library); err == nil {
		err = exec.Command(b.Analyzer, "--version").Run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "skipping rust-analyzer:", err)
		b.Analyzer = ""
	}
}

// analyzerSettings gives rust-analyzer its quickest start: no cargo, no procedural macros, and only the three crates
// of the library that the program needs.
func (b *bench) analyzerSettings(root string) object {
	var crates []object
	below := []object{}
	for i, name := range []string{"core", "alloc", "std"} {
		module := filepath.Join(b.Library, name, "src/lib.rs")
		crates = append(crates, object{"display_name": name, "root_module": module, "edition": "2024", "is_workspace_member": false, "deps": below})
		below = append(below, object{"crate": i, "name": name})
	}
	project := object{
		"sysroot": b.sysroot, "sysroot_src": b.Library, "sysroot_project": object{"crates": crates},
		"crates": []object{{"root_module": root, "edition": "2021", "deps": []object{}}},
	}
	return object{
		"linkedProjects": []object{project}, "checkOnSave": false,
		"procMacro": object{"enable": false}, "cargo": object{"buildScripts": object{"enable": false}},
	}
}
