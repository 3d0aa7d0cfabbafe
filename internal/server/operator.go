package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net/http"
	"slices"

	"tableserver/internal/protocol"
	"tableserver/internal/table"
)

var (
	errNoOperator = protocol.Refuse(protocol.NotAllowed, "this server has no operator's key: start it with --operator-key")
	errKeyMissing = protocol.Refuse(protocol.BadToken, `this server is private: send its operator's key as "Authorization: Bearer"`)
	errKeyWrong   = protocol.Refuse(protocol.BadToken, "that is not this server's operator's key")
)

// checkKey is nil for a request that bears the operator's key. Once an address has used up
// its guesses the right key fails too, or else guessing could simply go on.
func (s *Server) checkKey(r *http.Request) error {
	key := bearer(r)
	switch {
	case s.OperatorKey == "":
		return errNoOperator
	case key == "":
		return errKeyMissing
	}
	// Hashed first, so that the time taken does not tell the key's length either.
	got, want := sha256.Sum256([]byte(key)), sha256.Sum256([]byte(s.OperatorKey))
	if subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
		return s.limits.spend(s.clientAddress(r), keyGuesses, 0)
	}
	if err := s.limits.allow(s.clientAddress(r), keyGuesses); err != nil {
		return err
	}
	return errKeyWrong
}

type keyVerdict struct{}

// withKeyChecked notes what checkKey says, so that one request is one guess.
func (s *Server) withKeyChecked(r *http.Request) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), keyVerdict{}, checkedKey{s.checkKey(r)}))
}

type checkedKey struct{ refusal error }

// requireOperator is for a request that has been through withKeyChecked.
func requireOperator(r *http.Request) error {
	return r.Context().Value(keyVerdict{}).(checkedKey).refusal
}

var noLimits = newAddressLimits(true)

func (s *Server) limitsFor(r *http.Request) *addressLimits {
	if requireOperator(r) == nil {
		return noLimits
	}
	return s.limits
}

// TableList is one page of the operator's list, in the order of the ids.
type TableList struct {
	Tables []ListedTable `json:"tables"`
	// Next is what to send as "after" for the following page, and empty on the last.
	Next string `json:"next,omitempty"`
}

// ListedTable is what the operator is told of a table.
type ListedTable struct {
	ID  string `json:"id"`
	URL string `json:"url"`
	protocol.TableInfo
	CreatedAt int64 `json:"created_at"`
	Rounds    int   `json:"rounds"`
	Players   int   `json:"players"`
}

const tablesPerPage = 500

func (s *Server) listTables(w http.ResponseWriter, r *http.Request) error {
	if err := requireOperator(r); err != nil {
		return err
	}
	ids, err := s.Tables.IDs(r.Context())
	if err != nil {
		return err
	}
	after := r.URL.Query().Get("after")
	ids = slices.DeleteFunc(ids, func(id string) bool { return id <= after })
	slices.Sort(ids)
	list := TableList{Tables: []ListedTable{}}
	if len(ids) > tablesPerPage {
		ids, list.Next = ids[:tablesPerPage], ids[tablesPerPage-1]
	}
	for _, id := range ids {
		listed, err := s.listedTable(r, id)
		if err == nil {
			list.Tables = append(list.Tables, listed)
		} else if !errors.Is(err, table.ErrNotFound) { // it may just have expired
			return err
		}
	}
	writeJSON(w, http.StatusOK, list)
	return nil
}

func (s *Server) listedTable(r *http.Request, id string) (ListedTable, error) {
	archive, err := s.Tables.Archive(r.Context(), id)
	if err != nil {
		return ListedTable{}, err
	}
	return ListedTable{
		ID: id, URL: s.baseURL(r) + "t/" + id, TableInfo: archive.Info(),
		CreatedAt: archive.CreatedAt().UnixMilli(), Rounds: archive.LastRound(), Players: len(archive.Ledger()),
	}, nil
}

func (s *Server) closeTable(w http.ResponseWriter, r *http.Request) error {
	if err := requireOperator(r); err != nil {
		return err
	}
	id, err := tableID(r)
	if err != nil {
		return err
	}
	passed, err := s.openOrPass(r, id, func(ctx context.Context, owner *table.Elsewhere) error {
		return askPeer(ctx, http.MethodPost, owner.Address+"/api/operator/tables/"+id+"/close", s.peerHeaders(r))
	})
	if err == nil && !passed {
		err = s.Tables.CloseTable(id)
	}
	if err != nil {
		return err
	}
	listed, err := s.listedTable(r, id)
	if err == nil {
		writeJSON(w, http.StatusOK, listed)
	}
	return err
}
