-- Looks a host's name up on a thread of its own, since the system's resolver blocks, and cannot be
-- interrupted. Nothing ever waits for such a thread, so a game can quit while one is stuck.

---@class coffer.Lookup
---@field private thread love.Thread
---@field private outcomes love.Channel
local Lookup = {}
Lookup.__index = Lookup

---@alias coffer.LookupOutcome { host?: string, fault?: string }

local MOST_THREADS = 8

-- It is text, since the library may lie where love.filesystem cannot see it. It first lets go of
-- LÖVE's modules, as `love.event.quit("restart")` fails while any thread holds love.filesystem.
local THREAD_CODE = [[
local name, outcomes = ...
local dns = require("socket").dns
love, package.loaded.love = nil, nil
collectgarbage()
local entries, fault = dns.getaddrinfo(name)
for _, entry in ipairs(entries or {}) do
  if entry.family == "inet" then return outcomes:push({ host = entry.addr }) end
end
outcomes:push({ fault = fault or "it has no IPv4 address" })
]]

-- Shared by all clients, so that a game which makes a new one for each try adds no threads.
local under_way = {} ---@type table<string, coffer.Lookup>

---Begins a look-up, or joins one of that name that is under way.
---@param name string
---@return coffer.Lookup? lookup none if no thread is to be had
function Lookup.start(name)
  local running = 0
  for other_name, other in pairs(under_way) do
    if other:outcome() then under_way[other_name] = nil else running = running + 1 end
  end
  if under_way[name] or running >= MOST_THREADS then return under_way[name] end
  local threads = require("love.thread") ---@type love.thread the game's conf.lua may leave it out
  local thread, outcomes = threads.newThread(THREAD_CODE), threads.newChannel()
  if not thread:start(name, outcomes) then return nil end
  under_way[name] = setmetatable({ thread = thread, outcomes = outcomes }, Lookup)
  return under_way[name]
end

---@return coffer.LookupOutcome? outcome none while it is under way
function Lookup:outcome()
  return self.outcomes:peek()
end

return Lookup
