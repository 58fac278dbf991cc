-- Keeps a player logged in: tickets, the login, and coming back after a lost link.
local here = (...):match("^(.*%.)")
local codec = require(here .. "codec") ---@type coffer.Codec
local crypto = require(here .. "crypto") ---@type coffer.Crypto
local Link = require(here .. "link") ---@type coffer.Link
local reasons = require(here .. "reasons") ---@type coffer.Reasons
local Seal = require(here .. "seal") ---@type coffer.Seal
local tickets = require(here .. "ticket") ---@type coffer.Tickets

---None of these may run the game's code.
---@class coffer.SessionListener
---@field message fun(sections: coffer.Section[]) may raise, which drops the link
---@field link_lost fun(reason: string)
---@field expired fun() a new session will follow
---@field ended fun(reason: string)

---@class coffer.Session
---@field is_over? boolean
---@field fault? string what was wrong with the last message that could not be read
---@field private address string
---@field private timeout number
---@field private listener coffer.SessionListener
---@field private renew? fun(): string?
---@field private wants_ticket boolean
---@field private ticket? coffer.Ticket
---@field private id? string
---@field private ends_at? number when that session does
---@field private link? coffer.Link
---@field private seal? coffer.Seal
---@field private parts? string[] of an update whose last has not come
---@field private deadline? number for the welcome, or for the end of a logout
---@field private wall_clock_lead? number over the steady clock, at the last tick
---@field private retry_at number
---@field private delay number
local Session = {}
Session.__index = Session

local MOST_PARTS = 64 -- of an update
local VERSION = 1
local NEW_SESSION = ("\0"):rep(16)
local DEFAULT_TIMEOUT = 5
local FIRST_DELAY, LONGEST_DELAY = 0.1, 5
local LONGEST_WELCOME = 15
local LONGEST_LOGOUT = 1
local LONGEST_CLOCK_STEP = 3 -- in seconds; os.time has no finer ones

---@param options coffer.Options
---@param listener coffer.SessionListener
---@return coffer.Session
function Session.new(options, listener)
  local ticket = options.ticket
  local self = setmetatable({
    address = options.address or "127.0.0.1:7777",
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
  self.link, self.seal, self.deadline, self.parts = nil, nil, nil, nil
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
function Session:retry(reason)
  self:close_link()
  self.retry_at = love.timer.getTime() + self.delay * (0.5 + crypto.nonce():byte() / 510)
  self.delay = math.min(self.delay * 2, LONGEST_DELAY)
  self.listener.link_lost(reason)
end

---A link that works starts the delays anew.
function Session:reset_delay()
  self.delay = FIRST_DELAY
end

---Handles an end that nothing proves, which therefore never costs a session.
---@private
---@param reason string
function Session:lose_link(reason)
  local is_hopeless = reason == "bad_proof" or reason == "wrong_version" or reason == "bad_address"
  if self.is_over or (is_hopeless and not self.id) then return self:finish(reason) end
  -- The server's secret may have changed.
  if reason == "bad_proof" and self.renew then self.wants_ticket = true end
  self:retry(reason)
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
---@param challenge coffer.Section
function Session:log_in(challenge)
  assert(challenge.section == "challenge", "expected a challenge")
  if VERSION < challenge.oldest_version or VERSION > challenge.newest_version then
    return self:lose_link("wrong_version")
  end
  local login = codec.encode("login", {
    version = VERSION,
    nonce = crypto.nonce(),
    session = self.id or NEW_SESSION,
    claims = self.ticket.claims,
  })
  self.seal = Seal.new(Seal.derive_key(self.ticket.signature, challenge.nonce, login))
  self:send(login)
end

---@private
---@param part coffer.Section
---@return coffer.Section[]? sections of the whole update, if that part was its last
function Session:take_part(part)
  local parts = self.parts or {}
  parts[#parts + 1] = part.bytes
  assert(#parts <= MOST_PARTS, "an update is too long")
  self.parts = not part.last and parts or nil
  return part.last and codec.decode(table.concat(parts)) or nil
end

---@private
---@param message string
function Session:take(message)
  if not self.seal then return self:log_in(codec.decode(message)[1]) end
  local sections = codec.decode(assert(self.seal:unwrap(message), "a message has a wrong tag"))
  if sections[1] and sections[1].section == "update_part" then
    local whole = self:take_part(sections[1])
    if not whole then return end
    sections = whole
  end
  for _, section in ipairs(sections) do
    if section.section == "welcome" then
      self.id, self.deadline = section.session, nil
      self.ends_at = love.timer.getTime() + section.life_seconds
    end
  end
  self.listener.message(sections)
  for _, section in ipairs(sections) do
    if section.section == "goodbye" then return self:take_goodbye(section) end
  end
end

---@private
function Session:dial()
  local link, reason = Link.open(self.address, self.timeout)
  if not link then return self:lose_link(reason --[[@as string]]) end
  self.link, self.deadline = link, love.timer.getTime() + self.timeout + LONGEST_WELCOME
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
  if self.deadline and now > self.deadline then self:lose_link("unreachable") end
  if self.link or self.is_over or now < self.retry_at then return end
  if self.ends_at and now > self.ends_at then return self:end_or_renew("session_expired") end
  if self.wants_ticket and self.renew then
    self.wants_ticket = false
    local text = self.renew()
    if text then self:set_ticket(text) end
  end
  if self.ticket and not self.is_over then self:dial() end
end

---Handles at most one message.
---@return boolean handled
function Session:receive()
  if not self.link then return false end
  local message, reason = self.link:receive()
  if reason then self:lose_link(reason) end
  if not message or self.is_over then return message ~= nil end
  local understood, fault = pcall(self.take, self, message)
  if not understood then
    self.fault = tostring(fault)
    self:lose_link("bad_message")
  end
  return true
end

---@param sections string
function Session:send(sections)
  self.link:send(self.seal:wrap(sections))
end

function Session:flush()
  if self.link then self.link:flush() end
end

---The goodbye leaves at once. The link stays a moment, in case ENet has to send it again.
function Session:log_out()
  if self.is_over then return end
  if not self.seal then return self:finish("logged_out") end
  self:send(codec.encode("goodbye", { reason = reasons.number("logged_out"), final = true }))
  self:flush()
  self.is_over, self.deadline = true, love.timer.getTime() + LONGEST_LOGOUT
  self.listener.ended("logged_out")
end

return Session
