-- An inventory screen on the LÖVE client. Usage: love demo NAME [HOST:PORT] [left|right]
-- A game would copy the library's folder into its own; here it lies one level up.
local above = love.filesystem.getSource() .. "/../"
package.path = above .. "?.lua;" .. above .. "?/init.lua;" .. package.path

local coffer = require("coffer")
local layout = require("layout")
local painter = require("painter")
local sounds = require("sounds")

local CHEST = "camp"
local NOTICE_SECONDS = 3

local name ---@type string
local client ---@type coffer.Client
local notice, notice_until = "", 0
local lifted_index ---@type integer? of the slot that the last click took from

---@param side? string
local function open_window(side)
  local width, height = love.window.getDesktopDimensions()
  local shift = ({ left = -layout.WIDTH - 4, right = 4 })[side or ""] or -layout.WIDTH / 2
  love.window.setMode(layout.WIDTH, layout.HEIGHT,
    { x = math.max(width / 2 + shift, 0), y = math.max((height - layout.HEIGHT) / 2, 0) })
  love.window.setTitle("Coffer")
end

---@param arguments string[]
function love.load(arguments)
  name = arguments[1] or "alice"
  open_window(arguments[3])
  painter.load()
  client = coffer.connect({
    address = arguments[2],
    ticket = function() return coffer.dev_ticket(name) end,
  })
  -- A lost link closes every chest, so this runs after each login.
  function client.on.ready()
    client:open(CHEST, function() love.window.setTitle("Coffer: " .. name) end)
  end
  function client.on.refused(answer)
    notice, notice_until = answer.text, love.timer.getTime() + NOTICE_SECONDS
  end
  client.on.cue = sounds.play
end

function love.update() client:update() end

function love.quit() client:logout() end

function love.draw()
  local screen = layout.arrange(client, client.chests[CHEST])
  local pointed = layout.at(screen, love.mouse.getPosition())
  painter.draw(client, name, screen, love.window.hasMouseFocus() and pointed or nil)
  painter.draw_footer(love.timer.getTime() < notice_until and notice or nil)
  if client.inventory and client.inventory.cursor then
    painter.draw_held(client.inventory.cursor)
  elseif pointed and love.window.hasMouseFocus() then
    painter.draw_tooltip(client, pointed)
  end
end

---@param slot coffer.Slot
---@param button integer
---@param presses integer
local function click_slot(slot, button, presses)
  local chest = client.chests[CHEST]
  -- The second click of two may come before the answer to the first, so the cursor cannot tell.
  local is_double = presses == 2 and slot.index == lifted_index
  lifted_index = slot.stack and not client.inventory.cursor and slot.index or nil
  if button == 2 then
    client:right_click(slot)
  elseif love.keyboard.isDown("lshift", "rshift") then
    client:shift(slot, chest)
  elseif is_double then
    client:gather(slot, chest)
  else
    client:click(slot)
  end
end

---@param x number
---@param y number
---@param button integer
---@param presses integer
function love.mousepressed(x, y, button, _, presses)
  local widget = layout.at(layout.arrange(client, client.chests[CHEST]), x, y)
  if not widget or button > 2 then return end
  if widget.slot then
    click_slot(widget.slot, button, presses)
  elseif widget.recipe then
    client:craft(widget.recipe, love.keyboard.isDown("lshift", "rshift") and "max" or 1)
  else
    widget.act()
  end
end

---@param key string
function love.keypressed(key)
  if key == "escape" then love.event.quit() end
end
