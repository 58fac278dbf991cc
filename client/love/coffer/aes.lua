-- AES-128 (FIPS 197) in counter mode (SP 800-38A), which LÖVE lacks. A column of the state is one
-- 32-bit word with its first row in the top byte, and a round looks each byte up in a table. The
-- tables are Lua's own, since the FFI's halve the speed where LÖVE runs without the JIT compiler.
local bit = require("bit")
local ffi = require("ffi")

local band, bor, bxor, bswap = bit.band, bit.bor, bit.bxor, bit.bswap
local lshift, rshift, rol, ror = bit.lshift, bit.rshift, bit.rol, bit.ror

---@class coffer.Aes
local aes = {}

assert(ffi.abi("le"), "coffer: the processor is not little-endian")

local BLOCK = 16
local ROUNDS = 10
local Words = ffi.typeof("int32_t[?]")

---@param byte integer
---@return integer product with x, in AES's field of 256 elements
local function xtime(byte)
  return bxor(lshift(byte, 1), byte >= 0x80 and 0x11b or 0)
end

---@return table<integer, integer> box each byte's inverse in the field, under the affine map
local function substitution_box()
  -- The powers of x + 1 are all the elements but 0, so the inverse of the nth is the (255 - n)th.
  local powers = { [0] = 1 }
  for n = 1, 255 do powers[n] = bxor(powers[n - 1], xtime(powers[n - 1])) end
  local box = { [0] = 0x63 }
  for n = 0, 254 do
    local inverse, sum = powers[255 - n], 0
    for shift = 0, 4 do sum = bxor(sum, lshift(inverse, shift)) end
    box[powers[n]] = bxor(band(sum, 0xff), rshift(sum, 8), 0x63)
  end
  return box
end

local SBOX = substitution_box()

-- What a byte in each row adds to its column, after SubBytes and MixColumns.
---@type table<integer, integer>, table<integer, integer>
local ROW0, ROW1 = {}, {}
---@type table<integer, integer>, table<integer, integer>
local ROW2, ROW3 = {}, {}
for byte = 0, 255 do
  local once, twice = SBOX[byte], xtime(SBOX[byte])
  local column = bor(lshift(twice, 24), lshift(once, 16), lshift(once, 8), bxor(twice, once))
  ROW0[byte], ROW1[byte] = column, ror(column, 8)
  ROW2[byte], ROW3[byte] = ror(column, 16), ror(column, 24)
end

---One column after a round. Each row comes from another of the four columns, which is ShiftRows.
---@type fun(a: integer, b: integer, c: integer, d: integer, key: integer): integer
local function mixed(a, b, c, d, key)
  return bxor(key, ROW0[rshift(a, 24)], ROW1[band(rshift(b, 16), 0xff)],
    ROW2[band(rshift(c, 8), 0xff)], ROW3[band(d, 0xff)])
end

---As `mixed`, without MixColumns.
---@type fun(a: integer, b: integer, c: integer, d: integer, key: integer): integer
local function unmixed(a, b, c, d, key)
  return bxor(key, lshift(SBOX[rshift(a, 24)], 24), lshift(SBOX[band(rshift(b, 16), 0xff)], 16),
    lshift(SBOX[band(rshift(c, 8), 0xff)], 8), SBOX[band(d, 0xff)])
end

---@param block string 16 bytes
---@return integer[] columns
local function columns_of(block)
  assert(#block == BLOCK)
  local columns = {} ---@type integer[]
  for i = 1, 4 do
    local a, b, c, d = block:byte(4 * i - 3, 4 * i)
    columns[i] = bor(lshift(a, 24), lshift(b, 16), lshift(c, 8), d)
  end
  return columns
end

---@param key string
---@return integer[] schedule four words for each round, after the key's own
local function expand(key)
  local schedule, round_constant = columns_of(key), 1
  for i = 5, 4 * (ROUNDS + 1) do
    local word = schedule[i - 1]
    if i % 4 == 1 then
      word = rol(word, 8)
      word = unmixed(word, word, word, word, lshift(round_constant, 24))
      round_constant = xtime(round_constant)
    end
    schedule[i] = bxor(schedule[i - 4], word)
  end
  return schedule
end

---@param keys integer[]
---@param at integer of the round's first key
---@param a integer
---@param b integer
---@param c integer
---@param d integer
---@return integer, integer, integer, integer
local function round(keys, at, a, b, c, d)
  return mixed(a, b, c, d, keys[at]), mixed(b, c, d, a, keys[at + 1]),
    mixed(c, d, a, b, keys[at + 2]), mixed(d, a, b, c, keys[at + 3])
end

---@param keys integer[]
---@param a integer
---@param b integer
---@param c integer
---@param d integer
---@return integer, integer, integer, integer
local function encrypt_block(keys, a, b, c, d)
  a, b, c, d = bxor(a, keys[1]), bxor(b, keys[2]), bxor(c, keys[3]), bxor(d, keys[4])
  for at = 5, 4 * ROUNDS - 3, 4 do a, b, c, d = round(keys, at, a, b, c, d) end
  return unmixed(a, b, c, d, keys[41]), unmixed(b, c, d, a, keys[42]),
    unmixed(c, d, a, b, keys[43]), unmixed(d, a, b, c, keys[44])
end

---The result both encrypts and decrypts. It counts blocks in the last 32 bits of the first counter
---block, big-endian, which must have room for them.
---@param key string 16 bytes
---@return fun(first_counter: string, text: string): string
function aes.counter_mode(key)
  local keys = expand(key)
  return function(first_counter, text)
    local counter, blocks = columns_of(first_counter), math.ceil(#text / BLOCK)
    assert(counter[4] % 2 ^ 32 + blocks <= 2 ^ 32, "the block counter would wrap")
    local words = Words(4 * blocks) ---@type integer[]|ffi.cdata*
    ffi.copy(words, text, #text)
    for block = 0, blocks - 1 do
      local a, b, c, d = encrypt_block(keys, counter[1], counter[2], counter[3], counter[4] + block)
      local at = 4 * block
      words[at], words[at + 1] = bxor(words[at], bswap(a)), bxor(words[at + 1], bswap(b))
      words[at + 2], words[at + 3] = bxor(words[at + 2], bswap(c)), bxor(words[at + 3], bswap(d))
    end
    return ffi.string(words, #text)
  end
end

return aes
