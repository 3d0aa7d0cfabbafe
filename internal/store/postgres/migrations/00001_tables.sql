-- +goose Up

-- One row for each server, which it renews. That renews the lease of every table that it owns.
CREATE TABLE tableserver.servers (
    address     text        PRIMARY KEY,
    run         uuid        NOT NULL UNIQUE, -- new at each start
    lease_until timestamptz NOT NULL
);

-- The spare room here and in parts lets an update stay on its page, and leave the indexes alone.
CREATE TABLE tableserver.tables (
    number  bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id      text        NOT NULL UNIQUE,
    owner   uuid,                           -- a server's run
    epoch   bigint      NOT NULL DEFAULT 0, -- rises with each claim
    touched timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 50);

CREATE TABLE tableserver.parts (
    table_number bigint NOT NULL,
    key          text   NOT NULL,
    value        bytea  NOT NULL,
    PRIMARY KEY (table_number, key)
) WITH (fillfactor = 50);

-- Finished rounds (log 1), retired shoes (2) and matches (3), as the JSON of the history format.
CREATE TABLE tableserver.history (
    table_number bigint   NOT NULL,
    log          smallint NOT NULL,
    number       bigint   NOT NULL,
    body         bytea    NOT NULL,
    PRIMARY KEY (table_number, log, number)
);

-- Whoever can read this is a server. They sign with it what they pass on to each other.
CREATE TABLE tableserver.peer_key (key text NOT NULL);
INSERT INTO tableserver.peer_key VALUES (gen_random_uuid()::text || gen_random_uuid()::text);
