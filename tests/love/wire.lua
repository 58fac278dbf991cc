-- The library without a server: the specification's vectors, and what no sound server sends.
local check = require("check")
local coffer = require("client.love.coffer")
local codec = require("client.love.coffer.codec")
local crypto = require("client.love.coffer.crypto")
local json = require("client.love.coffer.json")
local Link = require("client.love.coffer.link")
local Seal = require("client.love.coffer.seal")
local tickets = require("client.love.coffer.ticket")

local case, same, raises, encode = check.case, check.same, check.raises, codec.encode

local function hex(bytes) return love.data.encode("string", "hex", bytes) end
local function unhex(digits) return love.data.decode("string", "hex", digits) end

local function decimal(bytes)
  local value = 0ULL
  for i = 8, 1, -1 do value = value * 256 + bytes:byte(i) end
  return (tostring(value):gsub("ULL", ""))
end

local lines, given = {}, {}
for line in io.lines(os.getenv("ROOT") .. "/proto/vectors.txt") do
  local word, value = line:match("^([%l_]+) (.*)$")
  assert(word or line == "" or line:find("^#"), line)
  if word then lines[#lines + 1], given[word] = { word = word, value = value }, value end
end

-- The newest link, both of whose ends the tests hold, and a clock that moves only when told to.
local link
local now = 0
love.timer.getTime = function() return now end -- luacheck: ignore 122

function Link.open()
  link = { inbox = {}, sent = {}, flush = function() end }
  function link:receive() return table.remove(self.inbox, 1), self.ended end
  function link:send(message) table.insert(self.sent, message) end
  function link:close() self.closed = true end
  return link
end

case("nonces differ, even while the clock stands still", function()
  local seen = {}
  for _ = 1, 100 do
    local nonce = crypto.nonce()
    assert(#nonce == 32 and not seen[nonce])
    seen[nonce] = true
  end
end)

function crypto.nonce()
  return unhex("202122232425262728292a2b2c2d2e2f303132333435363738393a3b3c3d3e3f")
end

-- The values of a `means` line, in order, with `<n bytes>` as n.
local function values_meant(means)
  local values = {}
  local plain = means:gsub("<(%d+) bytes>", "%1")
  for value in plain:gmatch("=([^%s()%[%]]+)") do
    values[#values + 1] = value
  end
  return values
end

local function is_empty(value)
  return not value or value == 0 or value == "" or (type(value) == "table" and #value == 0)
end

-- The fields that a `means` line shows: all but the later ones that are empty at the very end.
local function fields_shown(shape, fields)
  local shown = {}
  for name, kind, later in shape:gmatch("(%S+):([^%s?]+)(%??)") do
    shown[#shown + 1] = { name = name, kind = kind, is_later = later ~= "" }
  end
  while #shown > 0 and shown[#shown].is_later and is_empty(fields[shown[#shown].name]) do
    shown[#shown] = nil
  end
  return shown
end

-- The values of a message, as `values_meant` gives them, by the library's own table of shapes.
local function values_decoded(body)
  local shapes, values = require("client.love.coffer.schema"), {}
  local function walk(shape, fields)
    for _, field in ipairs(fields_shown(shape, fields)) do
      local kind = field.kind
      local value, record = fields[field.name], shapes.records[kind:match("[%w_]+")]
      if record then
        for _, entry in ipairs(kind:find("^%[") and value or { value }) do walk(record, entry) end
      elseif kind:find("^%[") then
        for _, entry in ipairs(value) do walk("entry:" .. kind:sub(2, -2), { entry = entry }) end
      else
        values[#values + 1] = kind == "raw64" and decimal(value)
          or kind == "name" and '"' .. value .. '"'
          or kind == "flag" and (value and "1" or "0")
          or tostring(type(value) == "string" and #value or value)
      end
    end
  end
  for _, section in ipairs(codec.decode(body)) do
    walk(shapes.sections[section.section][2], section)
  end
  return values
end

case("the vectors: ticket, key and meanings", function()
  local login
  for i, line in ipairs(lines) do
    if line.word == "means" then
      local message = unhex(lines[i + 1].value)
      local body = lines[i + 1].word == "challenge" and message or message:sub(1, -17)
      same(values_decoded(body), values_meant(line.value))
      if line.value:find("^login") then login = body end
    end
  end
  same(coffer.sign_ticket("alice", given.secret .. "\n", { expires_at = 1900000000 }), given.ticket)
  same(hex(tickets.parse(given.ticket).signature), given.signature)
  same(decimal(crypto.short_hash(given.catalog)), given.catalog_hash)
  local nonce = codec.decode(unhex(given.challenge))[1].nonce
  same(hex(Seal.derive_key(unhex(given.signature), nonce, login)), given.key)
end)

case("the vectors: each section that a player knows", function()
  local known, unseen = require("client.love.coffer.schema").sections, {}
  for name in pairs(known) do unseen[name] = true end
  local text = check.read_file(os.getenv("ROOT") .. "/proto/section_vectors.txt")
  for name, means, digits in text:gmatch("\nmeans ([%w_]+)([^\n]*)\nbytes (%x+)") do
    if known[name] then
      same({ name, values_decoded(unhex(digits)) }, { name, values_meant(means) })
      same(hex(encode(name, codec.decode(unhex(digits))[1])), digits)
      unseen[name] = nil
    end
  end
  same(unseen, {})
  for number, name in text:gmatch("\nreason (%d+) (%S+)") do
    same(require("client.love.coffer.reasons").name(tonumber(number)), name)
  end
end)

case("the vectors: the client plays the whole connection, byte for byte", function()
  local client, answers, sent = coffer.connect({ ticket = given.ticket }), {}, 0
  local heard = check.record(client)
  local function note(answer) answers[#answers + 1] = answer.matches or answer.reason end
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
      same(hex(link.sent[sent]), line.value)
    elseif line.word == "server" or line.word == "challenge" then
      table.insert(link.inbox, unhex(line.value))
      client:update()
    end
  end
  same({ sent, #link.sent }, { 6, 6 })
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

case("HMAC agrees with RFC 4231 for a key longer than a block", function()
  local sign = crypto.signer(("\170"):rep(131))
  same(hex(sign("Test Using Larger Than Block-Size Key - Hash Key First")),
    "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54")
end)

case("LÖVE's SHA-256 is right at each length around a block's end", function()
  local sums = assert(io.popen("for n in $(seq 50 70); do head -c $n /dev/zero | sha256sum; done"))
  for length = 50, 70 do
    same(hex(love.data.hash("sha256", ("\0"):rep(length))), sums:read("*l"):sub(1, 64))
  end
  sums:close()
end)

case("JSON is read", function()
  same(json.decode(' {"a": [1, -0.5, 2e3, 1E-2, true, false], "": {}, "b": []} '),
    { a = { 1, -0.5, 2000, 0.01, true, false }, [""] = {}, b = {} })
  same(json.decode([["\"\\\/\b\f\n\r\t\u00e9\u7BB1\ud83d\ude00\u0000é"]]),
    '"\\/\b\f\n\r\té箱😀\0é')
  assert(json.decode("[null, 1]")[1] == coffer.null)
  json.decode(("["):rep(128) .. ("]"):rep(128))
end)

case("a number of any size is read as the nearest double", function()
  local zeros = ("0"):rep(2000)
  same(json.decode("[1e999, -1e9999999999, 1e-9999999999, 0e9999999999, 1e" .. zeros .. "2]"),
    { math.huge, -math.huge, 0, 0, 100 })
  same(json.decode(("[1%se-2000, 0.%s5e2001, 1%s]"):format(zeros, zeros, zeros)),
    { 1, 5, math.huge })
  assert(json.decode("9007199254740993") == 2 ^ 53)
end)

case("what is not JSON is refused", function()
  for _, text in ipairs({
    "", "[1,]", "[,1]", "[1 2]", "[1}", '{"a":1,}', '{"a" 1}', "{a:1}", '{"a":false,"a":2}', "01",
    "1.", ".5", "+1", "-", "1e", "0x10", "nan", "tru", "nullx", "[] []", '"a', '"\n"', '"\0"',
    '"\\x"', '"\\u12"', '"\\ud83d"', '"\\ud83d\\u0041"', '"\\ude00\\ude00"', '"\255"', "[",
    ("["):rep(129) .. ("]"):rep(129),
  }) do
    raises("JSON, byte", json.decode, text)
  end
end)

case("a section that is cut short anywhere is refused, and a longer one is read", function()
  local fields = { number = 2 ^ 40 + 1, unix_ms = 7, sender = "bob", text = "hello" }
  local whole = encode("letter", fields)
  local kind, body = whole:sub(1, 2), whole:sub(7)
  for length = 1, #whole - 1 do raises("cut short", codec.decode, whole:sub(1, length)) end
  for length = 0, #body - 1 do
    raises("cut short", codec.decode, kind .. codec.pack("bytes", body:sub(1, length)))
  end
  fields.section = "letter"
  same(codec.decode(kind .. codec.pack("bytes", body .. "more") .. whole), { fields, fields })
end)

case("later fields may be absent or nil, but not cut short", function()
  local party = { kind = 0, name = "" }
  local fields = { from = party, to = party, item = "ring", serial = 0, count = 1 }
  local first_release = encode("moved", fields)
  local read = codec.decode(first_release)[1]
  same({ read.naming, read.tags, read.data, read.bound_to }, { 0, {}, "", "" })
  fields.bound_to = "ann"
  local kind, body = first_release:sub(1, 2), encode("moved", fields):sub(7)
  same(body, first_release:sub(7) .. "\0" .. "\0\0" .. "\0\0\0\0" .. "\3ann")
  raises("cut short", codec.decode, kind .. codec.pack("bytes", body:sub(1, -2)))
end)

case("the specification's bound stack is read and written, and an unknown form is not", function()
  local page = check.read_file(os.getenv("ROOT") .. "/proto/README.md")
  local example = unhex((page:match("\n    (05 6d6564616c[%x ]+)"):gsub(" ", "")))
  local medals = codec.unpack("keyed_stack", example)
  same({ medals.key, medals.count, medals.detail.bound_to }, { "medal", 3, "ann" })
  same(codec.pack("keyed_stack", medals), example)
  raises("unknown form", codec.unpack, "keyed_stack", "\3gem\2\0\0\0\3" .. ("\0"):rep(32))
end)

case("a sale's price is exact, also where a double would round the product", function()
  local function price(count, left, full)
    local item = { tags = { wear = full }, breaks_at_zero = { "wear" } }
    local offer = { item = item, price = { { count = count } } }
    local part = coffer.sale_price(offer, { tags = { wear = left } })[1]
    return part and part.count or 0
  end
  local most = 2 ^ 31 - 1
  local values = { 1, 3, 65535, 65536, 65537, 1234567891, most - 2, most - 1, most }
  for _, count in ipairs(values) do
    for _, full in ipairs(values) do
      for _, left in ipairs(values) do
        same(price(count, left, full), tonumber(1LL * count * math.min(left, full) / full))
      end
    end
  end
  -- The quotient is a hair under a whole number, to which doubles would round it up.
  same(price(2 ^ 30 + 1, 2 ^ 30 - 1, 2 ^ 30), 2 ^ 30 - 1)
end)

local CATALOG = [[{"items": [{"id": 1, "key": "wood"}, {"id": 2, "key": "hat"}], "layouts": [
  {"key": "default", "containers": [{"key": "main", "slots": 2}, {"key": "worn", "slots": ["head"]},
    {"key": "bank", "slots": 1, "bank": true}]}]}]]
local HASH, SESSION = crypto.short_hash(CATALOG), ("s"):rep(16)

-- Each argument is the count in one container: wood, a hat, and wood in the bank.
local function snapshot(cause, ...)
  local sections = encode("snapshot", { cause = cause, last_sequence = 0 }) .. encode("inventory",
    { handle = 0, owner = { kind = 0, name = "a" }, revision = 1, layout = "gone", selected = 0 })
  for i, key in ipairs({ "main", "worn", "bank" }) do
    local count = select(i, ...) or 0
    local stacks = { count > 0 and { slot = 0, item = i == 2 and 2 or 1, count = count } or nil }
    sections = sections .. encode("container",
      { key = key, capacity = 1, stacks = stacks, serials = {}, traits = {} })
  end
  return sections
end

local function answer(sequence, reason)
  return encode("answer", { sequence = sequence, reason = reason, value = ("\0"):rep(8),
    leftover = 0, container = "", slot = 0 })
end

local function sent_sections(position)
  return codec.decode(link.sent[position or #link.sent]:sub(1, -17))
end

-- Plays the server up to the login. The result sends a message, with a wrong tag if asked to.
local function accept(client)
  now = now + 10
  client:poll()
  table.insert(link.inbox, unhex(given.challenge))
  client:poll()
  local nonce, login = codec.decode(unhex(given.challenge))[1].nonce, link.sent[1]:sub(1, -17)
  local sign, counter = crypto.signer(Seal.derive_key(unhex(given.signature), nonce, login)), 0
  return function(body, skew)
    local tag = sign("\1" .. codec.pack("u64", counter + (skew or 0)) .. body):sub(1, 16)
    counter = counter + 1
    table.insert(link.inbox, body .. tag)
    client:poll()
  end
end

local function admit(client, wood)
  local say = accept(client)
  say(encode("welcome", { session = SESSION, life_seconds = 86400 })
    .. encode("catalog", { hash = HASH, size = #CATALOG }))
  same(sent_sections()[1].section, "join")
  say(snapshot(0, wood, 0, 0))
  return say
end

local function joined(ticket)
  local client = coffer.connect({ ticket = ticket or given.ticket, catalog_text = CATALOG })
  local heard = check.record(client)
  return client, admit(client, 0), heard
end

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
  client.sounds, link.ended = true, "connection_lost"
  client:poll()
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
  link.ended = "connection_lost"
  client:poll()
  say = admit(client, 0)
  say(part(update:sub(1, 3), false))
  say(part(update:sub(4), true))
  same({ seen, client.status }, { 5, "ready" })
  for _ = 1, 65 do say(part("x", false)) end
  same({ link.closed, client.status }, { true, "reconnecting" })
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
    say(bad[1], bad[2])
    same({ link.closed, heard("disconnected"), client.status, client:count("wood") },
      { true, { "bad_message" }, "reconnecting", 0 })
  end
end)

case("a callback sees the whole message, and one that raises costs no other its turn", function()
  local client, say = joined()
  local seen
  client:sync(function(reply) seen = { reply.ok, reply.reason, client:count("wood") } end)
  client:poll()
  function client.on.changed() error("the game's bug") end
  raises("the game's bug", say, answer(1, 60) .. snapshot(3, 5, 0, 0))
  client:poll()
  same({ seen, client.status }, { { false, "unknown", 5 }, "ready" })
end)

case("256 requests are in flight, and a resumed session gets them again", function()
  local client, say = joined()
  local function sequences()
    local found = {}
    for position = 3, #link.sent do
      assert(#link.sent[position] <= 16384)
      for _, section in ipairs(sent_sections(position)) do found[#found + 1] = section.sequence end
    end
    return { #found, found[1], found[#found] }
  end
  for _ = 1, 300 do client:use({ index = 1 }, ("x"):rep(200)) end
  client:poll()
  same(sequences(), { 256, 1, 256 })
  say(answer(1, 0))
  same({ sequences(), sent_sections()[1].floor }, { { 257, 1, 257 }, 1 })
  link.ended = "kicked"
  client:poll()
  admit(client, 0)
  same({ sent_sections(1)[1].session, sequences() }, { SESSION, { 256, 2, 257 } })
end)

case("the delay grows up to 5 s", function()
  local client = joined()
  local delays = {}
  for i = 1, 9 do
    local lost, since = link, now
    link.ended = "unreachable"
    client:poll()
    repeat
      now = now + 0.01
      client:poll()
    until link ~= lost
    delays[i] = now - since
  end
  for i = 2, 7 do assert(delays[i] > delays[i - 1] * 1.3) end
  assert(delays[1] <= 0.11 and delays[9] >= 2.5 and delays[9] <= 5.01)
end)

case("an expired ticket keeps the session, and an expired session ends its requests", function()
  local asked, outcome = 0, nil
  local client, say = joined(function()
    asked = asked + 1
    return asked < 3 and given.ticket or nil
  end)
  client:sort(nil, function(reply) outcome = reply.reason end)
  client:poll()
  say(encode("goodbye", { reason = 67, final = true }))
  say = admit(client, 0)
  same({ asked, outcome, sent_sections(1)[1].session }, { 2, nil, SESSION })
  say(encode("goodbye", { reason = 72, final = true }))
  now = now + 60
  client:poll()
  client:poll()
  same({ asked, outcome, link.closed }, { 3, "outcome_unknown", true })
  client:set_ticket(given.ticket)
  admit(client, 0)
  same({ sent_sections(1)[1].session, #link.sent }, { ("\0"):rep(16), 2 })
end)

case("a session that cannot be resumed ends with its life", function()
  local client, _, heard = joined()
  local reason
  client:sort(nil, function(given_answer) reason = given_answer.reason end)
  client:update()
  link.ended = "bad_proof"
  client:update()
  same({ client.status, heard("ended") }, { "reconnecting", {} })
  now = now + 86401
  client:update()
  same({ heard("ended"), reason }, { { "session_expired" }, "outcome_unknown" })
end)

case("a reload during a download starts it anew", function()
  local client = coffer.connect({ ticket = given.ticket, catalog_text = "damaged" })
  local say, old = accept(client), ("o"):rep(8)
  say(encode("catalog", { hash = old, size = 9 }))
  say(encode("catalog", { hash = HASH, size = #CATALOG }))
  say(encode("catalog_part", { hash = old, offset = 0, bytes = "old" }))
  say(encode("catalog_part", { hash = HASH, offset = 0, bytes = CATALOG:sub(1, 10) }))
  same(sent_sections(), { { section = "fetch", hash = HASH, offset = 10 } })
  say(encode("catalog_part", { hash = HASH, offset = 10, bytes = CATALOG:sub(11) }))
  same(sent_sections()[1].catalog, HASH)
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
  same({ #link.sent, client:pending() }, { 2, 0 })
end)
