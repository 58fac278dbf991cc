-- A benchmark, and no test: the longest `update` while large things arrive, at 60 frames a second.
-- With NO_JIT=1 it runs as on a platform that has no JIT compiler.
local check = require("check")
local coffer = require("client.love.coffer")
local stage = require("stage")

if os.getenv("NO_JIT") then jit.off() end

local ITEMS, BOOKS = 20000, 2048

local function write_catalog(word)
  local items = {}
  for i = 1, ITEMS do
    items[i] = ('{"key":"item%d","name":"%s %d","type":"loot","max_stack":99,"description":"%s"}')
      :format(i, i == 1 and word or "Item", i, ("Sentence %05d. "):format(i):rep(6))
  end
  check.write_file("catalog.json", ('{"items":[%s],"layouts":[%s]}'):format(
    table.concat(items, ","), '{"key":"default","containers":[{"key":"main","slots":4096}]}'))
end

-- It gives processor time, which other programs on the machine do not add to.
local function measure(label, client, is_done)
  local start, longest = love.timer.getTime(), 0
  repeat
    local before = os.clock()
    client:update()
    local took = os.clock() - before
    longest = math.max(longest, took)
    love.timer.sleep(math.max(1 / 60 - took, 0))
    assert(client.status ~= "ended", client.reason)
  until is_done()
  io.stderr:write(("%-28s longest update %6.1f ms, done after %.1f s\n")
    :format(label, longest * 1000, love.timer.getTime() - start))
end

local function join(label, cached)
  local before, ticket = os.clock(), coffer.dev_ticket("ann")
  local client = coffer.connect({ address = stage.address, ticket = ticket, catalog_text = cached })
  io.stderr:write(("%-28s connect        %6.1f ms\n"):format(label, (os.clock() - before) * 1000))
  measure(label, client, function() return client.status == "ready" end)
  return client
end

write_catalog("Old")
stage.serve("--dev")
local text = join("a fetched catalog").catalog.text
io.stderr:write(("the catalog has %.1f MiB\n"):format(#text / 2 ^ 20))
local ann = join("a cached catalog", text)

write_catalog("New")
local finish = stage.begin("game reload")
measure("a reload", ann, function() return ann.catalog.items[1].name == "New 1" end)
finish()

local slots = {}
for i = 1, BOOKS do
  slots[i] = ('{"container":"main","slot":%d,"item":"item1","data":"%04d%s"}')
    :format(i, i, ("x"):rep(4090))
end
check.write_file("import.json", '{"slots":[' .. table.concat(slots, ",") .. "]}")
finish = stage.begin("game import ann import.json")
measure("8 MiB of data", ann, function() return ann:count("item1") == BOOKS end)
finish()

local tags = {}
for i = 1, 32 do tags[i] = ('"tag%02d":%d'):format(i, i) end
for i = 1, 4096 do
  slots[i] = ('{"container":"main","slot":%d,"item":"item2","tags":{%s}}')
    :format(i - 1, table.concat(tags, ","))
end
check.write_file("import.json", '{"slots":[' .. table.concat(slots, ",") .. "]}")
finish = stage.begin("game import ann import.json")
measure("4,096 stacks of 32 tags", ann, function() return ann:count("item2") == 4096 end)
finish()
