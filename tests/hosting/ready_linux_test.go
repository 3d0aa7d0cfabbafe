package hosting

import (
	"net/http"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"tableserver/internal/testkit"
)

func TestAServerThatCannotWriteIsHealthyButNotReady(t *testing.T) {
	server := testkit.StartServer(t)
	testkit.Run(t, "health", server.URL).Want(t, 0, "ready")

	var usual unix.Rlimit
	testkit.Check(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	testkit.Check(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: usual.Max}, nil))
	wantStatus(t, "a new table", testkit.Request(t, http.MethodPost, server.URL+"/api/tables", ""), http.StatusServiceUnavailable)
	wantStatus(t, "/readyz", testkit.Request(t, http.MethodGet, server.URL+"/readyz", ""), http.StatusServiceUnavailable)
	wantStatus(t, "/healthz", testkit.Request(t, http.MethodGet, server.URL+"/healthz", ""), http.StatusOK)
	testkit.Run(t, "health", server.URL).Want(t, 1, "not ready", "storage")

	testkit.Check(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil))
	testkit.Run(t, "health", server.URL).Want(t, 0, "ready")
	server.Stop(os.Interrupt)
	testkit.Run(t, "health", server.URL).Want(t, 1, "cannot reach")
}
