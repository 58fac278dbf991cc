-- The click as one would write it for Redis: swap a slot with the cursor, raise the revision, and
-- answer with those three. It checks no rights, keeps no request ids and sends no snapshot.
local inventory, slot = KEYS[1], ARGV[1]
local found = redis.call("HMGET", inventory, slot, "cursor", "revision")
local in_slot, held, revision = found[1] or "1:99", found[2] or "", (found[3] or 0) + 1
redis.call("HSET", inventory, slot, held, "cursor", in_slot, "revision", revision)
return { held, in_slot, revision }
