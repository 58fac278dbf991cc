-- For tests/compatibility. It discards one potion as its session's first request, and does not log
-- out. If the file `session` names a session, it resumes that, so the request is a repeat.
local check = require("check")
local coffer = require("client.love.coffer")

local address = os.getenv("COFFER_SERVER")
local client = coffer.connect({ address = address, ticket = coffer.dev_ticket("erin") })
local is_resuming, hex = pcall(check.read_file, "session")
if is_resuming then client.session.id = love.data.decode("string", "hex", hex:match("%x+")) end

local answer
client:discard({ index = 1 }, 1, function(given) answer = given end)
local deadline = love.timer.getTime() + 60
while not answer do
  assert(love.timer.getTime() < deadline, "no answer came")
  client:update()
  love.timer.sleep(0.005)
end
check.same({ answer.reason, client:count("potion") }, { "ok", 2 })
check.write_file("session", love.data.encode("string", "hex", client.session.id) .. "\n")
