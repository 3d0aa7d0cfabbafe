package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker when an archive is built.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

func versionLine() string {
	return fmt.Sprintf("tableserver %s (%s, %s/%s)", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

type versionCommand struct{}

func (versionCommand) Run(out *console) error {
	_, err := fmt.Fprintln(out.Stdout, versionLine())
	return err
}
