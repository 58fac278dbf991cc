-- Where everything is. It is worked out anew from the client for each frame and each click, so
-- the screen keeps no state that could differ from the server's.
local layout = { WIDTH = 672, HEIGHT = 576, SLOT = 40, MARGIN = 12 }

---One of a slot, a recipe and a button.
---@class demo.Widget
---@field x number
---@field y number
---@field width number
---@field height number
---@field slot? coffer.Slot
---@field recipe? coffer.Recipe
---@field label? string
---@field act? fun()

---@class demo.Panel
---@field title string
---@field x number
---@field y number
---@field width number
---@field height number

---@class demo.Screen
---@field panels demo.Panel[]
---@field widgets demo.Widget[]

local COLUMNS, PITCH, PADDING, TITLE, GAP, TOP = 10, 44, 10, 32, 8, 44
local PANEL_WIDTH = COLUMNS * PITCH - (PITCH - layout.SLOT) + 2 * PADDING
local BUTTON_WIDTH, BUTTON_HEIGHT, RECIPE_PITCH = 72, 20, 56

---@param screen demo.Screen
---@param title string
---@param container? coffer.Container none while a chest is closed
---@param rows integer
---@return demo.Panel
local function add_slots(screen, title, container, rows)
  local above = screen.panels[#screen.panels]
  local top = above and above.y + above.height + GAP or TOP
  local panel = { title = title, x = layout.MARGIN, y = top,
    width = PANEL_WIDTH, height = TITLE + rows * PITCH + PADDING - (PITCH - layout.SLOT) }
  table.insert(screen.panels, panel)
  for index = 1, container and math.min(container.size, rows * COLUMNS) or 0 do
    table.insert(screen.widgets, {
      slot = container and container:slot(index),
      x = panel.x + PADDING + (index - 1) % COLUMNS * PITCH,
      y = panel.y + TITLE + math.floor((index - 1) / COLUMNS) * PITCH,
      width = layout.SLOT,
      height = layout.SLOT,
    })
  end
  return panel
end

---@param screen demo.Screen
---@param panel demo.Panel
---@param buttons [string, fun()][] from the right
local function add_buttons(screen, panel, buttons)
  for position, button in ipairs(buttons) do
    local x = panel.x + panel.width - PADDING + 4 - position * (BUTTON_WIDTH + 4)
    table.insert(screen.widgets, { label = button[1], act = button[2],
      x = x, y = panel.y + 6, width = BUTTON_WIDTH, height = BUTTON_HEIGHT })
  end
end

---@param screen demo.Screen
---@param recipes coffer.Recipe[]
local function add_recipes(screen, recipes)
  local lowest, x = screen.panels[#screen.panels], layout.MARGIN + PANEL_WIDTH + GAP
  local panel = { title = "Recipes", x = x, y = TOP, width = layout.WIDTH - layout.MARGIN - x,
    height = lowest.y + lowest.height - TOP }
  table.insert(screen.panels, panel)
  for position = 1, math.min(#recipes, (panel.height - TITLE) / RECIPE_PITCH) do
    table.insert(screen.widgets, { recipe = recipes[position],
      x = x + PADDING, y = TOP + TITLE + (position - 1) * RECIPE_PITCH,
      width = panel.width - 2 * PADDING, height = RECIPE_PITCH - 4 })
  end
end

---@param client coffer.Client
---@param chest? coffer.Inventory
---@return demo.Screen
function layout.arrange(client, chest)
  local screen, own = { panels = {}, widgets = {} }, client.inventory
  if not own then return screen end
  local shared = add_slots(screen, "Shared chest", chest and chest:container(), 2)
  if chest then
    add_buttons(screen, shared, {
      { "Sort", function() client:sort(chest:container()) end },
      { "Take all", function() client:take_all(chest) end },
      { "Deposit", function() client:deposit(chest) end },
    })
  end
  add_slots(screen, "Equipment", own:container("equipment"), 1)
  local carried = add_slots(screen, "Inventory", own:container("main"), 5)
  add_buttons(screen, carried, { { "Sort", function() client:sort() end } })
  add_recipes(screen, client.catalog.recipes)
  return screen
end

---@param screen demo.Screen
---@param x number
---@param y number
---@return demo.Widget?
function layout.at(screen, x, y)
  for _, widget in ipairs(screen.widgets) do
    local across, down = x - widget.x, y - widget.y
    if across >= 0 and across < widget.width and down >= 0 and down < widget.height then
      return widget
    end
  end
  return nil
end

return layout
