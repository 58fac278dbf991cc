std = "luajit+love"
max_line_length = 100
read_globals = { "love.window.getDesktopDimensions" } -- which luacheck's list lacks

files["tests/bench/click.lua"] = { std = "lua51", read_globals = { "redis", "KEYS", "ARGV" } }
