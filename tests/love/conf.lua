local NEEDED = { data = true, timer = true }

function love.conf(settings)
  for name in pairs(settings.modules) do settings.modules[name] = NEEDED[name] == true end
end

-- In place of the error screen, which would wait for a window.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message), 2), "\n")
  os.exit(1)
end
