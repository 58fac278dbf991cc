-- All that a node does in the database. They are made, or made anew, with the tables.

CREATE OR REPLACE FUNCTION coffer_renew(me integer, my_fence bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE coffer_world SET lease_ends = clock_timestamp() + interval '10 s'
        WHERE id = me AND fence = my_fence AND lease_ends > clock_timestamp();
    IF NOT FOUND THEN
        RAISE 'this node has lost its lease';
    END IF;
END $$;

-- Ending its connection first means that a frozen node's open transaction is in nobody's way.
CREATE OR REPLACE FUNCTION coffer_fence_off(old coffer_world) RETURNS void LANGUAGE sql AS $$
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE pid = old.backend AND backend_start = old.backend_start AND old.lease_ends > '-infinity';
    UPDATE coffer_world SET fence = fence + 1, lease_ends = '-infinity' WHERE id = old.id AND fence = old.fence;
$$;

-- Gives no row while another node has the lease. A node that has lost its connection, or has
-- started again, need not wait for its own lease to end.
CREATE OR REPLACE FUNCTION coffer_take_lease(world_name text, my_node text)
RETURNS TABLE (me integer, my_fence bigint, clock_ms bigint, my_floor bigint)
LANGUAGE plpgsql AS $$
DECLARE
    old coffer_world;
BEGIN
    IF NOT EXISTS (SELECT FROM coffer_world WHERE name = world_name) THEN
        LOCK coffer_format IN EXCLUSIVE MODE; -- which lets a dump or an audit go on reading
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
        WHERE id = old.id AND fence = old.fence + 1 AND lease_ends = '-infinity'
        RETURNING id, fence, (SELECT ms FROM coffer_clock), (SELECT number_floor FROM coffer_clock);
    DELETE FROM coffer_hold WHERE key IN (
        SELECT key FROM coffer_hold WHERE world = old.id AND fence <= old.fence FOR UPDATE SKIP LOCKED);
END $$;

-- Takes the hold. Or else it names who has it and, with a want, joins the queue for it.
CREATE OR REPLACE FUNCTION coffer_claim(me integer, my_fence bigint, claimed bytea, my_want integer,
    OUT holder text, OUT was_declined boolean) LANGUAGE plpgsql AS $$
DECLARE
    held coffer_hold;
    theirs coffer_world;
    mine coffer_asker;
BEGIN
    was_declined := false;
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
            CONTINUE;
        ELSIF theirs.lease_ends <= clock_timestamp() THEN
            PERFORM coffer_fence_off(theirs);
            CONTINUE;
        END IF;
        holder := theirs.name;
        SELECT * INTO mine FROM coffer_asker WHERE (key, world, fence) = (claimed, me, my_fence);
        IF mine.is_declined AND my_want < 2 THEN
            was_declined := my_want = 1;
            DELETE FROM coffer_asker WHERE (key, world) = (claimed, me);
        ELSIF my_want > coalesce(mine.want, 0) THEN
            -- The hold's row is the lock on its queue.
            UPDATE coffer_hold SET want = greatest(want, my_want)
                WHERE key = claimed AND (world, fence) = (held.world, held.fence);
            EXIT WHEN NOT FOUND;
            INSERT INTO coffer_asker (key, world, fence, want) VALUES (claimed, me, my_fence, my_want)
                ON CONFLICT (key, world) DO UPDATE
                SET fence = my_fence, want = my_want, turn = excluded.turn, is_declined = false;
        END IF;
        EXIT;
    END LOOP;
EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
    holder := coalesce(theirs.name, 'another world');
    was_declined := false;
END $$;

-- Gives a row for each key that another node holds. Rows are locked in the order of their keys, as in a commit.
-- A hold needs no sync: if the database loses it, the holder has lost its connection too.
CREATE OR REPLACE FUNCTION coffer_claim_all(me integer, my_fence bigint, places integer[], keys bytea[], wants integer[])
RETURNS TABLE (place integer, holder text, was_declined boolean) LANGUAGE plpgsql SET lock_timeout = '200ms' AS $$
DECLARE
    contested record;
BEGIN
    SET LOCAL synchronous_commit = off;
    IF NOT EXISTS (SELECT FROM coffer_world WHERE id = me AND fence = my_fence) THEN
        RAISE 'this node has lost its lease';
    END IF;
    BEGIN
        INSERT INTO coffer_hold SELECT k.key, me, my_fence FROM unnest(keys) k (key)
            WHERE NOT EXISTS (SELECT FROM coffer_hold h WHERE h.key = k.key) ORDER BY 1 ON CONFLICT DO NOTHING;
    EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
        NULL; -- they are tried one by one
    END;
    FOR contested IN SELECT * FROM unnest(places, keys, wants) k (place, key, want)
        WHERE (SELECT (h.world, h.fence) = (me, my_fence) FROM coffer_hold h WHERE h.key = k.key) IS NOT TRUE
        ORDER BY k.key
    LOOP
        place := contested.place;
        IF clock_timestamp() < statement_timestamp() + interval '1 s' THEN
            SELECT * INTO holder, was_declined FROM coffer_claim(me, my_fence, contested.key, contested.want);
        ELSE
            SELECT 'another world', false INTO holder, was_declined; -- the node asks again
        END IF;
        IF holder IS NOT NULL THEN
            RETURN NEXT;
        END IF;
    END LOOP;
END $$;

-- Passes the hold to the node that has demanded it for longest, or else asked for it. With none, it is free.
CREATE OR REPLACE FUNCTION coffer_let_go(me integer, my_fence bigint, released bytea) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    heir coffer_asker;
BEGIN
    DELETE FROM coffer_hold WHERE key = released AND (world, fence) = (me, my_fence) AND want = 0;
    IF FOUND THEN
        RETURN;
    END IF;
    PERFORM FROM coffer_hold WHERE key = released AND (world, fence) = (me, my_fence) FOR UPDATE;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    SELECT a.* INTO heir FROM coffer_asker a JOIN coffer_world w ON (w.id, w.fence) = (a.world, a.fence)
        WHERE a.key = released AND NOT a.is_declined ORDER BY a.want DESC, a.turn LIMIT 1;
    IF NOT FOUND THEN
        DELETE FROM coffer_hold WHERE key = released;
        RETURN;
    END IF;
    DELETE FROM coffer_asker WHERE (key, world) = (released, heir.world);
    UPDATE coffer_hold SET world = heir.world, fence = heir.fence, want = coalesce((
        SELECT max(a.want) FROM coffer_asker a JOIN coffer_world w ON (w.id, w.fence) = (a.world, a.fence)
        WHERE a.key = released AND NOT a.is_declined), 0)
        WHERE key = released;
END $$;

-- An empty value deletes a cell.
CREATE OR REPLACE FUNCTION coffer_apply(erased_worlds integer[], erased_keys bytea[], worlds integer[], keys bytea[],
                                        names bytea[], cell_values bytea[], expiries bigint[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM coffer_cell c USING unnest(erased_worlds, erased_keys) AS e (world, key)
        WHERE (c.world, c.key) = (e.world, e.key);
    DELETE FROM coffer_cell c USING unnest(worlds, keys, names, cell_values) AS d (world, key, name, value)
        WHERE d.value = '' AND (c.world, c.key, c.name) = (d.world, d.key, d.name);
    INSERT INTO coffer_cell
        SELECT world, key, name, value, nullif(expiry, 0)
        FROM unnest(worlds, keys, names, cell_values, expiries) AS s (world, key, name, value, expiry) WHERE value <> ''
        ON CONFLICT (world, key, name) DO UPDATE SET value = excluded.value, expires_at = excluded.expires_at;
END $$;

-- Notes are as in store.h.
CREATE OR REPLACE FUNCTION coffer_commit(me integer, my_fence bigint, erased_worlds integer[], erased_keys bytea[],
                                         worlds integer[], keys bytea[], names bytea[], cell_values bytea[],
                                         expiries bigint[], noted_keys bytea[], notes bytea[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    noted record;
BEGIN
    PERFORM coffer_renew(me, my_fence);
    PERFORM coffer_apply(erased_worlds, erased_keys, worlds, keys, names, cell_values, expiries);
    FOR noted IN SELECT * FROM unnest(noted_keys, notes) WITH ORDINALITY n (key, note, place) ORDER BY key, place LOOP
        CASE get_byte(noted.note, 0)
        WHEN 3 THEN
            UPDATE coffer_hold SET mailed_by = substr(noted.note, 2) WHERE key = (
                SELECT key FROM coffer_hold WHERE key = noted.key AND world <> me FOR UPDATE SKIP LOCKED);
        WHEN 4 THEN
            PERFORM coffer_let_go(me, my_fence, noted.key);
        WHEN 5 THEN
            UPDATE coffer_hold SET want = 0 WHERE key = noted.key AND (world, fence) = (me, my_fence) AND want = 1;
            IF FOUND THEN
                UPDATE coffer_asker SET is_declined = true WHERE key = noted.key;
            END IF;
        END CASE;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION coffer_poll(me integer, my_fence bigint) RETURNS TABLE (noted bytea, note bytea)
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

-- Renews the lease, brings the node's clock and the shared one together, names a world that is served with another
-- catalog, and drops some documents that have expired. One that a node holds may be about to change.
CREATE OR REPLACE FUNCTION coffer_upkeep(me integer, my_fence bigint, my_clock_ms bigint, my_catalog bigint,
                                         OUT clock_ms bigint, OUT other_world text) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM coffer_renew(me, my_fence);
    -- If another node is moving the clock just now, that will do.
    UPDATE coffer_clock SET ms = my_clock_ms
        WHERE ctid = (SELECT ctid FROM coffer_clock WHERE ms < my_clock_ms FOR UPDATE SKIP LOCKED);
    SELECT greatest(ms, my_clock_ms) INTO clock_ms FROM coffer_clock;
    INSERT INTO coffer_catalog AS c VALUES (me, my_fence, my_catalog) ON CONFLICT (world) DO UPDATE
        SET fence = my_fence, hash = my_catalog WHERE (c.fence, c.hash) <> (my_fence, my_catalog);
    SELECT min(w.name) INTO other_world FROM coffer_catalog c JOIN coffer_world w ON (w.id, w.fence) = (c.world, c.fence)
        WHERE c.hash <> my_catalog AND w.lease_ends > clock_timestamp();
    DELETE FROM coffer_cell WHERE (world, key) IN (
        SELECT world, key FROM coffer_cell c
        WHERE expires_at < my_clock_ms AND world IN (0, me) AND NOT EXISTS (SELECT FROM coffer_hold h WHERE h.key = c.key)
        LIMIT 256 FOR UPDATE SKIP LOCKED);
END $$;
