-- Inline code does not run in the front matter, so titles that follow the data are divs.

local common = dofile(quarto.utils.resolve_path("common.lua"))
local KEYS = { ["slr-title"] = "title", ["slr-subtitle"] = "subtitle", ["slr-source"] = "slr-source" }

local function titles(doc)
  local meta = doc.meta
  local is_auto = meta.title == pandoc.Inlines("auto")
  if is_auto then meta.title = nil end
  local is_named = meta.title ~= nil
  doc.blocks = doc.blocks:walk { Div = function(div)
    local key = KEYS[div.classes:find_if(function(class) return KEYS[class] end)]
    if key then
      meta[key] = meta[key] or pandoc.utils.blocks_to_inlines(div.content)
      return {}
    elseif div.classes:includes("slr-title-picture") and FORMAT ~= "pptx" then
      if FORMAT == "revealjs" then meta["slr-title-picture"] = div.content end
      return {}
    end
  end }
  if is_auto and not meta.title then -- The cell that made it was deleted.
    meta.title = pandoc.Inlines((pandoc.path.split_extension(pandoc.path.filename(quarto.doc.input_file))))
  end
  if meta.title and not is_named and common.is_html then meta.pagetitle = pandoc.utils.stringify(meta.title) end
end

-- Anything that stayed before the first heading would make an empty slide.
local function title_notes(doc)
  local first = select(2, doc.blocks:find_if(function(block) return block.t == "Header" end))
  local blocks, notes = doc.blocks, pandoc.Blocks {}
  local before = pandoc.Blocks {}
  for _ = 2, first or 0 do before:insert(blocks:remove(1)) end
  before = before:walk { Div = function(div)
    if div.classes:includes("notes") then notes:extend(div.content) return {} end
    if #div.content == 0 and div.classes:find_if(function(class) return class:match("^cell") end) then return {} end
  end }
  doc.blocks = before .. blocks
  if #notes > 0 then doc.meta["slr-title-notes"] = pandoc.Blocks { pandoc.Div(notes, { class = "notes" }) } end
end

return function(doc)
  titles(doc)
  if FORMAT == "revealjs" and doc.meta.title then title_notes(doc) end
  return doc
end
