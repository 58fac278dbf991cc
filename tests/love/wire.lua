-- The codec, JSON and hashes by themselves, against the specification's vectors.
local check = require("check")
local coffer = require("client.love.coffer")
local codec = require("client.love.coffer.codec")
local crypto = require("client.love.coffer.crypto")
local json = require("client.love.coffer.json")
local Seal = require("client.love.coffer.seal")
local tickets = require("client.love.coffer.ticket")
local vectors = require("vectors")

local case, same, raises, encode = check.case, check.same, check.raises, codec.encode
local lines, given, hex, unhex = vectors.lines, vectors.given, vectors.hex, vectors.unhex

local function decimal(bytes)
  local value = 0ULL
  for i = 8, 1, -1 do value = value * 256 + bytes:byte(i) end
  return (tostring(value):gsub("ULL", ""))
end

-- The values of a `means` line, in order, with `<n bytes>` as n.
local function values_meant(means)
  local values = {}
  local plain = means:gsub("<(%d+) bytes>", "%1")
  for value in plain:gmatch("=([^%s()%[%]]+)") do
    values[#values + 1] = value
  end
  return values
end

local function is_empty(value)
  if type(value) == "table" then return #value == 0 and is_empty(value.name) end
  return not value or value == 0 or value == ""
end

-- The fields that a `means` line shows: all but the later ones that are empty at the very end.
local function fields_shown(shape, fields)
  local shown = {}
  for name, kind, later in shape:gmatch("(%S+):([^%s?]+)(%??)") do
    shown[#shown + 1] = { name = name, kind = kind, is_later = later ~= "" }
  end
  while #shown > 0 and shown[#shown].is_later and is_empty(fields[shown[#shown].name]) do
    shown[#shown] = nil
  end
  return shown
end

-- The values of a message, as `values_meant` gives them, by the library's own table of shapes.
local function values_decoded(body)
  local shapes, values = require("client.love.coffer.schema"), {}
  local function walk(shape, fields)
    for _, field in ipairs(fields_shown(shape, fields)) do
      local kind = field.kind
      local value, record = fields[field.name], shapes.records[kind:match("[%w_]+")]
      if record then
        for _, entry in ipairs(kind:find("^%[") and value or { value }) do walk(record, entry) end
      elseif kind:find("^%[") then
        for _, entry in ipairs(value) do walk("entry:" .. kind:sub(2, -2), { entry = entry }) end
      else
        values[#values + 1] = kind == "raw64" and decimal(value)
          or kind == "name" and '"' .. value .. '"'
          or kind == "flag" and (value and "1" or "0")
          or tostring(type(value) == "string" and #value or value)
      end
    end
  end
  for _, section in ipairs(codec.decode(body)) do
    walk(shapes.sections[section.section][2], section)
  end
  return values
end

case("the vectors: ticket, key and meanings", function()
  local login
  for i, line in ipairs(lines) do
    if line.word == "means" then
      local body = unhex(lines[i + 1].value)
      same(values_decoded(body), values_meant(line.value))
      if line.value:find("^login") then login = body end
    end
  end
  same(coffer.sign_ticket("alice", given.secret .. "\n", { expires_at = 1900000000 }), given.ticket)
  same(hex(tickets.parse(given.ticket).signature), given.signature)
  same(decimal(crypto.short_hash(given.catalog)), given.catalog_hash)
  same(hex(Seal.derive_key(unhex(given.signature), unhex(given.challenge), login)), given.key)
end)

case("the vectors: each section that a player knows", function()
  local known, unseen = require("client.love.coffer.schema").sections, {}
  for name in pairs(known) do unseen[name] = true end
  local text = check.read_file(os.getenv("ROOT") .. "/proto/section_vectors.txt")
  for name, means, digits in text:gmatch("\nmeans ([%w_]+)([^\n]*)\nbytes (%x+)") do
    if known[name] then
      same({ name, values_decoded(unhex(digits)) }, { name, values_meant(means) })
      same(hex(encode(name, codec.decode(unhex(digits))[1])), digits)
      unseen[name] = nil
    end
  end
  same(unseen, {})
  for number, name in text:gmatch("\nreason (%d+) (%S+)") do
    same(require("client.love.coffer.reasons").name(tonumber(number)), name)
  end
end)

case("a reason takes three bytes from 255 on", function()
  for number, digits in pairs({ [254] = "fe", [255] = "ffff00", [65535] = "ffffff" }) do
    same({ hex(codec.pack("reason", number)), codec.unpack("reason", unhex(digits)) },
      { digits, number })
  end
end)

case("JSON is read", function()
  same(json.decode(' {"a": [1, -0.5, 2e3, 1E-2, true, false], "": {}, "b": []} '),
    { a = { 1, -0.5, 2000, 0.01, true, false }, [""] = {}, b = {} })
  same(json.decode([["\"\\\/\b\f\n\r\t\u00e9\u7BB1\ud83d\ude00\u0000é"]]),
    '"\\/\b\f\n\r\té箱😀\0é')
  assert(json.decode("[null, 1]")[1] == coffer.null)
  json.decode(("["):rep(128) .. ("]"):rep(128))
end)

case("a number of any size is read as the nearest double", function()
  local zeros = ("0"):rep(2000)
  same(json.decode("[1e999, -1e9999999999, 1e-9999999999, 0e9999999999, 1e" .. zeros .. "2]"),
    { math.huge, -math.huge, 0, 0, 100 })
  same(json.decode(("[1%se-2000, 0.%s5e2001, 1%s]"):format(zeros, zeros, zeros)),
    { 1, 5, math.huge })
  assert(json.decode("9007199254740993") == 2 ^ 53)
end)

case("what is not JSON is refused", function()
  for _, text in ipairs({
    "", "[1,]", "[,1]", "[1 2]", "[1}", '{"a":1,}', '{"a" 1}', "{a:1}", '{"a":false,"a":2}', "01",
    "1.", ".5", "+1", "-", "1e", "0x10", "nan", "tru", "nullx", "[] []", '"a', '"\n"', '"\0"',
    '"\\x"', '"\\u12"', '"\\ud83d"', '"\\ud83d\\u0041"', '"\\ude00\\ude00"', '"\255"', "[",
    ("["):rep(129) .. ("]"):rep(129),
  }) do
    raises("JSON, byte", json.decode, text)
  end
end)

case("a section that is cut short anywhere is refused, and a longer one is read", function()
  local fields = { item = "sword", serial = 2 ^ 40 + 1, tag = "wear", value = 7, broke = true }
  local whole = encode("retagged", fields)
  local kind, body = whole:sub(1, 2), whole:sub(7)
  for length = 1, #whole - 1 do raises("cut short", codec.decode, whole:sub(1, length)) end
  for length = 0, #body - 1 do
    raises("cut short", codec.decode, kind .. codec.pack("bytes", body:sub(1, length)))
  end
  fields.section = "retagged"
  same(codec.decode(kind .. codec.pack("bytes", body .. "more") .. whole), { fields, fields })
end)

case("later fields may be absent or nil, but not cut short", function()
  local party = { kind = 0, name = "" }
  local fields = { from = party, to = party, item = "ring", serial = 0, count = 1 }
  local first_release = encode("moved", fields)
  local read = codec.decode(first_release)[1]
  same({ read.naming, read.tags, read.data, read.bound_to }, { 0, {}, "", "" })
  fields.bound_to = "ann"
  local kind, body = first_release:sub(1, 2), encode("moved", fields):sub(7)
  same(body, first_release:sub(7) .. "\0" .. "\0\0" .. "\0\0\0\0" .. "\3ann")
  raises("cut short", codec.decode, kind .. codec.pack("bytes", body:sub(1, -2)))
end)

case("the specification's bound stack is read and written, and an unknown form is not", function()
  local page = check.read_file(os.getenv("ROOT") .. "/proto/README.md")
  local example = unhex((page:match("\n    (05 6d6564616c[%x ]+)"):gsub(" ", "")))
  local medals = codec.unpack("keyed_stack", example)
  same({ medals.key, medals.count, medals.detail.bound_to }, { "medal", 3, "ann" })
  same(codec.pack("keyed_stack", medals), example)
  raises("unknown form", codec.unpack, "keyed_stack", "\3gem\2\0\0\0\3" .. ("\0"):rep(32))
end)

case("a sale's price is exact, also where a double would round the product", function()
  local function price(count, left, full)
    local item = { tags = { wear = full }, breaks_at_zero = { "wear" } }
    local offer = { item = item, price = { { count = count } } }
    local part = coffer.sale_price(offer, { tags = { wear = left } })[1]
    return part and part.count or 0
  end
  local most = 2 ^ 31 - 1
  local values = { 1, 3, 65535, 65536, 65537, 1234567891, most - 2, most - 1, most }
  for _, count in ipairs(values) do
    for _, full in ipairs(values) do
      for _, left in ipairs(values) do
        same(price(count, left, full), tonumber(1LL * count * math.min(left, full) / full))
      end
    end
  end
  -- The quotient is a hair under a whole number, to which doubles would round it up.
  same(price(2 ^ 30 + 1, 2 ^ 30 - 1, 2 ^ 30), 2 ^ 30 - 1)
end)
