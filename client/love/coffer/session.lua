-- Keeps a player logged in: tickets, the login, and coming back after a lost link.
local here = (...):match("^(.*%.)")
local Address = require(here .. "address") ---@type coffer.Address
local codec = require(here .. "codec") ---@type coffer.Codec
local Deadline = require(here .. "deadline") ---@type coffer.Deadline
local Link = require(here .. "link") ---@type coffer.Link
local random = require(here .. "random") ---@type coffer.Random
local reasons = require(here .. "reasons") ---@type coffer.Reasons
local Seal = require(here .. "seal") ---@type coffer.Seal
local tickets = require(here .. "ticket") ---@type coffer.Tickets

---None of these may run the game's code.
---@class coffer.SessionListener
---@field message fun(sections: coffer.Section[]) may raise, which drops the link
---@field link_lost fun(reason: string, fault?: string)
---@field expired fun() a new session will follow
---@field ended fun(reason: string)

---@alias coffer.Stage "dial"|"challenge"|"welcome"|"reply"|"logout"

---@class coffer.Session
---@field is_over? boolean
---@field private address? coffer.Address none if the game gave no HOST:PORT
---@field private timeout number
---@field private listener coffer.SessionListener
---@field private renew? fun(): string?
---@field private wants_ticket boolean
---@field private ticket? coffer.Ticket
---@field private id? string
---@field private ends_at? number when that session does
---@field private link? coffer.Link
---@field private outgoing? coffer.Seal
---@field private incoming? coffer.Seal
---@field private parts? { size: integer, [integer]: string } of an update whose last has not come
---@field private stage? coffer.Stage what the link is to bring or finish
---@field private deadline? coffer.Deadline for that
---@field private has_settled? boolean a login has got as far as its snapshot
---@field private wall_clock_lead? number over the steady clock, at the last tick
---@field private retry_at number
---@field private delay number
local Session = {}
Session.__index = Session

local LARGEST_UPDATE = 256 * 1024 * 1024
local VERSION = 2
local NONCE_SIZE = 32
local NEW_SESSION = ("\0"):rep(16)
local DEFAULT_TIMEOUT = 5
local FIRST_DELAY, LONGEST_DELAY = 0.1, 5
local LONGEST_LOGOUT = 1
local LONGEST_CLOCK_STEP = 3 -- in seconds; os.time has no finer ones
-- The seconds that each stage may take, unless the timeout is longer. A welcome may have to wait
-- for another world to let go of the player.
local PATIENCE = { dial = 0, challenge = 15, welcome = 30, reply = 15 }

---@param options coffer.Options
---@param listener coffer.SessionListener
---@return coffer.Session
function Session.new(options, listener)
  local ticket = options.ticket
  local self = setmetatable({
    address = Address.parse(options.address or "127.0.0.1:7777"),
    timeout = options.timeout or DEFAULT_TIMEOUT,
    listener = listener,
    wants_ticket = true,
    retry_at = 0,
    delay = FIRST_DELAY,
  }, Session)
  if type(ticket) == "function" then self.renew = ticket else self:set_ticket(ticket) end
  return self
end

---@private
function Session:close_link()
  if self.link then self.link:close() end
  self.link, self.outgoing, self.incoming, self.parts = nil, nil, nil, nil
  self:stop_waiting()
end

---@private
---@param stage coffer.Stage
function Session:await(stage)
  local seconds = stage == "logout" and LONGEST_LOGOUT or math.max(PATIENCE[stage], self.timeout)
  self.stage, self.deadline = stage, Deadline.new(self.link, seconds)
end

---For as long as the next move is the client's.
function Session:stop_waiting()
  self.stage, self.deadline = nil, nil
end

---@private
---@param reason string
function Session:finish(reason)
  self:close_link()
  if self.is_over then return end
  self.is_over = true
  self.listener.ended(reason)
end

---@param text string
function Session:set_ticket(text)
  self.ticket, self.wants_ticket = tickets.parse(text), false
  if not self.ticket then self:finish("bad_ticket") end
end

---The delay is partly random, so that a restarted server is not met by all its players at once.
---@private
---@param reason string
---@param fault? string
function Session:retry(reason, fault)
  self:close_link()
  self.retry_at = love.timer.getTime() + self.delay * (0.5 + random.bytes(1):byte() / 510)
  self.delay = math.min(self.delay * 2, LONGEST_DELAY)
  self.listener.link_lost(reason, fault)
end

---Takes note of a join's snapshot: nothing more is awaited, and the delays start anew.
function Session:settle()
  self.has_settled, self.delay = true, FIRST_DELAY
  self:stop_waiting()
end

---Handles an end that nothing proves, which therefore never costs a session.
---@private
---@param reason string
---@param fault? string
function Session:lose_link(reason, fault)
  local is_hopeless = reason == "bad_proof" or reason == "wrong_version"
  if self.is_over or (is_hopeless and not self.id) then return self:finish(reason) end
  -- The server's secret may have changed.
  if reason == "bad_proof" and self.renew then self.wants_ticket = true end
  self:retry(reason, fault)
end

---@private
---@param reason string
function Session:end_or_renew(reason)
  local ticket_helps = reason == "ticket_expired" or reason == "session_expired"
  if not ticket_helps or not self.renew then return self:finish(reason) end
  self.ticket, self.wants_ticket = nil, true
  self:retry(reason)
  if reason == "session_expired" then
    self.id, self.ends_at = nil, nil
    self.listener.expired()
  end
