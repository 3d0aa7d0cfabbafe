-- +goose Up
PRAGMA user_version = 2;

-- Commits go to files beside the database. They follow on from the last row of journal,
-- which holds what a stopped server had not folded, or else nothing, only to mark that place.

-- The last commit that a table's parts include.
ALTER TABLE tables ADD COLUMN folded INTEGER NOT NULL DEFAULT 0;
