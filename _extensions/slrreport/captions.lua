-- Numbers the captions, and keeps each on the page of its figure or table.

local common = dofile(quarto.utils.resolve_path("common.lua"))
local counts = { Figure = 0, Table = 0 }

local function is_caption(block) return block.t == "Div" and block.classes:includes("slr-caption") end

local function numbered(div)
  local first = is_caption(div) and div.content[1]
  if not (first and (first.t == "Para" or first.t == "Plain")) then return end
  local kind = div.attributes.kind == "table" and "Table" or "Figure"
  counts[kind] = counts[kind] + 1
  local number = pandoc.Strong(("%s\u{a0}%d."):format(kind, counts[kind]))
  first.content = pandoc.Inlines { number, pandoc.Space() } .. first.content
  div.classes:insert("slr-of-" .. kind:lower())
  return div
end

local function with_figures(blocks)
  if common.is_office then return end
  for i = #blocks, 2, -1 do
    if is_caption(blocks[i]) and blocks[i].classes:includes("slr-of-figure") then
      blocks[i - 1] = pandoc.Div({ blocks[i - 1], blocks:remove(i) }, { class = "slr-captioned" })
    end
  end
  return blocks
end

return function(doc)
  doc.blocks = doc.blocks:walk { Div = numbered }:walk { Blocks = with_figures }
  return doc
end
