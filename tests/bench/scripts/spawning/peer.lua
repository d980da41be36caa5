-- 400 sparks are spawned each frame and live for 1 to 6 frames, for 5,000 frames.
local total, sparks, count = 0, {}, 0

local function update(spark)
  spark.x = spark.x + spark.speed
  spark.life = spark.life - 1
  if spark.life > 0 then return true end
  total = total + spark.x
end

for frame = 0, 5006 do
  local kept = 0
  for i = 1, count do
    local spark = sparks[i]
    sparks[i] = nil
    if spark:update() then
      kept = kept + 1
      sparks[kept] = spark
    end
  end
  count = kept
  for i = 0, frame < 5000 and 399 or -1 do
    count = count + 1
    sparks[count] = { update = update, x = i, y = 0, life = 1 + (i + frame) % 6, speed = i % 5 }
  end
end
print(("%d"):format(total))
