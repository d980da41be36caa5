-- 400 particles that orbit three moving suns and bounce off the walls, for 4,000 frames.
local sqrt, floor = math.sqrt, math.floor
local sun_x, sun_y, particles = {}, {}, {}

local function update(p)
  local x, y, vx, vy = p.x, p.y, p.vx, p.vy
  for i = 1, 3 do
    local dx, dy = sun_x[i] - x, sun_y[i] - y
    local square = dx * dx + dy * dy + 100.0
    local pull = 400.0 / (square * sqrt(square))
    vx = vx + dx * pull
    vy = vy + dy * pull
  end
  vx, vy = vx * 0.999, vy * 0.999
  x, y = x + vx, y + vy
  if x < 0.0 or x > 424.0 then vx = -vx end
  if y < 0.0 or y > 240.0 then vy = -vy end
  p.x, p.y, p.vx, p.vy = x, y, vx, vy
end

for i = 0, 399 do
  particles[i + 1] = { x = i % 20 * 21.0, y = floor(i / 20) * 12.0, vx = 0.0, vy = 0.0 }
end

for frame = 0, 3999 do
  for i = 1, 3 do
    sun_x[i] = (frame * i % 848) * 0.5
    sun_y[i] = 60.0 * i
  end
  for i = 1, #particles do update(particles[i]) end
end

local total = 0.0
for _, p in ipairs(particles) do total = total + (p.x + p.y) end
print(("%d"):format(floor(total * 1000.0)))
