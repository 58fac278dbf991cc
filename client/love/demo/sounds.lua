-- A sound for each cue, made from a formula. The library decides when one is due.
local sounds = {}

local RATE, TURN = 44100, 2 * math.pi

---@type table<coffer.Cue, { seconds: number, wave: fun(time: number): number }>
local FORMULAS = {
  -- A blip that rises.
  pickup = {
    seconds = 0.14,
    wave = function(time) return math.sin(TURN * (620 + 2600 * time) * time) end,
  },
  -- Metal rings with overtones that are out of tune.
  equip = {
    seconds = 0.3,
    wave = function(time)
      local turns = TURN * 330 * time
      return 0.5 * math.sin(turns) + 0.3 * math.sin(2.76 * turns) + 0.2 * math.sin(5.4 * turns)
    end,
  },
}

local sources = {} ---@type table<coffer.Cue, love.Source>

---@param cue coffer.Cue
---@return love.Source
local function generate(cue)
  local samples = math.floor(FORMULAS[cue].seconds * RATE)
  local data = love.sound.newSoundData(samples, RATE, 16, 1)
  for i = 0, samples - 1 do
    local loudness = 0.4 * math.min(i / 100, 1) * (1 - i / samples) ^ 2
    data:setSample(i, loudness * FORMULAS[cue].wave(i / RATE))
  end
  return love.audio.newSource(data)
end

---@param cue coffer.Cue
function sounds.play(cue)
  sources[cue] = sources[cue] or generate(cue)
  sources[cue]:clone():play()
end

return sounds
