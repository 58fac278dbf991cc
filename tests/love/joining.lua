-- The way from a dial to the join's snapshot: the catalog's download, and each stage's deadline.
local check = require("check")
local codec = require("client.love.coffer.codec")
local crypto = require("client.love.coffer.crypto")
local json = require("client.love.coffer.json")
local script = require("script")

local case, same, encode = check.case, check.same, codec.encode
local CATALOG, announcement = script.CATALOG, script.announcement
local sent, wait = script.sent, script.wait

local PART = 65536

local function part(text, offset, bytes)
  bytes = bytes or love.data.compress("string", "gzip", text:sub(offset + 1, offset + PART))
  return encode("catalog_part", { hash = crypto.short_hash(text), offset = offset, bytes = bytes })
end

-- The script's catalog, with those lines after its layouts.
local function catalog_with(lines)
  return CATALOG:sub(1, -4) .. ",\n" .. lines .. "\n}\n"
end

local function many(count, pattern, separator)
  local entries = {}
  for i = 1, count do entries[i] = pattern:gsub("#", i) end
  return table.concat(entries, separator)
end

-- Its items fill several parts, which end inside characters, and its shop is one long line.
local ITEMS = many(4096, '{"id":1#,"key":"i#","name":"' .. ("箱"):rep(20) .. '"},\n')
local OFFERS = many(4096, '{"item":"i#","price":{"wood":1,"hat":2}}', ",")
local LARGE = catalog_with('"shops":[\n{"key":"all","sells":[' .. OFFERS .. "]}\n]")
  :gsub('"items":%[\n', "%0" .. ITEMS)

