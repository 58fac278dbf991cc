-- Turns the shapes of schema.lua into bytes and back.
local here = (...):match("^(.*%.)")
local schema = require(here .. "schema") ---@type coffer.Schema

---@class coffer.Codec
local codec = {}

---A decoded section: its fields, and its name under `section`.
---@alias coffer.Section table<string, any>

---@class coffer.Reader
---@field bytes string
---@field at integer

---@class coffer.WireType
---@field read fun(reader: coffer.Reader): any
---@field write fun(out: string[], value: any)

local MAX_NAME = 64
local ZEROS = ("\0"):rep(32) -- as many as the widest type has

---@param reader coffer.Reader
---@param length integer
---@return string
local function take(reader, length)
  local first = reader.at
  if first + length - 1 > #reader.bytes then error("a section is cut short", 0) end
  reader.at = first + length
  return reader.bytes:sub(first, first + length - 1)
end

---A value that the wire cannot carry raises a table, so that it is told from a caller's mistake.
---@param holds boolean
---@param reason string
local function fits(holds, reason)
  if not holds then error({ reason = reason }) end
end

---@param value any
---@param wanted type
local function expect(value, wanted)
  if type(value) ~= wanted then
    error(("coffer: expected a %s, not %s"):format(wanted, tostring(value)), 0)
  end
end

