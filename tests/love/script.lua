-- A server that the tests play message by message, and a clock that moves only when told to.
local check = require("check")
local coffer = require("client.love.coffer")
local codec = require("client.love.coffer.codec")
local crypto = require("client.love.coffer.crypto")
local Link = require("client.love.coffer.link")
local Seal = require("client.love.coffer.seal")
local tickets = require("client.love.coffer.ticket")
local vectors = require("vectors")

local encode, given, unhex = codec.encode, vectors.given, vectors.unhex

-- `link` is the newest, both of whose ends the tests hold.
local script = { now = 0, SESSION = ("s"):rep(16) }

love.timer.getTime = function() return script.now end -- luacheck: ignore 122
os.time = function() return math.floor(script.now) end -- luacheck: ignore 122

function Link.open()
  local link = { inbox = {}, sent = {}, bytes = 0, flush = function() end }
  function link:receive() return table.remove(self.inbox, 1), self.ended end
  function link:send(message) table.insert(self.sent, message) end
  function link:bytes_received() return self.bytes end
  function link:close() self.closed = true end
  script.link = link
  return link
end

function script.wait(client, seconds)
  script.now = script.now + seconds
  client:poll()
end

function script.break_link(client, reason)
  script.link.ended = reason
  client:poll()
end

script.CATALOG = [[{
"items":[
{"id":1,"key":"wood"},
{"id":2,"key":"hat"}
],
"layouts":[
{"key":"default","containers":[{"key":"main","slots":2},{"key":"worn","slots":["head"]},]]
  .. [[{"key":"bank","slots":1,"bank":true}]}
]
}
]]

function script.announcement(text)
  return encode("catalog", { hash = crypto.short_hash(text), size = #text })
end

-- Each argument is the count in one container: wood, a hat, and wood in the bank.
function script.snapshot(cause, ...)
  local sections = encode("snapshot", { cause = cause, last_sequence = 0 }) .. encode("inventory",
    { handle = 0, owner = { kind = 0, name = "a" }, revision = 1, layout = "gone", selected = 0 })
  for i, key in ipairs({ "main", "worn", "bank" }) do
    local count = select(i, ...) or 0
    local stacks = { count > 0 and { slot = 0, item = i == 2 and 2 or 1, count = count } or nil }
    sections = sections .. encode("container",
      { key = key, capacity = 1, stacks = stacks, serials = {}, traits = {} })
  end
  return sections
end

function script.answer(sequence, reason)
  return encode("answer", { sequence = sequence, reason = reason, value = ("\0"):rep(8),
    leftover = 0, container = "", slot = 0 })
end

function script.flipped(message, at)
  return message:sub(1, at - 1) .. string.char(bit.bxor(message:byte(at), 1)) .. message:sub(at + 1)
end

-- A seal of the newest link, as it is before its message with that counter.
local function seal_at(sender, counter)
  local link = script.link
  local key = Seal.derive_key(link.signature, link.challenge, link.sent[1]:sub(1, -17))
  local seal = Seal.new(key, sender)
  seal.count = counter
  return seal
end

-- What the client has sent on the newest link: by default, its last message.
function script.sent(position)
  position = position or #script.link.sent
  local message = script.link.sent[position]
  if position == 1 then return codec.decode(message:sub(1, -17)) end
  return codec.decode(seal_at("client", position - 1):unwrap(message))
end

-- Plays the server up to the login, by default with the challenge and the ticket of the vectors.
-- The result sends a message. Its `damage` may add a `skew` to the counter, or say `is_altered`.
function script.accept(client, challenge, ticket)
  script.wait(client, 10)
  local link, counter = script.link, 0
  link.challenge = challenge or unhex(given.challenge)
  link.signature = tickets.parse(ticket or given.ticket).signature
  table.insert(link.inbox, link.challenge)
  client:poll()
  return function(sections, damage)
    damage = damage or {}
    local message = seal_at("server", counter + (damage.skew or 0)):wrap(sections)
    counter = counter + 1
    table.insert(link.inbox, damage.is_altered and script.flipped(message, 1) or message)
    client:poll()
  end
end

-- The same, up to the announcement of that catalog.
function script.welcome(client, text)
  local say = script.accept(client)
  say(encode("welcome", { session = script.SESSION, life_seconds = 86400 })
    .. script.announcement(text))
  return say
end

-- The same, up to a snapshot with that much wood.
function script.admit(client, wood)
  local say = script.welcome(client, script.CATALOG)
  check.same(script.sent()[1].section, "join")
  say(script.snapshot(0, wood, 0, 0))
  return say
end

-- A client that has the catalog cached, unless the options give another, and its record.
function script.connect(options)
  options = options or {}
  options.ticket = options.ticket or given.ticket
  options.catalog_text = options.catalog_text or script.CATALOG
  local client = coffer.connect(options)
  return client, check.record(client)
end

-- The bytes with a few of them changed, dropped or repeated, in the same way in each run.
function script.mutated(bytes)
  for _ = 1, math.random(3) do
    local at, other = math.random(#bytes), math.random(#bytes)
    local choices = { "", string.char(math.random(0, 255)), bytes:sub(other, other + 3) }
    bytes = bytes:sub(1, at - 1) .. choices[math.random(3)] .. bytes:sub(at + 1)
  end
  return bytes
end

function script.joined(options)
  local client, heard = script.connect(options)
  return client, script.admit(client, 0), heard
end

return script
