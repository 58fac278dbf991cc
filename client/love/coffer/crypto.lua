-- What the protocol makes from SHA-256.
local bit = require("bit")

---@class coffer.Crypto
local crypto = {}

local BLOCK = 64

---@param bytes string
---@return string
local function sha256(bytes)
  return love.data.hash("sha256", bytes)
end

---@param key string
---@param mask integer
---@return string
local function padded(key, mask)
  local bytes = {} ---@type integer[]
  for i = 1, BLOCK do bytes[i] = bit.bxor(key:byte(i) or 0, mask) end
  return string.char(unpack(bytes))
end

---@param key string
---@return fun(message: string): string hmac HMAC-SHA256 under that key
function crypto.signer(key)
  if #key > BLOCK then key = sha256(key) end
  local inner, outer = padded(key, 0x36), padded(key, 0x5c)
  return function(message) return sha256(outer .. sha256(inner .. message)) end
end

---The hash of a catalog or a state: a u64 without its top bit, as 8 bytes.
---@param bytes string
---@return string
function crypto.short_hash(bytes)
  local digest = sha256(bytes)
  return digest:sub(1, 7) .. string.char(digest:byte(8) % 128)
end

return crypto
