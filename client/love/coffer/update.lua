-- Reads one message's sections into what they say. It changes nothing, so that a message with a
-- fault is not half applied.
local here = (...):match("^(.*%.)")
local Catalog = require(here .. "catalog") ---@type coffer.Catalog
local codec = require(here .. "codec") ---@type coffer.Codec
local Inventory = require(here .. "inventory") ---@type coffer.Inventory
local stacks = require(here .. "stacks") ---@type coffer.Stacks

---@class coffer.Letter
---@field number integer
---@field sent_at number seconds since 1970
---@field sender? string none for the game
---@field text string
---@field stacks coffer.Stack[]

---@class coffer.Trade
---@field handle integer
---@field revision integer
---@field partner string
---@field accepted boolean
---@field partner_accepted boolean
---@field gives coffer.Slot[] each with the count offered
---@field gets coffer.Stack[]

---@class coffer.Update
---@field catalog coffer.Catalog
---@field answer? coffer.Section
---@field detail? string about a refusal
---@field entries coffer.Section[] attached to the answer
---@field letters coffer.Letter[] attached to the answer
---@field has_snapshot? boolean
---@field is_join? boolean
---@field inventories coffer.Inventory[]
---@field closed coffer.Section[]
---@field notices coffer.Section[] `retagged`, `asked` and `mailed`
---@field flags? table<string, true>
---@field trade? coffer.Trade
---@field package filling? coffer.Inventory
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
function readers.retagged(update, section) table.insert(update.notices, section) end
readers.asked, readers.mailed = readers.retagged, readers.retagged

function readers.letter(update, section)
  table.insert(update.letters, {
    number = section.number,
    sent_at = section.unix_ms / 1000,
    sender = section.sender ~= "" and section.sender or nil,
    text = section.text,
    stacks = {},
  })
end

function readers.snapshot(update, section)
  update.has_snapshot, update.is_join = true, section.cause == CAUSE_JOIN
end

-- A mailbox has handle 0, as one's own inventory has. Only its place, ahead of any snapshot, tells.
function readers.inventory(update, section)
  update.filling = Inventory.new(section, update.catalog)
  if update.has_snapshot then
    table.insert(update.inventories, update.filling)
  else
    update.mailbox = update.filling
  end
end

function readers.placeholder(update, section)
  update.placeholders[section.item] = Catalog.placeholder(section.key, section.bound)
end

function readers.container(update, section)
  update.filling:add_container(section, function(id)
    return assert(update.catalog.items_by_id[id] or update.placeholders[id], "an unknown item id")
  end)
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
---@return coffer.Update
function updates.read(sections, catalog)
  ---@type coffer.Update
  local update = {
    catalog = catalog,
    entries = {},
    letters = {},
    inventories = {},
    closed = {},
    notices = {},
    placeholders = {},
  }
  for _, section in ipairs(sections) do
    if readers[section.section] then readers[section.section](update, section) end
  end
  for _, letter in ipairs(update.letters) do
    local container = update.mailbox:container(("%d"):format(letter.number))
    letter.stacks = container and container.stacks or {}
  end
  return update
end

return updates