---@param width integer in bytes
---@return coffer.WireType
local function unsigned(width)
  local limit = math.min(256 ^ width, 2 ^ 53)
  return {
    read = function(reader)
      local bytes, value = take(reader, width), 0
      for i = width, 1, -1 do value = value * 256 + bytes:byte(i) end
      return value
    end,
    write = function(out, value)
      expect(value, "number")
      fits(value >= 0 and value < limit and value % 1 == 0, "out_of_range")
      for i = 0, width - 1 do out[#out + 1] = string.char(math.floor(value / 256 ^ i) % 256) end
    end,
  }
end

---@param length integer
---@return coffer.WireType
local function fixed(length)
  return {
    read = function(reader) return take(reader, length) end,
    write = function(out, value)
      fits(#value == length, "malformed")
      out[#out + 1] = value
    end,
  }
end

---@param prefix coffer.WireType of the length
---@param longest number
---@param too_long string the reason
---@return coffer.WireType
local function counted(prefix, longest, too_long)
  return {
    read = function(reader) return take(reader, prefix.read(reader)) end,
    write = function(out, value)
      expect(value, "string")
      fits(#value <= longest, too_long)
      prefix.write(out, #value)
      out[#out + 1] = value
    end,
  }
end

local u8, u16, u32 = unsigned(1), unsigned(2), unsigned(4)

local WIDE_REASON = 255

---One byte or, from that number on, that byte and a u16.
---@type coffer.WireType
local wide_reason = {
  read = function(reader)
    local first = u8.read(reader) ---@type integer
    return first == WIDE_REASON and u16.read(reader) or first
  end,
  write = function(out, number)
    u8.write(out, math.min(number, WIDE_REASON))
    if number >= WIDE_REASON then u16.write(out, number) end
  end,
}

---@type table<string, coffer.WireType>
local types = {
  u8 = u8,
  u16 = u16,
  u32 = u32,
  u64 = unsigned(8),
  reason = wide_reason,
  raw64 = fixed(8),
  fixed16 = fixed(16),
  fixed32 = fixed(32),
  name = counted(u8, MAX_NAME, "bad_name"),
  bytes = counted(u32, math.huge, "out_of_range"),
  short_bytes = counted(u16, math.huge, "out_of_range"),
  flag = {
    read = function(reader) return u8.read(reader) ~= 0 end,
    write = function(out, value) u8.write(out, value and 1 or 0) end,
  },
}

---@param entry string a type's name, looked up late since records nest
---@return coffer.WireType
local function list_of(entry)
  return {
    read = function(reader)
      local entries = {} ---@type any[]
      for i = 1, u16.read(reader) do entries[i] = types[entry].read(reader) end
      return entries
    end,
    write = function(out, entries)
      u16.write(out, #entries)
      for i = 1, #entries do types[entry].write(out, entries[i]) end
    end,
  }
end

---@param kind string
---@return any value its zero, false or empty one, which every type spells in zero bytes
local function empty_value(kind)
  return types[kind].read({ bytes = ZEROS, at = 1 })
end

---@param value any
---@return boolean
local function is_empty(value)
  if type(value) ~= "table" then return not value or value == 0 or value == "" end
  for _, part in pairs(value) do -- a record is empty if all its parts are
    if #value > 0 or not is_empty(part) then return false end
  end
  return true
end

---Later fields come last. A reader takes absent ones for empty, and a writer may give nil for them.
---@param shape string
---@return coffer.WireType
local function record(shape)
  local names, kinds, required = {}, {}, 0 ---@type string[], string[], integer
  for name, kind, later_mark in shape:gmatch("(%S+):([^%s?]+)(%??)") do
    names[#names + 1], kinds[#kinds + 1] = name, kind
    if later_mark == "" then required = #names end
    if kind:sub(1, 1) == "[" then types[kind] = list_of(kind:sub(2, -2)) end
  end
  return {
    read = function(reader)
      local fields = {} ---@type table<string, any>
      for i, name in ipairs(names) do
        if i > required and reader.at > #reader.bytes then
          fields[name] = empty_value(kinds[i])
        else
          fields[name] = types[kinds[i]].read(reader)
        end
      end
      return fields
    end,
    write = function(out, fields)
      local last = #names
      while last > required and is_empty(fields[names[last]]) do last = last - 1 end
      for i = 1, last do
        local value = fields[names[i]]
        if i > required and value == nil then value = empty_value(kinds[i]) end
        types[kinds[i]].write(out, value)
      end
    end,
  }
end

-- A stack as the state hash and a trade's offers spell it.
local KEYED_RECORDS = {
  keyed_stack = "key:name count:u32 detail:keyed_detail",
  keyed_traits = "serial:u64 turned:flag in_hand:flag belt:u16 tags:[tag] contents:[keyed_slot]",
  keyed_identity = [[ serial:u64 turned:flag in_hand:flag belt:u16 tags:[tag] data:short_bytes
    bound_to:name contents:[keyed_slot] ]],
  keyed_slot = "slot:u16 stack:keyed_stack",
  hashed_inventory = "handle:u64 revision:u64",
  hashed_slot = "container:name slot:u16 stack:keyed_stack",
}

local FORM_PLAIN, FORM_TRAITS, FORM_IDENTITY = 0, 1, 2
local RECORDS_BY_FORM = { [FORM_TRAITS] = "keyed_traits", [FORM_IDENTITY] = "keyed_identity" }

-- A byte that gives the form, and then that form's record. A plain stack has none, which is nil.
types.keyed_detail = {
  read = function(reader)
    local form = u8.read(reader) ---@type integer
    if form == FORM_PLAIN then return nil end
    return types[assert(RECORDS_BY_FORM[form], "a stack has an unknown form")].read(reader)
  end,
  write = function(out, detail)
    if not detail then return u8.write(out, FORM_PLAIN) end
    local has_identity = not is_empty(detail.data) or not is_empty(detail.bound_to)
    local form = has_identity and FORM_IDENTITY or FORM_TRAITS
    u8.write(out, form)
    types[RECORDS_BY_FORM[form]].write(out, detail)
  end,
}

local bodies = {} ---@type table<string, coffer.WireType>
local names_by_number = {} ---@type table<integer, string>
for name, shape in pairs(schema.records) do types[name] = record(shape) end
for name, shape in pairs(KEYED_RECORDS) do types[name] = record(shape) end
for name, row in pairs(schema.sections) do
  names_by_number[row[1]], bodies[name] = name, record(row[2])
end

---@param kind string a type or record
---@param value any
---@return string
function codec.pack(kind, value)
  local out = {} ---@type string[]
  types[kind].write(out, value)
  return table.concat(out)
end

---@param kind string a type or record
---@param bytes string
---@return any
function codec.unpack(kind, bytes)
  return types[kind].read({ bytes = bytes, at = 1 })
end

---Raises `{ reason = NAME }` for a value that the wire cannot carry.
---@param name string
---@param fields table
---@return string section
function codec.encode(name, fields)
  local out = {} ---@type string[]
  bodies[name].write(out, fields)
  return codec.pack("u16", schema.sections[name][1]) .. codec.pack("bytes", table.concat(out))
end

---Skips unknown sections and unknown trailing fields. Raises if anything is cut short.
---@param bytes string a message's sections
---@return coffer.Section[]
function codec.decode(bytes)
  local reader, decoded = { bytes = bytes, at = 1 }, {} ---@type coffer.Reader, coffer.Section[]
  while reader.at <= #bytes do
    local name = names_by_number[u16.read(reader)]
    local body = types.bytes.read(reader) ---@type string
    if name then
      local fields = bodies[name].read({ bytes = body, at = 1 }) ---@type coffer.Section
      fields.section = name
      decoded[#decoded + 1] = fields
    end
  end
  return decoded
end

return codec
