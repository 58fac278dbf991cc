-- LÖVE restarts while a look-up is stuck. It cannot if that thread holds on to love.filesystem.
local coffer = require("client.love.coffer")
local check = require("check")
local threads = require("love.thread")

if pcall(check.read_file, "restarted") then return end
check.write_file("restarted", "")

local STUCK_RESOLVER = [[
local questions, socket = love.thread.getChannel("questions"), require("socket")
function socket.dns.getaddrinfo(name)
  questions:push(name)
  socket.sleep(600)
end
]]

local new_thread = threads.newThread
function threads.newThread(code) return new_thread(STUCK_RESOLVER .. code) end

coffer.connect({ address = "game.test:7", ticket = coffer.dev_ticket("ann") }):update()
check.same(threads.getChannel("questions"):demand(20), "game.test")
return "restart"
