package server

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"tableserver/internal/protocol"
	"tableserver/internal/testkit"
)

// fillDisk makes every write to a file fail, as on a disk with no room.
func fillDisk(t *testing.T, server *testkit.Server) (makeRoom func()) {
	var usual unix.Rlimit
	testkit.Check(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	testkit.Check(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil))
	return func() { testkit.Check(t, unix.Prlimit(server.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil)) }
}

func TestAFullDiskRefusesMovesUnseenAndPlayResumes(t *testing.T) {
	server := testkit.StartServer(t, "--no-rate-limits")
	table, player := hostAlone(t, server)
	player.PlayUntilTurn()
	watcher := testkit.Join(t, table, fields{"name": "Bo"})
	player.CatchUp()
	before, hit := player.State, fields{"turn": player.State.Turn.Number}

	makeRoom := fillDisk(t, server)
	for range 3 {
		player.Refused(protocol.Unavailable, "hit", hit)
	}
	testkit.Request(t, http.MethodPost, server.URL+"/api/tables", "").Decode(t, http.StatusServiceUnavailable, new(any))
	newcomer := testkit.Dial(t, table, nil)
	wantRefusal(t, "a newcomer", newcomer.Hello(fields{"name": "Cy"}), protocol.Unavailable, "")
	if closed := newcomer.AwaitClose(); int(closed) != int(protocol.CloseTryAgain) {
		t.Errorf("the newcomer's socket closed with %d", closed)
	}
	watcher.CatchUp()
	wantSame(t, "what a watcher sees", watcher.State, before)

	makeRoom()
	testkit.Eventually(t, "the hit to be taken", func() bool { return player.Ask("hit", hit).Type == "ok" })
	cardsOf := func(state protocol.State) int { return len(state.Seats[1].Hands[0].Cards) }
	if cardsOf(player.State) != cardsOf(before)+1 {
		t.Errorf("want one card more than %d; got %d", cardsOf(before), cardsOf(player.State))
	}
	player.FinishRound()
	player.Must("retire_shoe", nil)
	server.Stop(os.Kill)
	server.Start()
	testkit.Run(t, "verify", table.URL).Want(t, 0, "Verified")
}

func TestAnUnwritableFolderEndsTheStart(t *testing.T) {
	for name, lockOut := range map[string]func(*testing.T, string) string{
		"a new folder":    func(_ *testing.T, parent string) string { return filepath.Join(parent, "tables") },
		"an empty folder": func(_ *testing.T, parent string) string { return parent },
		"a folder with tables": func(t *testing.T, parent string) string {
			testkit.Check(t, os.CopyFS(parent, os.DirFS(usedFolder(t))))
			for file := range filesIn(t, parent) {
				testkit.Check(t, os.Chmod(filepath.Join(parent, file), 0o444))
			}
			return parent
		},
	} {
		t.Run(name, func(t *testing.T) {
			parent := t.TempDir()
			folder := lockOut(t, parent)
			before := filesIn(t, parent)
			testkit.Check(t, os.Chmod(filepath.Dir(parent), 0o755))
			testkit.Check(t, os.Chmod(parent, 0o555))
			t.Cleanup(func() { _ = os.Chmod(parent, 0o700) })

			command := exec.CommandContext(t.Context(), testkit.Binary(t), serveIn(folder)...)
			if os.Geteuid() == 0 { // root may write anywhere
				command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
			}
			testkit.Finish(t, command).Want(t, 1, folder, "permission", "--data")
			wantUntouched(t, parent, before)
		})
	}
}
