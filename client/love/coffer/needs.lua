-- How often an inventory fills a recipe's needs, where an item may fit several and each unit fills
-- only one. Units move between bins along shortest paths: there is a bin for each need, with the
-- inputs before the tools, and a spare one.

---@class coffer.Needs
local needs = {}

local SPARE = 0

---@class coffer.Need
---@field item? coffer.Item
---@field kind? string
---@field count integer

---Units that fit the same needs.
---@class coffer.Lot
---@field bins integer[]
---@field total integer
---@field units table<integer, integer> how many lie in each bin

---@class coffer.Matching
---@field lacking integer[]
---@field movers table<integer, table<integer, coffer.Lot[]>> those in one bin that fit another
---@field reached table<integer, integer> by the latest search: the bin before each

---@param item coffer.Item
---@param need coffer.Need
---@return boolean
local function fits(item, need)
  if need.item then return item.key == need.item.key end
  for _, tag in ipairs(item.slot_tags) do
    if tag == need.kind then return true end
  end
  return item.type == need.kind
end

---@param inventory coffer.Inventory
---@param wanted coffer.Need[]
---@param inputs integer how many of those are spent
---@return table<string, coffer.Lot>
local function lots_of(inventory, wanted, inputs)
  local lots = {}
  inventory:find(function(stack, container)
    local bins = {}
    for bin = inventory.can_spend(stack, container) and 1 or inputs + 1, #wanted do
      if fits(stack.item, wanted[bin]) then bins[#bins + 1] = bin end
    end
    local name = table.concat(bins, " ")
    lots[name] = lots[name] or { bins = bins, total = 0 }
    lots[name].total = lots[name].total + stack.count
  end)
  return lots
end

---@param matching coffer.Matching
---@param lot coffer.Lot
---@param bin integer
---@param units integer
local function put(matching, lot, bin, units)
  local movers, there = matching.movers[bin], lot.units[bin] or 0
  for _, other in ipairs(there == 0 and lot.bins or {}) do
    movers[other] = movers[other] or {}
    table.insert(movers[other], lot)
  end
  lot.units[bin] = there + units
end

---@param matching coffer.Matching
---@param from integer
---@param to integer
---@return coffer.Lot? lot with units that can go from the one bin to the other
local function mover(matching, from, to)
  local lots = matching.movers[from][to]
  while #lots > 0 and lots[#lots].units[from] == 0 do lots[#lots] = nil end
  return lots[#lots]
end

---@param matching coffer.Matching
---@return integer? bin the nearest that lacks units and can get spare ones
local function find_goal(matching)
  local queue, reached = { SPARE }, { [SPARE] = SPARE }
  matching.reached = reached
  for _, from in ipairs(queue) do
    for to in pairs(matching.movers[from]) do
      if not reached[to] and mover(matching, from, to) then
        reached[to], queue[#queue + 1] = from, to
        if matching.lacking[to] > 0 then return to end
      end
    end
  end
  return nil
end

---@param matching coffer.Matching
---@param goal integer
local function shift_to(matching, goal)
  local path, units, bin, before = {}, matching.lacking[goal], goal, matching.reached
  while bin ~= SPARE do
    path[bin] = assert(mover(matching, before[bin], bin))
    units, bin = math.min(units, path[bin].units[before[bin]]), before[bin]
  end
  for to, lot in pairs(path) do
    lot.units[before[to]] = lot.units[before[to]] - units
    put(matching, lot, to, units)
  end
  matching.lacking[goal] = matching.lacking[goal] - units
end

---Fills the bins as far as can be. Those out of reach then hold all that fits them, so at least as
---many crafts must go as it takes for them to lack nothing.
---@param lots table<string, coffer.Lot>
---@param wanted coffer.Need[]
---@param inputs integer
---@param times integer
---@return number crafts 0 if all needs are filled
local function too_many(lots, wanted, inputs, times)
  local matching = { lacking = {}, movers = { [SPARE] = {} } }
  for bin, need in ipairs(wanted) do
    matching.lacking[bin], matching.movers[bin] = need.count * (bin <= inputs and times or 1), {}
  end
  for _, lot in pairs(lots) do
    lot.units = {}
    put(matching, lot, SPARE, lot.total)
  end
  for goal in find_goal, matching do shift_to(matching, goal) end
  local lacking, relief = 0, 0
  for bin, need in ipairs(wanted) do
    lacking = lacking + matching.lacking[bin]
    if bin <= inputs and not matching.reached[bin] then relief = relief + need.count end
  end
  return lacking > 0 and math.ceil(lacking / relief) or 0
end

---@param recipe coffer.Recipe with some input
---@param inventory coffer.Inventory
---@return integer times 0 without the tools; flags and room are not looked at
function needs.times(recipe, inventory)
  local wanted, inputs = {}, #recipe.inputs + #recipe.any
  for _, list in ipairs({ recipe.inputs, recipe.any, recipe.tools, recipe.any_tools }) do
    for _, need in ipairs(list) do wanted[#wanted + 1] = need end
  end
  local lots, fitting = lots_of(inventory, wanted, inputs), {}
  for _, lot in pairs(lots) do
    for _, bin in ipairs(lot.bins) do fitting[bin] = (fitting[bin] or 0) + lot.total end
  end
  local times = 2 ^ 31 - 1
  for bin = 1, inputs do
    times = math.min(times, math.floor((fitting[bin] or 0) / wanted[bin].count))
  end
  while times > 0 do
    local excess = too_many(lots, wanted, inputs, times)
    if excess == 0 then return times end
    times = times - excess
  end
  return 0
end

return needs
