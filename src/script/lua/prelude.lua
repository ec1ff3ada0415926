-- Fits Lua's standard libraries to Petri, and returns the function that runs a script.
-- A script can change any global, so what is used here later is held in locals.

local g, petri, inner = ...

local error, select, tostring, type = error, select, tostring, type
local concat, pack, unpack = table.concat, table.pack, table.unpack
local find, gsub, match = string.find, string.gsub, string.match
local getinfo, searchpath = debug.getinfo, package.searchpath
local raw = {
  pcall = pcall, xpcall = xpcall, resume = coroutine.resume, load = load, loadfile = loadfile,
  open = io.open, lines = io.lines, input = io.input, output = io.output, write = io.write, popen = io.popen,
  execute = os.execute, remove = os.remove, rename = os.rename,
}
local is_windows = g.os() == "Windows"

function golly() return g end
package.preload.petri = function() return petri end

-- Errors. Those of Petri's functions are objects, and scripts expect text.

local function as_text(problem)
  if type(problem) ~= "userdata" then return problem end
  local is_petris, cause = raw.pcall(inner.cause_of, problem)
  return is_petris and cause or problem
end

local function with_text(is_fine, ...)
  if is_fine then return is_fine, ... end
  return is_fine, as_text((...))
end

function pcall(...) return with_text(raw.pcall(...)) end
function coroutine.resume(...) return with_text(raw.resume(...)) end
function xpcall(work, handler, ...)
  return raw.xpcall(work, function(problem) return handler(as_text(problem)) end, ...)
end

function os.exit() g.exit() end

-- Printing. Standard output carries the result, or the messages to the window, and so is not for scripts.

local function joined(separator, ...)
  local texts = pack(...)
  for index = 1, texts.n do texts[index] = tostring(texts[index]) end
  return concat(texts, separator, 1, texts.n)
end

local function print_line(...) inner.print(joined("\t", ...) .. "\n") end
print = print_line

local console = io.stderr
io.stdout = console
raw.output(console)

function io.write(...)
  if raw.output() ~= console then return raw.write(...) end
  inner.print(joined("", ...))
  return console
end

if inner.is_window() then
  io.stdin = raw.open(is_windows and "NUL" or "/dev/null")
  raw.input(io.stdin)
end

-- Files and programs.

local function refusal(subject) return nil, tostring(subject) .. ": not allowed", 13 end

-- Anything else is either an open file, or a mistake that Lua's own function reports.
local function is_name(value) return type(value) == "string" or type(value) == "number" end

local function require_leave(may_use, path)
  if is_name(path) and not may_use(path) then error(select(2, refusal(path)), 3) end
end

function io.open(path, mode)
  local may_use = (mode == nil or mode == "r" or mode == "rb") and inner.may_read or inner.may_change
  if is_name(path) and not may_use(path) then return refusal(path) end
  return raw.open(path, mode)
end

function io.lines(...) require_leave(inner.may_read, (...)) return raw.lines(...) end
function io.input(...) require_leave(inner.may_read, (...)) return raw.input(...) end
function io.output(...) require_leave(inner.may_change, (...)) return raw.output(...) end

function os.remove(path)
  if not inner.may_change(path) then return refusal(path) end
  return raw.remove(path)
end

function os.rename(from, to)
  if not inner.may_change(from) then return refusal(from) end
  if not inner.may_change(to) then return refusal(to) end
  return raw.rename(from, to)
end

local temporary_files = 0
function os.tmpname()
  temporary_files = temporary_files + 1
  return g.getdir("temp") .. "lua-" .. os.time() .. "-" .. temporary_files
end

-- Keeps a program from Petri's own input, unless the script feeds it, and from its output, unless the script reads it.
local function redirected(command, mode)
  local input = mode == "w" and "" or (is_windows and " <NUL" or " </dev/null")
  local output = mode == "r" and "" or " 1>&2"
  if is_windows then return "(" .. command .. ")" .. input .. output end
  return "exec" .. input .. output .. "\n" .. command
end

function os.execute(command)
  if command == nil then return true end
  if not inner.may_start(command) then return refusal(command) end
  return raw.execute(redirected(command))
end

function io.popen(command, mode)
  if not inner.may_start(command) then return refusal(command) end
  return raw.popen(redirected(command, mode or "r"), mode or "r")
end

-- Code. Only text is loaded, since made-up bytecode can do anything.

function load(chunk, name, _, ...) return raw.load(chunk, name, "t", ...) end

local function load_file(path, _, ...)
  if not inner.may_read(path) then return refusal(path) end
  return raw.loadfile(path, "t", ...)
end
loadfile = load_file

function dofile(path)
  local chunk, problem = load_file(path)
  if not chunk then error(problem, 0) end
  return chunk()
end

local templates = { "./?.lua", "./?/init.lua" }
for _, folder in ipairs(inner.library_folders("Lua")) do
  templates[#templates + 1] = folder .. "/?.lua;" .. folder .. "/?/init.lua"
end
package.path = concat(templates, ";")

local function search_files(name)
  local path, tried = searchpath(name, package.path)
  local library = match(name, "^[go]plus%f[.\0]")
  if not path and library then error(inner.missing_library(library), 3) end
  if not path then return tried end
  local chunk, problem = load_file(path)
  if not chunk then error(problem, 0) end
  return chunk, path
end
package.searchers = { package.searchers[1], search_files }

-- Running.

-- Makes sure that an error says where the script itself was.
local function with_place(problem, source)
  local cause = gsub(tostring(as_text(problem)), "^petri:%d+: ", "")
  -- The functions that are bound directly do not know their own names.
  if find(cause, "^argument %d") then cause = (getinfo(2).name or "?") .. ": " .. cause end
  for level = 2, 200 do
    local frame = getinfo(level)
    if not frame then break end
    if frame.source == source then
      if find(cause, frame.short_src .. ":", 1, true) == 1 then break end
      return frame.short_src .. ":" .. frame.currentline .. ": " .. cause
    end
  end
  return cause
end

-- A value as the console shows it. A long or deep table is cut short.
local function spelt(value, depth)
  if type(value) ~= "table" then return tostring(value) end
  if depth == 3 then return "{...}" end
  local items = {}
  for key, item in pairs(value) do
    if #items == 200 then
      items[#items + 1] = "..."
      break
    end
    local label = key == #items + 1 and "" or tostring(key) .. " = "
    items[#items + 1] = label .. spelt(item, (depth or 0) + 1)
  end
  return "{" .. concat(items, ", ") .. "}"
end

return function(text, name, is_line)
  local source = "@" .. name
  local chunk, problem
  if is_line then
    _G.g, _G.petri = g, petri
    chunk = raw.load("return " .. text, source, "t")
  end
  if not chunk then
    -- A first line such as #!/usr/bin/lua is not Lua.
    chunk, problem = raw.load((gsub(text, "^#[^\n]*", "")), source, "t")
  end
  if not chunk then return problem end
  local results = pack(raw.xpcall(chunk, function(thrown) return with_place(thrown, source) end))
  if not results[1] then return tostring(results[2]) end
  if not is_line or results.n <= 2 and results[2] == nil then return nil end
  for index = 2, results.n do results[index] = spelt(results[index]) end
  print_line(unpack(results, 2, results.n))
end
