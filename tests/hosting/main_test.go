// Package hosting tests the real binary as it is deployed: behind real proxies, with TLS, in an empty root.
package hosting

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"tableserver/internal/testkit"
)

const repository = "../.."

func TestMain(m *testing.M) { testkit.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shipped reads one of the repository's files, with each old text, which must be there, changed to the new.
func shipped(t *testing.T, name string, oldAndNew ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(repository, name))
	check(t, err)
	text := string(content)
	for i := 0; i < len(oldAndNew); i += 2 {
		if !strings.Contains(text, oldAndNew[i]) {
			t.Fatalf("%s no longer says %q", name, oldAndNew[i])
		}
		text = strings.ReplaceAll(text, oldAndNew[i], oldAndNew[i+1])
	}
	return text
}

func writeFile(t *testing.T, folder, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(folder, name)
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

var (
	firstPort  = 20000 + rand.Int32N(10000)
	portsTried atomic.Int32
)

// freeAddress is for a program that cannot say which port it took. It stays below
// the ports that the system hands out, so that nothing takes it in the meantime.
func freeAddress(t *testing.T) string {
	t.Helper()
	for range 100 {
		address := fmt.Sprintf("127.0.0.1:%d", firstPort+portsTried.Add(1))
		if listener, err := net.Listen("tcp", address); err == nil {
			check(t, listener.Close())
			return address
		}
	}
	t.Fatal("found no free port")
	return ""
}

func portOf(address string) int {
	port, _ := strconv.Atoi(address[strings.LastIndexByte(address, ':')+1:])
	return port
}

func addressOf(server *testkit.Server) string { return fmt.Sprintf("127.0.0.1:%d", portOf(server.URL)) }

// startDaemon runs a program until the test ends, and waits for it to listen.
func startDaemon(t *testing.T, command *exec.Cmd, address string) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	command.Stdout, command.Stderr = log, log
	check(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		_ = log.Close()
		if t.Failed() {
			said, _ := os.ReadFile(log.Name())
			t.Logf("%s said:\n%s", filepath.Base(command.Path), said)
		}
	})
	awaitListening(t, address)
}

func awaitListening(t *testing.T, address string) {
	t.Helper()
	testkit.Eventually(t, "a listener at "+address, func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

func wantStatus(t *testing.T, what string, response testkit.Response, status int) {
	t.Helper()
	if response.Status != status {
		t.Fatalf("%s: want status %d; got %d: %.200s", what, status, response.Status, response.Body)
	}
}

func awaitOutput(t *testing.T, server *testkit.Server, phrase string) {
	t.Helper()
	testkit.Eventually(t, fmt.Sprintf("the server to say %q", phrase), func() bool { return strings.Contains(server.Output(), phrase) })
}
