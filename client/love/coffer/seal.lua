-- Encrypts and tags one connection's messages.
local here = (...):match("^(.*%.)")
local aes = require(here .. "aes") ---@type coffer.Aes
local bit = require("bit")
local codec = require(here .. "codec") ---@type coffer.Codec
local crypto = require(here .. "crypto") ---@type coffer.Crypto

---One direction of a connection. Its sender wraps each message, and its receiver unwraps it.
---@class coffer.Seal
---@field private cipher fun(first_counter: string, text: string): string
---@field private sign fun(message: string): string
---@field private count integer of the messages so far
local Seal = {}
Seal.__index = Seal

local TAG_SIZE, CIPHER_KEY_SIZE = 16, 16
local BLOCK_ZERO = ("\0"):rep(8)

---Takes as long wherever they differ.
---@param tag string
---@param other string as long
---@return boolean
local function are_equal(tag, other)
  local difference = 0
  for i = 1, TAG_SIZE do difference = bit.bor(difference, bit.bxor(tag:byte(i), other:byte(i))) end
  return difference == 0
end

---@param signature string the ticket's
---@param challenge string the whole message
---@param login string the login message without its tag
---@return string
function Seal.derive_key(signature, challenge, login)
  return crypto.signer(signature)("coffer connection key" .. challenge .. login)
end

---@param key string the connection's
---@param sender "client"|"server"
---@return coffer.Seal
function Seal.new(key, sender)
  local derive = crypto.signer(key)
  return setmetatable({
    cipher = aes.counter_mode(derive(sender .. " cipher"):sub(1, CIPHER_KEY_SIZE)),
    sign = crypto.signer(derive(sender .. " tag")),
    count = 0,
  }, Seal)
end

---@private
---@param body string
---@return string
function Seal:tag(body)
  return self.sign(codec.pack("u64", self.count) .. body):sub(1, TAG_SIZE)
end

---@private
---@param text string
---@return string
function Seal:apply_cipher(text)
  return self.cipher(codec.pack("u64", self.count) .. BLOCK_ZERO, text)
end

---Only the login goes out like this, since the server needs it to work out the keys.
---@param body string
---@return string message
function Seal:wrap_readable(body)
  local tag = self:tag(body)
  self.count = self.count + 1
  return body .. tag
end

---@param sections string
---@return string message
function Seal:wrap(sections)
  return self:wrap_readable(self:apply_cipher(sections))
end

---@param message string
---@return string? sections nil unless this is the sender's next message
function Seal:unwrap(message)
  local body, tag = message:sub(1, -TAG_SIZE - 1), message:sub(-TAG_SIZE)
  if body == "" or not are_equal(tag, self:tag(body)) then return nil end
  local sections = self:apply_cipher(body)
  self.count = self.count + 1
  return sections
end

return Seal
