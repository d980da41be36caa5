-- 2,000 boxes drift about and count whom they touch, for 500 frames, through a grid of cells.
local floor = math.floor
local BOXES, SIZE, STRIDE = 2000, 12, 128
local seed, touches, field = 1, 0, floor(math.sqrt(BOXES * 1000))

local function roll(n)
  seed = seed * 16807 % 2147483647
  return seed % n
end

local function touch(_, _) touches = touches + 1 end

local boxes, heads = {}, {}
for i = 1, BOXES do
  boxes[i] = { x = roll(field), y = roll(field), dx = roll(7) - 3, dy = roll(7) - 3, cell = 0, next = false }
end
for cell = 1, STRIDE * STRIDE do heads[cell] = false end
local AROUND = { -STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 0, 1, STRIDE - 1, STRIDE, STRIDE + 1 }

for _ = 1, 500 do
  -- Each box meets those that are in the grid already, so each pair is found once.
  for i = 1, BOXES do
    local box = boxes[i]
    local x, y = box.x + box.dx, box.y + box.dy
    if x < 0 or x > field then box.dx = -box.dx end
    if y < 0 or y > field then box.dy = -box.dy end
    local cell = (floor(y / SIZE) + 3) * STRIDE + floor(x / SIZE) + 3
    for k = 1, 9 do
      local other = heads[cell + AROUND[k]]
      while other do
        local across, down = other.x - x, other.y - y
        if across < SIZE and across > -SIZE and down < SIZE and down > -SIZE then
          touch(box, other)
          touch(other, box)
        end
        other = other.next
      end
    end
    box.x, box.y, box.cell, box.next = x, y, cell, heads[cell]
    heads[cell] = box
  end
  for i = 1, BOXES do heads[boxes[i].cell] = false end
end
print(touches)
