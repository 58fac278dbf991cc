-- For tests/compatibility. It discards one potion as its session's first request, and does not log
-- out. If the file `session` names a session, it resumes that, so the request is a repeat.
-- A repeat names the catalog that the first did, whose hash is in `catalog_hash.txt`.
local check = require("check")
local coffer = require("client.love.coffer")

local function read_hex(path)
  return love.data.decode("string", "hex", check.read_file(path):match("%x+"))
end

local function write_hex(path, bytes)
  check.write_file(path, love.data.encode("string", "hex", bytes) .. "\n")
end

local address = os.getenv("COFFER_SERVER")
local client = coffer.connect({ address = address, ticket = coffer.dev_ticket("erin") })

local answer
client:discard({ index = 1 }, 1, function(given) answer = given end)
local is_resuming, session = pcall(read_hex, "session")
if is_resuming then
  client.session.id, client.requests.by_sequence[1].catalog = session, read_hex("catalog_hash.txt")
end

local deadline = love.timer.getTime() + 60
while not answer do
  assert(love.timer.getTime() < deadline, "no answer came")
  client:update()
  love.timer.sleep(0.005)
end
check.same({ answer.reason, client:count("potion") }, { "ok", 2 })
write_hex("session", client.session.id)
write_hex("catalog_hash.txt", client.catalog.hash)
