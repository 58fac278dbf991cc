-- Pictures for the sample catalog's items, 12 pixels square, with a letter for each colour.
local icons = {}

local SIZE = 12

---@type table<string, integer>
local PALETTE = {
  b = 0x8a5a33, B = 0x5e3b22, t = 0xb98550, T = 0x8f6238, y = 0xe3bb82, w = 0xffffff,
  l = 0xcfd5de, g = 0x979fad, G = 0x626a7a, k = 0x3d4250, K = 0x262a35, o = 0xf0903c,
  O = 0xb85a26, e = 0x6fce62, E = 0x3a8f47, Y = 0xfad24e, D = 0xc48a26, r = 0xea4a52,
  R = 0xa52a42, c = 0xa8dcf0, u = 0x4a8fe0,
}

-- Each sheet is a row of pictures, after the keys of their items.
local SHEETS = {
  { "wood plank stick stone coal iron_ore", [[
    ............  ............  ............  ............  ............  ............
    .......bbb..  ........tt..  ..........t.  ............  ............  ............
    .....bbBbbb.  .......tyyt.  .........tb.  ....llgg....  .....GGk....  ....llgg....
    ...bbBbbbbb.  ......tyyytT  .....t..tb..  ...llgggg...  ...GGgkkk...  ...lgoogg...
    .ttbbbbbBbB.  .....tyTytT.  .....b.tb...  ..llggggGg..  ..GgGkkkkK..  ..lggoOggg..
    tyytbbBbbBB.  ....tyyytT..  .....btb....  .llgggggggG.  ..GGkkGkkKK.  .lgggggooGG.
    tyTytbbbBB..  ...tyyytT...  .....tb.....  .lggggGgggG.  .GGkkkkkKKK.  .googggoOGG.
    tyTytbBBB...  ..tyTytT....  ....tb......  .ggGggggGGG.  .GkkkGkKKKK.  .goOggggGGG.
    tyyytBBB....  .tyyytT.....  ...tb.......  .GgggggGGGG.  .kkkkkKKKK..  .GggggoGGGG.
    .ttttB......  .TtytT......  ..tb........  ..GGGGGGGG..  ..KKKKKKK...  ..GGGGGGGG..
    ............  ..TTT.......  .tb.........  ............  ............  ............
    ............  ............  ............  ............  ............  ............
  ]] },
  { "iron_ingot herb gold torch potion sword", [[
    ............  ............  ............  ......r.....  ............  ..........ww
    ............  .....ee.....  ....YYYY....  .....ro.....  .....tt.....  .........wlg
    ............  ....eeeE....  ..YYwYYYYD..  ....rooor...  .....bb.....  ........wlg.
    ......wwww..  .ee.eeEE.ee.  ..YwYDDYYD..  ....oYYor...  ....lccl....  .......wlg..
    ...wwwwlllw.  .eee.eE.eeE.  .YwYDYYYYYD.  ....oYwYo...  ....lccl....  ......wlg...
    .wwwllllllg.  .EeeeE.eeEE.  .YYYDYYYYYD.  .....YYo....  ...lccccl...  ..Y..wlg....
    .lwllllgggg.  ..EEeEeeEE..  .YYYDYYYYYD.  .....BB.....  ..lrwrrrrl..  ..YYwlg.....
    llllggggggG.  ....EEEE....  .YYYDYYYYDD.  .....tb.....  ..lwrrrrRl..  ...YYg......
    llllgggGGG..  .....E......  ..YYYDDYYD..  .....tb.....  ..lrrrrrRl..  ...bYY......
    .gggGGG.....  .....E......  ..DYYYYDDD..  .....tb.....  ..lrrrRRRl..  ..bB.DD.....
    ............  ....E.......  ....DDDD....  .....tb.....  ...llllll...  YbB.........
    ............  ............  ............  .....bB.....  ............  DD..........
  ]] },
  { "pickaxe helmet chainmail ring cellar_key", [[
    ............  .....rr.....  ............  ............  ............
    ...wwwll....  ....rrRR....  ..wll..llg..  .....cw.....  ............
    ..wllllggt..  ...wwllgg...  .wllgllglgG.  ....ccuu....  ............
    .....Gglgb..  ..wwllllgg..  wlgllgllglgG  .....uu.....  .YYY........
    .......tlg..  .wwlllllggG.  llGlglglgGgG  ...YYYYYD...  Yw.YD.......
    ......tbGlg.  .wllllllggG.  gG.glglgG.GG  ..YY....YD..  Y...YYYYYYYY
    .....tb..lg.  .gggggggGGG.  ...lglglG...  ..Y......D..  Y...DDDDYDYD
    ....tb...lg.  .lgKKlgKKgG.  ...glglgG...  ..Y......D..  YY.DD...Y.Y.
    ...tb....lg.  .lg..lg..gG.  ...bbYYbB...  ..YY....DD..  .DDD....D.D.
    ..tb.....g..  .lg..gG..gG.  ...lglglG...  ...YDDDDD...  ............
    .tb.........  .gG......GG.  ...gGgGGG...  ............  ............
    ............  ............  ............  ............  ............
  ]] },
}

local images = {} ---@type table<string, love.Image>

---@param rows string[]
---@param first integer the index of its top row
---@param stride integer
---@return love.Image
local function paint(rows, first, stride)
  local pixels = love.image.newImageData(SIZE, SIZE)
  for y = 0, SIZE - 1 do
    for x = 0, SIZE - 1 do
      local rgb = PALETTE[rows[first + y * stride]:sub(x + 1, x + 1)]
      if rgb then
        pixels:setPixel(x, y, rgb / 2 ^ 24, rgb % 2 ^ 16 / 2 ^ 16, rgb % 2 ^ 8 / 2 ^ 8, 1)
      end
    end
  end
  local image = love.graphics.newImage(pixels)
  image:setFilter("nearest", "nearest")
  return image
end

---@param text string
---@return string[]
local function words(text)
  local found = {} ---@type string[]
  for word in text:gmatch("%S+") do table.insert(found, word) end
  return found
end

local function paint_all()
  for _, sheet in ipairs(SHEETS) do
    local keys, rows = words(sheet[1]), words(sheet[2])
    for position, key in ipairs(keys) do images[key] = paint(rows, position, #keys) end
  end
end

---An item that has no picture looks like a stone.
---@param key string
---@param x number
---@param y number
---@param scale integer
---@param opacity? number
function icons.draw(key, x, y, scale, opacity)
  if not next(images) then paint_all() end
  love.graphics.setColor(1, 1, 1, opacity or 1)
  love.graphics.draw(images[key] or images.stone, x, y, 0, scale)
end

return icons
