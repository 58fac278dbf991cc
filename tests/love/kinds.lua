-- Recipes by kind: the library's count of crafts against the server's.
local check = require("check")
local coffer = require("client.love.coffer")
local stage = require("stage")

local case, same, ask, run = check.case, check.same, stage.ask, stage.run

stage.serve("--dev")
local alice = stage.join(coffer.dev_ticket("alice"))

case("a recipe has its name, data and kinds", function()
  local sell, pawn = alice.catalog:recipe("sell"), alice.catalog:recipe("pawn")
  same({ sell.name, sell.data, pawn.name }, { "Sell off", { xp = 2 }, "pawn" })
  same({ #sell.any, sell.any[1], sell.any_tools }, { 3, { kind = "material", count = 2 }, {} })
  same(pawn.any_tools, { { kind = "part", count = 2 } })
end)

case("craftable is what the server would craft", function()
  local crafted = { sell = 0, pawn = 0 }
  math.randomseed(1)
  for round = 1, 24 do
    local lines = { "game clear alice" }
    for _, item in ipairs({ "plank", "shell", "wood", "potion" }) do
      lines[#lines + 1] = ("game add alice %s %d"):format(item, math.random(1, 10))
    end
    run(table.concat(lines, "\n"))
    stage.does(alice, "sync")
    -- What is on the cursor can only be a tool.
    if round % 3 == 0 then stage.does(alice, "click", { index = math.random(1, 2) }) end
    for key, sum in pairs(crafted) do
      local answer = ask(alice:with({ dry_run = true }), "craft", key, "max")
      same(alice:craftable(key), answer.ok and answer.value or 0)
      crafted[key] = sum + alice:craftable(key)
    end
  end
  same({ crafted.sell > 24, crafted.pawn > 24 }, { true, true })
end)
