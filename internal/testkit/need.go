package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Need skips a test that this machine cannot run, saying what it lacks. With
// TABLESERVER_TEST_ALL=1 it fails the test instead, so that CI cannot pass by skipping.
func Need(t testing.TB, met bool, what string) {
	t.Helper()
	switch {
	case met:
	case os.Getenv("TABLESERVER_TEST_ALL") == "1":
		t.Fatalf("this test needs %s", what)
	default:
		t.Skipf("this test needs %s", what)
	}
}

// NeedProgram gives a program's path, or else ends the test as Need does.
func NeedProgram(t testing.TB, name, howToGet string) (path string) {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil { // servers are installed where only root's PATH looks
		path, err = exec.LookPath(filepath.Join("/usr/sbin", name))
	}
	Need(t, err == nil, name+": "+howToGet)
	return path
}
