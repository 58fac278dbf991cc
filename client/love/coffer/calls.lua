-- A player's calls that only fill in their request's fields. operations.lua has the rest.
-- Made from proto/schema.def by `./dev generate`. Do not edit.
local here = (...):match("^(.*%.)")
local arguments = require(here .. "arguments") ---@type coffer.Arguments

---@class coffer.Calls
---@field chests table<string, coffer.Inventory> the open ones, by name
---@field protected submit fun(self, operation: string, fields: table, callback?: coffer.Callback)
local Calls = {}

---@param slot coffer.Place
---@param callback? coffer.Callback
function Calls:click(slot, callback)
  local fields = {}
  fields.place = arguments.place(slot)
  self:submit("click", fields, callback)
end

---@param slot coffer.Place
---@param callback? coffer.Callback
function Calls:right_click(slot, callback)
  local fields = {}
  fields.place = arguments.place(slot)
  fields.right = true
  self:submit("click", fields, callback)
end

---One's own stack goes to the chest or, with none, is equipped or put away.
---@param slot coffer.Place
---@param chest? coffer.Chest
---@param callback? coffer.Callback
function Calls:shift(slot, chest, callback)
  local fields = {}
  fields.place = arguments.place(slot)
  fields.chest = arguments.handle(self.chests, chest)
  self:submit("shift", fields, callback)
end

---A double click. It gathers from the chest as well.
---@param slot coffer.Place
---@param chest? coffer.Chest
---@param callback? coffer.Callback
function Calls:gather(slot, chest, callback)
  local fields = {}
  fields.place = arguments.place(slot)
  fields.chest = arguments.handle(self.chests, chest)
  self:submit("gather", fields, callback)
end

---@param from coffer.Place
---@param to coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Calls:move(from, to, count, callback)
  local fields = {}
  fields.from = arguments.place(from)
  fields.to = arguments.place(to)
  fields.count, fields.up_to = arguments.count_or_all(count)
  self:submit("move", fields, callback)
end

---@param from coffer.Place
---@param to coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Calls:move_turned(from, to, count, callback)
  local fields = {}
  fields.from = arguments.place(from)
  fields.to = arguments.place(to)
  fields.count, fields.up_to = arguments.count_or_all(count)
  fields.turn = true
  self:submit("move", fields, callback)
end

---@param chest coffer.Chest
---@param callback? coffer.Callback
function Calls:take_all(chest, callback)
  local fields = {}
  fields.chest = arguments.handle(self.chests, chest)
  self:submit("take_all", fields, callback)
end

---@param slot coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Calls:discard(slot, count, callback)
  local fields = {}
  fields.place = arguments.place(slot)
  fields.count, fields.up_to = arguments.count_or_all(count)
  self:submit("discard", fields, callback)
end

---@param chest coffer.Chest
---@param callback? coffer.Callback
function Calls:close(chest, callback)
  local fields = {}
  fields.chest = arguments.handle(self.chests, chest)
  self:submit("close", fields, callback)
end

---@param slot coffer.Place
---@param callback? coffer.Callback
function Calls:turn(slot, callback)
  local fields = {}
  fields.place = arguments.place(slot)
  self:submit("turn", fields, callback)
end

---The aim is up to 256 bytes for the game's server.
---@param slot coffer.Place
---@param aim? string
---@param callback? coffer.Callback
function Calls:use(slot, aim, callback)
  local fields = {}
  fields.place = arguments.place(slot)
  fields.aim = aim or ""
  self:submit("use", fields, callback)
end

---The answer's value is the units spent.
---@param applied coffer.Place
---@param to coffer.Place
---@param callback? coffer.Callback
function Calls:combine(applied, to, callback)
  local fields = {}
  fields.applied = arguments.place(applied)
  fields.to = arguments.place(to)
  self:submit("combine", fields, callback)
end

---@param belt_slot integer from 1
---@param slot coffer.Place
---@param callback? coffer.Callback
function Calls:belt(belt_slot, slot, callback)
  local fields = {}
  fields.slot = belt_slot - 1
  fields.place = arguments.place(slot)
  self:submit("belt", fields, callback)
end

---@param belt_slot integer from 1
---@param callback? coffer.Callback
function Calls:unbelt(belt_slot, callback)
  local fields = {}
  fields.slot = belt_slot - 1
  self:submit("unbelt", fields, callback)
end

---@param belt_slot integer from 1
---@param aim? string
---@param callback? coffer.Callback
function Calls:press(belt_slot, aim, callback)
  local fields = {}
  fields.slot = belt_slot - 1
  fields.aim = aim or ""
  self:submit("press", fields, callback)
end

---The pile is a name such as `pile.1`. The answer's value is the units that stay.
---@param pile string
---@param callback? coffer.Callback
function Calls:pick_up(pile, callback)
  local fields = {}
  fields.pile = pile
  self:submit("pick_up", fields, callback)
end

---@param hotbar_slot integer from 1
---@param callback? coffer.Callback
function Calls:select(hotbar_slot, callback)
  local fields = {}
  fields.slot = hotbar_slot - 1
  self:submit("select", fields, callback)
end

---@param slot coffer.Place
---@param hotbar_slot integer from 1
---@param callback? coffer.Callback
function Calls:hotbar_swap(slot, hotbar_slot, callback)
  local fields = {}
  fields.place = arguments.place(slot)
  fields.slot = hotbar_slot - 1
  self:submit("hotbar_swap", fields, callback)
end

---@param chest coffer.Chest
---@param callback? coffer.Callback
function Calls:deposit(chest, callback)
  local fields = {}
  fields.chest = arguments.handle(self.chests, chest)
  self:submit("deposit", fields, callback)
end

---Deposits only the items that the chest already has.
---@param chest coffer.Chest
---@param callback? coffer.Callback
function Calls:quick_stack(chest, callback)
  local fields = {}
  fields.chest = arguments.handle(self.chests, chest)
  fields.only_known = true
  self:submit("deposit", fields, callback)
end

---@param player string
---@param callback? coffer.Callback
function Calls:trade_ask(player, callback)
  local fields = {}
  fields.player = player
  self:submit("trade_ask", fields, callback)
end

---@param callback? coffer.Callback
function Calls:trade_cancel(callback)
  local fields = {}
  self:submit("trade_cancel", fields, callback)
end

---The answer's value is the letter's number.
---@param player string
---@param text string
---@param slot coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Calls:mail(player, text, slot, count, callback)
  local fields = {}
  fields.player = player
  fields.text = text
  fields.place = arguments.place(slot)
  fields.count, fields.up_to = arguments.count_or_all(count)
  self:submit("mail", fields, callback)
end

---The answer's value is the units that stay.
---@param letter integer
---@param callback? coffer.Callback
function Calls:claim(letter, callback)
  local fields = {}
  fields.letter = letter
  self:submit("claim", fields, callback)
end

---The answer's value is the crafts that were left.
---@param order integer
---@param callback? coffer.Callback
function Calls:cancel_order(order, callback)
  local fields = {}
  fields.order = order
  self:submit("cancel_order", fields, callback)
end

---Is answered once all earlier requests are.
---@param callback? coffer.Callback
function Calls:sync(callback)
  local fields = {}
  self:submit("sync", fields, callback)
end

---Asks for all that the player may see, anew.
---@param callback? coffer.Callback
function Calls:refresh(callback)
  local fields = {}
  self:submit("refresh", fields, callback)
end

return Calls
