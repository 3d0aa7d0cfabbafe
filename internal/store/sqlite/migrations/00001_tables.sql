-- +goose Up
PRAGMA application_id = 1413632561; -- "TBJ1"
PRAGMA user_version = 1;

-- A table as of its last fold. parts is in the encoding of encoding.go.
CREATE TABLE tables (
    number  INTEGER PRIMARY KEY,
    id      TEXT    NOT NULL UNIQUE,
    touched INTEGER NOT NULL, -- Unix milliseconds
    parts   BLOB    NOT NULL
) STRICT;

-- Finished rounds (log 1), retired shoes (2) and matches (3), as the JSON of the history format.
CREATE TABLE history (
    table_number INTEGER NOT NULL,
    log          INTEGER NOT NULL,
    number       INTEGER NOT NULL,
    body         BLOB    NOT NULL,
    UNIQUE (table_number, log, number)
) STRICT;

-- One row for each commit, holding many tables' changes, until they are folded into the above.
CREATE TABLE journal (
    number  INTEGER PRIMARY KEY,
    changes BLOB NOT NULL
) STRICT;
