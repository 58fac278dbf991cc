-- Gets the catalog that the server announces, unless it is the one already held, and then joins.
-- The work is a coroutine that does a little in each poll, so that no frame waits for all of it.
local here = (...):match("^(.*%.)")
local CatalogReader = require(here .. "catalog_reader") ---@type coffer.CatalogReader
local codec = require(here .. "codec") ---@type coffer.Codec
local crypto = require(here .. "crypto") ---@type coffer.Crypto

---@class coffer.Download
---@field catalog? coffer.Catalog the last that was complete
---@field private changes_only boolean
---@field private cached? { text: string, hash: string } read only if the server has the same
---@field private task? fun(): string? resumes the coroutine
---@field private steps_left integer in this poll
---@field private wanted? { hash: string, offset: integer } the part that has been asked for
---@field private arrived? string that part, compressed
local Download = {}
Download.__index = Download

local MAX_SIZE = 64 * 1024 * 1024
local PART_SIZE = 64 * 1024
-- A step is about one JSON value. That is enough for a usual part, and cuts up the long line of a
-- large shop.
local STEPS_PER_POLL = 8192

---@param cached? string a catalog's text; a damaged one is only a cache miss
---@param changes_only boolean what the join asks for
---@return coffer.Download
function Download.new(cached, changes_only)
  local kept = type(cached) == "string" and { text = cached, hash = crypto.short_hash(cached) }
  return setmetatable({ cached = kept or nil, changes_only = changes_only }, Download)
end

---Runs in the coroutine, as do the next two.
---@private
function Download:step()
  self.steps_left = self.steps_left - 1
  if self.steps_left < 0 then coroutine.yield() end
end

---@private
---@param hash string
---@param offset integer
---@return string text of that part
function Download:obtain(hash, offset)
  if self.cached and self.cached.hash == hash then
    if offset > 0 then coroutine.yield() end
    return self.cached.text:sub(offset + 1, offset + PART_SIZE)
  end
  self.wanted = { hash = hash, offset = offset }
  coroutine.yield(codec.encode("fetch", self.wanted))
  return love.data.decompress("string", "gzip", self.arrived) --[[@as string]]
end

---@private
---@param hash string
---@param size integer
---@return string join
function Download:run(hash, size)
  if not self.catalog or self.catalog.hash ~= hash then
    local reader = CatalogReader.new(function() self:step() end)
    for offset = 0, size - 1, PART_SIZE do
      local text = self:obtain(hash, offset)
      assert(#text == math.min(PART_SIZE, size - offset), "a part of the catalog has a wrong size")
      reader:read(text)
    end
    self.catalog, self.cached = reader:finish(hash), nil
  end
  self:cancel()
  return codec.encode("join", { catalog = hash, changes_only = self.changes_only })
end

function Download:cancel()
  self.task, self.wanted, self.arrived = nil, nil, nil
end

---@param announcement coffer.Section
function Download:begin(announcement)
  assert(announcement.size <= MAX_SIZE, "the catalog is too large")
  self:cancel()
  self.task = coroutine.wrap(function() return self:run(announcement.hash, announcement.size) end)
end

---Ignores a part of an older catalog.
---@param part coffer.Section
function Download:take(part)
  if self.wanted and part.hash == self.wanted.hash and part.offset == self.wanted.offset then
    self.wanted, self.arrived = nil, part.bytes
  end
end

---@return boolean has_work false while it waits for the server, or is done
function Download:has_work()
  return self.task ~= nil and not self.wanted
end

---Does one poll's share of the work. Raises if what came is no catalog.
---@return string? section to send: a fetch, or at last the join
function Download:work()
  self.steps_left = STEPS_PER_POLL
  return self.task()
end

return Download
