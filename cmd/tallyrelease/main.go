// Command tallyrelease builds the release archives for Linux, macOS and Windows, and a file of their checksums.
//
//	go run ./cmd/tallyrelease 1.2.3
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
)

type release struct {
	Version string   `arg:"" help:"The version that the binaries report."`
	Source  string   `default:"." type:"existingdir" help:"The checkout."`
	Out     string   `default:"dist" type:"path" help:"Where the archives go."`
	Targets []string `default:"linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64" help:"Systems to build for."`
}

func main() {
	var r release
	kong.Parse(&r, kong.Description("Builds Tally's release archives.")).FatalIfErrorf(r.build())
}

// A version goes into file names and the linker's flags.
var plainVersion = regexp.MustCompile(`^[\w.+-]+$`)

func (r release) build() error {
	if !plainVersion.MatchString(r.Version) {
		return fmt.Errorf("%q is not a version such as 1.2.3", r.Version)
	}
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range r.Targets {
		name, data, err := r.archive(target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(r.Out, name), data, 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(r.Out, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(r.Out, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// archive returns the name and the bytes of a target's archive. It holds one folder of the same name.
func (r release) archive(target string) (name string, data []byte, err error) {
	system, processor, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, errors.New("not a system and a processor, such as linux/amd64")
	}
	staging, err := os.MkdirTemp("", "tallyrelease")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(staging)
	name = fmt.Sprintf("tally-%s-%s-%s", r.Version, system, processor)
	if err := r.stage(filepath.Join(staging, name), system, processor); err != nil {
		return "", nil, err
	}
	pack, extension := packTar, ".tar.gz"
	if system == "windows" {
		pack, extension = packZip, ".zip"
	}
	var packed bytes.Buffer
	err = pack(&packed, os.DirFS(staging))
	return name + extension, packed.Bytes(), err
}

// stage fills a folder with the binary, the manual, the tour and the Neovim plugin.
func (r release) stage(folder, system, processor string) error {
	for _, part := range []string{"docs", "testdata/examples", "editors/nvim"} {
		if err := os.CopyFS(filepath.Join(folder, part), os.DirFS(filepath.Join(r.Source, part))); err != nil {
			return err
		}
	}
	for _, needsCheckout := range []string{"test", "nvim_test.go", "tour", "tour.lua", ".stylua.toml"} {
		if err := os.RemoveAll(filepath.Join(folder, "editors/nvim", needsCheckout)); err != nil {
			return err
		}
	}
	readme, err := os.ReadFile(filepath.Join(r.Source, "README.md"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "README.md"), readme, 0o644); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -X main.version="+r.Version, "-o", folder, "./cmd/tally")
	build.Dir, build.Stderr = r.Source, os.Stderr
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	return build.Run()
}

func packTar(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close())
}
