-- Draws what layout.lua has arranged.
local coffer = require("coffer")
local icons = require("icons")
local layout = require("layout")
local tooltips = require("tooltips")

local painter = {}

local graphics = love.graphics

---@type table<string, number[]>
local COLOURS = {
  window = { 0.08, 0.09, 0.12 },
  panel = { 0.14, 0.15, 0.20 },
  well = { 0.09, 0.10, 0.14 },
  edge = { 0.23, 0.25, 0.32 },
  raised = { 0.21, 0.23, 0.30 },
  pointed = { 0.30, 0.33, 0.43 },
  text = { 0.92, 0.92, 0.95 },
  faint = { 0.60, 0.63, 0.72 },
  gold = { 0.97, 0.79, 0.36 },
  good = { 0.48, 0.84, 0.52 },
  bad = { 0.96, 0.47, 0.44 },
  shadow = { 0.05, 0.06, 0.08, 0.8 },
}
local HELP = "Click: take or place    Right: half, or one    Shift: send across    Double: gather"
local GHOSTS = { head = "helmet", chest = "chainmail", weapon = "sword", accessory = "ring" }

local fonts = {} ---@type table<string, love.Font>

function painter.load()
  fonts = { small = graphics.newFont(11), plain = graphics.newFont(13), big = graphics.newFont(18) }
end

---@param text string
---@param font string
---@param colour string
---@param x number
---@param y number
---@param width? number with it, the text is aligned within that
---@param align? love.AlignMode
local function write(text, font, colour, x, y, width, align)
  graphics.setFont(fonts[font])
  graphics.setColor(COLOURS[colour])
  graphics.printf(text, math.floor(x), math.floor(y), width or layout.WIDTH, align or "left")
end

---@param area { x: number, y: number, width: number, height: number }
---@param fill string
---@param edge string
local function draw_box(area, fill, edge)
  graphics.setColor(COLOURS[fill])
  graphics.rectangle("fill", area.x, area.y, area.width, area.height, 4)
  graphics.setColor(COLOURS[edge])
  graphics.rectangle("line", area.x + 0.5, area.y + 0.5, area.width - 1, area.height - 1, 4)
end

---@param amount coffer.Stack|coffer.Amount
---@param x number
---@param y number
---@param opacity? number
local function draw_stack(amount, x, y, opacity)
  icons.draw(amount.item.key, x + 2, y + 2, 3, opacity)
  if amount.count > 1 then
    local count = amount.count
    local text = count < 10000 and tostring(count) or math.floor(count / 1000) .. "k"
    local width = fonts.small:getWidth(text) + 4
    graphics.setColor(COLOURS.shadow)
    graphics.rectangle("fill", x + layout.SLOT - 1 - width, y + 27, width, 12, 3)
    write(text, "small", "text", x, y + 26, layout.SLOT - 3, "right")
  end
end

---@param widget demo.Widget
---@param slot coffer.Slot
---@param held? coffer.Stack
---@param is_pointed boolean
local function draw_slot(widget, slot, held, is_pointed)
  local would_fit = held and slot.name and held.item.equip == slot.name
  draw_box(widget, is_pointed and "pointed" or "well", would_fit and "gold" or "edge")
  if slot.stack then
    draw_stack(slot.stack, widget.x, widget.y)
  elseif GHOSTS[slot.name] then
    icons.draw(GHOSTS[slot.name], widget.x + 2, widget.y + 2, 3, 0.13)
  end
end

---@param client coffer.Client
---@param widget demo.Widget
---@param recipe coffer.Recipe
---@param is_pointed boolean
local function draw_recipe(client, widget, recipe, is_pointed)
  local can = client:craftable(recipe) > 0
  draw_box(widget, is_pointed and "pointed" or can and "raised" or "panel", "edge")
  local output = recipe.outputs[1] -- one that gives only loot has none
  if output then draw_stack(output, widget.x + 4, widget.y + 6, can and 1 or 0.45) end
  local title = output and output.item.name or recipe.name
  write(title, "plain", can and "text" or "faint", widget.x + 52, widget.y + 5)
  for position, input in ipairs(recipe.inputs) do
    local x, has_enough = widget.x + 6 + position * 46, client:count(input.item.key) >= input.count
    icons.draw(input.item.key, x, widget.y + 23, 2)
    write(tostring(input.count), "small", has_enough and "good" or "bad", x + 27, widget.y + 30)
  end
end

---@param client coffer.Client
---@param name string
local function draw_header(client, name)
  local is_ready = client.status == "ready"
  local status = is_ready and "online"
    or client.status == "ended" and coffer.reason_text(client.reason)
    or client.status .. "..."
  write(name, "big", "gold", layout.MARGIN + 2, 11)
  write(status, "plain", "faint", 0, 15, layout.WIDTH - layout.MARGIN - 18, "right")
  graphics.setColor(COLOURS[is_ready and "good" or "bad"])
  graphics.circle("fill", layout.WIDTH - layout.MARGIN - 7, 23, 4)
end

---@param client coffer.Client
---@param name string
---@param screen demo.Screen
---@param pointed? demo.Widget
function painter.draw(client, name, screen, pointed)
  graphics.clear(COLOURS.window)
  draw_header(client, name)
  for _, panel in ipairs(screen.panels) do
    draw_box(panel, "panel", "edge")
    write(panel.title, "plain", "text", panel.x + 11, panel.y + 8)
  end
  for _, widget in ipairs(screen.widgets) do
    if widget.slot then
      draw_slot(widget, widget.slot, client.inventory.cursor, widget == pointed)
    elseif widget.recipe then
      draw_recipe(client, widget, widget.recipe, widget == pointed)
    else
      draw_box(widget, widget == pointed and "pointed" or "raised", "edge")
      write(widget.label, "small", "text", widget.x, widget.y + 3, widget.width, "center")
    end
  end
end

---@param refusal? string
function painter.draw_footer(refusal)
  write(refusal and "Refused: " .. refusal or HELP, "plain", refusal and "bad" or "faint",
    0, layout.HEIGHT - 28, layout.WIDTH, "center")
end

---@param stack coffer.Stack
function painter.draw_held(stack)
  local x, y = love.mouse.getPosition()
  draw_stack(stack, x - layout.SLOT / 2, y - layout.SLOT / 2)
end

---@param client coffer.Client
---@param widget demo.Widget
function painter.draw_tooltip(client, widget)
  local lines, pitch = tooltips.of(client, widget), 18
  local box = { x = 0, y = 0, width = 0, height = #lines * pitch + 12 }
  for _, line in ipairs(lines) do
    box.width = math.max(box.width, fonts.plain:getWidth(line.text) + 20)
  end
  local x, y = love.mouse.getPosition()
  box.x = x + 14 + box.width < layout.WIDTH and x + 14 or x - 8 - box.width
  box.y = math.min(y + 14, layout.HEIGHT - box.height - 4)
  if #lines > 0 then draw_box(box, "window", "gold") end
  for position, line in ipairs(lines) do
    write(line.text, "plain", line.colour, box.x + 10, box.y + 7 + (position - 1) * pitch)
  end
end

return painter
