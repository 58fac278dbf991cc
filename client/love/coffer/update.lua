-- Reads one message's sections into what they say. It changes nothing, so that a message with a
-- fault is not half applied.
local here = (...):match("^(.*%.)")
local Catalog = require(here .. "catalog") ---@type coffer.Catalog
local codec = require(here .. "codec") ---@type coffer.Codec
local Inventory = require(here .. "inventory") ---@type coffer.Inventory
local Patch = require(here .. "patch") ---@type coffer.Patch
local stacks = require(here .. "stacks") ---@type coffer.Stacks

---@class coffer.Letter
---@field number integer
---@field sent_at number seconds since 1970
---@field sender? string none for the game, or if it has returned
---@field expires_in? integer seconds; none for never
---@field is_returned boolean it is the player's own, and has come back
---@field text string
---@field stacks coffer.Stack[]

---Timed crafts of one recipe.
---@class coffer.Order
---@field number integer for `cancel_order`; 0 in a furnace
---@field recipe string its key
---@field times integer that are left; 0 once it is cancelled
---@field begins_at number its next craft, on the world clock
---@field ends_at number
---@field is_waiting boolean for room

---@class coffer.Trade
---@field handle integer
---@field revision integer
---@field partner string
---@field accepted boolean
---@field partner_accepted boolean
---@field gives coffer.Slot[] each with the count offered
---@field gets coffer.Stack[]

---An inventory as a snapshot has it: whole, or as changes with their patches.
---@class coffer.View
---@field whole? coffer.Inventory
---@field changes coffer.Section
---@field patches coffer.Patch[]
---@field orders coffer.Order[]

---@class coffer.Update
---@field catalog coffer.Catalog
---@field answer? coffer.Section
---@field detail? string about a refusal
---@field entries coffer.Section[] attached to the answer
---@field letters coffer.Letter[] attached to the answer
---@field has_snapshot? boolean
---@field is_join? boolean
---@field inventories coffer.Inventory[]
---@field has_mismatch? boolean some changes do not fit what is held
---@field closed coffer.Section[]
---@field notices coffer.Section[] `retagged`, `asked` and `mailed`
---@field permits coffer.Section[]
---@field clock? coffer.Section
---@field flags? table<string, true>
---@field trade? coffer.Trade
---@field package filling? coffer.Inventory
---@field package patches? coffer.Patch[] in place of that, after a `changes` section
---@field package views coffer.View[]
---@field package mailbox? coffer.Inventory
---@field package placeholders table<integer, coffer.Item>

---@class coffer.Updates
local updates = {}

local CAUSE_JOIN = 0

---@type table<string, fun(update: coffer.Update, section: coffer.Section)>
local readers = {}

function readers.answer(update, section) update.answer = section end
function readers.detail(update, section) update.detail = section.text end
function readers.entry(update, section) table.insert(update.entries, section) end
function readers.closed(update, section) table.insert(update.closed, section) end
function readers.permit(update, section) table.insert(update.permits, section) end
function readers.clock(update, section) update.clock = section end
function readers.retagged(update, section) table.insert(update.notices, section) end
readers.asked, readers.mailed = readers.retagged, readers.retagged

function readers.letter(update, section)
  table.insert(update.letters, {
    number = section.number,
    sent_at = section.unix_ms / 1000,
    sender = section.sender ~= "" and section.sender or nil,
    expires_in = section.seconds ~= 0 and section.seconds or nil,
    is_returned = section.is_returned,
    text = section.text,
    stacks = {},
  })
end

function readers.snapshot(update, section)
  update.has_snapshot, update.is_join = true, section.cause == CAUSE_JOIN
end

-- A mailbox has handle 0, as one's own inventory has. Only its place, ahead of any snapshot, tells.
function readers.inventory(update, section)
  update.filling, update.patches = Inventory.new(section, update.catalog), nil
  if update.has_snapshot then
    table.insert(update.views, { whole = update.filling, orders = {} })
  else
    update.mailbox = update.filling
  end
end

function readers.placeholder(update, section)
  update.placeholders[section.item] = Catalog.placeholder(section.key, section.bound)
end

---@param update coffer.Update
---@return coffer.ItemLookup
local function items_of(update)
  return function(id)
    return assert(update.catalog.items_by_id[id] or update.placeholders[id], "an unknown item id")
  end
end

function readers.container(update, section)
  local inventory = assert(update.filling, "a container is of no inventory")
  inventory:add_container(section, stacks.of_container(section, items_of(update)))
end

function readers.changes(update, section)
  assert(update.has_snapshot, "changes are of no snapshot")
  update.filling, update.patches = nil, {}
  table.insert(update.views, { changes = section, patches = update.patches, orders = {} })
end

function readers.patch(update, section)
  local patches = assert(update.patches, "a patch is of no changes")
  table.insert(patches, Patch.new(section, items_of(update)))
end

function readers.order(update, section)
  local view = assert(update.views[#update.views], "an order is of no inventory")
  table.insert(view.orders, {
    number = section.number,
    recipe = section.recipe,
    times = section.times,
    begins_at = section.begins_ms / 1000,
    ends_at = section.ends_ms / 1000,
    is_waiting = section.waiting,
  })
end

function readers.flags(update, section)
  update.flags = {}
  for _, name in ipairs(section.names) do update.flags[name] = true end
end

function readers.trade(update, section)
  update.trade = {
    handle = section.handle,
    revision = section.revision,
    partner = section.partner,
    accepted = section.has_accepted,
    partner_accepted = section.partner_has_accepted,
    gives = {},
    gets = {},
  }
end

function readers.offered(update, section)
  local keyed = codec.unpack("keyed_stack", section.stack) ---@type table
  local stack = stacks.from_keyed(keyed, section.slot, update.catalog)
  stacks.set_offered_ages(stack, section.ages)
  if section.container == "" then
    table.insert(update.trade.gets, stack)
  else
    table.insert(update.trade.gives,
      { handle = 0, container = section.container, index = stack.index, stack = stack })
  end
end

---Raises if the sections make no sense together.
---@param sections coffer.Section[]
---@param catalog coffer.Catalog
---@param held table<integer, coffer.Inventory> by handle
---@return coffer.Update
function updates.read(sections, catalog, held)
  ---@type coffer.Update
  local update = {
    catalog = catalog,
    entries = {},
    letters = {},
    inventories = {},
    closed = {},
    notices = {},
    permits = {},
    placeholders = {},
    views = {},
  }
  for _, section in ipairs(sections) do
    if readers[section.section] then readers[section.section](update, section) end
  end
  for _, view in ipairs(update.views) do
    local inventory, fits = view.whole, true
    if not inventory then
      inventory, fits = Patch.apply_all(held[view.changes.handle], view.changes, view.patches)
    end
    if inventory then inventory.orders = view.orders end
    update.inventories[#update.inventories + 1] = inventory
    update.has_mismatch = update.has_mismatch or not fits
  end
  for _, letter in ipairs(update.letters) do
    local container = update.mailbox:container(("%d"):format(letter.number))
    letter.stacks = container and container.stacks or {}
  end
  return update
end

return updates
