package server

import (
	"net/http"
	"sync"

	"tableserver/internal/engine"
	"tableserver/internal/protocol"
)

type sideBetOdds struct {
	Name            string           `json:"name"`
	Paytable        []engine.PayLine `json:"paytable"`
	PlayerEVPercent float64          `json:"player_ev_percent"`
}

// countedSideBets keeps the answer for each number of decks, as counting takes some milliseconds.
var countedSideBets sync.Map

func (s *Server) sideBets(w http.ResponseWriter, r *http.Request) error {
	rules := protocol.DefaultConfig().Rules
	if decks := r.URL.Query().Get("decks"); decks != "" {
		if err := rules.Set("decks", decks); err != nil {
			return protocol.Refuse(protocol.BadMessage, "%v", err)
		}
	}
	odds, known := countedSideBets.Load(rules.Decks)
	if !known {
		var list []sideBetOdds
		for _, bet := range engine.AllSideBets {
			list = append(list, sideBetOdds{bet.String(), bet.Paytable(), bet.PlayerEVPercent(rules.Decks)})
		}
		odds, _ = countedSideBets.LoadOrStore(rules.Decks, list)
	}
	writeJSON(w, http.StatusOK, map[string]any{"side_bets": odds})
	return nil
}
