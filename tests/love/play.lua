-- The library against a real server, beside the C client. Scenarios count slots from 0.
local check = require("check")
local coffer = require("client.love.coffer")
local schema = require("client.love.coffer.schema")
local stage = require("stage")

local case, same, ask, run, await = check.case, check.same, stage.ask, stage.run, stage.await
local does, agrees = stage.does, stage.agrees

-- Such as "1:wood:5 head:helmet:1".
local function drawn(inventory, key)
  local words = {}
  for slot in inventory:container(key):slots() do
    local stack = slot.stack
    words[#words + 1] = stack
      and ("%s:%s:%d"):format(slot.name or slot.index, stack.item.key, stack.count)
  end
  return table.concat(words, " ")
end

local function at(index, container) return { index = index, container = container } end

stage.serve("--dev")
run("game add alice wood 20\ngame chest @box 4 public")
local alice, heard = stage.join(coffer.dev_ticket("alice"))

case("the catalog and the slots arrive, and no cue sounds while loading", function()
  local wood, potion = alice.catalog:item("wood"), alice.catalog:item("potion")
  same({ wood.name, wood.type, wood.max_stack, potion.name, potion.data },
    { "Wood ☃", "material", 99, "potion", { heal = 25, tastes = { "grass" } } })
  same({ drawn(alice.inventory), alice.inventory:container().capacity }, { "1:wood:20", 12 })
  run("game add alice wood 1")
  same({ alice:count("wood"), heard("cue") }, { 21, {} })
  for _ = 1, 30 do alice:update() end
  run("game add alice helmet 1")
  does(alice, "shift", at(2), nil)
  same({ heard("cue"), drawn(alice.inventory, "equipment") },
    { { "pickup", "equip" }, "head:helmet:1" })
end)

case("both clients change a chest, and see the other's change", function()
  local box = does(alice, "open", "box").chest
  local finish = stage.begin([[
    bob connect
    bob open @box
    game add bob gold 7
    bob move 0 @box:0
    await bob @box:3 wood 5
    expect bob @box:0 empty
    expect synced]])
  await(function() return drawn(alice.chests.box) == "1:gold:7" end)
  does(alice, "shift", box:slot(1), nil)
  does(alice, "move", at(1), box:slot(4), 5)
  finish()
  same({ drawn(alice.inventory), drawn(alice.chests.box) }, { "1:wood:16 2:gold:7", "4:wood:5" })
  agrees(alice)
end)

case("crafts, refusals, guards and dry runs", function()
  local before = alice.inventory
  same(alice:craftable("planks"), 16)
  same(does(alice:with({ dry_run = true }), "craft", "planks", "max").value, 16)
  same(does(alice, "craft", alice.catalog.recipes[1], 2).value, 2)
  same(ask(alice, "craft", "planks", 15).reason, "not_enough")
  same(ask(alice:with({ unchanged = { before } }), "click", at(1)).reason, "stale_revision")
  same(ask(alice, "take_all", "closed").reason, "not_open")
  same(alice:craftable("helmet"), 0)
  same(ask(alice, "craft", "helmet", 1).reason, "missing_flag")
  run("game allow flag anvil alice")
  same({ alice:craftable("helmet"), alice.flags }, { 4, { anvil = true } })
  same(drawn(alice.inventory), "1:wood:14 2:gold:7 3:plank:8")
end)

case("clicks, the hotbar, chests and piles", function()
  does(alice, "right_click", at(3))
  does(alice, "drag", { at(5), at(6) }, false)
  same(drawn(alice.inventory), "1:wood:14 2:gold:7 3:plank:4 5:plank:2 6:plank:2")
  does(alice, "gather", at(5), nil)
  same(alice.inventory.cursor.count, 8)
  does(alice, "click", at(9))
  does(alice, "sort", alice.inventory:container())
  does(alice, "hotbar_swap", at(4), 3)
  does(alice, "select", 3)
  same(alice.inventory:hand().stack.item.key, "plank")
  does(alice, "move", at(1), at(7), nil)
  does(alice, "move", at(2), at(8), 1)
  does(alice, "quick_stack", "box")
  same(drawn(alice.chests.box), "4:wood:19")
  does(alice, "deposit", "box")
  same(drawn(alice.chests.box), "1:gold:1 4:wood:19")
  does(alice, "take_all", "box")
  does(alice, "close", "box")
  same({ alice.chests, heard("closed")[1].name }, { {}, "box" })
  local pile = does(alice, "drop", at(3), 3).pile
  same({ pile, alice:count("plank") }, { "pile.1", 5 })
  does(alice, "pick_up", pile)
  does(alice, "discard", at(3), 2)
  same(drawn(alice.inventory), "1:wood:19 2:gold:7 3:plank:6")
end)

case("there is no order to cancel", function()
  same(ask(alice, "cancel_order", 1).reason, "no_such_order")
end)

case("shops and mail", function()
  run("game allow shop smith alice\ngame allow flag mail alice\ngame mail alice gun 1 saying hi")
  local smith = alice.catalog.shops.smith
  does(alice, "sell", smith.buys[1], at(1), 4)
  does(alice, "buy", smith.sells[1], 3)
  same(does(alice, "stocks", "smith", "sells").stocks, { shell = 7 })
  local letter = does(alice, "letters").letters[1]
  same({ letter.text, letter.sender, letter.stacks[1].tags, heard("mailed") },
    { "hi", nil, { wear = 9 }, { true } })
  same(drawn(alice.inventory), "1:wood:12 2:gold:6 3:plank:6 4:shell:3")
  does(alice, "claim", letter.number)
  same(does(alice, "letters").letters, {})
  does(alice, "mail", "bob", "thanks", at(3), nil)
  run("bob connect\nexpect bob letters 1:alice:plank:6:thanks")
end)

case("a trade with the C client", function()
  local finish = stage.begin([[
    bob connect
    game add bob gun 1 {wear=2}
    bob trade alice
    await bob gets wood:2
    bob offer 0 1
    await bob accepted partner
    bob accept
    expect bob carries wood:2]])
  await(function() return heard("asked")[1] == "bob" end)
  does(alice, "trade_ask", "bob")
  does(alice, "trade_offer", at(1), 2)
  await(function() return alice.trade.gets[1] end)
  local trade = alice.trade
  same({ trade.partner, trade.gives[1].index, trade.gives[1].stack.count, trade.gets[1].tags },
    { "bob", 1, 2, { wear = 2 } })
  does(alice, "trade_accept", trade)
  finish()
  does(alice, "trade_cancel")
  same({ alice.trade, #heard("trade_ended"), alice:count("gun") }, { nil, 1, 2 })
end)

case("a trade ends when the partner leaves", function()
  local finish = stage.begin("bob connect\nbob trade alice\nawait bob gets wood:1")
  local reason
  function alice.on.trade_ended(_, given) reason = given end
  await(function() return heard("asked")[1] end)
  does(alice, "trade_ask", "bob")
  does(alice, "trade_offer", at(1), 1)
  finish()
  await(function() return not alice.trade end)
  same(reason, "connection_lost")
end)

local carol, carol_heard

case("grids, bags, banks, tags and the belt", function()
  run([[
    game layout carol survival
    game add carol gun 1
    game add carol shell 8
    game add carol pouch 1
    game add carol potion 2
    game add carol relic 1
    game add carol gold 9 in stash]])
  carol, carol_heard = stage.join(coffer.dev_ticket("carol"),
    { address = stage.address:gsub("^[^:]+", "localhost"), changes_only = true })
  same(drawn(carol.inventory), "1:gun:1 3:shell:8 4:pouch:1 5:potion:2 6:relic:1")
  local stash = carol.inventory:container("stash")
  same({ stash.shape, stash.size, stash.locked, carol:count("gold") }, { "list", 2, true, 0 })
  does(carol, "move", at(4), carol.inventory:slot("bags", "back"), nil)
  does(carol, "move", at(5), carol.inventory:slot("bags/back", 3), nil)
  does(carol, "use", at(3, "bags/back"), "north")
  same({ drawn(carol.inventory, "bags/back"), carol:count("potion") }, { "3:potion:1", 1 })
  same(does(carol, "combine", at(3), at(1)).value, 5)
  does(carol, "turn", at(1))
  does(carol, "move_turned", at(1), at(11), nil)
  local grid = carol.inventory:container()
  same({ grid:slot(11).column, grid:slot(11).row, grid:covering(12).tags, grid:covering(10) },
    { 3, 3, { shells = 5, wear = 9 } })
  does(carol, "belt", 2, at(11))
  does(carol, "press", 2, nil)
  same({ carol.inventory:belt(2).index, carol.inventory:hand().index }, { 11, 11 })
  agrees(carol)
  does(carol, "unbelt", 2)
  run("game lower carol 10 wear 4")
  same({ carol.inventory:belt(2), carol_heard("retagged")[1].value }, { nil, 5 })
  assert(stage.patched > 0)
end)

case("what is watched is hashed after what is open", function()
  run("game ensure @crate crate\ngame add @crate gun 1\ngame show @crate to alice\n"
    .. "game show carol to alice")
  does(alice, "open", "box")
  same({ drawn(alice.watched_chests.crate), alice.watched_chests.crate:container().columns },
    { "1:gun:1", 2 })
  same(alice.watched_players.carol:hand().stack.item.key, "gun")
  agrees(alice)
  run("game hide @crate from alice")
  same(alice.watched_chests, {})
end)

case("a mirror that has drifted is noticed and mended", function()
  alice.inventory:slot(1).stack.count = 1
  same(does(alice, "verify").matches, false)
  agrees(alice)
  same(alice:count("wood"), 10)
end)

case("after a kill, each request has run exactly once", function()
  run("game add alice gold 994")
  heard("cue")
  local answers = {}
  for i = 1, 600 do
    alice:discard(at(2), 1, function(answer) table.insert(answers, answer.ok and i) end)
  end
  stage.is_deaf = true
  run("await saved alice count gold 744\ngame add alice potion 1")
  stage.end_server("KILL")
  stage.is_deaf = false
  stage.serve("--dev")
  await(function() return alice.status == "reconnecting" end)
  same({ #answers, alice:pending(), alice.chests }, { 0, 600, {} })
  await(function() return #answers == 600 end)
  local carol_logins = 0
  await(function()
    carol_logins = carol_logins + #carol_heard("ready")
    return carol_logins == 2
  end)
  for i = 1, 600 do same(answers[i], i) end
  run("expect saved alice count gold 400")
  same({ alice:count("gold"), alice:count("potion"), heard("cue") }, { 400, 1, {} })
  same({ #heard("catalog"), alice.flags.anvil, alice.watched_players.carol.name },
    { 1, true, "carol" })
  agrees(alice)
end)

case("a reload brings a catalog of several parts, with other ids and without an item", function()
  local filler = {}
  for i = 1, 40 do
    filler[i] = ('{"key": "book%d", "description": "%s"},'):format(i, ("x"):rep(4000))
  end
  does(carol, "open", "box")
  check.write_file("catalog.json", (check.read_file("catalog.json"):gsub('"relic"', '"idol"')
    :gsub('"items": %[', "%0" .. table.concat(filler))))
  stage.begin("game reload")()
  await(function() return carol.catalog:item("idol") and alice.catalog:item("idol") end)
  local relic = carol.inventory:slot(6).stack.item
  same({ relic.key, relic.is_placeholder, carol.chests.box.name }, { "relic", true, "box" })
  same({ alice.inventory:slot(1).stack.item.id, alice.flags.anvil }, { 41, true })
  does(alice, "craft", "planks", 1)
  agrees(alice)
  agrees(carol)
end)

case("a refusal names the field that is out of range", function()
  local answer = ask(alice, "select", 200)
  same({ answer.reason, answer.detail:find("slot") ~= nil }, { "out_of_range", true })
end)

-- luacheck: globals os.time
case("when the wall clock steps back, a new link replaces one that could stall", function()
  local time = os.time
  heard("ready")
  os.time = function() return time() - 20 end
  await(function() return #heard("ready") == 1 end)
  await(function() return carol.status == "ready" end) -- whose clock it is too
  os.time = time
  agrees(alice)
end)

case("a kick and a logout are final", function()
  stage.begin("game kick alice")()
  await(function() return alice.status == "ended" end)
  same({ heard("ended"), ask(alice, "sort", nil).reason }, { { "kicked" }, "not_connected" })
  carol:logout()
  await(function() return check.read_file("server.log"):find("carol left: logged_out") end)
  carol:poll()
  same(carol_heard("ended"), { "logged_out" })
end)

case("a login that cannot work ends", function()
  for reason, client in pairs({
    bad_proof = stage.connect(coffer.sign_ticket("eve", "another secret")),
    bad_ticket = stage.connect("no ticket"),
    bad_address = stage.connect(coffer.dev_ticket("eve"), { address = "127.0.0.1" }),
  }) do
    await(function() return client.status == "ended" end)
    same(client.reason, reason)
  end
end)

case("an expired ticket and an expired session are renewed", function()
  stage.end_server("TERM")
  stage.serve("--secret-file secret", "--session-life 2")
  local issued = 0
  local dave, dave_heard = stage.join(function()
    issued = issued + 1
    return coffer.sign_ticket("dave", check.read_file("secret"),
      { creative = true, expires_at = issued == 1 and 1 or nil })
  end)
  same(does(dave, "add", "helmet", 13).leftover, 1)
  await(function() return issued == 3 and dave.status == "ready" end)
  same({ dave_heard("disconnected"), dave:count("helmet") },
    { { "ticket_expired", "session_expired" }, 12 })
end)

case("each operation and query was sent", function()
  for name, row in pairs(schema.sections) do assert(row[1] < 64 or stage.sent[name], name) end
end)
