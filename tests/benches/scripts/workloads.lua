-- Times each workload, and writes its name, seconds and result to times.txt. It runs in Golly and in Petri.

local g = golly()
local workloads = {}

local function workload(name, work) workloads[#workloads + 1] = { name = name, work = work } end

local function is_alive(x, y) return (x * x * 7 + y * y * 13 + x * y) % 11 < 4 end

workload("1,000,000 setcell", function()
  for y = 0, 999 do
    for x = 0, 999 do g.setcell(x, y, is_alive(x, y) and 1 or 0) end
  end
  return g.getpop()
end)

workload("1,000,000 getcell", function()
  local alive = 0
  for y = 0, 999 do
    for x = 0, 999 do alive = alive + g.getcell(x, y) end
  end
  return alive
end)

local function run_and_count(cells)
  g.new("")
  g.putcells(g.parse(cells))
  local total = 0
  for _ = 1, 100000 do
    g.run(1)
    total = total + tonumber(g.getpop())
  end
  return total
end

workload("100,000 run(1) and getpop: glider", function() return run_and_count("bo$2bo$3o!") end)
workload("100,000 run(1) and getpop: R-pentomino", function() return run_and_count("b2o$2o$bo!") end)

workload("9,248 collisions of three gliders", function()
  g.new("")
  local glider = g.parse("bo$2bo$3o!")
  local total = 0
  for phase = 0, 3 do
    local second = g.evolve(glider, phase)
    for x = 6, 22 do
      for y = -8, 8 do
        for lane = -4, 3 do
          -- Golly redraws its window for `new`, which would take 99% of its time.
          g.select(g.getrect())
          if not g.empty() then g.clear(0) end
          g.putcells(glider)
          g.putcells(second, x, y, -1, 0, 0, 1)
          g.putcells(glider, lane, 18, 1, 0, 0, -1)
          g.run(256)
          total = total + tonumber(g.getpop()) + #g.getrect()
        end
      end
    end
  end
  return total
end)

local large = {}
for y = 0, 1999 do
  for x = 0, 1999 do
    if is_alive(x, y) then
      large[#large + 1] = x
      large[#large + 1] = y
    end
  end
end

workload("putcells of " .. #large // 2 .. " cells, 5 times", function()
  for _ = 1, 5 do
    g.new("")
    g.putcells(large)
    g.getpop()
  end
  return g.getpop()
end)

workload("getcells of those, 5 times", function()
  local numbers = 0
  for _ = 1, 5 do numbers = numbers + #g.getcells(g.getrect()) end
  return numbers
end)

-- After this, Golly keeps nothing for Undo, which would slow it.
g.new("")
local lines = {}
for _, each in ipairs(workloads) do
  collectgarbage()
  local began = g.millisecs()
  local result = each.work()
  lines[#lines + 1] = string.format("%s\t%f\t%s\n", each.name, (g.millisecs() - began) / 1000, result)
end
local file = assert(io.open("times.txt", "w"))
file:write(table.concat(lines))
file:close()
os.exit(0)
