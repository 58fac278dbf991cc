-- The words of tests/conformance, in terms of the library's documented API: calls, events, and the
-- mirror. Its indexes count from 0.
local words = {}

local function inventory_named(client, owner)
  return owner == "own" and client.inventory or assert(client.chests[owner:match("^open:(.*)")])
end

local function slot_named(client, owner, place)
  local key, index = place:match("^(.*):(%d+)$")
  return inventory_named(client, owner):slot(key, index + 1)
end

-- Each gives the method of the same name its arguments, from the words after the first.
local ARGUMENTS = {
  click = function(client, owner, place) return slot_named(client, owner, place) end,
  move = function(client, owner, place, to_owner, to_place)
    return slot_named(client, owner, place), slot_named(client, to_owner, to_place), nil
  end,
  craft = function(_, recipe, times) return recipe, tonumber(times) end,
  open = function(_, name) return name end,
  close = inventory_named,
  belt = function(client, n, owner, place) return n + 1, slot_named(client, owner, place) end,
  trade_offer = function(client, owner, place, count)
    return slot_named(client, owner, place), tonumber(count)
  end,
  trade_accept = function(client) return client.trade end,
  verify = function() end,
}
ARGUMENTS.right_click, ARGUMENTS.trade_ask = ARGUMENTS.click, ARGUMENTS.open

local function counted(...) return select("#", ...), { ... } end

-- Makes the call, and later gives `tell` the line of its answer.
function words.call(client, line, tell)
  local parts = {}
  for word in line:gmatch("%S+") do parts[#parts + 1] = word end
  local name = parts[1]
  local count, arguments = counted(assert(ARGUMENTS[name], line)(client, unpack(parts, 2)))
  arguments[count + 1] = function(answer)
    local value = name == "verify" and (answer.matches and 1 or 0) or answer.value
    tell(("answer %s %s %d"):format(name, answer.reason, value))
  end
  client[name](client, unpack(arguments, 1, count + 1))
end

-- The callbacks that give `tell` the line of each event.
function words.handlers(tell)
  local on, is_ready = {}, false
  local function say(...) tell(table.concat({ ... }, " ")) end
  function on.ready()
    is_ready = true
    say("ready")
  end
  -- The library also tells of each attempt that fails, which the suite does not ask for.
  function on.disconnected(reason)
    if is_ready then say("disconnected", reason) end
    is_ready = false
  end
  function on.ended(reason) say("ended", reason) end
  function on.catalog() say("catalog") end
  function on.cue(cue) say("cue", cue) end
  function on.changed(inventory, previous)
    if inventory.handle ~= 0 and not previous then say("opened", inventory.name) end
  end
  function on.closed(inventory, reason) say("closed", inventory.name, reason) end
  function on.retagged(change) say("retagged", change.key, change.tag, change.value) end
  function on.asked(player) say("asked", player) end
  function on.trade_ended(_, reason) say("trade_ended", reason) end
  function on.mailed(sender) say("mailed", sender or "game") end
  return on
end

local function describe_stack(add, place, stack)
  local parts, names = { stack.item.key, stack.count }, {}
  parts[#parts + 1] = stack.serial and ("serial %d"):format(stack.serial)
  parts[#parts + 1] = stack.turned and "turned" or nil
  for name in pairs(stack.tags) do names[#names + 1] = name end
  table.sort(names)
  for _, name in ipairs(names) do parts[#parts + 1] = "tag " .. name .. " " .. stack.tags[name] end
  parts[#parts + 1] = stack.bound_to and "bound " .. stack.bound_to
  parts[#parts + 1] = stack.data_text and "data " .. stack.data_text
  add("stack", place, unpack(parts))
  for _, inner in ipairs(stack.contents) do
    describe_stack(add, place .. "/" .. inner.index - 1, inner)
  end
end

local function describe_inventory(add, owner, inventory)
  add("inventory", owner, "revision", inventory.revision)
  for _, containers in ipairs({ inventory.containers, inventory.held }) do
    for _, container in ipairs(containers) do
      if container.locked then add("locked", owner, container.key) end
      for _, stack in ipairs(container.bag and {} or container.stacks) do
        describe_stack(add, ("%s %s:%d"):format(owner, container.key, stack.index - 1), stack)
      end
    end
  end
  if inventory.cursor then describe_stack(add, owner .. " cursor:0", inventory.cursor) end
end

local function describe_trade(add, trade)
  add("trade", trade.partner, trade.accepted and 1 or 0, trade.partner_accepted and 1 or 0)
  for _, slot in ipairs(trade.gives) do add("gives", slot.stack.item.key, slot.stack.count) end
  for _, stack in ipairs(trade.gets) do add("gets", stack.item.key, stack.count) end
end

-- The lines of all that the client holds.
function words.mirror(client)
  local lines, own = {}, client.inventory
  local function add(...) lines[#lines + 1] = table.concat({ ... }, " ") end
  if not own then return lines end
  describe_inventory(add, "own", own)
  for name, chest in pairs(client.chests) do describe_inventory(add, "open:" .. name, chest) end
  for _, watched in ipairs({ client.watched_chests, client.watched_players }) do
    for name, inventory in pairs(watched) do
      describe_inventory(add, "watched:" .. name, inventory)
    end
  end
  for n = 1, own.belt_size do
    if own:belt(n) then add("belt", n - 1, own:belt(n).stack.item.key) end
  end
  for name in pairs(client.flags) do add("flag", name) end
  if client.trade then describe_trade(add, client.trade) end
  return lines
end

return words
