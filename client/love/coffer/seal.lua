-- The tags on one connection's messages.
local here = (...):match("^(.*%.)")
local codec = require(here .. "codec") ---@type coffer.Codec
local crypto = require(here .. "crypto") ---@type coffer.Crypto

---@class coffer.Seal
---@field private sign fun(message: string): string
---@field private sent integer
---@field private received integer
local Seal = {}
Seal.__index = Seal

local TAG_SIZE = 16
local FROM_CLIENT, FROM_SERVER = "\0", "\1"

---@param signature string the ticket's
---@param nonce string the challenge's
---@param login string the login message without its tag
---@return string
function Seal.derive_key(signature, nonce, login)
  return crypto.signer(signature)("coffer connection key" .. nonce .. login)
end

---@param key string
---@return coffer.Seal
function Seal.new(key)
  return setmetatable({ sign = crypto.signer(key), sent = 0, received = 0 }, Seal)
end

---@private
---@param sender string
---@param counter integer
---@param body string
---@return string
function Seal:tag(sender, counter, body)
  return self.sign(sender .. codec.pack("u64", counter) .. body):sub(1, TAG_SIZE)
end

---@param body string
---@return string message
function Seal:wrap(body)
  local tag = self:tag(FROM_CLIENT, self.sent, body)
  self.sent = self.sent + 1
  return body .. tag
end

---@param message string
---@return string? body nil unless this is the server's next message
function Seal:unwrap(message)
  local body = message:sub(1, -TAG_SIZE - 1)
  if message:sub(-TAG_SIZE) ~= self:tag(FROM_SERVER, self.received, body) then return nil end
  self.received = self.received + 1
  return body
end

return Seal
