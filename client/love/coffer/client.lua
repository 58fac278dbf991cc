-- Ties the session, the mirror and the requests together, and runs the game's callbacks.
local here = (...):match("^(.*%.)")
local Clock = require(here .. "clock") ---@type coffer.Clock
local codec = require(here .. "codec") ---@type coffer.Codec
local cues = require(here .. "cues") ---@type coffer.Cues
local Download = require(here .. "download") ---@type coffer.Download
local Mirror = require(here .. "mirror") ---@type coffer.Mirror
local needs = require(here .. "needs") ---@type coffer.Needs
local Operations = require(here .. "operations") ---@type coffer.Operations
local Queue = require(here .. "queue") ---@type coffer.Queue
local reasons = require(here .. "reasons") ---@type coffer.Reasons
local Requests = require(here .. "requests") ---@type coffer.Requests
local Session = require(here .. "session") ---@type coffer.Session
local stacks = require(here .. "stacks") ---@type coffer.Stacks
local updates = require(here .. "update") ---@type coffer.Updates

---@class coffer.Options
---@field address? string HOST:PORT, by default 127.0.0.1:7777
---@field ticket string|fun(): string? a function is called whenever a ticket is needed
---@field timeout? number seconds of silence after which it reconnects, by default 5
---@field catalog_text? string from an earlier run, to skip the download
---@field changes_only? boolean asks the server for only the slots that change
---@field on? coffer.Handlers

---@class coffer.Retagged
---@field key string the item's
---@field serial integer
---@field tag string
---@field value integer
---@field broke boolean

---@class coffer.Handlers
---@field ready? fun() after each login
---@field disconnected? fun(reason: string, fault?: string) the library will try again
---@field ended? fun(reason: string) for good
---@field catalog? fun(catalog: coffer.Catalog)
---@field changed? fun(inventory: coffer.Inventory, previous?: coffer.Inventory)
---@field closed? fun(inventory: coffer.Inventory, reason: string)
---@field cue? fun(cue: coffer.Cue)
---@field refused? fun(answer: coffer.Answer) of any request, before its own callback
---@field flags? fun(flags: table<string, true>)
---@field permits? fun(chest: coffer.Inventory)
---@field retagged? fun(change: coffer.Retagged)
---@field asked? fun(player: string)
---@field trade? fun(trade: coffer.Trade)
---@field trade_ended? fun(trade: coffer.Trade, reason: string)
---@field mailed? fun(sender?: string)

---@class coffer.Conditions
---@field dry_run? boolean
---@field unchanged? coffer.Inventory[] refuse unless each still has that revision

---@class coffer.Client: coffer.Operations
---@field on coffer.Handlers
---@field status "connecting"|"ready"|"reconnecting"|"ended"
---@field reason? string why it is not ready
---@field sounds boolean false drops cues
---@field watched_chests table<string, coffer.Inventory>
---@field watched_players table<string, coffer.Inventory>
---@field flags table<string, true>
---@field private session coffer.Session
---@field private download coffer.Download
---@field private mirror coffer.Mirror
---@field private world_clock coffer.Clock
---@field private requests coffer.Requests
---@field private conditions? coffer.Conditions
---@field private is_joined boolean
---@field private frames integer
---@field private due coffer.Queue
local Client = setmetatable({}, { __index = Operations })
Client.__index = Client

-- So that a flood cannot hold up a frame for long.
local MESSAGES_PER_POLL = 1024

---@param operation string
---@param reason string
---@return coffer.Answer
local function new_answer(operation, reason)
  return {
    operation = operation,
    ok = reason == "ok",
    reason = reason,
    text = reasons.text(reason),
    value = 0,
    leftover = 0,
  }
end

---@param share number
---@return number
local function clamp(share)
  return math.min(math.max(share, 0), 1)
end

---@param options coffer.Options
---@return coffer.Client
function Client.new(options)
  local self = setmetatable({ on = options.on or {}, status = "connecting", sounds = true }, Client)
  self:start(options)
  return self
end

---@package
---@param options coffer.Options
function Client:start(options)
  self.is_joined, self.frames, self.due = false, 0, Queue.new()
  self.download = Download.new(options.catalog_text, options.changes_only == true)
  self.requests, self.world_clock = Requests.new(), Clock.new()
  self.mirror = Mirror.new(function(...) self:emit(...) end)
  self:publish()
  self.session = Session.new(options, {
    message = function(sections) self:take(sections) end,
    link_lost = function(reason, fault) self:lose_link(reason, fault) end,
    expired = function() self:abandon_requests() end,
    ended = function(reason) self:finish(reason) end,
  })
