-- Random bytes from the operating system. There is no substitute for them: with a nonce that an
-- eavesdropper can make repeat, a connection's keys would repeat too.
local ffi = require("ffi")

---@class coffer.Random
local random = {}

---@alias coffer.RandomSource fun(count: integer): string?

local BCRYPT_USE_SYSTEM_PREFERRED_RNG = 2
local STATUS_SUCCESS = 0

---@return coffer.RandomSource
local function open_bcrypt()
  -- Under a name of our own, since the game may have declared the function in its own way.
  ffi.cdef([[int32_t __stdcall coffer_gen_random(void *, uint8_t *, uint32_t, uint32_t)
    __asm__("BCryptGenRandom");]])
  local bcrypt = ffi.load("bcrypt")
  return function(count)
    local bytes = ffi.new("uint8_t[?]", count)
    local status = bcrypt.coffer_gen_random(nil, bytes, count, BCRYPT_USE_SYSTEM_PREFERRED_RNG)
    return status == STATUS_SUCCESS and ffi.string(bytes, count) or nil
  end
end

---Linux, macOS, Android and iOS all have the device. It stays open, so that a game which later
---runs out of file descriptors can still log in.
---@return coffer.RandomSource
local function open_device()
  local device, fault = io.open("/dev/urandom", "rb")
  if not device then error(fault, 0) end
  device:setvbuf("no")
  return function(count) return device:read(count) end
end

---@param cause any
local function fail(cause)
  error("coffer: the system gives no random bytes: " .. tostring(cause), 0)
end

local source ---@type coffer.RandomSource?

---Raises if the system has none to give.
---@param count integer
---@return string
function random.bytes(count)
  if not source then
    local is_open, result = pcall(ffi.os == "Windows" and open_bcrypt or open_device)
    if not is_open then fail(result) end
    source = result
  end
  local bytes = source(count) or ""
  if #bytes ~= count then fail("its generator failed") end
  return bytes
end

return random
