-- 600 fighters of three kinds trade blows, passed as tables through overridden methods, for
-- 4,000 frames.
local max = math.max
local WEAPONS = {
  { power = 5, element = 0 },
  { power = 9, element = 1 },
  { power = 14, element = 2 },
  { power = 3, element = 1 },
}
local falls, dealt = 0, 0

-- Inherited methods are copied down, so that a look-up takes one step.
local function class(parent)
  local new = {}
  for name, method in pairs(parent) do new[name] = method end
  new.__index = new
  return new
end

local Fighter = class({})

function Fighter:swing()
  self.weapon = (self.weapon + 1) % 4
  return WEAPONS[self.weapon + 1]
end

function Fighter.soften(_, blow) return blow.power end

function Fighter:hurt(blow)
  local damage = self:soften(blow)
  dealt = dealt + damage
  self.health = self.health - damage
  if self.health <= 0 then
    self.health = 100
    falls = falls + 1
  end
end

function Fighter:update() self.rival:hurt(self:swing()) end

local Knight, Mage = class(Fighter), class(Fighter)

function Knight:soften(blow) return max(Fighter.soften(self, blow) - 4, 1) end

function Mage:swing()
  local blow = Fighter.swing(self)
  return { power = blow.power + self.health % 5, element = 2 }
end

function Mage.soften(_, blow)
  if blow.element == 2 then return 0 end
  return blow.power * 2
end

local fighters, kinds = {}, { Mage, Mage, Knight, Fighter, Fighter }
for i = 0, 599 do
  local fighter = setmetatable({ health = 100, weapon = i % 4 }, kinds[i % 5 + 1])
  fighter.rival = fighters[i] or fighter
  fighters[i + 1] = fighter
end

for _ = 1, 4000 do
  for i = 1, #fighters do fighters[i]:update() end
end
print(falls .. " " .. dealt)
