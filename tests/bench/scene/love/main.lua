-- Benchmark scene for LÖVE 11.4: 424x240, four tile planes (plane 1 scrolls per line)
-- and N moving 16x16 sprites. Prints wall and CPU milliseconds per frame.
--
--   N=250        sprites
--   FRAMES=300   timed frames, after 30 of warm-up; 0 = draw one frame and quit
--   SCALE=0      0 = render to a canvas only; k = also present it at k times the size
--   PLANES=batch batch = a SpriteBatch of visible tiles per plane (any level size)
--                baked = each plane pre-rendered to one texture (small, static levels)
--   MAP=dense    dense  = every tile of the front planes is half transparent
--                sparse = 40% empty, 40% solid, 20% half transparent
--   ALPHA=255    the opacity of all but the solid tiles; below 255 they are blended
--   DUMP=file    write frame 100 as raw RGBA and quit
local ffi = require "ffi"
local lg = love.graphics
local floor = math.floor

local function option(name, default) return os.getenv(name) or default end
local N, FRAMES = tonumber(option("N", 250)), tonumber(option("FRAMES", 300))
local SCALE, ALPHA = tonumber(option("SCALE", 0)), tonumber(option("ALPHA", 255))
local PLANES, MAP, DUMP = option("PLANES", "batch"), option("MAP", "dense"), option("DUMP")

local W, H, COLS, ROWS = 424, 240, 64, 32
local LINE_PLANE, WOBBLE, WARM_UP = 1, 16, 30

-- Scene data -------------------------------------------------------------------------
local seed = 1
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n
end

-- Tiles 0-63 are solid, 64-191 half transparent, 192-255 discs. Index 0 is transparent.
local function tilePixel(t, x, y)
  if t >= 192 then
    if (2 * x - 15) ^ 2 + (2 * y - 15) ^ 2 > 225 then return 0 end
  elseif t >= 64 and (x + y + t * 3) % 16 >= 8 then
    return 0
  end
  return 1 + (t * 7 + floor(x / 2) * 3 + floor(y / 2) * 5) % 255
end

local function randomTile(plane) -- 0 = empty cell
  local kind = (plane > 0 and MAP == "sparse") and random(5) or 4
  if plane == 0 or kind == 2 or kind == 3 then return 1 + random(63) end
  return kind == 4 and 64 + random(128) or 0
end

local function scroll(plane, frame) return frame * (plane + 1), floor(frame * (plane + 1) / 4) end
local function lineOffset(y, frame) return math.abs((y + frame) % 32 - 16) end

-- Renderer ---------------------------------------------------------------------------
local quads, planes, sprites = {}, {}, {}
local atlas, screen, spriteBatch, lineCanvas, lineBatch, window, cutout

local function fillBatch(plane, col0, row0, cols, rows)
  plane.batch:clear()
  for r = 0, rows - 1 do
    for c = 0, cols - 1 do
      local t = plane.map[(row0 + r) % ROWS * COLS + (col0 + c) % COLS]
      if t > 0 then plane.batch:add(quads[t], c * 16, r * 16) end
    end
  end
  plane.col, plane.row = col0, row0
end

local function load()
  local k = math.max(SCALE, 1)
  love.window.setMode(W * k, H * k, { vsync = 0, stencil = false })
  lg.setDefaultFilter("nearest")

  local pixels = love.image.newImageData(256, 256)
  pixels:mapPixel(function(x, y)
    local i = tilePixel(floor(y / 16) * 16 + floor(x / 16), x % 16, y % 16)
    local alpha = i == 0 and 0 or y < 64 and 1 or ALPHA / 255
    return i * 37 % 256 / 255 * alpha, i * 91 % 256 / 255 * alpha, i * 53 % 256 / 255 * alpha, alpha
  end)
  atlas = lg.newImage(pixels)
  for t = 0, 255 do quads[t] = lg.newQuad(t % 16 * 16, floor(t / 16) * 16, 16, 16, 256, 256) end

  lg.setBlendMode("alpha", "premultiplied")
  for p = 0, 3 do
    local plane = { map = {}, batch = lg.newSpriteBatch(atlas, PLANES == "baked" and COLS * ROWS or 512) }
    for i = 0, COLS * ROWS - 1 do plane.map[i] = randomTile(p) end
    if PLANES == "baked" then
      fillBatch(plane, 0, 0, COLS, ROWS)
      plane.texture = lg.newCanvas(COLS * 16, ROWS * 16)
      plane.texture:setWrap("repeat")
      plane.texture:renderTo(function() lg.draw(plane.batch) end)
    end
    planes[p] = plane
  end
  for i = 1, N do
    local x = random(W + 16)
    local y = random(H + 16)
    local vx = 1 + random(3)
    local vy = 1 + random(3)
    sprites[i] = { x = x, y = y, vx = vx, vy = vy, quad = quads[192 + (i - 1) % 64] }
  end

  -- Discarding transparent pixels measured about 10% faster than alpha blending on llvmpipe.
  lg.setBlendMode("none")
  cutout = lg.newShader [[
    vec4 effect(vec4 colour, Image image, vec2 uv, vec2 position) {
      vec4 pixel = Texel(image, uv);
      if (pixel.a < 0.5) discard;
      return pixel;
    }]]
  screen, lineCanvas = lg.newCanvas(W, H), lg.newCanvas(W + WOBBLE, H)
  spriteBatch = lg.newSpriteBatch(atlas, math.max(N, 1), "stream")
  lineBatch = lg.newSpriteBatch(planes[LINE_PLANE].texture or lineCanvas, H, "stream")
  window = lg.newQuad(0, 0, 1, 1, lineBatch:getTexture():getDimensions())
