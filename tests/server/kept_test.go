package server

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tableserver/internal/protocol"
	"tableserver/internal/testkit"
)

// testdata has a data folder of each format, with what its table showed. They are never rewritten.
// For a new format, add one: go test ./tests/server -run Kept -keep testdata/v3
var keep = flag.String("keep", "", "play a table, and keep its data folder here for later releases to open")

const (
	firstFormat  = "testdata/v1"
	keptPassword = "swordfish"
)

// keptTable is a table in mid-hand. The first token is that of its host, whose turn it is.
type keptTable struct {
	Table  protocol.NewTable `json:"table"`
	Tokens []string          `json:"tokens"`
	State  protocol.State    `json:"state"`
}

func keepFolder(t *testing.T, folder string) {
	testkit.Check(t, os.Mkdir(folder, 0o755))
	server := testkit.StartServer(t, "--no-rate-limits")
	party := testkit.PlayEvening(t, server.URL)
	host, kept := party.Host, keptTable{Table: party.Table.NewTable}
	host.Must("configure", fields{"settings": fields{"password": keptPassword}})
	for _, player := range party.Players {
		kept.Tokens = append(kept.Tokens, player.Token)
		if player != host {
			player.Must("sit_out", nil)
		}
	}
	host.PlayUntilTurn()
	kept.State = host.State
	_, history := party.Table.History(t, "")
	server.Stop(os.Kill) // which leaves the journal's files

	table, err := json.MarshalIndent(kept, "", "  ")
	testkit.Check(t, err)
	testkit.Check(t, os.WriteFile(filepath.Join(folder, "table.json"), append(table, '\n'), 0o644))
	testkit.Check(t, os.WriteFile(filepath.Join(folder, "history.json"), []byte(history), 0o644))
	copyDatabase(t, server.Data, folder)
}

func copyDatabase(t *testing.T, from, to string) {
	for name, content := range filesIn(t, from) {
		if strings.HasPrefix(name, "tables.db") && name != "tables.db-shm" {
			testkit.Check(t, os.WriteFile(filepath.Join(to, name), []byte(content), 0o600))
		}
	}
}

func TestEveryKeptFolderOpensInMidHand(t *testing.T) {
	if *keep != "" {
		keepFolder(t, *keep)
	}
	folders, err := filepath.Glob("testdata/v*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("found no kept folder: %v", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			files, data := filesIn(t, folder), t.TempDir()
			var kept keptTable
			var keptHistory protocol.History
			testkit.Check(t, json.Unmarshal([]byte(files["table.json"]), &kept))
			testkit.Check(t, json.Unmarshal([]byte(files["history.json"]), &keptHistory))
			copyDatabase(t, folder, data)
			table := testkit.Table{NewTable: kept.Table, Server: testkit.StartServerIn(t, data).URL}

			history, _ := table.History(t, "")
			wantSame(t, "the history", history, keptHistory)
			testkit.Run(t, "verify", filepath.Join(folder, "history.json")).Want(t, 0, "Verified")
			var players []*testkit.Player
			for _, token := range kept.Tokens {
				players = append(players, testkit.Join(t, table, fields{"token": token}))
			}
			host := players[0]
			host.CatchUp()
			wantSame(t, "the state", host.State, kept.State)

			testkit.Join(t, table, fields{"name": "Di", "password": keptPassword})
			host.FinishRound()
			host.Must("retire_shoe", nil)
			testkit.Run(t, "verify", table.Route("history"), "--token", table.HostKey).Want(t, 0, "Verified")
		})
	}
}
