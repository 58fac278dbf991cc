-- The runner for the recordings of tests/conformance.
local check = require("check")
local coffer = require("client.love.coffer")
local json = require("client.love.coffer.json")
local reasons = require("client.love.coffer.reasons")
local schema = require("client.love.coffer.schema")
local script = require("script")
local unhex = require("vectors").unhex
local words = require("words")

local NEW_SESSION = ("\0"):rep(16)
local FIRST_OPERATION = 64

local function sorted(lines)
  local copy = { unpack(lines or {}) }
  table.sort(copy)
  return copy
end

-- Adds the lines of one message that the client has sent.
local function describe_sent(lines, sections)
  local sequence
  for _, section in ipairs(sections) do
    local name = section.section
    if name == "request" then
      sequence = section.sequence
    elseif name == "login" then
      lines[#lines + 1] = section.session == NEW_SESSION and "login new" or "login resume"
    elseif name == "fetch" then
      lines[#lines + 1] = "fetch " .. section.offset
    elseif schema.sections[name][1] >= FIRST_OPERATION then
      lines[#lines + 1] = ("request %d %s"):format(sequence, name)
    else
      lines[#lines + 1] = name
    end
  end
end

local function replay(recording)
  local events, mirror, link, say, seen = {}, {}, nil, nil, 0
  local function tell(line) events[#events + 1] = line end
  local ticket = coffer.dev_ticket(recording.name)
  local client = coffer.connect({ ticket = ticket, on = words.handlers(tell) })

  local function perform(step)
    if step.open then
      say = script.accept(client, unhex(step.open), ticket)
      link, seen = script.link, 0
    elseif step.receive then
      say(unhex(step.receive), { is_altered = step.altered })
    elseif step.close then
      script.break_link(client, reasons.name(step.close))
    elseif step.call then
      words.call(client, step.call, tell)
    else
      for _ = 1, step.frames do client:update() end
    end
    repeat client:poll() until not client.download:has_work()
  end

  for number, step in ipairs(recording.steps) do
    events, mirror = {}, step.mirror or mirror
    perform(step)
    local sends = {}
    for position = seen + 1, #link.sent do describe_sent(sends, script.sent(position)) end
    seen = #link.sent
    check.same({ number, sorted(sends), sorted(events), sorted(words.mirror(client)) },
      { number, sorted(step.sends), sorted(step.events), sorted(mirror) })
  end
end

local replayed = 0
for path in assert(io.popen('ls "$ROOT"/tests/conformance/recordings/*.json')):lines() do
  local recording = json.decode(check.read_file(path))
  -- The library has only the player's role, and never asks for merged updates.
  if recording.role == "player" and not recording.merges then
    check.case(path:match("[^/]*$"), function() replay(recording) end)
    replayed = replayed + 1
  end
end
assert(replayed > 0, "there are no recordings")
