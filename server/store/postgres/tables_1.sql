-- The tables of format 1, which a new database starts with too. World 0 has the documents that all worlds share.

CREATE TABLE coffer_format (version integer NOT NULL);
INSERT INTO coffer_format VALUES (1);

CREATE TABLE coffer_cell (
    world integer NOT NULL,
    key bytea NOT NULL,
    name bytea NOT NULL,
    value bytea NOT NULL,
    expires_at bigint,
    PRIMARY KEY (world, key, name)
) WITH (fillfactor = 80);
CREATE INDEX coffer_cell_expiry ON coffer_cell (expires_at) WHERE expires_at IS NOT NULL;

-- Every commit updates its world's row, so once the fence has been raised none is under way.
CREATE TABLE coffer_world (
    id integer PRIMARY KEY CHECK (id BETWEEN 1 AND 2000),
    name text NOT NULL UNIQUE,
    fence bigint NOT NULL DEFAULT 0,
    lease_ends timestamptz NOT NULL DEFAULT '-infinity',
    node text,
    backend integer,
    backend_start timestamptz
);

-- A hold counts only while its fence is its world's.
CREATE TABLE coffer_hold (
    key bytea PRIMARY KEY,
    world integer NOT NULL,
    fence bigint NOT NULL,
    want integer NOT NULL DEFAULT 0, -- 1 asked, 2 demanded
    wanted_by integer,
    wanted_fence bigint,
    is_declined boolean NOT NULL DEFAULT false,
    mailed_by bytea
);
CREATE INDEX coffer_hold_notes ON coffer_hold (world) WHERE want > 0 OR mailed_by IS NOT NULL;
