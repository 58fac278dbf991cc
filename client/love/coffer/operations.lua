-- All that a player can ask of the server. Each call takes a callback last, which may be left out,
-- and which gets exactly one answer during a later `update`.

---@class coffer.Answer
---@field ok boolean
---@field reason string `ok`, or a name such as `no_room`
---@field text string the reason, to show a player
---@field detail? string more about a refusal, such as which limit was reached
---@field operation string
---@field value integer its meaning depends on the operation
---@field leftover integer
---@field chest? coffer.Inventory of `open`, unless a lost link has closed it already
---@field pile? string of `drop`
---@field letters? coffer.Letter[] of `letters`
---@field stocks? table<string, integer> of `stocks`, by item key
---@field matches? boolean of `verify`
---@field wire_value? string the value's 8 bytes
---@field entries? coffer.Section[]

---@alias coffer.Callback fun(answer: coffer.Answer)

---An open chest, or its name.
---@alias coffer.Chest coffer.Inventory|string

---@class coffer.Operations
---@field catalog? coffer.Catalog
---@field inventory? coffer.Inventory the player's own, from the first `ready` on
---@field chests table<string, coffer.Inventory> the open ones, by name
---@field trade? coffer.Trade
---@field name? string the player's
---@field protected submit fun(self, operation: string, fields: table, callback?: coffer.Callback)
---@field protected refuse fun(self, operation: string, reason: string, callback?: coffer.Callback)
---@field state_hash fun(self): string
local Operations = {}

local AS_MANY_AS_POSSIBLE = 2 ^ 31 - 1
local PLAYER, EVERYTHING, LEAVE_EXCESS = 0, 2, 0

-- No chest or trade has it, so the server refuses with `not_open`, in the request's turn.
local NO_SUCH_HANDLE = 2 ^ 53 - 1

---@param slot coffer.Place
---@return table
local function place(slot)
  if type(slot) ~= "table" or not slot.index then error("coffer: expected a slot", 3) end
  return { inventory = slot.handle or 0, container = slot.container or "", slot = slot.index - 1 }
end

---@param fields table
---@param count? integer none for the whole stack
---@return table fields
local function with_count(fields, count)
  fields.count, fields.up_to = count or AS_MANY_AS_POSSIBLE, count == nil
  return fields
end

---@param offer coffer.Offer
---@param count integer
---@return table fields
local function deal(offer, count)
  local price = {} ---@type table[]
  for i, amount in ipairs(offer.price) do
    price[i] = { key = amount.item.key, count = amount.count }
  end
  return { shop = offer.shop, key = offer.item.key, count = count, price = price }
end

---@param callback? coffer.Callback
---@param enrich coffer.Callback runs first, on a success
---@return coffer.Callback
local function after(callback, enrich)
  return function(answer)
    if answer.ok then enrich(answer) end
    if callback then callback(answer) end
  end
end

---@private
---@param chest? coffer.Chest
---@return integer handle 0 for none
function Operations:handle_of(chest)
  if type(chest) ~= "string" then return chest and chest.handle or 0 end
  return self.chests[chest] and self.chests[chest].handle or NO_SUCH_HANDLE
end

---@param slot coffer.Place
---@param callback? coffer.Callback
function Operations:click(slot, callback)
  self:submit("click", { place = place(slot) }, callback)
end

---@param slot coffer.Place
---@param callback? coffer.Callback
function Operations:right_click(slot, callback)
  self:submit("click", { place = place(slot), right = true }, callback)
end

---@param slot coffer.Place
---@param chest? coffer.Chest where one's own stack goes; with none it is equipped or put away
---@param callback? coffer.Callback
function Operations:shift(slot, chest, callback)
  self:submit("shift", { place = place(slot), chest = self:handle_of(chest) }, callback)
end

---A double click.
---@param slot coffer.Place
---@param chest? coffer.Chest to gather from as well
---@param callback? coffer.Callback
function Operations:gather(slot, chest, callback)
  self:submit("gather", { place = place(slot), chest = self:handle_of(chest) }, callback)
end

---@param slots coffer.Place[]
---@param one_each? boolean else even shares
---@param callback? coffer.Callback
function Operations:drag(slots, one_each, callback)
  local places = {} ---@type table[]
  for i, slot in ipairs(slots) do places[i] = place(slot) end
  self:submit("drag", { places = places, one_each = one_each }, callback)
end

