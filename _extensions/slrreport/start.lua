-- What runs before Quarto's own filters.

local function module(name) return dofile(quarto.utils.resolve_path(name)) end

local common = module("common.lua")
if common.is_repeat("start") then return {} end

-- `slrreport render` writes the body while Quarto starts, and then closes standard input.
local function awaited_body(doc)
  if not doc.meta["slr-awaited"] then return end
  io.read("a")
  doc.blocks = pandoc.read(common.read("_body.md"), "markdown").blocks .. doc.blocks
  doc.meta["slr-awaited"] = nil
  return doc
end

return { { Pandoc = awaited_body }, { Pandoc = module("student.lua") }, module("long-tables.lua").start }