-- Answers each fetch until the client joins. The result is the offsets that it asked for.
local function serve(client, say, text)
  local offsets, answered = {}, nil
  for _ = 1, 1000 do
    local last = sent()[1]
    if last.section == "join" and last.catalog == crypto.short_hash(text) then return offsets end
    if last.section == "fetch" and last.offset ~= answered then
      offsets[#offsets + 1], answered = last.offset, last.offset
      say(part(text, last.offset))
    else
      client:poll()
    end
  end
  error("the client never joined")
end

-- Counts the JSON values that each poll reads, and notes the longest text that any poll hashes.
local function measure(client)
  local most, values = { values = 0, hashed = 0 }, 0
  local decode, hash, poll = json.decode, love.data.hash, client.poll
  local function counting_decode(text, step)
    return decode(text, function()
      values = values + 1
      most.values = math.max(most.values, values)
      step()
    end)
  end
  local function noting_hash(kind, text)
    most.hashed = math.max(most.hashed, #text)
    return hash(kind, text)
  end
  function client.poll()
    values, json.decode, love.data.hash = 0, counting_decode, noting_hash -- luacheck: ignore 122
    poll(client)
    json.decode, love.data.hash = decode, hash -- luacheck: ignore 122
  end
  return most
end

case("a large catalog is read a little in each poll, whether fetched or cached", function()
  for cached, fetches in pairs({ [CATALOG] = math.ceil(#LARGE / PART), [LARGE] = 0 }) do
    local client, heard = script.connect({ catalog_text = cached })
    local most = measure(client)
    local say = script.welcome(client, LARGE)
    same({ #serve(client, say, LARGE), client.catalog }, { fetches })
    say(script.snapshot(0, 1))
    local catalog = client.catalog
    local offer = catalog.shops.all.sells[4096]
    same({ #catalog.items, offer.item.key, offer.price[2].item.key }, { 4098, "i4096", "hat" })
    for i = 1, 4096 do same(catalog.items[i].name, ("箱"):rep(20)) end
    same({ catalog.text == LARGE, #heard("catalog") }, { true, 1 })
    assert(most.values > 0 and most.values < 10000 and most.hashed < PART)
  end
end)

case("a cached catalog is read one part in each poll, until the link is lost", function()
  local text = catalog_with('"notes":[\n' .. many(4, '"' .. ("x"):rep(PART) .. '"', ",\n") .. "\n]")
  local client = script.connect({ catalog_text = text })
  script.welcome(client, text)
  for _ = 2, 4 do client:poll() end
  same(sent()[1].section, "login")
  script.break_link(client, "connection_lost")
  same(client.reason, "connection_lost")
  same(serve(client, script.welcome(client, text), text), {})
end)

case("a cached text that is damaged, or in another form, only differs from the server's", function()
  for _, cached in ipairs({ "damaged", "", (CATALOG:gsub("\n", "")) }) do
    local client = script.connect({ catalog_text = cached })
    local say = script.welcome(client, CATALOG)
    same(serve(client, say, CATALOG), { 0 })
  end
end)

case("a reload during a download starts it anew, and so does a lost link", function()
  local client = script.connect({ catalog_text = "" })
  local say = script.welcome(client, CATALOG)
  say(announcement(LARGE))
  say(part(CATALOG, 0))
  say(part(LARGE, 0))
  same(sent(), { { section = "fetch", hash = crypto.short_hash(LARGE), offset = PART } })
  script.break_link(client, "connection_lost")
  say = script.welcome(client, LARGE)
  same(serve(client, say, LARGE)[1], 0)
end)

case("a join that two reloads have overtaken is the only one", function()
  local client, heard = script.connect()
  local say, poll = script.welcome(client, CATALOG), client.poll
  say(announcement(LARGE))
  client.poll = function() end
  say(announcement(CATALOG))
  client.poll = poll
  say(script.snapshot(0, 1))
  wait(client, 60)
  same({ client.status, heard("disconnected") }, { "ready", {} })
end)

case("what a later server may add to a catalog is passed over", function()
  local text = catalog_with('"loot":[\n"a string",\n[1],\n{"key":"wood"}\n],\n'
    .. '"recipes":[\n{"key":"mystery","any_of":[1]},\n{"key":"burn","inputs":{"wood":2}}\n]')
  local client = script.connect({ catalog_text = text })
  script.welcome(client, text)(script.snapshot(0, 5))
  same({ #client.catalog.items, client.catalog:recipe("burn").wire_index }, { 2, 1 })
  same({ client:craftable("mystery"), client:craftable("burn") }, { 0, 2 })
end)

case("parts that are no catalog drop the link", function()
  for _, bad in ipairs({
    { CATALOG, "not gzip" },
    { CATALOG, love.data.compress("string", "gzip", CATALOG .. "\n") },
    { CATALOG, love.data.compress("string", "gzip", CATALOG):sub(1, -12) },
    { CATALOG:sub(1, -5) }, { "{\n}\n" }, { (CATALOG:gsub('"hat"', "hat")) },
    { catalog_with('"recipes":[\n{"key":"r","inputs":{"air":1}}\n]') },
  }) do
    local client, heard = script.connect({ catalog_text = "" })
    script.welcome(client, bad[1])(part(bad[1], 0, bad[2]))
    same({ heard("disconnected"), script.link.closed }, { { "bad_message" }, true })
  end
end)

case("whatever the text, the client joins or drops the link, and never raises", function()
  local whole, outcomes = catalog_with('"recipes":[\n{"key":"r","inputs":{"wood":1}}\n],\n'
    .. '"shops":[\n{"key":"s","buys":[{"item":"hat","price":{"wood":1}}]}\n]'), {}
  for _ = 1, 500 do
    local text = script.mutated(whole)
    local client, heard = script.connect({ catalog_text = text })
    script.welcome(client, text)
    outcomes[heard("disconnected")[1] or script.sent()[1].section] = true
  end
  same(outcomes, { bad_message = true, join = true })
end)

-- Each has the seconds that it may take, and brings a client without a link to its start.
local STAGES = {
  challenge = { 15, function(client)
    wait(client, 10)
    script.link.is_connected = true
    client:poll()
  end },
  welcome = { 30, script.accept },
  first_part = { 15, function(client) script.welcome(client, LARGE) end },
  next_part = { 15, function(client)
    local say = script.welcome(client, LARGE)
    wait(client, 14)
    say(part(LARGE, 0))
  end },
  snapshot = { 15, function(client) script.welcome(client, CATALOG) end },
}

local function stalls_after(client, seconds)
  local link = script.link
  wait(client, seconds - 0.1)
  assert(not link.closed)
  wait(client, 0.2)
  assert(link.closed)
end

case("a link that stalls ends a first login, and is replaced later", function()
  for name, stage in pairs(STAGES) do
    local seconds, reach = unpack(stage)
    local client, heard = script.connect()
    reach(client)
    stalls_after(client, seconds)
    same({ name, client.status, heard("ended") }, { name, "ended", { "unreachable" } })

    local veteran, _, its_record = script.joined()
    script.break_link(veteran, "shutting_down")
    reach(veteran)
    stalls_after(veteran, seconds)
    same({ name, its_record("disconnected") }, { name, { "shutting_down", "unreachable" } })
    script.admit(veteran, 3)
    same({ veteran.status, veteran:count("wood") }, { "ready", 3 })
  end
end)

case("a dial that nobody answers is tried again, also in a first login", function()
  local client, heard = script.connect({ timeout = 2 })
  client:poll()
  stalls_after(client, 2)
  same({ client.status, heard("disconnected") }, { "connecting", { "unreachable" } })
  script.admit(client, 0)
end)

case("a joined link may be silent, but not while it joins again after a reload", function()
  for _, text in ipairs({ CATALOG, LARGE }) do
    local client, say, heard = script.joined()
    wait(client, 1000)
    say(announcement(text))
    stalls_after(client, 15)
    same({ client.status, heard("disconnected") }, { "reconnecting", { "unreachable" } })
  end
end)

case("a slow message has time for as long as it keeps arriving, and pings do not count", function()
  local client = script.connect()
  script.welcome(client, CATALOG)
  for _ = 1, 10 do
    script.link.bytes = (script.link.bytes + 2 ^ 30) % 2 ^ 32
    wait(client, 14)
  end
  script.link.bytes = script.link.bytes + 1500
  stalls_after(client, 15)
end)

case("the game's own pauses are not held against the server", function()
  local client = script.connect({ catalog_text = LARGE })
  local say = script.welcome(client, LARGE)
  wait(client, 60)
  serve(client, say, LARGE)
  script.now = script.now + 60
  say(script.snapshot(0, 1))
  same(client.status, "ready")
end)
