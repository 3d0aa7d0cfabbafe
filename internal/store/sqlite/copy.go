package sqlite

import (
	"database/sql"
	"errors"
)

// A server may write or discard just where its journal is being read.
const journalReadTries = 10

// copyDatabase makes one file of a database and its journal, with each table as it was at some moment during the call.
// It goes through SQLite, since a copy of the file alone would miss its log.
func copyDatabase(from, to string) error {
	draft := to + ".partial"
	removeDatabase(draft)
	defer removeDatabase(draft)
	if err := createPrivate(draft); err != nil {
		return err
	}
	// The journal comes first: whatever leaves it from then on is in the database.
	db := connect(from, 1, "mode=ro")
	recent, err := readUnfolded(db, from)
	for try := 1; err != nil && try < journalReadTries; try++ {
		recent, err = readUnfolded(db, from)
	}
	if err == nil {
		_, err = db.Exec(`VACUUM INTO ?`, draft)
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	db = connect(draft, 1)
	if err := errors.Join(completeCopy(db, draft, recent), db.Close()); err != nil {
		return err
	}
	return publish(draft, to)
}

// completeCopy stows the recent changes, but for tables that were folded with later ones, which they would partly undo.
func completeCopy(db *sql.DB, path string, recent *unfolded) error {
	var version int
	if err := db.QueryRow(`PRAGMA user_version`).Scan(&version); err != nil || version == 1 { // format 1 has no files
		return err
	}
	own, err := readUnfolded(db, path)
	if err != nil {
		return err
	}
	if own.lastCommit > recent.lastCommit {
		recent = own
	}
	var needed []*tableChanges
	for _, t := range recent.oldestFirst {
		var isNeeded bool
		if err := db.QueryRow(`SELECT folded < ? FROM tables WHERE id = ?`, t.lastCommit, t.Table).Scan(&isNeeded); err != nil && !isNoRows(err) {
			return err
		} else if isNeeded {
			needed = append(needed, t)
		}
	}
	var lastFolded int64
	if err := db.QueryRow(`SELECT coalesce(max(folded), 0) FROM tables`).Scan(&lastFolded); err != nil {
		return err
	}
	return stow(db, max(recent.lastCommit, lastFolded)+1, needed)
}
