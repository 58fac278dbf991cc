-- What goes by the world clock, and a guild's chest, against a server whose clock the test moves.
local check = require("check")
local coffer = require("client.love.coffer")
local stage = require("stage")

local case, same, ask, does, run = check.case, check.same, stage.ask, stage.does, stage.run

check.write_file("catalog.json",
  check.read_file(os.getenv("ROOT") .. "/tests/conformance/living.json"))
stage.serve("--dev", "--test-clock --session-life 1000000")
local ann, heard = stage.join(coffer.dev_ticket("ann"), { changes_only = true })
local bob = stage.join(coffer.dev_ticket("bob"))

-- The catalog's times are so long that the seconds which the test takes do not show in this.
local function percent(share) return math.floor(share * 100 + 0.5) end

local function advance(seconds)
  same(os.execute(("love-advance %s %d"):format(stage.address, seconds)), 0)
  does(ann, "sync")
end

local function stack_of(inventory, key)
  return inventory:find(function(stack) return stack.item.key == key end).stack
end

case("the clock counts on, and follows the server's", function()
  local before = ann:clock()
  stage.await(function() return ann:clock() > before end)
  advance(10000)
  same(percent((ann:clock() - before) / 10000), 100)
end)

case("orders show their progress, and their inputs are out of the way", function()
  run("game add ann ore 3\ngame add ann coal 3\ngame add ann tongs 1")
  same(ann.catalog:recipe("smelt").seconds, 10000)
  does(ann, "craft", "smelt", 2)
  does(ann, "craft", "smelt", 1)
  advance(12500)
  local own = ann.inventory
  local first, second = unpack(own.orders)
  same({ first.recipe, first.times, first.is_waiting }, { "smelt", 1, false })
  same({ percent(ann:progress(first)), ann:progress(second) }, { 25, 0 })
  same({ #own.containers, #own.held, own.held[1].stacks[1].count }, { 2, 2, 1 })
  same({ ann:count("ore"), ann:count("ingot"), ann:craftable("smelt") }, { 0, 1, 0 })
  does(ann, "cancel_order", first.number)
  stage.await(function() return #ann.inventory.orders == 1 end)
  same({ ann.inventory.orders[1].number, ann:count("ore") }, { second.number, 1 })
  stage.agrees(ann)

  run("game ensure @kiln kiln\ngame allow @kiln ann\ngame add @kiln rot 1")
  advance(5000)
  same(percent(ann:progress(does(ann, "open", "kiln").chest.orders[1])), 50)
  advance(5000)
  same({ ann.chests.kiln.orders, ann.inventory.orders, ann.inventory.held }, { {}, {}, {} })
end)

case("food ages in slots, bags and offers, slower or not at all in a larder", function()
  run([[game clear ann
    game add ann meat 2
    game set ann bags:0 pouch 1
    game set ann bags/0:1 meat 1
    game ensure @bank larder
    game set @bank main:0 meat 5
    game allow @bank ann]])
  advance(20000)
  run("game set @bank vault:0 meat 1")
  advance(20000)
  local meat = stack_of(ann.inventory, "meat")
  same({ percent(ann:freshness(meat)), percent((meat.spoils_at - ann:clock()) / 1e5) }, { 60, 60 })
  local bank = does(ann, "open", "bank").chest
  does(ann, "move", bank:slot("vault", 1), bank:slot("freezer", 1), nil)
  advance(20000)
  local cooled, frozen = bank:slot(1).stack, ann.chests.bank:slot("freezer", 1).stack
  same({ percent(ann:freshness(cooled)), percent(ann:freshness(frozen)) }, { 85, 80 })
  same(frozen.spoils_at, nil)

  does(ann, "move", ann.inventory:slot("bags", 1), ann.inventory:slot(5), nil)
  does(ann, "trade_ask", "bob")
  does(bob, "trade_ask", "ann")
  stage.await(function() return ann.trade end)
  does(ann, "trade_offer", ann.inventory:slot(5), 1)
  stage.await(function() return bob.trade.gets[1] end)
  local pouch = bob.trade.gets[1]
  same({ bob:freshness(pouch), percent(bob:freshness(pouch.contents[1])) }, { 1, 40 })
  does(ann, "trade_cancel")
end)

case("a permit has the verbs and what is left of the quota", function()
  local nothing =
    { view = false, deposit = false, withdraw = false, arrange = false, discard = false }
  same({ ann:permit("bank").discard, ann:permit("bank").quota }, { true })
  run([[game allow @bank group recruits only withdraw in main quota 2 per 10000
    game join recruits ann
    game revoke @bank ann]])
  same({ ann:permit("bank", "vault"), ann.chests.bank:container("vault") }, { nothing })
  heard("permits")
  does(ann, "take_all", "bank")
  local permit = ann:permit(ann.chests.bank, "main")
  same({ permit.view, permit.withdraw, permit.deposit }, { true, true, false })
  same({ permit.quota, permit.period, permit.left, heard("permits")[1].name },
    { 2, 10000, 0, "bank" })
  same(percent((permit.resets_at - ann:clock()) / 10000), 100)
  same(ask(ann, "click", ann.chests.bank:slot(1)).reason, "over_quota")
  stage.agrees(ann)
  advance(10000)
  same({ ann:permit("bank").left, ann:permit("bank").resets_at }, { 2 })
  does(ann, "close", "bank")
  same(ann:permit("bank"), nil)
end)

case("stocks and letters have their times", function()
  run("game allow shop smith ann\ngame allow flag mail ann")
  same(percent((does(ann, "stocks", "smith", "sells").restocks_in.ore + ann:clock()) / 1e6), 100)
  does(ann, "mail", "bob", "hi", ann.inventory:slot(5), nil)
  local letter = does(bob, "letters").letters[1]
  same({ percent(letter.expires_in / 10000), letter.is_returned }, { 100, false })
  advance(10000)
  letter = does(ann, "letters").letters[1]
  same({ letter.is_returned, letter.sender, letter.expires_in }, { true })
end)
