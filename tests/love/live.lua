-- The runner for the live play of tests/conformance, which starts it and judges what it prints.
local check = require("check")
local coffer = require("client.love.coffer")
local json = require("client.love.coffer.json")
local words = require("words")

local play = json.decode(check.read_file(os.getenv("COFFER_PLAY")))

local function tell(line)
  io.stdout:write("> ", line, "\n")
  io.stdout:flush()
end

local client = coffer.connect({
  address = os.getenv("COFFER_SERVER"),
  ticket = os.getenv("COFFER_TICKET"),
  on = words.handlers(tell),
})

local function await(condition)
  while not condition() do
    assert(client.status ~= "ended", client.reason)
    client:update()
    love.timer.sleep(0.001)
  end
end

local function all_answered() return client:pending() == 0 end

await(function() return client.status == "ready" end)
for _ = 1, play.rounds do
  for _, line in ipairs(play.calls) do
    await(function() return client:pending() < play.window end)
    words.call(client, line, tell)
  end
end
await(all_answered)
words.call(client, "verify", tell)
await(all_answered)
for _, line in ipairs(words.mirror(client)) do tell(line) end
client:logout()
