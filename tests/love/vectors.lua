-- The recorded connection of proto/vectors.txt: its lines, and the last value of each label.
local function hex(bytes) return love.data.encode("string", "hex", bytes) end
local function unhex(digits) return love.data.decode("string", "hex", digits) end

local lines, given, catalog = {}, {}, {}
for line in io.lines(os.getenv("ROOT") .. "/proto/vectors.txt") do
  local word, value = line:match("^(%l+ %l+) (%x+)$")
  if not word then word, value = line:match("^([%l_]+) (.*)$") end
  assert(word or line == "" or line:find("^#"), line)
  if word then lines[#lines + 1], given[word] = { word = word, value = value }, value end
  if word == "catalog" then catalog[#catalog + 1] = value .. "\n" end
end
given.catalog = table.concat(catalog)

return { lines = lines, given = given, hex = hex, unhex = unhex }
