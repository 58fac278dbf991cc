-- Changes-only updates, also those that do not fit what the client holds.
local check = require("check")
local codec = require("client.love.coffer.codec")
local script = require("script")

local case, same, encode = check.case, check.same, codec.encode

local WOOD, HAT, GONE = 1, 2, 2 ^ 31
local SNAPSHOT = encode("snapshot", { cause = 4, last_sequence = 0 })

local function changes(base, handle)
  return encode("changes", { handle = handle or 0, base = base, revision = base + 1, selected = 0 })
end

local function stack(slot, item, count) return { slot = slot, item = item, count = count } end

-- `after` is all that the container then holds. The checksum is worked out in 64 bits.
local function patch(key, fields, after)
  local sum = 0LL
  for _, held in ipairs(after) do
    local id = held.item < GONE and held.item or 0
    sum = sum + (held.slot + 1) * ((id * 65599LL + held.count) % 67108859)
  end
  local section = { key = key, emptied = {}, stacks = {}, serials = {}, traits = {} }
  section.checksum = tonumber(sum % 67108859)
  for name, value in pairs(fields) do section[name] = value end
  return encode("patch", section)
end

local function filled(key, ...) return patch(key, { stacks = { ... } }, { ... }) end

local function audible()
  local client, say, heard = script.joined()
  for _ = 1, 30 do client:update() end
  heard("changed")
  return client, say, heard
end

case("the join asks for changes only if the game does", function()
  script.joined()
  same(script.sent()[1].changes_only, false)
  script.joined({ changes_only = true })
  same(script.sent()[1].changes_only, true)
end)

case("changes that come unasked give the callbacks and cues of a snapshot", function()
  local client, say, heard = audible()
  local first, previous = client.inventory, nil
  function client.on.changed(_, before) previous = before end
  say(SNAPSHOT .. changes(1) .. filled("main", stack(0, WOOD, 5)))
  same({ client:count("wood"), client.inventory.revision, heard("cue") }, { 5, 2, { "pickup" } })
  same({ previous == first, first:count(), first.revision }, { true, 0, 1 })
  say(SNAPSHOT .. changes(2) .. patch("main", { emptied = { 0 } }, {})
    .. filled("worn", stack(0, HAT, 1)))
  same({ client:count("wood"), client:count("hat"), heard("cue") }, { 0, 1, { "equip" } })
  same({ client.inventory.name, client:pending() }, { "a", 0 })
end)

case("a stack is replaced with all that it has, and a placeholder outlives its id", function()
  local client, say = audible()
  local relic, wood = stack(65534, GONE, 2 ^ 31 - 1), stack(1, WOOD, 1)
  say(SNAPSHOT .. changes(1) .. encode("placeholder", { item = GONE, key = "relic" })
    .. patch("main", { stacks = { wood, relic }, serials = { { slot = 1, serial = 9 } },
      identities = { { slot = 1, data = "7", bound_to = "a" } } }, { wood, relic }))
  same(client.inventory:slot(2).stack.data, 7)
  local other = stack(0, GONE, 1)
  say(SNAPSHOT .. changes(2) .. encode("placeholder", { item = GONE, key = "idol" })
    .. patch("main", { stacks = { other, wood } }, { other, wood, relic }))
  local held = client.inventory:container().stacks
  same({ held[1].item.key, held[2].item.key, held[3].item.key }, { "idol", "wood", "relic" })
  same({ held[2].serial, held[2].data, held[2].bound_to, client:pending() }, { [4] = 0 })
end)

case("changes that do not fit are mended by one refresh", function()
  local wood = filled("main", stack(0, WOOD, 5))
  for _, misfit in ipairs({
    changes(7) .. wood,
    changes(1, 3) .. wood,
    changes(1) .. wood .. filled("elsewhere"),
    changes(1) .. wood .. patch("bank", {}, { stack(0, WOOD, 1) }),
  }) do
    local client, say, heard = audible()
    for sequence = 1, 2 do
      for _ = 1, 2 do
        say(SNAPSHOT .. misfit)
        same({ client:pending(), script.sent()[2].section }, { 1, "refresh" })
      end
      say(script.answer(sequence, 0) .. script.snapshot(2, 5))
      same({ client:count("wood"), client:pending(), client.status }, { 5, 0, "ready" })
    end
    same(heard("cue"), { "pickup" })
  end
end)

case("a wrong state hash asks for no second refresh", function()
  local client, say = audible()
  client:verify()
  say(SNAPSHOT .. changes(7))
  say(script.answer(1, 0))
  same({ client:pending(), script.sent()[4].section }, { 1, "refresh" })
end)

case("a patch or changes out of place drop the link", function()
  local wood = filled("main", stack(0, WOOD, 5))
  for _, bad in ipairs({ SNAPSHOT .. wood, changes(1) .. wood, script.snapshot(4) .. wood }) do
    local _, say, heard = audible()
    say(bad)
    same(heard("disconnected"), { "bad_message" })
  end
end)

case("whatever the bytes, changes are applied, mended or refused, and never raise", function()
  local whole = SNAPSHOT .. changes(1) .. filled("main", stack(0, WOOD, 5), stack(1, HAT, 1))
  local outcomes = {}
  for _ = 1, 500 do
    local _, say, heard = script.joined()
    say(script.mutated(whole))
    outcomes[heard("disconnected")[1] or script.sent()[1].section] = true
  end
  same(outcomes, { bad_message = true, request = true, join = true })
end)