end

-- The batch is refilled only when the camera crosses a tile boundary.
local function drawTiles(plane, x, y)
  local col, row = floor(x / 16), floor(y / 16)
  if col ~= plane.col or row ~= plane.row then fillBatch(plane, col, row, 29, 16) end
  lg.draw(plane.batch, -(x % 16), -(y % 16))
end

local function drawLines(x, y, frame)
  lineBatch:clear()
  for line = 0, H - 1 do
    window:setViewport(x + lineOffset(line, frame), y + line, W, 1)
    lineBatch:add(window, 0, line)
  end
  lg.draw(lineBatch)
end

local function draw(frame)
  if PLANES == "batch" then
    lg.setCanvas(lineCanvas)
    lg.clear()
    drawTiles(planes[LINE_PLANE], scroll(LINE_PLANE, frame))
  end
  lg.setCanvas(screen)
  for p = 0, 3 do
    local plane = planes[p]
    local x, y = scroll(p, frame)
    x, y = x % (COLS * 16), y % (ROWS * 16)
    if ALPHA == 255 then
      lg.setShader(p > 0 and cutout or nil)
    else
      lg.setBlendMode(p > 0 and "alpha" or "none", "premultiplied")
    end
    if p == LINE_PLANE then
      if plane.texture then drawLines(x, y, frame) else drawLines(0, 0, frame) end
    elseif plane.texture then
      window:setViewport(x, y, W, H)
      lg.draw(plane.texture, window)
    else
      drawTiles(plane, x, y)
    end
  end
  spriteBatch:clear()
  for i = 1, N do
    local s = sprites[i]
    spriteBatch:add(s.quad, (s.x + s.vx * frame) % (W + 16) - 16, (s.y + s.vy * frame) % (H + 16) - 16)
  end
  lg.draw(spriteBatch)
  lg.setShader()
  lg.setBlendMode("none")
  lg.setCanvas()
  if SCALE > 0 then
    lg.draw(screen, 0, 0, 0, SCALE)
    lg.present()
  end
end

-- Harness ----------------------------------------------------------------------------
ffi.cdef "void *SDL_GL_GetProcAddress(const char *name);"

function love.run()
  load()
  local glFinish = ffi.cast("void (*)(void)", ffi.C.SDL_GL_GetProcAddress("glFinish"))
  local function step(frame)
    love.event.pump()
    draw(frame)
    lg.flushBatch()
    glFinish()
  end

  if DUMP then
    step(100)
    local file = assert(io.open(DUMP, "wb"))
    file:write(screen:newImageData():getString())
    file:close()
  elseif FRAMES == 0 then
    step(0)
    print("first frame")
    io.stdout:flush()
  else
    for frame = 1, WARM_UP do step(frame) end
    local times, total, cpu = {}, 0, os.clock() -- os.clock counts every thread
    for i = 1, FRAMES do
      local start = love.timer.getTime()
      step(WARM_UP + i)
      times[i] = (love.timer.getTime() - start) * 1000
      total = total + times[i]
    end
    cpu = (os.clock() - cpu) * 1000
    table.sort(times)
    print(("love n=%d median_ms=%.4f mean_ms=%.4f p99_ms=%.4f cpu_ms=%.4f"):format(
      N, times[floor(FRAMES / 2) + 1], total / FRAMES, times[floor(FRAMES * 0.99) + 1], cpu / FRAMES))
  end
  return function() return 0 end
end

function love.errorhandler(message) -- fail on the terminal, not on an error screen
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
