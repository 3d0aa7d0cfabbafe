package api

import (
	"os"
	"path/filepath"
	"testing"

	"tableserver/internal/testkit"
)

// This is what the test of every message leaves out: side bets that win, a match played to
// its end, one that waits for a round, and a round that a restore cut short.
func TestMatchesSideBetsAndARestoreFitTheSchemas(t *testing.T) {
	server := testkit.StartServer(t, "--no-rate-limits")
	party := testkit.PlayEvening(t, server.URL)
	host := party.Host
	e := &evening{contract: strict(t), table: party.Table, players: party.Players[:1], accepted: map[string]bool{}}
	for !sideBetWon(t, party.Table) {
		party.PlayRound()
	}
	for _, other := range party.Players[1:] {
		other.Must("sit_out", nil)
	}
	host.PlayUntilTurn()
	party.Players[1].Must("sit", nil)
	e.do(host, "start_match", fields{"rounds": 2})
	if host.State.NextMatch == nil {
		t.Fatal("want a match that waits for the round")
	}
	e.wantAllReceived()

	backup := filepath.Join(t.TempDir(), "backup.db")
	testkit.Run(t, "backup", backup, "--data", server.Data).Want(t, 0)
	server.Stop(os.Kill)
	testkit.Run(t, "restore", backup, "--data", server.Data).Want(t, 0)
	server.Start()
	e.want(fromServer, e.join(fields{"token": host.Token}).Received[0].Raw)
	history, document := e.table.History(t, "")
	if !history.Rounds[len(history.Rounds)-1].Void {
		t.Error("want a round that the restore cut short")
	}
	e.want("history.schema.json", document)
}

func sideBetWon(t *testing.T, table testkit.Table) bool {
	history, _ := table.History(t, "")
	for _, round := range history.Rounds {
		for _, seat := range round.Seats {
			if seat.Side["21+3"].Net > 0 {
				return true
			}
		}
	}
	return false
}
