-- Tickets: HS256 JSON Web Tokens.
local here = (...):match("^(.*%.)")
local crypto = require(here .. "crypto") ---@type coffer.Crypto

---@class coffer.Tickets
local ticket = {}

---@class coffer.Ticket
---@field claims string
---@field signature string never sent

local MAX_CLAIMS = 4096
local SIGNATURE_DIGITS = 43
local DEFAULT_LIFE = 600
local DEVELOPMENT_SECRET = "coffer-development-secret-known-to-everyone"

---@param bytes string
---@return string
local function to_base64url(bytes)
  local text = love.data.encode("string", "base64", bytes) --[[@as string]]
  return (text:gsub("[+/=]", { ["+"] = "-", ["/"] = "_", ["="] = "" }))
end

---@param text string
---@return string
local function quoted(text)
  local escaped = text:gsub('[%c"\\]', function(char) return ("\\u%04x"):format(char:byte()) end)
  return '"' .. escaped .. '"'
end

---@param text string
---@return coffer.Ticket? ticket nil if the text is not shaped like one
function ticket.parse(text)
  local claims, digits = text:match("^%s*([%w_-]+%.[%w_-]+)%.([%w_-]+)%s*$")
  if not claims or #claims > MAX_CLAIMS or #digits ~= SIGNATURE_DIGITS then return nil end
  local base64 = digits:gsub("[_-]", { ["-"] = "+", ["_"] = "/" }) .. "="
  local signature = love.data.decode("string", "base64", base64) --[[@as string]]
  return { claims = claims, signature = signature }
end

---@class coffer.TicketOptions
---@field expires_at? integer by default in 10 minutes
---@field creative? boolean
---@field account? string to which the player's items bind

---Signs a player's ticket. For tools and tests: a game that holds the secret can be anyone.
---@param name string
---@param secret string the text of the server's secret file
---@param options? coffer.TicketOptions
---@return string
function ticket.sign(name, secret, options)
  options = options or {}
  local payload = ('{"sub":%s,"role":"player","exp":%d%s%s}'):format(quoted(name),
    options.expires_at or os.time() + DEFAULT_LIFE, options.creative and ',"creative":true' or "",
    options.account and ',"account":' .. quoted(options.account) or "")
  local claims = to_base64url('{"alg":"HS256","typ":"JWT"}') .. "." .. to_base64url(payload)
  return claims .. "." .. to_base64url(crypto.signer(secret:match("^%s*(.-)%s*$"))(claims))
end

---A ticket for `cofferd serve --dev`.
---@param name string
---@param options? coffer.TicketOptions
---@return string
function ticket.for_development(name, options)
  return ticket.sign(name, DEVELOPMENT_SECRET, options)
end

return ticket
