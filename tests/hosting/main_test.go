// Package hosting tests the real binary as it is deployed: behind real proxies, with TLS, in an empty root.
package hosting

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"tableserver/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func writeFile(t *testing.T, folder, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(folder, name)
	testkit.Check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func portOf(address string) int {
	port, _ := strconv.Atoi(address[strings.LastIndexByte(address, ':')+1:])
	return port
}

func addressOf(server *testkit.Server) string { return fmt.Sprintf("127.0.0.1:%d", portOf(server.URL)) }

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
