-- What the player may do in each container of one open chest.
local bit = require("bit")

---@class coffer.Permit
---@field view boolean without it, the container is not sent
---@field deposit boolean
---@field withdraw boolean
---@field arrange boolean
---@field discard boolean
---@field quota? integer the units that may be withdrawn in each period
---@field period? integer in seconds
---@field left? integer of the quota
---@field resets_at? number on the world clock; none while nothing is counted

---@class coffer.Permits
---@field private whole coffer.Section for each container that has none of its own
---@field private by_container table<string, coffer.Section>
local Permits = {}
Permits.__index = Permits

local VERBS = { "view", "deposit", "withdraw", "arrange", "discard" }

---@param whole coffer.Section the `permit` section that names no container
---@return coffer.Permits
function Permits.new(whole)
  return setmetatable({ whole = whole, by_container = {} }, Permits)
end

---Those of a chest about which the server has said nothing.
Permits.EVERYTHING = Permits.new({ section = "permit", verbs = 2 ^ #VERBS - 1, quota = 0 })

---@param section coffer.Section a `permit` section that names a container
function Permits:add(section)
  self.by_container[section.container] = section
end

---@param key string a container's
---@return coffer.Permit
function Permits:of(key)
  local sent = self.by_container[key] or self.whole
  local permit, counted = {}, sent.shared and self.whole or sent
  for position, verb in ipairs(VERBS) do
    permit[verb] = bit.band(sent.verbs, bit.lshift(1, position - 1)) ~= 0
  end
  if counted.quota ~= 0 then
    permit.quota, permit.period, permit.left = counted.quota, counted.period, counted.left
    permit.resets_at = counted.until_ms ~= 0 and counted.until_ms / 1000 or nil
  end
  return permit
end

return Permits
