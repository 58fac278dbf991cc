-- Looking the server's name up, on real threads, against a resolver that the tests play.
local check = require("check")
local coffer = require("client.love.coffer")
local Link = require("client.love.coffer.link")
local threads = require("love.thread")

local case, same = check.case, check.same

local PATIENCE = 20

-- Each look-up sends its name, and a channel on which it waits for its answer.
local STAND_IN = [[
local questions, answers = love.thread.getChannel("questions"), love.thread.newChannel()
require("socket").dns.getaddrinfo = function(name)
  questions:push({ name = name, answers = answers })
  local host = answers:demand()
  if not host then return nil, "no such host" end
  local ipv4 = host ~= "" and { family = "inet", addr = host } or nil
  return { { family = "inet6", addr = "::1" }, ipv4 }
end
]]

local questions, new_thread, started = threads.getChannel("questions"), threads.newThread, {}
local prelude = STAND_IN
function threads.newThread(code)
  started[#started + 1] = new_thread(prelude .. code)
  return started[#started]
end

local function question() return assert(questions:demand(PATIENCE), "no look-up began") end

-- The host is false for a failure, and empty for a name that has only an IPv6 address.
local function answer(asked, host)
  asked.answers:push(host)
  started[#started]:wait()
end

local now = 0
love.timer.getTime = function() return now end -- luacheck: ignore 122

-- Each dial fails at once.
local dialled
function Link.open(address)
  dialled = address
  return {
    receive = function() return nil, "unreachable" end,
    bytes_received = function() return 0 end,
    close = function() end,
  }
end

local faults
local function connect(address)
  faults, started = {}, {}
  local client = coffer.connect({ address = address, ticket = coffer.dev_ticket("ann") })
  function client.on.disconnected(reason, fault) faults[#faults + 1] = { reason, fault } end
  return client
end

-- The result is what was dialled, if anything.
local function poll_after(client, seconds)
  now, dialled = now + seconds, nil
  client:poll()
  return dialled
end

case("a numeric address takes no thread, and what is no HOST:PORT ends the client", function()
  same({ poll_after(connect("10.0.255.1:7"), 0), #started }, { "10.0.255.1:7", 0 })
  for _, text in ipairs({ "a", ":7", "a:0", "a:65536", "a b:7", ("a"):rep(255) .. ":7" }) do
    local client = connect(text)
    client:poll()
    same({ client.status, client.reason, #started }, { "ended", "bad_address", 0 })
  end
end)

case("what only looks numeric goes to the resolver", function()
  for _, host in ipairs({ "10.0.0.256", "10.0.0.08", "10.1" }) do
    same(poll_after(connect(host .. ":7"), 0), nil)
    local asked = question()
    answer(asked, false)
    same(asked.name, host)
  end
end)

case("each dial looks the name up, and takes the last address if that fails", function()
  local client = connect("game_1.test:7")
  for _, step in ipairs({
    { "10.0.0.1", "10.0.0.1:7" }, { "10.0.0.2", "10.0.0.2:7" }, { false, "10.0.0.2:7" },
  }) do
    same(poll_after(client, 10), nil)
    local asked = question()
    same({ asked.name, poll_after(client, 0.9) }, { "game_1.test" })
    answer(asked, step[1])
    same(poll_after(client, 0), step[2])
  end
end)

case("a look-up that fails is told of, and tried again", function()
  local client = connect("game.test:7")
  for _, host in ipairs({ false, "", "10.0.0.1" }) do
    poll_after(client, 10)
    answer(question(), host)
    same(poll_after(client, 0), host == "10.0.0.1" and "10.0.0.1:7" or nil)
  end
  same(faults, {
    { "unreachable", "cannot look up game.test: no such host" },
    { "unreachable", "cannot look up game.test: it has no IPv4 address" },
    { "unreachable" },
  })
end)

case("a stuck resolver holds one thread, its late answer counts, and that outlasts it", function()
  local client = connect("game.test:7")
  for attempt = 1, 20 do
    poll_after(client, 10)
    poll_after(client, 4.9)
    same(#faults, attempt - 1)
    poll_after(client, 0.2)
  end
  same({ #started, #faults, faults[20][2] },
    { 1, 20, "cannot look up game.test: the resolver has not answered" })
  answer(question(), "10.0.0.1")
  same({ poll_after(client, 10), poll_after(client, 1.1) }, { nil, "10.0.0.1:7" })
  answer(question(), false)
end)

case("the system's resolver finds localhost", function()
  prelude = ""
  local client = connect("localhost:7")
  local at_once = poll_after(client, 0)
  started[1]:wait()
  same(at_once or poll_after(client, 0), "127.0.0.1:7")
  prelude = STAND_IN
end)

-- These are never answered, so the suite also shows that LÖVE quits without waiting for them.
case("clients share their look-ups, of which at most 8 run", function()
  local threads_made = 0
  for number = 1, 20 do
    poll_after(connect(("game%d.test:7"):format(math.ceil(number / 2))), 0)
    threads_made = threads_made + #started
  end
  same({ threads_made, faults[1][2] }, { 8, "cannot look up game10.test: no thread is free" })
  for _ = 1, 8 do question() end
end)
