-- What a shop pays for a stack that may be worn.

---@class coffer.Prices
local prices = {}

local HALF = 2 ^ 16

---All three are below 2^31. A double would round their product, so this is a long division in two
---steps, in which nothing reaches 2^48.
---@param count integer
---@param left integer
---@param full integer
---@return integer share count * left / full, rounded down
local function scaled(count, left, full)
  local high, low = count * math.floor(left / HALF), count * (left % HALF)
  return math.floor(high / full) * HALF + math.floor((high % full * HALF + low) / full)
end

---@param count integer one part of the full price
---@param item coffer.Item
---@param tags table<string, integer> the stack's
---@return integer
local function after_wear(count, item, tags)
  for _, tag in ipairs(item.breaks_at_zero or {}) do
    local left, full = tags[tag] or 0, item.tags and item.tags[tag] or 0
    if left < full then count = scaled(count, left, full) end
  end
  return count
end

---@param offer coffer.Offer of a shop's `buys`
---@param stack coffer.Stack of the offer's item
---@return coffer.Amount[] price of one unit, without the parts that come to 0, so perhaps empty
function prices.of_sale(offer, stack)
  local price = {} ---@type coffer.Amount[]
  for _, part in ipairs(offer.price) do
    local count = part.count
    if not offer.ignores_wear then count = after_wear(count, offer.item, stack.tags) end
    if count > 0 then price[#price + 1] = { item = part.item, count = count } end
  end
  return price
end

return prices
