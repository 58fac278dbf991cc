std = "luajit+love"
max_line_length = 100

files["tests/bench/click.lua"] = { std = "lua51", read_globals = { "redis", "KEYS", "ARGV" } }
