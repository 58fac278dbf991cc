-- Format 1. World 0 has the documents that all worlds share.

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

CREATE FUNCTION coffer_renew(me integer, my_fence bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE coffer_world SET lease_ends = clock_timestamp() + interval '10 s'
        WHERE id = me AND fence = my_fence AND lease_ends > clock_timestamp();
    IF NOT FOUND THEN
        RAISE 'this node has lost its lease';
    END IF;
END $$;

-- Ending its connection first means that a frozen node's open transaction is in nobody's way.
CREATE FUNCTION coffer_fence_off(old coffer_world) RETURNS void LANGUAGE sql AS $$
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE pid = old.backend AND backend_start = old.backend_start AND old.lease_ends > '-infinity';
    UPDATE coffer_world SET fence = fence + 1, lease_ends = '-infinity' WHERE id = old.id AND fence = old.fence;
$$;

-- Gives no row while another node has the lease. A node that has lost its connection, or has
-- started again, need not wait for its own lease to end.
CREATE FUNCTION coffer_lease(world_name text, my_node text) RETURNS TABLE (me integer, my_fence bigint)
LANGUAGE plpgsql AS $$
DECLARE
    old coffer_world;
BEGIN
    IF NOT EXISTS (SELECT FROM coffer_world WHERE name = world_name) THEN
        LOCK coffer_format;
        INSERT INTO coffer_world (id, name) SELECT coalesce(max(id), 0) + 1, world_name FROM coffer_world
            ON CONFLICT DO NOTHING;
    END IF;
    SELECT * INTO old FROM coffer_world WHERE name = world_name;
    IF old.lease_ends > clock_timestamp() AND (old.node <> my_node OR EXISTS (
            SELECT FROM pg_stat_activity WHERE pid = old.backend AND backend_start = old.backend_start)) THEN
        RETURN;
    END IF;
    PERFORM coffer_fence_off(old);
    RETURN QUERY UPDATE coffer_world
        SET lease_ends = clock_timestamp() + interval '10 s', node = my_node, backend = pg_backend_pid(),
            backend_start = (SELECT backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid())
        WHERE id = old.id AND fence = old.fence + 1 AND lease_ends = '-infinity' RETURNING id, fence;
    DELETE FROM coffer_hold WHERE key IN (
        SELECT key FROM coffer_hold WHERE world = old.id AND fence <= old.fence FOR UPDATE SKIP LOCKED);
END $$;

-- Takes the hold, or else names who has it, and leaves the want.
CREATE FUNCTION coffer_claim(me integer, my_fence bigint, claimed bytea, my_want integer,
                             OUT holder text, OUT was_declined boolean)
LANGUAGE plpgsql SET lock_timeout = '200ms' AS $$
DECLARE
    held coffer_hold;
    theirs coffer_world;
BEGIN
    LOOP
        SELECT * INTO held FROM coffer_hold WHERE key = claimed;
        IF NOT FOUND THEN
            INSERT INTO coffer_hold VALUES (claimed, me, my_fence) ON CONFLICT DO NOTHING;
            EXIT WHEN FOUND;
            CONTINUE;
        END IF;
        EXIT WHEN (held.world, held.fence) = (me, my_fence);
        SELECT * INTO theirs FROM coffer_world WHERE id = held.world;
        IF theirs.fence <> held.fence THEN
            DELETE FROM coffer_hold WHERE key = claimed AND (world, fence) = (held.world, held.fence);
        ELSIF theirs.lease_ends <= clock_timestamp() THEN
            PERFORM coffer_fence_off(theirs);
        ELSE
            holder := theirs.name;
            was_declined := held.is_declined AND my_want = 1;
            UPDATE coffer_hold SET is_declined = false, wanted_by = me, wanted_fence = my_fence,
                    want = CASE WHEN was_declined THEN 0 ELSE my_want END
                WHERE key = claimed AND (world, fence) = (held.world, held.fence) AND want < my_want;
            EXIT;
        END IF;
    END LOOP;
EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
    holder := coalesce(theirs.name, 'another world');
END $$;

-- The first row says who holds a shared document instead, if anyone does. Its cells follow.
-- A hold needs no sync: if the database loses it, the holder has lost its connection too.
CREATE FUNCTION coffer_load(me integer, my_fence bigint, loaded bytea, my_want integer)
RETURNS TABLE (name bytea, value bytea) LANGUAGE plpgsql AS $$
BEGIN
    SET LOCAL synchronous_commit = off;
    RETURN QUERY SELECT convert_to(coalesce(holder, ''), 'UTF8'), CASE WHEN was_declined THEN '1' ELSE ''::bytea END
        FROM coffer_claim(me, my_fence, loaded, my_want);
    RETURN QUERY SELECT c.name, c.value FROM coffer_cell c WHERE world = 0 AND key = loaded ORDER BY 1;
END $$;

-- An empty value deletes a cell. Notes are as in store.h.
CREATE FUNCTION coffer_commit(me integer, my_fence bigint, erased_worlds integer[], erased_keys bytea[],
                              worlds integer[], keys bytea[], names bytea[], cell_values bytea[],
                              expiries bigint[], noted_keys bytea[], notes bytea[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM coffer_renew(me, my_fence);
    DELETE FROM coffer_cell c USING unnest(erased_worlds, erased_keys) AS e (world, key)
        WHERE (c.world, c.key) = (e.world, e.key);
    DELETE FROM coffer_cell c USING unnest(worlds, keys, names, cell_values) AS d (world, key, name, value)
        WHERE d.value = '' AND (c.world, c.key, c.name) = (d.world, d.key, d.name);
    INSERT INTO coffer_cell
        SELECT world, key, name, value, nullif(expiry, 0)
        FROM unnest(worlds, keys, names, cell_values, expiries) AS s (world, key, name, value, expiry) WHERE value <> ''
        ON CONFLICT (world, key, name) DO UPDATE SET value = excluded.value, expires_at = excluded.expires_at;
    FOR i IN 1 .. cardinality(notes) LOOP
        CASE get_byte(notes[i], 0)
        WHEN 3 THEN
            UPDATE coffer_hold SET mailed_by = substr(notes[i], 2) WHERE key = (
                SELECT key FROM coffer_hold WHERE key = noted_keys[i] AND world <> me FOR UPDATE SKIP LOCKED);
        WHEN 4 THEN
            DELETE FROM coffer_hold WHERE key = noted_keys[i] AND (world, fence) = (me, my_fence) AND want = 0;
            UPDATE coffer_hold SET world = wanted_by, fence = wanted_fence, want = 0, is_declined = false
                WHERE key = noted_keys[i] AND (world, fence) = (me, my_fence) AND want > 0;
        WHEN 5 THEN
            UPDATE coffer_hold SET want = 0, is_declined = true
                WHERE key = noted_keys[i] AND (world, fence) = (me, my_fence) AND want = 1;
        END CASE;
    END LOOP;
END $$;

CREATE FUNCTION coffer_poll(me integer, my_fence bigint) RETURNS TABLE (noted bytea, note bytea)
LANGUAGE plpgsql AS $$
DECLARE
    held coffer_hold;
BEGIN
    SET LOCAL synchronous_commit = off;
    FOR held IN SELECT * FROM coffer_hold
            WHERE (world, fence) = (me, my_fence) AND (want > 0 OR mailed_by IS NOT NULL) FOR UPDATE SKIP LOCKED LOOP
        IF held.want > 0 THEN
            RETURN QUERY SELECT held.key, set_byte('0', 0, held.want);
        END IF;
        IF held.mailed_by IS NOT NULL THEN
            RETURN QUERY SELECT held.key, '\x03'::bytea || held.mailed_by;
            UPDATE coffer_hold SET mailed_by = NULL WHERE key = held.key;
        END IF;
    END LOOP;
END $$;

-- Renews the lease, and drops some documents that have expired. One that a node holds may be about to change.
CREATE FUNCTION coffer_keep_up(me integer, my_fence bigint, unix_ms bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM coffer_renew(me, my_fence);
    DELETE FROM coffer_cell WHERE (world, key) IN (
        SELECT world, key FROM coffer_cell c
        WHERE expires_at < unix_ms AND world IN (0, me) AND NOT EXISTS (SELECT FROM coffer_hold h WHERE h.key = c.key)
        LIMIT 256 FOR UPDATE SKIP LOCKED);
END $$;
