-- Runs the logic of the room's script 2 2,000 times a frame, for 2,500 frames.
local bv, scripts = { 0, 0, 0, 0, 0, 0, 0, 0 }, {}

scripts[2] = function()
  bv[1] = bv[1] + 1
  if bv[1] >= 60 then
    bv[1] = 0
    bv[2] = bv[2] + 1
    if bv[2] > 23 then bv[2] = 0 end
  end
  if bv[2] < 7 then
    bv[3] = bv[3] + 1
  elseif bv[1] <= 30 then
    bv[4] = bv[4] - 1
  else
    bv[5] = bv[5] + 1
  end
  scripts[3]()
end

scripts[3] = function()
  bv[6] = bv[6] + 1
  if bv[6] == 13 then
    bv[6] = 0
    bv[7] = bv[7] + 1
  end
  if bv[6] > 8 then bv[8] = bv[8] + 1 end
end

local drive = coroutine.wrap(function()
  for _ = 1, 2500 do
    for _ = 1, 2000 do scripts[2]() end
    coroutine.yield()
  end
end)
for _ = 1, 2500 do drive() end
print(table.concat({ bv[3], bv[4], bv[5], bv[7], bv[8] }, " "))