end

---@private
---@param event string
---@param first? any
---@param second? any
function Client:emit(event, first, second)
  self.due:add(function()
    if self.on[event] then self.on[event](first, second) end
  end)
end

---@private
---@param answer coffer.Answer
---@param callback? coffer.Callback
function Client:deliver(answer, callback)
  if not answer.ok then self:emit("refused", answer) end
  if callback then self.due:add(function() callback(answer) end) end
end

---@protected
---@param operation string
---@param reason string
---@param callback? coffer.Callback
function Client:refuse(operation, reason, callback)
  self:deliver(new_answer(operation, reason), callback)
end

---@private
---@return string sections
function Client:encode_conditions()
  local conditions, parts = self.conditions or {}, {} ---@type coffer.Conditions, string[]
  for i, inventory in ipairs(conditions.unchanged or {}) do
    local guard = { inventory = inventory.handle, revision = inventory.revision }
    parts[i] = codec.encode("guard", guard)
  end
  if conditions.dry_run then parts[#parts + 1] = codec.encode("dry_run", {}) end
  return table.concat(parts)
end

---@protected
---@param operation string
---@param fields table
---@param callback? coffer.Callback
function Client:submit(operation, fields, callback)
  assert(callback == nil or type(callback) == "function", "coffer: a callback is a function")
  local encoded, result = pcall(codec.encode, operation, fields) ---@type boolean, any
  if not encoded and type(result) ~= "table" then error(result, 3) end
  if not encoded then return self:refuse(operation, result.reason, callback) end
  if self.status == "ended" then return self:refuse(operation, "not_connected", callback) end
  local added = self.requests:add({
    operation = operation,
    body = self:encode_conditions() .. result,
    catalog = self.catalog and self.catalog.hash,
    callback = callback,
  })
  if not added then self:refuse(operation, "limit_reached", callback) end
end

---@private
function Client:publish()
  local mirror = self.mirror
  self.inventory, self.chests = mirror.by_handle[0], mirror.chests
  self.watched_chests, self.watched_players = mirror.watched_chests, mirror.watched_players
  self.flags, self.trade = mirror.flags, mirror.trade
  self.name = self.inventory and self.inventory.name
end

---@private
---@param request coffer.Request
---@param update coffer.Update
function Client:answer(request, update)
  local sent = update.answer --[[@as coffer.Section]]
  local answer = new_answer(request.operation, reasons.name(sent.reason))
  answer.value, answer.wire_value = codec.unpack("u64", sent.value), sent.value
  answer.leftover, answer.entries, answer.detail = sent.leftover, update.entries, update.detail
  if answer.ok and request.operation == "letters" then answer.letters = update.letters end
  self:deliver(answer, request.callback)
end

---A new catalog is shown only now, together with the inventories that were read by it.
---@private
---@param catalog coffer.Catalog
function Client:join(catalog)
  self.is_joined = true
  -- If a reload was undone at once, then the join that the server took is from before both.
  self.download:cancel()
  self.session:settle()
  if self.catalog ~= catalog then self:emit("catalog", catalog) end
  if self.status ~= "ready" then self:emit("ready") end
  self.catalog, self.status, self.reason = catalog, "ready", nil
end

---For a mirror that has drifted. One refresh mends all that drifts until it is answered.
---@protected
function Client:mend()
  if self.requests.refreshes == 0 then self:refresh() end
end

---@private
---@param update coffer.Update
function Client:apply(update)
  local request = update.answer and self.requests:take_answered(update.answer.sequence)
  local is_audible = self.status == "ready" and self.sounds and self.frames >= cues.QUIET_FRAMES
  local before = self.inventory
  if update.is_join then self:join(update.catalog) end
  if update.clock then self.world_clock:set(update.clock) end
  self.mirror:apply(update)
  self:publish()
  if is_audible and before and before ~= self.inventory then
    local cue = cues.between(before, self.inventory)
    if cue then self:emit("cue", cue) end
  end
  if request then self:answer(request, update) end
  if update.has_mismatch then self:mend() end
end

---@private
---@param sections coffer.Section[]
function Client:take(sections)
  local catalog = self.download.catalog
  if catalog then self:apply(updates.read(sections, catalog, self.mirror.by_handle)) end
  for _, section in ipairs(sections) do
    if section.section == "catalog" then
      self.is_joined = false
      self.download:begin(section)
    elseif section.section == "catalog_part" then
      self.download:take(section)
    end
  end
end

---@private
function Client:read_catalog()
  if not self.download:has_work() then return end
  self.session:stop_waiting()
  local understood, result = pcall(self.download.work, self.download)
  if not understood then return self.session:reject(tostring(result)) end
  if result then self.session:ask(result) end
end

---@private
---@param status "connecting"|"reconnecting"|"ended"
---@param reason string
function Client:go_offline(status, reason)
  self.status, self.reason, self.is_joined = status, reason, false
  self.download:cancel()
  self.requests:rewind()
  self.mirror:lose_link()
  self:publish()
end

---@private
---@param reason string
---@param fault? string
function Client:lose_link(reason, fault)
  self:go_offline(self.inventory and "reconnecting" or "connecting", reason)
  self:emit("disconnected", reason, fault)
end

---@private
function Client:abandon_requests()
  for _, request in ipairs(self.requests:abandon()) do
    local reason = request.may_have_run and "outcome_unknown" or "not_connected"
    self:refuse(request.operation, reason, request.callback)
  end
end

---@private
---@param reason string
function Client:finish(reason)
  self:go_offline("ended", reason)
  self:abandon_requests()
  self:emit("ended", reason)
end

---@private
function Client:send_requests()
  while self.is_joined do
    local message = self.requests:next_message(self.catalog.hash)
    if not message then break end
    self.session:send(message)
  end
  self.session:flush()
end

---Like `update`, but it counts no frame: call it during a long load, and cues stay quiet.
function Client:poll()
  self.session:tick()
  self.due:run()
  for _ = 1, MESSAGES_PER_POLL do
    local handled = self.session:receive()
    self.due:run()
    if not handled then break end
  end
  self:read_catalog()
  self.due:run()
  self:send_requests()
end

---Call it in each frame. It sends, receives and runs callbacks, and never waits.
function Client:update()
  self:poll()
  self.frames = self.frames + 1
end

---Gives the ticket that the `ticket` function could not return at once.
---@param ticket string
function Client:set_ticket(ticket)
  self.session:set_ticket(ticket)
end

---Ends the session. It is fit for `love.quit`, as the goodbye leaves at once.
function Client:logout()
  self:send_requests()
  self.session:log_out()
end

---`client:with({ dry_run = true }):craft("sword", 1, callback)`
---@param conditions coffer.Conditions
---@return coffer.Operations
function Client:with(conditions)
  return setmetatable({ conditions = conditions }, { __index = self })
end

---@return integer requests that have no answer yet
function Client:pending()
  return self.requests:count()
end

---@return string hash 8 bytes
function Client:state_hash()
  return self.mirror:state_hash()
end

---@param key string an item's
---@return integer units carried
function Client:count(key)
  return self.inventory and self.inventory:count(key) or 0
end

---@return number seconds on the world clock, by which things spoil and crafts finish
function Client:clock()
  return self.world_clock:now()
end

---@param stack coffer.Stack
---@return number share from 1 if it is new, or does not spoil, down to 0
function Client:freshness(stack)
  return clamp(stacks.life_left(stack, self:clock()))
end

---@param order coffer.Order
---@return number share of its next craft that is done, from 0 to 1
function Client:progress(order)
  local seconds = order.ends_at - order.begins_at
  return seconds > 0 and clamp((self:clock() - order.begins_at) / seconds) or 0
end

---@param chest coffer.Chest
---@param container? string by default that of `chest:container()`
---@return coffer.Permit? permit none unless the chest is open
function Client:permit(chest, container)
  local open = type(chest) == "string" and self.chests[chest] or chest
  return type(open) == "table" and self.mirror:permit(open.handle, container) or nil
end

---How often the player has the inputs, tools and flags for a recipe. Room is the server's to judge.
---@param recipe coffer.Recipe|string
---@return integer times
function Client:craftable(recipe)
  local key = type(recipe) == "string" and recipe or recipe.key
  local known = self.catalog and self.catalog:recipe(key)
  -- One without inputs has them in fields that this client does not know.
  if not known or #known.inputs + #known.any == 0 then return 0 end
  for _, flag in ipairs(known.requires) do
    if not self.flags[flag] then return 0 end
  end
  return self.inventory and needs.times(known, self.inventory) or 0
end

return Client
