-- Sets the theme's divs and spans with the functions of parts.typ.

local quoted = dofile(quarto.utils.resolve_path("common.lua")).typst_string
local DIVS = pandoc.List { "answer", "slr-formula", "slr-question", "slr-key", "slr-lead", "slr-footer", "slr-captioned", "slr-of-figure", "slr-of-table" }
local SPANS = pandoc.List { "slr-aside", "slr-value" }
local PAINTED = pandoc.List { "blue", "red", "green", "slr-accent", "slr-ok", "slr-concern", "slr-unknown" }

local function typst(text) return pandoc.RawBlock("typst", text) end

local function class_of(node, classes) return classes:find_if(function(class) return node.classes:includes(class) end) end

local function grid(columns)
  local widths, cells = pandoc.List(), pandoc.Blocks {}
  for _, column in ipairs(columns.content) do
    widths:insert(((column.attributes and column.attributes.width or ""):match("[%d.]+") or 50) .. "fr")
    cells:extend(pandoc.Blocks { typst("[") } .. (column.t == "Div" and column.content or { column }) .. { typst("],") })
  end
  cells:insert(1, typst(("#slr-columns((%s,),"):format(table.concat(widths, ", "))))
  return cells .. { typst(")") }
end

local function div(block)
  if block.classes:includes("columns") then return grid(block) end
  local class = class_of(block, DIVS)
  if class then
    return pandoc.Blocks { typst("#slr-" .. class:gsub("^slr%-", "") .. "[") } .. block.content .. { typst("]") }
  end
end

local function span(words)
  local inlines = pandoc.Inlines { words }
  local function wrap(call)
    inlines = pandoc.Inlines { pandoc.RawInline("typst", call .. "[") } .. inlines .. { pandoc.RawInline("typst", "];") }
  end
  local paint, class = class_of(words, PAINTED), class_of(words, SPANS)
  if paint then wrap(('#text(fill: slr-paints.at("%s"))'):format(paint)) end
  if class then wrap("#" .. class) end
  return inlines
end

-- Pandoc leaves these for Typst to turn into dashes, an ellipsis, a minus or nothing at all.
local function literal(word)
  if word.text:match("%-[-?%d]") or word.text:match("%.%.%.") then
    return pandoc.RawInline("typst", "#" .. quoted(word.text) .. ";")
  end
end

local function plain_block(code) return typst("#slr-code(" .. quoted(code.text) .. ")") end

local function plain_inline(code) return pandoc.RawInline("typst", "#raw(" .. quoted(code.text) .. ");") end

-- The words after a formula say what its symbols are, so it stays on their page.
local function with_legend(para)
  local first = para.content[1]
  if #para.content < 2 or first.t ~= "Math" or first.mathtype ~= "DisplayMath" then return end
  para.content:insert(2, pandoc.RawInline("typst", "];"))
  para.content:insert(1, pandoc.RawInline("typst", "#[#set block(sticky: true);"))
  return para
end

-- Tables span the text. A column's share follows its longest cell, or the longest word of its name.
local function spanning(tbl)
  local needs, total = {}, 0
  local function measure(rows, pattern)
    for _, row in ipairs(rows) do
      for i, cell in ipairs(row.cells) do
        for text in pandoc.utils.stringify(cell.contents):gmatch(pattern) do
          needs[i] = math.max(needs[i] or 0, math.min(utf8.len(text) or #text, 44))
        end
      end
    end
  end
  measure(tbl.head.rows, "[^ ]+ ?[^ ]*")
  for _, body in ipairs(tbl.bodies) do measure(body.body, ".+") end
  -- Long cells can wrap, so they give way to numbers, which cannot.
  for i in ipairs(tbl.colspecs) do
    local need = needs[i] or 0
    needs[i] = 4 + math.min(need, 22) + math.max(need - 22, 0) * (#tbl.colspecs > 3 and 0.3 or 1.5)
    total = total + needs[i]
  end
  for i, spec in ipairs(tbl.colspecs) do spec[2] = needs[i] / total end
  return tbl
end

local function keep_slides_whole(blocks)
  local kept, is_open = pandoc.Blocks {}, false
  for _, block in ipairs(blocks) do
    if block.t == "Header" and block.level <= 2 then
      kept:insert(typst((is_open and "]\n" or "") .. "#slr-together["))
      is_open = true
    end
    kept:insert(block)
  end
  return is_open and kept .. { typst("]") } or kept
end

return function(doc, look)
  -- A report, known by its captions, flows. A handout keeps each slide on one page.
  local is_report = false
  doc.blocks:walk { Div = function(block) is_report = is_report or block.classes:includes("slr-caption") end }
  if not is_report then doc.blocks = keep_slides_whole(doc.blocks) end
  return doc:walk { Table = spanning }:walk {
    Div = div, Para = with_legend, Span = span, Str = literal, Code = plain_inline,
    -- The highlighting has its own light background.
    CodeBlock = look.dark and plain_block or nil,
  }
end