end

---@private
---@param goodbye coffer.Section
function Session:take_goodbye(goodbye)
  local reason = reasons.name(goodbye.reason)
  if goodbye.final then self:end_or_renew(reason) else self:retry(reason) end
end

---@private
---@param message string
function Session:log_in(message)
  local challenge = codec.decode(message)[1]
  assert(challenge and challenge.section == "challenge", "expected a challenge")
  if VERSION < challenge.oldest_version or VERSION > challenge.newest_version then
    return self:lose_link("wrong_version")
  end
  local login = codec.encode("login", {
    version = VERSION,
    nonce = random.bytes(NONCE_SIZE),
    session = self.id or NEW_SESSION,
    claims = self.ticket.claims,
  })
  local key = Seal.derive_key(self.ticket.signature, message, login)
  self.outgoing, self.incoming = Seal.new(key, "client"), Seal.new(key, "server")
  self.link:send(self.outgoing:wrap_readable(login))
  self:await("welcome")
end

---@private
---@param part coffer.Section
---@return coffer.Section[]? sections of the whole update, if that part was its last
function Session:take_part(part)
  local parts = self.parts or { size = 0 }
  parts[#parts + 1], parts.size = part.bytes, parts.size + #part.bytes
  assert(parts.size <= LARGEST_UPDATE, "an update is too long")
  self.parts = not part.last and parts or nil
  return part.last and codec.decode(table.concat(parts)) or nil
end

---@private
---@param message string
function Session:take(message)
  if not self.incoming then return self:log_in(message) end
  local sections = codec.decode(assert(self.incoming:unwrap(message), "a message has a wrong tag"))
  if sections[1] and sections[1].section == "update_part" then
    local whole = self:take_part(sections[1])
    if not whole then return end
    sections = whole
  end
  for _, section in ipairs(sections) do
    if section.section == "welcome" then
      self.id, self.ends_at = section.session, love.timer.getTime() + section.life_seconds
    end
  end
  self.listener.message(sections)
  for _, section in ipairs(sections) do
    if section.section == "goodbye" then return self:take_goodbye(section) end
  end
end

---@private
function Session:dial()
  local numeric, fault = self.address:locate(self.timeout)
  if fault then return self:lose_link("unreachable", fault) end
  if not numeric then return end
  self.link = Link.open(numeric, self.timeout)
  if not self.link then return self:lose_link("unreachable", "cannot open a socket") end
  self:await("dial")
end

---A server that is not there yet is waited for. But if one is there, and a first login stalls all
---the same, then the next would most likely stall too.
---@private
function Session:check_deadline()
  if self.stage == "dial" and self.link.is_connected then self:await("challenge") end
  if not self.deadline or not self.deadline:has_passed() then return end
  if self.stage == "dial" then return self:lose_link("unreachable") end
  if not self.has_settled then return self:finish("unreachable") end
  self:lose_link("unreachable", "the link is up, but the server's reply has not come")
end

---ENet times its resending by the wall clock, so after a step back it would wait out the step.
---@private
---@param now number
function Session:watch_wall_clock(now)
  local lead, before = os.time() - now, self.wall_clock_lead
  self.wall_clock_lead = lead
  if self.link and before and before - lead > LONGEST_CLOCK_STEP then
    self:lose_link("connection_lost")
  end
end

---Does what is due by the clock. It may call the game's source of tickets.
function Session:tick()
  local now = love.timer.getTime()
  self:watch_wall_clock(now)
  if self.link or self.is_over or now < self.retry_at then return end
  if not self.address then return self:finish("bad_address") end
  if self.ends_at and now > self.ends_at then return self:end_or_renew("session_expired") end
  if self.wants_ticket and self.renew then
    self.wants_ticket = false
    local text = self.renew()
    if text then self:set_ticket(text) end
  end
  if self.ticket and not self.is_over then self:dial() end
end

---Drops the link, for something wrong that it has brought.
---@param fault string
function Session:reject(fault)
  self:lose_link("bad_message", fault)
end

---Handles at most one message.
---@return boolean handled
function Session:receive()
  if not self.link then return false end
  local message, reason = self.link:receive()
  if reason then self:lose_link(reason) elseif not message then self:check_deadline() end
  if not message or self.is_over then return message ~= nil end
  local understood, fault = pcall(self.take, self, message)
  if not understood then self:reject(tostring(fault)) end
  return true
end

---@param sections string
function Session:send(sections)
  self.link:send(self.outgoing:wrap(sections))
end

---Sends a fetch or a join, whose reply must come in time.
---@param sections string
function Session:ask(sections)
  self:send(sections)
  self:await("reply")
end

function Session:flush()
  if self.link then self.link:flush() end
end

---The goodbye leaves at once. The link stays a moment, in case ENet has to send it again.
function Session:log_out()
  if self.is_over then return end
  if not self.outgoing then return self:finish("logged_out") end
  self:send(codec.encode("goodbye", { reason = reasons.number("logged_out"), final = true }))
  self:flush()
  self.is_over = true
  self:await("logout")
  self.listener.ended("logged_out")
end

return Session
