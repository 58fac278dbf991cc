-- What format 2 changes in those tables. The documents are upgraded in the same transaction.

UPDATE coffer_format SET version = 2;

-- One row: the furthest that any node's world clock has come, and where a new world's numbers start.
CREATE TABLE coffer_clock (ms bigint NOT NULL, number_floor bigint NOT NULL);
INSERT INTO coffer_clock VALUES (0, 0);

-- The hash of the catalog that each world is served with, while its fence is this one.
CREATE TABLE coffer_catalog (world integer PRIMARY KEY, fence bigint NOT NULL, hash bigint NOT NULL);

-- Their results differ. Without them, a node of format 1 that is starting just now cannot go on.
DROP FUNCTION IF EXISTS coffer_lease(text, text), coffer_keep_up(integer, bigint, bigint);
