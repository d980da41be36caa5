-- Writes, cuts up, searches and parses 200 lines of a score table a frame, for 3,000 frames.
local format, upper, find, sub, byte = string.format, string.upper, string.find, string.sub, string.byte
local NAMES = { "Marina", "Bo", "Quillon", "Isolde", "Pip", "Tamsin", "Wren" }
local total, best = 0, ""

for frame = 0, 2999 do
  for place = 0, 199 do
    local name = NAMES[(place + frame) % 7 + 1]
    local line = format("%03d %s: %d pts", place, upper(name), place * frame % 100000)
    local colon = find(line, ":", 1, true)
    local score = tonumber(sub(line, colon + 2, #line - 4))
    if sub(line, 5, colon - 1) == "PIP" then best = name .. " " .. score end
    total = (total + score + byte(line, 6) + #best) % 1000003
  end
end
print(total .. " " .. best)
