-- The client over a link that the tests play, also with what no sound server sends.
local check = require("check")
local coffer = require("client.love.coffer")
local codec = require("client.love.coffer.codec")
local json = require("client.love.coffer.json")
local random = require("client.love.coffer.random")
local script = require("script")
local vectors = require("vectors")

local case, same, raises, encode = check.case, check.same, check.raises, codec.encode
local lines, given, hex, unhex = vectors.lines, vectors.given, vectors.hex, vectors.unhex
local joined, admit, snapshot, answer = script.joined, script.admit, script.snapshot, script.answer
local break_link, wait, SESSION = script.break_link, script.wait, script.SESSION

function random.bytes()
  return unhex("202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f")
end

case("the vectors: the client plays the whole connection, byte for byte", function()
  local client, answers, sent = coffer.connect({ ticket = given.ticket }), {}, 0
  local heard = check.record(client)
  local function note(reply) answers[#answers + 1] = reply.matches or reply.reason end
  local moves = {
    [4] = function()
      client:with({ unchanged = { client.inventory } }):right_click({ index = 1 }, note)
    end,
    [5] = function() client:verify(note) end,
    [6] = function() client:drag({ { index = 1 }, client.inventory:slot(2) }, true, note) end,
  }
  client:update()
  for _, line in ipairs(lines) do
    if line.word == "client" then
      sent = sent + 1
      if moves[sent] then moves[sent]() end
      client:update()
      same(hex(script.link.sent[sent]), line.value)
    elseif line.word == "server" or line.word == "challenge" then
      table.insert(script.link.inbox, unhex(line.value))
      client:update()
    end
  end
  same({ sent, #script.link.sent }, { 6, 6 })
  same(answers, { "ok", true, "outcome_unknown" })
  same(heard("ended"), { "replaced" })
  same(client.catalog.text, given.catalog)

  local own = client.inventory
  local bag, lost = own:slot(2).stack, own:slot(3).stack.item
  same({ own.name, own.revision, own.cursor.count, client:count("wood") }, { "alice", 8, 3, 5 })
  same({ bag.serial, bag.tags, own:belt(1).index }, { 40, { wear = 3 }, 2 })
  same({ bag.contents[1].index, bag.contents[1].count }, { 2, 4 })
  same({ lost.key, lost.is_placeholder }, { "épée", true })
end)

case("cues", function()
  local client, say, heard = joined()
  for _ = 1, 29 do client:update() end
  say(snapshot(4, 1, 0, 0))
  same(heard("cue"), {})
  client:update()
  for _, step in ipairs({
    { 2, 0, 0, "pickup" }, { 2, 0, 0 }, { 1, 0, 0 }, { 5, 1, 0, "equip" }, { 5, 0, 0, "equip" },
    { 5, 0, 9 }, { 14, 0, 0, "pickup" },
  }) do
    say(snapshot(4, step[1], step[2], step[3]))
    same(heard("cue"), { step[4] })
  end
  client.sounds = false
  say(snapshot(4, 20, 0, 0))
  client.sounds = true
  break_link(client, "connection_lost")
  admit(client, 30)
  same({ heard("cue"), client:count("wood") }, { {}, 30 })
end)

-- A snapshot in which the container `more` holds wood with that data.
local function with_data(text)
  return snapshot(4) .. encode("container", { key = "more", capacity = 1, serials = {}, traits = {},
    stacks = { { slot = 0, item = 1, count = 1 } },
    identities = { { slot = 0, data = text, bound_to = "" } } })
end

case("data is decoded when it is read, and once for as long as a stack has it", function()
  local client, say = joined()
  function client.on.changed() end -- in place of the record, which would keep each inventory
  local decode, decoded = json.decode, 0
  function json.decode(text)
    decoded = decoded + 1
    return decode(text)
  end
  local function read() return client.inventory:slot("more", 1).stack.data end
  say(with_data("[1]"))
  same(decoded, 0)
  same(read(), { 1 })
  say(with_data("[1]"))
  collectgarbage()
  same({ read(), decoded }, { { 1 }, 1 })
  local seen = setmetatable({ read() }, { __mode = "v" })
  say(with_data("false"))
  collectgarbage()
  same({ read(), read(), decoded, seen }, { false, false, 2, {} })
  say(with_data("[damaged"))
  same({ read(), read(), decoded, client.status }, { nil, nil, 3, "ready" })
  json.decode = decode
end)

case("an update in parts is applied whole, and a lost link discards its beginning", function()
  local client, say = joined()
  local function part(bytes, last) return encode("update_part", { bytes = bytes, last = last }) end
  local update, seen = answer(1, 0) .. snapshot(2, 5, 0, 0), nil
  client:sync(function() seen = client:count("wood") end)
  client:poll()
  say(part(update:sub(1, -4), false))
  same({ seen, client:count("wood") }, { nil, 0 })
  break_link(client, "connection_lost")
  say = admit(client, 0)
  say(part(update:sub(1, 3), false))
  say(part(update:sub(4), true))
  same({ seen, client.status }, { 5, "ready" })
  for _ = 1, 2000 do say(part("x", false)) end
  client.session.parts.size = 256 * 2 ^ 20 - 1 -- in place of seconds of sending
  say(part("x", false))
  same(client.status, "ready")
  say(part("x", false))
  same({ script.link.closed, client.status }, { true, "reconnecting" })
end)

case("a bad message drops the link, and none of it is applied", function()
  local more = snapshot(4, 5, 0, 0)
  local unknown_item = encode("container", { key = "x", capacity = 1, serials = {}, traits = {},
    stacks = { { slot = 0, item = 77, count = 1 } } })
  for _, bad in ipairs({
    { more, 1 }, { more, -1 }, { more .. "\8\0\9" }, { more .. unknown_item },
    { answer(1, 0) .. more },
  }) do
    local client, say, heard = joined()
    say(bad[1], { skew = bad[2] })
    same({ script.link.closed, heard("disconnected"), client.status, client:count("wood") },
      { true, { "bad_message" }, "reconnecting", 0 })
  end
end)

case("a message that is altered anywhere, or is the client's own, drops the link", function()
  local client, say, heard = joined()
  local poll, body = client.poll, answer(1, 0)
  local function deliver_instead(forge)
    client.poll = function() end
    say(body)
    client.poll, script.link.inbox[1] = poll, forge(script.link.inbox[1])
    client:poll()
    same({ heard("disconnected"), client:pending() }, { { "bad_message" }, 1 })
    say = admit(client, 0)
  end
  client:sync()
  client:poll()
  for at = 1, #body + 16 do
    deliver_instead(function(message) return script.flipped(message, at) end)
  end
  deliver_instead(function(message) return message:sub(1, 15) end)
  deliver_instead(function() return script.link.sent[3] end)
end)

case("a server of another version ends a first login at once", function()
  for _, version in ipairs({ 1, 3 }) do
    local client, heard = script.connect()
    client:poll()
    script.link.inbox[1] = encode("challenge",
      { oldest_version = version, newest_version = version, nonce = ("n"):rep(32) })
    client:poll()
    same({ heard("ended"), script.link.sent }, { { "wrong_version" }, {} })
  end
end)

case("a callback sees the whole message, and one that raises costs no other its turn", function()
  local client, say = joined()
  local seen
  client:sync(function(reply) seen = { reply.ok, reply.reason, client:count("wood") } end)
  client:poll()
  function client.on.changed() error("the game's bug") end
  raises("the game's bug", say, answer(1, 60000) .. snapshot(3, 5, 0, 0))
  client:poll()
  same({ seen, client.status }, { { false, "unknown", 5 }, "ready" })
end)

case("256 requests are in flight, and a resumed session gets them again", function()
  local client, say = joined()
  local function sequences()
    local found = {}
    for position = 3, #script.link.sent do
      assert(#script.link.sent[position] <= 16384)
      for _, section in ipairs(script.sent(position)) do found[#found + 1] = section.sequence end
    end
    return { #found, found[1], found[#found] }
  end
  for _ = 1, 300 do client:use({ index = 1 }, ("x"):rep(200)) end
  client:poll()
  same(sequences(), { 256, 1, 256 })
  say(answer(1, 0))
  same({ sequences(), script.sent()[1].floor }, { { 257, 1, 257 }, 1 })
  break_link(client, "kicked")
  admit(client, 0)
  same({ script.sent(1)[1].session, sequences() }, { SESSION, { 256, 2, 257 } })
end)

case("the delay grows up to 5 s", function()
  local client = joined()
  local delays = {}
  for i = 1, 9 do
    local lost, since = script.link, script.now
    break_link(client, "unreachable")
    repeat wait(client, 0.01) until script.link ~= lost
    delays[i] = script.now - since
  end
  for i = 2, 7 do assert(delays[i] > delays[i - 1] * 1.3) end
  assert(delays[1] <= 0.11 and delays[9] >= 2.5 and delays[9] <= 5.01)
end)

case("an expired ticket keeps the session, and an expired session ends its requests", function()
  local asked, outcome = 0, nil
  local client, say = joined({ ticket = function()
    asked = asked + 1
    return asked < 3 and given.ticket or nil
  end })
  client:sort(nil, function(reply) outcome = reply.reason end)
  client:poll()
  say(encode("goodbye", { reason = 67, final = true }))
  say = admit(client, 0)
  same({ asked, outcome, script.sent(1)[1].session }, { 2, nil, SESSION })
  say(encode("goodbye", { reason = 72, final = true }))
  wait(client, 60)
  client:poll()
  same({ asked, outcome, script.link.closed }, { 3, "outcome_unknown", true })
  client:set_ticket(given.ticket)
  admit(client, 0)
  same({ script.sent(1)[1].session, #script.link.sent }, { ("\0"):rep(16), 2 })
end)

case("a session that cannot be resumed ends with its life", function()
  local client, _, heard = joined()
  local reason
  client:sort(nil, function(given_answer) reason = given_answer.reason end)
  client:update()
  break_link(client, "bad_proof")
  same({ client.status, heard("ended") }, { "reconnecting", {} })
  wait(client, 86401)
  same({ heard("ended"), reason }, { { "session_expired" }, "outcome_unknown" })
end)

case("what cannot be sent is refused here, and a wrong type raises", function()
  local client, _, heard = joined()
  client:open(("x"):rep(300))
  client:discard({ index = 1 }, -1)
  client:discard({ index = 1 }, 1.5)
  client:click({ index = 0 })
  client:use({ index = 1 }, ("x"):rep(20000))
  client:craft("nothing")
  client:poll()
  local reasons = {}
  for i, reply in ipairs(heard("refused")) do reasons[i] = reply.reason end
  same(reasons, { "bad_name", "out_of_range", "out_of_range", "out_of_range", "limit_reached",
    "unknown_recipe" })
  raises("expected a number", client.discard, client, { index = 1 }, "all")
  raises("expected a slot", client.click, client, 3)
  same({ #script.link.sent, client:pending() }, { 2, 0 })
end)
