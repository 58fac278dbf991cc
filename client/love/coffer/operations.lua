-- All that a player can ask of the server: the calls of calls.lua, and those here that need more.
-- Each takes a callback last, which may be left out, and which gets exactly one answer during a
-- later `update`.
local here = (...):match("^(.*%.)")
local arguments = require(here .. "arguments") ---@type coffer.Arguments
local Calls = require(here .. "calls") ---@type coffer.Calls
local prices = require(here .. "prices") ---@type coffer.Prices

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
---@field restocks_in? table<string, integer> of `stocks`: the seconds, for those that restock
---@field matches? boolean of `verify`
---@field wire_value? string the value's 8 bytes
---@field entries? coffer.Section[]

---@alias coffer.Callback fun(answer: coffer.Answer)

---An open chest, or its name.
---@alias coffer.Chest coffer.Inventory|string

---@class coffer.Operations: coffer.Calls
---@field catalog? coffer.Catalog
---@field inventory? coffer.Inventory the player's own, from the first `ready` on
---@field trade? coffer.Trade
---@field name? string the player's
---@field protected refuse fun(self, operation: string, reason: string, callback?: coffer.Callback)
---@field protected mend fun(self)
---@field state_hash fun(self): string
local Operations = setmetatable({}, { __index = Calls })

local place = arguments.place
local PLAYER, EVERYTHING, LEAVE_EXCESS = 0, 2, 0

---@param offer coffer.Offer
---@param count integer
---@param price coffer.Amount[]
---@return table fields
local function deal(offer, count, price)
  local named = {} ---@type table[]
  for i, amount in ipairs(price) do named[i] = { name = amount.item.key, value = amount.count } end
  return { shop = offer.shop, item = offer.item.key, count = count, price = named }
end

---@param own? coffer.Inventory
---@param slot coffer.Place
---@return coffer.Stack? stack the one that was drawn with the slot, or else that lies there now
local function stack_seen(own, slot)
  local drawn = (slot --[[@as coffer.Slot]]).stack
  if drawn then return drawn end
  local container = own and own:container(slot.container ~= "" and slot.container or nil)
  return container and container:covering(slot.index)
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

---@param slots coffer.Place[]
---@param one_each? boolean else even shares
---@param callback? coffer.Callback
function Operations:drag(slots, one_each, callback)
  local places = {} ---@type table[]
  for i, slot in ipairs(slots) do places[i] = place(slot) end
  self:submit("drag", { places = places, one_each = one_each }, callback)
end

---@param container? coffer.Container by default one's own main container
---@param callback? coffer.Callback
function Operations:sort(container, callback)
  local handle, key = container and container.handle or 0, container and container.key or ""
  self:submit("sort", { inventory = handle, container = key }, callback)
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
  local wanted = up_to and arguments.AS_MANY_AS_POSSIBLE or times or 1
  self:submit("craft", { recipe = known.wire_index, times = wanted, up_to = up_to }, callback)
end

---@param name string
---@param callback? coffer.Callback
function Operations:open(name, callback)
  self:submit("open", { chest = name }, after(callback, function(answer)
    answer.chest = self.chests[name]
  end))
end

---@param slot coffer.Place
---@param count? integer by default the whole stack
---@param callback? coffer.Callback
function Operations:drop(slot, count, callback)
  local fields = { place = place(slot) }
  fields.count, fields.up_to = arguments.count_or_all(count)
  self:submit("drop", fields, after(callback, function(answer)
    answer.pile = ("pile.%d"):format(answer.value)
  end))
end

---@param offer coffer.Offer of a shop's `sells`, as it was drawn
---@param count integer
---@param callback? coffer.Callback
function Operations:buy(offer, count, callback)
  self:submit("buy", deal(offer, count, offer.price), callback)
end

---It names the stack's sale price. So a stack that has worn since it was drawn is not sold.
---@param offer coffer.Offer of a shop's `buys`, as it was drawn
---@param slot coffer.Place
---@param count integer
---@param callback? coffer.Callback
function Operations:sell(offer, slot, count, callback)
  local from = place(slot)
  local stack = stack_seen(self.inventory, slot)
  local price = offer.price
  if stack and stack.item.key == offer.item.key then price = prices.of_sale(offer, stack) end
  local fields = deal(offer, count, price)
  fields.place = from
  self:submit("sell", fields, callback)
end

---@param slot coffer.Place
---@param count integer 0 withdraws the offer
---@param callback? coffer.Callback
function Operations:trade_offer(slot, count, callback)
  local handle = self.trade and self.trade.handle or arguments.NO_SUCH_HANDLE
  self:submit("trade_offer", { trade = handle, place = place(slot), count = count }, callback)
end

---The answer's value is 1 if it made the exchange.
---@param trade coffer.Trade as it was drawn, so that a later change refuses
---@param callback? coffer.Callback
function Operations:trade_accept(trade, callback)
  self:submit("trade_accept", { trade = trade.handle, revision = trade.revision }, callback)
end

---Makes items from nothing, which needs a creative ticket.
---@param key string
---@param count integer
---@param callback? coffer.Callback
function Operations:add(key, count, callback)
  self:add_with_data(key, count, "", callback)
end

---Like `add`, and the new units have that data.
---@param key string
---@param count integer
---@param data_text string JSON
---@param callback? coffer.Callback
function Operations:add_with_data(key, count, data_text, callback)
  if not self.catalog then return self:refuse("add", "not_connected", callback) end
  local item = self.catalog:item(key)
  if not item then return self:refuse("add", "unknown_item", callback) end
  local owner = { kind = PLAYER, name = self.name }
  local target = { owner = owner, serial = 0, container = "", slot = 0, extent = EVERYTHING }
  self:submit("add", {
    to = target, item = item.id, count = count, excess = LEAVE_EXCESS, tags = {}, data = data_text,
  }, callback)
end

---Compares the state hash with the server's, and refreshes if they differ.
---@param callback? coffer.Callback
function Operations:verify(callback)
  self:submit("sync", { with_hash = true }, after(callback, function(answer)
    answer.matches = answer.wire_value == self:state_hash()
    if not answer.matches then self:mend() end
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
  local stocks, restocks_in = {}, {} ---@type table<string, integer>, table<string, integer>
  ---@param last string
  local function ask_after(last)
    self:submit("stocks", { shop = shop, buys = side == "buys", after = last }, function(answer)
      for _, entry in ipairs(answer.entries or {}) do
        stocks[entry.name], last = entry.value, entry.name
        restocks_in[entry.name] = entry.seconds ~= 0 and entry.seconds or nil
      end
      if answer.ok and answer.value == 1 then return ask_after(last) end
      if answer.ok then answer.stocks, answer.restocks_in = stocks, restocks_in end
      if callback then callback(answer) end
    end)
  end
  ask_after("")
end

return Operations
