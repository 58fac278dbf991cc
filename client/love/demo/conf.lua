---@param settings table
function love.conf(settings)
  settings.version = "11.4"
  settings.window = nil -- main.lua opens it, once it knows where
  settings.modules.joystick, settings.modules.physics, settings.modules.video = false, false, false
end