---@param from coffer.Place
---@param to coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Operations:move(from, to, count, callback)
  self:submit("move", with_count({ from = place(from), to = place(to) }, count), callback)
end

---@param from coffer.Place
---@param to coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Operations:move_turned(from, to, count, callback)
  local fields = { from = place(from), to = place(to), turn = true }
  self:submit("move", with_count(fields, count), callback)
end

---@param slot coffer.Place
---@param callback? coffer.Callback
function Operations:turn(slot, callback)
  self:submit("turn", { place = place(slot) }, callback)
end

---@param container? coffer.Container by default one's own main container
---@param callback? coffer.Callback
function Operations:sort(container, callback)
  local handle, key = container and container.handle or 0, container and container.key or ""
  self:submit("sort", { inventory = handle, container = key }, callback)
end

---@param slot coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Operations:discard(slot, count, callback)
  self:submit("discard", with_count({ place = place(slot) }, count), callback)
end

---The answer's value is the times crafted.
---@param recipe coffer.Recipe|string
---@param times? integer|"max" by default once
---@param callback? coffer.Callback
function Operations:craft(recipe, times, callback)
  if not self.catalog then return self:refuse("craft", "not_connected", callback) end
  local known = self.catalog:recipe(type(recipe) == "string" and recipe or recipe.key)
  if not known then return self:refuse("craft", "unknown_recipe", callback) end
  local up_to = times == "max"
  local wanted = up_to and AS_MANY_AS_POSSIBLE or times or 1
  self:submit("craft", { recipe = known.wire_index, times = wanted, up_to = up_to }, callback)
end

---@param name string
---@param callback? coffer.Callback
function Operations:open(name, callback)
  self:submit("open", { chest = name }, after(callback, function(answer)
    answer.chest = self.chests[name]
  end))
end

---@param chest coffer.Chest
---@param callback? coffer.Callback
function Operations:close(chest, callback)
  self:submit("close", { chest = self:handle_of(chest) }, callback)
end

---@param chest coffer.Chest
---@param callback? coffer.Callback
function Operations:take_all(chest, callback)
  self:submit("take_all", { chest = self:handle_of(chest) }, callback)
end

---@param chest coffer.Chest
---@param callback? coffer.Callback
function Operations:deposit(chest, callback)
  self:submit("deposit", { chest = self:handle_of(chest) }, callback)
end

---Deposits only the items that the chest already has.
---@param chest coffer.Chest
---@param callback? coffer.Callback
function Operations:quick_stack(chest, callback)
  self:submit("deposit", { chest = self:handle_of(chest), only_known = true }, callback)
end

---@param slot coffer.Place
---@param aim? string up to 256 bytes for the game's server
---@param callback? coffer.Callback
function Operations:use(slot, aim, callback)
  self:submit("use", { place = place(slot), aim = aim or "" }, callback)
end

---The answer's value is the units spent.
---@param applied coffer.Place
---@param to coffer.Place
---@param callback? coffer.Callback
function Operations:combine(applied, to, callback)
  self:submit("combine", { applied = place(applied), to = place(to) }, callback)
end

---@param belt_slot integer from 1
---@param slot coffer.Place
---@param callback? coffer.Callback
function Operations:belt(belt_slot, slot, callback)
  self:submit("belt", { belt_slot = belt_slot - 1, place = place(slot) }, callback)
end

---@param belt_slot integer from 1
---@param callback? coffer.Callback
function Operations:unbelt(belt_slot, callback)
  self:submit("unbelt", { belt_slot = belt_slot - 1 }, callback)
end

---@param belt_slot integer from 1
---@param aim? string
---@param callback? coffer.Callback
function Operations:press(belt_slot, aim, callback)
  self:submit("press", { belt_slot = belt_slot - 1, aim = aim or "" }, callback)
end

---@param hotbar_slot integer from 1
---@param callback? coffer.Callback
function Operations:select(hotbar_slot, callback)
  self:submit("select", { hotbar_slot = hotbar_slot - 1 }, callback)
end

---@param slot coffer.Place
---@param hotbar_slot integer from 1
---@param callback? coffer.Callback
function Operations:hotbar_swap(slot, hotbar_slot, callback)
  self:submit("hotbar_swap", { place = place(slot), hotbar_slot = hotbar_slot - 1 }, callback)
end

