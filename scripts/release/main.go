// Command release builds the archives that people download, with their checksums. Run it from the repository's root:
//
//	go run ./scripts/release [-out dist] [-targets linux/amd64,...] VERSION
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	allTargets  = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"
	mainPackage = "./cmd/tableserver"
)

var versionPattern = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+-]*$`)

func main() {
	out := flag.String("out", "dist", "the folder for the archives")
	targets := flag.String("targets", allTargets, "the systems to build for")
	flag.Parse()
	if flag.NArg() != 1 || !versionPattern.MatchString(flag.Arg(0)) {
		fmt.Fprintln(os.Stderr, "usage: go run ./scripts/release [-out DIR] [-targets OS/ARCH,...] VERSION, where VERSION is like 1.0.0")
		os.Exit(2)
	}
	if err := release(flag.Arg(0), strings.Split(*targets, ","), *out); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version string, targets []string, out string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, text := range targets {
		system, architecture, _ := strings.Cut(text, "/")
		if system == "" || architecture == "" {
			return fmt.Errorf("%q is not a target such as linux/amd64", text)
		}
		name, archive, err := target{system, architecture}.pack(version)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), checksums, 0o644)
}

type target struct{ system, architecture string }

// goCommand runs the go tool for the target, and gives what it printed.
func (t target) goCommand(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.architecture)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}

func (t target) pack(version string) (name string, archive []byte, err error) {
	scratch, err := os.MkdirTemp("", "tableserver-release-")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	binary, extension, write := "tableserver", ".tar.gz", writeTar
	if t.system == "windows" {
		binary, extension, write = "tableserver.exe", ".zip", writeZip
	}
	built := filepath.Join(scratch, binary)
	if _, err := t.goCommand("build", "-trimpath", "-ldflags", "-s -w -X main.release="+version, "-o", built, mainPackage); err != nil {
		return "", nil, err
	}
	files, err := t.licences()
	if err != nil {
		return "", nil, err
	}
	files[binary] = built
	if err := addManual(files); err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("tableserver-%s-%s-%s", version, t.system, t.architecture)
	entries, err := readEntries(folder, files, binary)
	if err == nil {
		archive, err = write(entries)
	}
	return folder + extension, archive, err
}

// addManual adds what git tracks of the manual, and so nothing private that lies beside it, such as deploy/.env.
func addManual(files map[string]string) error {
	tracked, err := exec.Command("git", "ls-files", "-z", "LICENSE", "README.md", "docs", "deploy", "api", "examples").Output()
	if err != nil {
		return fmt.Errorf("a release is built from a git checkout: %w", err)
	}
	for name := range strings.SplitSeq(string(tracked), "\x00") {
		if fs.ValidPath(name) && !strings.HasPrefix(filepath.Base(name), ".") {
			files[name] = name
		}
	}
	return nil
}
