-- A player's client of the Coffer inventory server, for LÖVE 11.4. The folder works anywhere in a
-- game's tree.
local here = (...):gsub("[./]init$", "") .. "."
local Client = require(here .. "client") ---@type coffer.Client
local json = require(here .. "json") ---@type coffer.Json
local prices = require(here .. "prices") ---@type coffer.Prices
local random = require(here .. "random") ---@type coffer.Random
local reasons = require(here .. "reasons") ---@type coffer.Reasons
local tickets = require(here .. "ticket") ---@type coffer.Tickets

---@class coffer
local coffer = {
  dev_ticket = tickets.for_development,
  sign_ticket = tickets.sign,
  reason_text = reasons.text,
  sale_price = prices.of_sale,
  null = json.null,
}

---Does not wait: the login goes on in `client:update()`. Raises if the system has no random bytes.
---@param options coffer.Options
---@return coffer.Client
function coffer.connect(options)
  local kind = type(options.ticket)
  assert(kind == "string" or kind == "function", "coffer: `ticket` is a string or a function")
  random.bytes(1) -- so that it raises here, and not in some later frame
  return Client.new(options)
end

return coffer
