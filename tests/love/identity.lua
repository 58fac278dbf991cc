-- Data, binding, worn prices and renaming, against a real server. Scenarios count slots from 0.
local check = require("check")
local coffer = require("client.love.coffer")
local stage = require("stage")
local tooltips = require("client.love.demo.tooltips")

local case, same, ask, run, await = check.case, check.same, stage.ask, stage.run, stage.await
local does, agrees = stage.does, stage.agrees

local CATALOG = [[{
  "items": [
    {"key": "gold", "max_stack": 2147483647},
    {"key": "gem", "max_stack": 99, "binds": "", "was": null},
    {"key": "sword", "name": "Sword"},
    {"key": "medal", "max_stack": 99, "binds": "on_pickup"},
    {"key": "ring", "equip": "finger", "binds": "on_equip"},
    {"key": "pouch", "opens": {"slots": 3}},
    {"key": "quest", "bound": true},
    {"key": "bow", "size": [2, 1], "tags": {"wear": 50, "string": 3}, "max_tags": {"wear": 60},
      "breaks_at_zero": ["wear", "string", "curse"]},
    {"key": "star", "tags": {"glow": 1073741824}, "breaks_at_zero": ["glow"]}
  ],
  "layouts": [{
    "key": "default",
    "containers": [
      {"key": "main", "grid": [8, 4]},
      {"key": "equipment", "slots": ["finger"]},
      {"key": "bags", "slots": 1, "holds_bags": true}
    ]
  }],
  "shops": [
    {"key": "smith", "buys": [
      {"item": "bow", "price": {"gold": 80, "gem": 2}, "ignores_wear": null},
      {"item": "star", "price": {"gold": 1073741825}}
    ]},
    {"key": "fool", "buys": [{"item": "bow", "price": {"gold": 7}, "ignores_wear": true}]}
  ]
}]]
local DAWN = '{"name": "Dawn",  "speed": -0.250}'

local function at(index, container) return { index = index, container = container } end

check.write_file("catalog.json", CATALOG)
stage.serve("--dev")
local ann, heard = stage.join(coffer.dev_ticket("ann", { creative = true, account = 'acct "7"' }),
  { changes_only = true })
local bob = stage.join(coffer.dev_ticket("bob"))

local function first() return ann.inventory:slot(1).stack end

-- Each case starts without items.
local function fresh_case(name, body)
  case(name, function()
    run("game clear ann\ngame clear bob")
    body()
  end)
end

local function is_dawn(stack)
  same({ stack.data_text, stack.data }, { DAWN, { name = "Dawn", speed = -0.25 } })
end

case("the catalog's fields, and the account", function()
  local catalog = ann.catalog
  same({ catalog:item("medal").binds, catalog:item("ring").binds, catalog:item("bow").max_tags },
    { "on_pickup", "on_equip", { wear = 60 } })
  local gem = catalog:item("gem")
  same({ gem.binds, gem.max_tags, gem.was }, { nil, {}, {} })
  same({ ann.inventory.own_name, bob.inventory.own_name }, { 'acct "7"', nil })
end)

fresh_case("any JSON value arrives, byte for byte and decoded", function()
  local deep = {}
  for _ = 2, 64 do deep = { deep } end
  for text, value in pairs({
    ["false"] = false,
    ["0"] = 0,
    ['""'] = "",
    ["{}"] = {},
    ["[1e999, -1e9999999999, 1e-9999999999]"] = { math.huge, -math.huge, 0 },
    ["18446744073709551615"] = 2 ^ 64,
    ['{"": false, "\\u006e": "\\ud83d\\ude00\\n\\uffff😀"}'] = { [""] = false, n = "😀\n\u{ffff}😀" },
    [("["):rep(64) .. ("]"):rep(64)] = deep,
    ['"' .. ("\\\\"):rep(2047) .. '"'] = ("\\"):rep(2047),
  }) do
    does(ann, "add_with_data", "gem", 2, text)
    same({ first().data_text, first().data }, { text, value })
    agrees(ann)
    does(ann, "discard", at(1), nil)
  end
  does(ann, "add_with_data", "gem", 1, '{"a": null, "b": [null, 1]}')
  assert(first().data.a == coffer.null and first().data.b[1] == coffer.null)
end)

