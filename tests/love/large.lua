-- The most that a server may send: the largest inventories, and more than one message holds.
local check = require("check")
local coffer = require("client.love.coffer")
local stage = require("stage")

local case, same, run, await = check.case, check.same, stage.run, stage.await
local does, agrees = stage.does, stage.agrees

local MIB = 1024 * 1024

check.write_file("catalog.json", [[{
  "items": [{"key": "book"}],
  "layouts": [{
    "key": "default",
    "containers": [{"key": "main", "slots": 4096}, {"key": "more", "slots": 4096}]
  }]
}]])

-- Each differs from the others only in its middle, which is the worst for a hash of strings.
local function text_of(number, size)
  local half = ("x"):rep((size - 16) / 2)
  return ('{"text":"%s%05d%s"}'):format(half, number, half)
end

-- Fills the owner with books. `members_of` gives the rest of each one's entry.
local function import(owner, books, members_of)
  local slots = {}
  for i = 0, books - 1 do
    slots[i + 1] = ('{"container":"%s","slot":%d,"item":"book",%s}')
      :format(i < 4096 and "main" or "more", i % 4096, members_of(i))
  end
  check.write_file("import.json", '{"slots":[' .. table.concat(slots, ",") .. "]}")
  run(("game import %s import.json"):format(owner))
end

local function bytes_of_data(inventory)
  local bytes = 0
  for _, container in ipairs(inventory.containers) do
    for _, stack in ipairs(container.stacks) do bytes = bytes + #stack.data_text end
  end
  return bytes
end

stage.serve("--dev")
local ACCOUNT = ("a"):rep(64)
local ann = stage.join(coffer.dev_ticket("ann", { account = ACCOUNT }))

case("the most stacks, with the most tags", function()
  local tags = {}
  for i = 1, 32 do tags[i] = ('"%s%02d":%d'):format(("t"):rep(29), i, i) end
  local members = ('"bound_to":"%s","tags":{%s}'):format(ACCOUNT, table.concat(tags, ","))
  import("ann", 8192, function() return members end)
  local last = ann.inventory:slot("more", 4096).stack
  same({ ann:count("book"), last.bound_to }, { 8192, ACCOUNT })
  same(last.tags[("t"):rep(29) .. "32"], 32)
  agrees(ann)
end)

case("the most data", function()
  import("ann", 2048, function(i) return '"data":' .. text_of(i, 4096) end)
  same(bytes_of_data(ann.inventory), 8 * MIB)
  for i, stack in ipairs(ann.inventory:container().stacks) do
    assert(('{"text":"%s"}'):format(stack.data.text) == text_of(i - 1, 4096))
  end
  agrees(ann)
end)

case("a refresh that no message can hold", function()
  local CHESTS = 7
  for number = 1, CHESTS do
    run(("game chest @box%d 1024 public"):format(number))
    import("@box" .. number, 1024, function(i) return '"data":' .. text_of(i + number, 4096) end)
    same(bytes_of_data(does(ann, "open", "box" .. number).chest), 4 * MIB)
  end
  run("game chest @small 1 public")
  local changed, answers = {}, {}
  function ann.on.changed(inventory) changed[#changed + 1] = inventory.name end
  ann:refresh(function(answer) answers.refresh = { answer.ok, #changed } end)
  ann:open("small", function(answer) answers.open = answer.chest.name end)
  await(function() return answers.open end)
  same(answers, { refresh = { true, 1 + CHESTS }, open = "small" })
  same(changed, { "ann", "box1", "box2", "box3", "box4", "box5", "box6", "box7", "small" })
  agrees(ann)
end)