---@param slot coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Operations:drop(slot, count, callback)
  self:submit("drop", with_count({ place = place(slot) }, count), after(callback, function(answer)
    answer.pile = ("pile.%d"):format(answer.value)
  end))
end

---The answer's value is the units that stay.
---@param pile string such as `pile.1`
---@param callback? coffer.Callback
function Operations:pick_up(pile, callback)
  self:submit("pick_up", { pile = pile }, callback)
end

---@param offer coffer.Offer of a shop's `sells`, as it was drawn
---@param count integer
---@param callback? coffer.Callback
function Operations:buy(offer, count, callback)
  self:submit("buy", deal(offer, count), callback)
end

---@param offer coffer.Offer of a shop's `buys`, as it was drawn
---@param slot coffer.Place
---@param count integer
---@param callback? coffer.Callback
function Operations:sell(offer, slot, count, callback)
  local fields = deal(offer, count)
  fields.place = place(slot)
  self:submit("sell", fields, callback)
end

---@param player string
---@param callback? coffer.Callback
function Operations:trade_ask(player, callback)
  self:submit("trade_ask", { player = player }, callback)
end

---@param slot coffer.Place
---@param count integer 0 withdraws the offer
---@param callback? coffer.Callback
function Operations:trade_offer(slot, count, callback)
  local handle = self.trade and self.trade.handle or NO_SUCH_HANDLE
  self:submit("trade_offer", { trade = handle, place = place(slot), count = count }, callback)
end

---The answer's value is 1 if it made the exchange.
---@param trade coffer.Trade as it was drawn, so that a later change refuses
---@param callback? coffer.Callback
function Operations:trade_accept(trade, callback)
  self:submit("trade_accept", { trade = trade.handle, revision = trade.revision }, callback)
end

---@param callback? coffer.Callback
function Operations:trade_cancel(callback)
  self:submit("trade_cancel", {}, callback)
end

---The answer's value is the letter's number.
---@param player string
---@param text string
---@param slot coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Operations:mail(player, text, slot, count, callback)
  local fields = { player = player, text = text, place = place(slot) }
  self:submit("mail", with_count(fields, count), callback)
end

---The answer's value is the units that stay.
---@param number integer a letter's
---@param callback? coffer.Callback
function Operations:claim(number, callback)
  self:submit("claim", { letter = number }, callback)
end

---Makes items from nothing, which needs a creative ticket.
---@param key string
---@param count integer
---@param callback? coffer.Callback
function Operations:add(key, count, callback)
  if not self.catalog then return self:refuse("add", "not_connected", callback) end
  local item = self.catalog:item(key)
  if not item then return self:refuse("add", "unknown_item", callback) end
  local owner = { kind = PLAYER, name = self.name }
  local target = { owner = owner, serial = 0, container = "", slot = 0, extent = EVERYTHING }
  self:submit("add",
    { target = target, item = item.id, count = count, excess = LEAVE_EXCESS, tags = {} }, callback)
end

---Is answered once all earlier requests are.
---@param callback? coffer.Callback
function Operations:sync(callback)
  self:submit("sync", {}, callback)
end

---Asks for all that the player may see, anew.
---@param callback? coffer.Callback
function Operations:refresh(callback)
  self:submit("refresh", {}, callback)
end

---Compares the state hash with the server's, and refreshes if they differ.
---@param callback? coffer.Callback
function Operations:verify(callback)
  self:submit("sync", { with_hash = true }, after(callback, function(answer)
    answer.matches = answer.wire_value == self:state_hash()
    if not answer.matches then self:refresh() end
  end))
end

---@param callback? coffer.Callback
function Operations:letters(callback)
  if not self.name then return self:refuse("letters", "not_connected", callback) end
  self:submit("letters", { player = self.name }, callback)
end

---Lists what is left of the offers that have a stock, however many pages that takes.
---@param shop string
---@param side "sells"|"buys"
---@param callback? coffer.Callback
function Operations:stocks(shop, side, callback)
  local stocks = {} ---@type table<string, integer>
  ---@param last string
  local function ask_after(last)
    self:submit("stocks", { shop = shop, buys = side == "buys", after = last }, function(answer)
      for _, entry in ipairs(answer.entries or {}) do
        stocks[entry.name], last = entry.value, entry.name
      end
      if answer.ok and answer.value == 1 then return ask_after(last) end
      answer.stocks = answer.ok and stocks or nil
      if callback then callback(answer) end
    end)
  end
  ask_after("")
end

return Operations
