-- Reads a catalog's text piece by piece. The text has one entry on each line.
local here = (...):match("^(.*%.)")
local Catalog = require(here .. "catalog") ---@type coffer.Catalog
local json = require(here .. "json") ---@type coffer.Json

---@class coffer.CatalogReader
---@field private catalog coffer.Catalog
---@field private step fun()
---@field private pieces string[]
---@field private line string[] the pieces of one that has not ended
---@field private list? string the name of the one that is open
local CatalogReader = {}
CatalogReader.__index = CatalogReader

---@param step fun() is called for each small piece of work, and may yield
---@return coffer.CatalogReader
function CatalogReader.new(step)
  local fields = { catalog = Catalog.new(), step = step, pieces = {}, line = {} }
  return setmetatable(fields, CatalogReader)
end

---@private
---@param line string
function CatalogReader:take_line(line)
  self.step()
  if not self.list then
    self.list = line:match('^"([^"]*)"')
  elseif line:sub(1, 1) == "]" then
    self.list = nil
  else
    local entry = json.decode(line:sub(-1) == "," and line:sub(1, -2) or line, self.step)
    self.catalog:add(self.list, entry, self.step)
  end
end

---Raises if the text is no catalog.
---@param piece string the next bytes, which may end anywhere
function CatalogReader:read(piece)
  self.pieces[#self.pieces + 1] = piece
  local at = 1
  while at <= #piece do
    local stop = piece:find("\n", at, true)
    self.line[#self.line + 1] = piece:sub(at, stop and stop - 1)
    if not stop then return end
    local line = table.concat(self.line)
    self.line, at = {}, stop + 1
    self:take_line(line)
  end
end

---Raises if the text was not whole.
---@param hash string
---@return coffer.Catalog
function CatalogReader:finish(hash)
  local catalog = self.catalog
  assert(not self.list and not self.line[1], "the catalog is cut short")
  assert(catalog.layouts.default, "the catalog has no default layout")
  catalog.text, catalog.hash = table.concat(self.pieces), hash
  return catalog
end

return CatalogReader
