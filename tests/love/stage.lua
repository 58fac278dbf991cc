-- A real server, the C client beside it, and the Lua clients that play there.
local check = require("check")
local coffer = require("client.love.coffer")
local codec = require("client.love.coffer.codec")
local Link = require("client.love.coffer.link")
local Patch = require("client.love.coffer.patch")

local stage = { sent = {}, patched = 0, misfits = 0 }

local PATIENCE = 60
local clients, credentials = {}, nil

local encode = codec.encode
function codec.encode(name, fields)
  stage.sent[name] = true
  return encode(name, fields)
end

-- A refresh would mend a wrong reading of the server's changes, and so hide it.
local apply_all = Patch.apply_all
function Patch.apply_all(...)
  local inventory, fits = apply_all(...)
  stage.patched, stage.misfits = stage.patched + 1, stage.misfits + (fits and 0 or 1)
  return inventory, fits
end

-- A link that is polled while `stage.is_deaf` loses the server's messages from then on, as if the
-- server had died before it sent them.
local receive = Link.receive
function Link:receive()
  local message, reason = receive(self)
  self.is_deaf = self.is_deaf or stage.is_deaf
  return not self.is_deaf and message or nil, reason
end

local function order(words)
  io.stdout:write(words, "\n")
  io.stdout:flush()
  stage.address = assert(io.stdin:read("*l"))
end

function stage.serve(new_credentials, options)
  credentials = new_credentials
  order(("serve %s %s"):format(credentials, options or ""))
end

function stage.end_server(signal)
  order("end_server " .. signal)
end

function stage.await(condition)
  local deadline = love.timer.getTime() + PATIENCE
  while not condition() do
    assert(love.timer.getTime() < deadline, "gave up waiting")
    for _, client in ipairs(clients) do client:poll() end
    love.timer.sleep(0.001)
  end
end

-- Starts a scenario in the C client. The result waits until that has passed.
function stage.begin(scenario)
  check.write_file("beside.coffer", scenario .. "\n")
  os.remove("beside.status")
  local program = assert(io.popen(([[coffer run beside.coffer --server %s %s >beside.log 2>&1
    echo $? >beside.part && mv beside.part beside.status]]):format(stage.address, credentials)))
  return function()
    stage.await(function() return pcall(check.read_file, "beside.status") end)
    program:close()
    assert(check.read_file("beside.status") == "0\n", check.read_file("beside.log"))
  end
end

-- Returns once the connected clients have heard of all that the scenario did.
function stage.run(scenario)
  stage.begin(scenario)()
  for _, client in ipairs(clients) do
    if client.status == "ready" and not stage.is_deaf then stage.ask(client, "sync") end
  end
end

function stage.connect(ticket, options)
  options = options or {}
  options.address, options.ticket, options.timeout = options.address or stage.address, ticket, 3
  local client = coffer.connect(options)
  clients[#clients + 1] = client
  return client, check.record(client)
end

function stage.join(ticket, options)
  local client, heard = stage.connect(ticket, options)
  stage.await(function() return client.status == "ready" end)
  return client, heard
end

-- Calls a method with a callback after the given arguments, and waits for the answer.
function stage.ask(client, method, ...)
  local arguments, count, answer = { ... }, select("#", ...) + 1, nil
  arguments[count] = function(given) answer = given end
  client[method](client, unpack(arguments, 1, count))
  stage.await(function() return answer end)
  return answer
end

-- As `ask`, for a request that must succeed.
function stage.does(...)
  local answer = stage.ask(...)
  if not answer.ok then error(answer.operation .. " was refused: " .. answer.reason, 2) end
  return answer
end

function stage.agrees(client)
  if not stage.does(client, "verify").matches then
    error("the state hash is not the server's", 2)
  end
  if stage.misfits > 0 then error("some changes did not fit", 2) end
end

return stage
