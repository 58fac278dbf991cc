local check = {}

local function show(value)
  if type(value) ~= "table" then
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  local members = {}
  for key, member in pairs(value) do members[#members + 1] = show(key) .. "=" .. show(member) end
  table.sort(members)
  return "{" .. table.concat(members, " ") .. "}"
end

function check.same(actual, expected)
  if show(actual) ~= show(expected) then
    error(("expected %s, but got %s"):format(show(expected), show(actual)), 2)
  end
end

function check.raises(words, call, ...)
  local succeeded, fault = pcall(call, ...)
  if succeeded or not tostring(fault):find(words, 1, true) then
    error(("expected an error with %q, but got %s"):format(words, tostring(fault)), 2)
  end
end

function check.case(name, body)
  io.stderr:write(name, "\n")
  body()
end

-- Notes the client's callbacks. The result gives one's first arguments since it was last asked.
function check.record(client)
  local heard = {}
  setmetatable(client.on, {
    __index = function(_, event)
      return function(first)
        heard[event] = heard[event] or {}
        table.insert(heard[event], first == nil and true or first)
      end
    end,
  })
  return function(event)
    local calls = heard[event] or {}
    heard[event] = nil
    return calls
  end
end

function check.read_file(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

function check.write_file(path, text)
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
end

return check