fresh_case("null is no data, and what is no JSON or too long is refused", function()
  does(ann, "add_with_data", "gem", 1, "null")
  does(ann, "add", "gem", 1)
  same({ first().count, first().data, first().data_text, first().bound_to }, { 2 })
  local answer = ask(ann, "add_with_data", "gem", 1, "{name}")
  same({ answer.reason, answer.text }, { "bad_data", "the data is not one valid JSON value" })
  assert(answer.detail:find("not valid JSON"))
  same(ask(ann, "add_with_data", "gem", 1, '"' .. ("x"):rep(4095) .. '"').reason, "out_of_range")
end)

fresh_case("a change of only the data or the binding is a change", function()
  run("game add ann sword 1")
  local changes = {}
  function ann.on.changed(inventory, previous)
    local was, is = previous:slot(1).stack, inventory:slot(1).stack
    changes[#changes + 1] = { was.data, is.data, was.bound_to, is.bound_to }
  end
  for _, statement in ipairs({ "data ann 0 [1]", "bind ann 0 ann", "data ann 0 none" }) do
    run("game " .. statement)
    agrees(ann)
  end
  ann.on.changed = nil
  same(changes, { { nil, { 1 } }, { { 1 }, { 1 }, nil, "ann" }, { { 1 }, nil, "ann", "ann" } })
end)

fresh_case("a stack that is bound and otherwise plain, and one with 32 tags", function()
  local tags, words = {}, {}
  for i = 1, 32 do tags["t" .. i], words[i] = i, ("t%d=%d"):format(i, i) end
  run(("game add ann medal 3\ngame add ann gem 1 {%s}"):format(table.concat(words, ",")))
  same({ first().bound_to, first().serial, first().data }, { 'acct "7"' })
  same(ann.inventory:slot(2).stack.tags, tags)
  agrees(ann)
end)

fresh_case("in bags, chests and what is watched", function()
  run(([[
    game add ann pouch 1
    game add ann sword 1 data %s
    game bind ann 1 ann
    game chest @stash 4 public
    game assign @stash ann
    game add bob ring 1 data %s in equipment
    game show bob to ann
    game show @stash to bob]]):format(DAWN, DAWN))
  does(ann, "move", at(1), at(1, "bags"), nil)
  does(ann, "move", at(2), at(2, "bags/0"), nil)
  is_dawn(ann.inventory:slot("bags/0", 2).stack)
  agrees(ann)

  local stash = does(ann, "open", "stash").chest
  does(ann, "move", at(1, "bags"), stash:slot(1), nil)
  local inside = ann.chests.stash:slot(1).stack.contents[1]
  is_dawn(inside)
  same({ stash.own_name, inside.bound_to }, { "ann", "ann" })

  run("game add @stash sword 1 data " .. DAWN .. "\ngame bind @stash 1")
  local shown = bob.watched_chests.stash
  is_dawn(shown:slot(2).stack)
  same({ shown.own_name, shown:slot(2).stack.bound_to }, { nil, "ann" })
  local worn = ann.watched_players.bob:slot("equipment", "finger").stack
  is_dawn(worn)
  same({ worn.bound_to, bob.inventory:slot("equipment", "finger").stack.bound_to }, { nil, "bob" })
  agrees(ann)
  agrees(bob)
  run("game unassign @stash\ngame hide bob from ann")
  same(ann.chests.stash.own_name, nil)
  does(ann, "close", "stash")
end)

fresh_case("in a trade, also inside a bag", function()
  run(("game add ann pouch 1 data 7 in bags\ngame add ann sword 1 data %s in bags/0"):format(DAWN))
  does(ann, "trade_ask", "bob")
  does(bob, "trade_ask", "ann")
  await(function() return ann.trade end)
  does(ann, "trade_offer", at(1, "bags"), 1)
  await(function() return bob.trade.gets[1] end)
  for _, pouch in ipairs({ ann.trade.gives[1].stack, bob.trade.gets[1] }) do
    same({ pouch.data, pouch.bound_to }, { 7 })
    is_dawn(pouch.contents[1])
  end
  does(ann, "trade_cancel")
end)

fresh_case("in a letter", function()
  run("game add ann sword 1 data " .. DAWN .. "\ngame bind ann 0 ann\ngame mail ann from ann")
  local enclosed = does(ann, "letters").letters[1].stacks[1]
  is_dawn(enclosed)
  same(enclosed.bound_to, "ann")
end)

fresh_case("a sale names the worn price", function()
  run("game allow shop smith ann\ngame allow shop fool ann")
  local smith, fool = ann.catalog.shops.smith.buys, ann.catalog.shops.fool.buys
  -- Each row has the offer, the stack, the cell to sell from, and the price.
  for _, row in ipairs({
    { smith[1], "bow 1", 1, { gold = 80, gem = 2 } },
    { smith[1], "bow 1 {wear=60,string=3}", 1, { gold = 80, gem = 2 } },
    { smith[1], "bow 1 {wear=10,string=3}", 2, { gold = 16 } },
    { smith[1], "bow 1 {wear=41,string=2}", 1, { gold = 43 } },
    { smith[1], "bow 1 {wear=6,string=2}", 1, { gold = 6 } },
    { smith[1], "bow 1 {wear=1,string=2}", 1, {} },
    { smith[1], "bow 1 {wear=50}", 1, {} },
    { fool[1], "bow 1 {wear=1}", 1, { gold = 7 } },
    { smith[2], "star 1 {glow=1073741823}", 1, { gold = 2 ^ 30 - 1 } },
  }) do
    local offer, stack, cell, expected = unpack(row)
    run("game clear ann\ngame add ann " .. stack)
    local price = {}
    for _, part in ipairs(coffer.sale_price(offer, first())) do
      price[part.item.key] = part.count
    end
    same(price, expected)
    does(ann, "sell", offer, at(cell), 1)
    same({ ann:count("gold"), ann:count("gem") }, { expected.gold or 0, expected.gem or 0 })
  end
end)

fresh_case("a sale is refused if the stack has worn since it was drawn, or is not there", function()
  local offer = ann.catalog.shops.smith.buys[1]
  run("game add ann bow 1")
  local drawn = ann.inventory:slot(1)
  run("game lower ann 0 wear 1")
  same(ask(ann, "sell", offer, drawn, 1).reason, "price_changed")
  same(ask(ann, "sell", offer, at(9), 1).reason, "not_enough")
  same(ask(ann, "sell", offer, at(1, "nowhere"), 1).reason, "no_such_slot")
end)

fresh_case("the demo's tooltip has the name and the binding, whatever the data", function()
  local function tooltip(data)
    run("game clear ann\ngame add ann sword 1 data " .. data .. "\ngame bind ann 0 ann")
    local texts = {}
    for i, line in ipairs(tooltips.of(ann, { slot = ann.inventory:slot(1) })) do
      texts[i] = line.text
    end
    return texts
  end
  same(tooltip(DAWN), { "Dawn", "Sword", "Bound to ann" })
  same(tooltip('{"name": "100%s\\n' .. ("é"):rep(99) .. '"}')[1], "100%s " .. ("é"):rep(34) .. "…")
  for _, data in ipairs({ "7", '{"name": {}}', '{"name": ""}' }) do
    same(tooltip(data), { "Sword", "Bound to ann" })
  end
end)

local function reload(text)
  local before = ann.catalog
  check.write_file("catalog.json", text)
  stage.begin("game reload")()
  await(function() return ann.catalog ~= before end)
end

fresh_case("what is held follows a renaming and its undoing, without a cue", function()
  run("game add ann ring 1 data " .. DAWN .. " in equipment\ngame add @stash ring 1")
  does(ann, "open", "stash")
  for _ = 1, 30 do ann:update() end
  local function keys()
    local worn = ann.inventory:slot("equipment", "finger").stack
    is_dawn(worn)
    return { worn.item.key, ann.chests.stash:slot(3).stack.item.key, worn.bound_to }
  end
  reload((CATALOG:gsub('"ring"', '"band", "was": ["ring"]')))
  same({ keys(), ann.catalog:item("band").was }, { { "band", "band", 'acct "7"' }, { "ring" } })
  agrees(ann)
  reload(CATALOG)
  same({ keys(), heard("cue") }, { { "ring", "ring", 'acct "7"' }, {} })
  run("game set ann equipment:finger empty")
  same(heard("cue"), { "equip" })
end)

fresh_case("a placeholder says whether its item was bound", function()
  run("game add ann quest 1\ngame add ann medal 1")
  reload((CATALOG:gsub('"quest"', '"errand"'):gsub('"medal"', '"badge"')))
  local quest, medal = first(), ann.inventory:slot(2).stack
  same({ quest.item.is_placeholder, quest.item.bound, quest.bound_to }, { true, true })
  same({ medal.item.is_placeholder, medal.item.bound, medal.bound_to }, { true, nil, 'acct "7"' })
  agrees(ann)
end)
