-- What is said about the thing under the pointer. All of it comes from the server.
local utf8 = require("utf8") ---@type { len: function, offset: function }

local tooltips = {}

---@alias demo.Line { text: string, colour: string }

local LONGEST_NAME = 40 -- in characters

---@param lines demo.Line[]
---@param text? string
---@param colour string
local function add(lines, text, colour)
  if text then table.insert(lines, { text = text, colour = colour }) end
end

---@param lines demo.Line[]
---@param numbers table<string, any>
local function add_numbers(lines, numbers)
  local texts = {} ---@type string[]
  for name, value in pairs(numbers) do
    if type(value) == "number" then table.insert(texts, name .. " " .. value) end
  end
  table.sort(texts)
  for _, text in ipairs(texts) do add(lines, text, "good") end
end

---Data can be any JSON, and a player may have chosen the name, so it is cut to one short line.
---@param stack coffer.Stack
---@return string?
local function given_name(stack)
  local name = type(stack.data) == "table" and stack.data.name or nil
  if type(name) ~= "string" or name == "" then return nil end
  local line = name:gsub("%c", " ")
  if utf8.len(line) <= LONGEST_NAME then return line end
  return line:sub(1, utf8.offset(line, LONGEST_NAME + 1) - 1) .. "…"
end

---@param lines demo.Line[]
---@param stack coffer.Stack
local function describe_stack(lines, stack)
  local item = stack.item
  local name = given_name(stack)
  add(lines, name or item.name, "gold")
  add(lines, name and item.name, "text")
  add(lines, stack.bound_to and "Bound to " .. stack.bound_to, "bad")
  add(lines, item.type, "faint")
  add(lines, item.description, "text")
  add_numbers(lines, type(item.data) == "table" and item.data or {})
  add_numbers(lines, stack.tags)
  add(lines, item.equip and "Goes in the " .. item.equip .. " slot", "faint")
  add(lines, item.max_stack > 1 and stack.count .. " of " .. item.max_stack or nil, "faint")
end

---@param lines demo.Line[]
---@param client coffer.Client
---@param recipe coffer.Recipe
local function describe_recipe(lines, client, recipe)
  for _, output in ipairs(recipe.outputs) do
    add(lines, output.count .. " × " .. output.item.name, "gold")
  end
  for _, input in ipairs(recipe.inputs) do
    local held = client:count(input.item.key)
    add(lines, ("%d × %s (you have %d)"):format(input.count, input.item.name, held),
      held >= input.count and "good" or "bad")
  end
  for _, input in ipairs(recipe.any) do
    add(lines, ("%d × any %s"):format(input.count, input.kind), "text")
  end
  add(lines, recipe.seconds > 0 and "Takes " .. recipe.seconds .. " s" or nil, "faint")
  local times = client:craftable(recipe)
  add(lines, times > 1 and "Shift-click crafts it " .. times .. " times" or nil, "faint")
end

---@param client coffer.Client
---@param widget demo.Widget
---@return demo.Line[]
function tooltips.of(client, widget)
  local lines = {} ---@type demo.Line[]
  if widget.recipe then
    describe_recipe(lines, client, widget.recipe)
  elseif widget.slot and widget.slot.stack then
    local stack = widget.slot.stack --[[@as coffer.Stack]]
    describe_stack(lines, stack)
    local fresh = math.ceil(100 * client:freshness(stack))
    add(lines, stack.item.spoils_after and fresh .. "% fresh", "good")
  elseif widget.slot then
    add(lines, widget.slot.name, "faint")
  end
  return lines
end

return tooltips
