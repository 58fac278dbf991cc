-- Gets the catalog that the server announces, unless it is the one already held.
local here = (...):match("^(.*%.)")
local Catalog = require(here .. "catalog") ---@type coffer.Catalog
local codec = require(here .. "codec") ---@type coffer.Codec

---@class coffer.Download
---@field catalog? coffer.Catalog the last that was complete
---@field private hash? string of the one that is wanted
---@field private size integer
---@field private parts string[]
---@field private offset integer
local Download = {}
Download.__index = Download

local MAX_SIZE = 64 * 1024 * 1024

---@param cached? string a catalog's text; a damaged one is only a cache miss
---@return coffer.Download
function Download.new(cached)
  local self = setmetatable({ size = 0, parts = {}, offset = 0 }, Download)
  local readable, catalog = pcall(Catalog.parse, cached)
  if readable then self.catalog = catalog end
  return self
end

---@private
---@return string section a fetch, or the join once the catalog is here
function Download:next_step()
  if not self.catalog or self.catalog.hash ~= self.hash then
    return codec.encode("fetch", { hash = self.hash, offset = self.offset })
  end
  self.hash, self.parts = nil, {}
  return codec.encode("join", { catalog = self.catalog.hash })
end

---@param announcement coffer.Section
---@return string reply
function Download:begin(announcement)
  assert(announcement.size <= MAX_SIZE, "the catalog is too large")
  self.hash, self.size, self.parts, self.offset = announcement.hash, announcement.size, {}, 0
  return self:next_step()
end

---Raises if the parts do not add up to what was announced.
---@param part coffer.Section
---@return string? reply none for a part of an older catalog
function Download:continue(part)
  if part.hash ~= self.hash or part.offset ~= self.offset then return nil end
  assert(#part.bytes > 0, "a part of the catalog is empty")
  self.parts[#self.parts + 1], self.offset = part.bytes, self.offset + #part.bytes
  if self.offset >= self.size then
    local catalog = Catalog.parse(table.concat(self.parts))
    assert(catalog.hash == self.hash, "the catalog does not match its hash")
    self.catalog = catalog
  end
  return self:next_step()
end

return Download
