-- Pandoc knows a few layouts, so it only writes the pieces of a slide, and office/slides/ places them.
-- A slide's words go on one of Pandoc's slides, and each picture and table on a further one.
-- Marks that do not show carry the plan, so nothing is lost if nothing places them.

local common = dofile(quarto.utils.resolve_path("common.lua"))
local tex = dofile(quarto.utils.resolve_path("tex.lua"))
local stringify = pandoc.utils.stringify
local SLIDE_LEVEL = PANDOC_WRITER_OPTIONS.slide_level or 2
local ROLES = { ["slr-key"] = "key", ["slr-lead"] = "lead", ["slr-footer"] = "footer",
  ["slr-caption"] = "caption", ["slr-own-caption"] = "caption", answer = "answer" }
local PAINTS = { blue = "accent", red = "contrast", ["slr-accent"] = "accent", ["slr-concern"] = "alarm",
  ["slr-ok"] = "good", ["slr-unknown"] = "muted", ["slr-aside"] = "aside" }
-- canvas.py and pieces.py know these by their number, and put the look's colours in place of the pure ones.
local FORMULA_PAINTS = { blue = { 1, "#0000ff" }, red = { 2, "#ff0000" }, green = { 3, "#00ff00" }, gray = { 4, "#ffffff" } }

local function is(block, class) return block.t == "Div" and block.classes:includes(class) end

local function by_class(names, element)
  return names[element.classes:find_if(function(class) return names[class] end) or ""]
end

local function mark(value)
  local json = quarto.base64.encode(pandoc.json.encode(value))
  return pandoc.RawInline("openxml", ('<a:r><a:rPr bmk="slr:%s"/><a:t/></a:r>'):format(json))
end

local function painted(span)
  local paint = by_class(PAINTS, span)
  return paint and pandoc.Inlines { mark { paint = paint } } .. span.content .. { mark { paint = "" } }
end

local function repainted(math, paint)
  local text, count = math.text:gsub("\\color%s*(%b{})%s*(%b{})", "\\textcolor%1%2")
  repeat
    text, count = text:gsub("\\textcolor%s*{([#%w]+)}%s*(%b{})", function(name, body)
      return FORMULA_PAINTS[name] and paint(FORMULA_PAINTS[name], body) or body
    end)
  until count == 0
  return pandoc.Math(math.mathtype, (text:gsub("\1", "\\textcolor")))
end

-- Pandoc drops colours. Invisible separators open one, and an invisible times ends it.
local function native(math)
  return pandoc.Math(math.mathtype, tex.uncoloured(repainted(math, function(paint, body)
    return ("{\\text{%s}%s\\text{\u{2062}}}"):format(("\u{2063}"):rep(paint[1]), body)
  end)))
end

-- The size of each display formula, and a picture for programs that cannot show equations.
local function pictures_of(blocks)
  local formulas, pictures = pandoc.List(), {}
  blocks:walk { Math = function(math) if math.mathtype == "DisplayMath" then formulas:insert(math) end end }
  if #formulas == 0 then return pictures end
  local pages = formulas:map(function(math)
    local pure = repainted(math, function(paint, body) return ("\1{%s}%s"):format(paint[2], body) end)
    return "#page[" .. tex.to_typst(pure) .. "]"
  end)
  local source = tex.TYPST_HEADER .. "#set page(width: auto, height: auto, margin: 2pt, fill: none)\n"
      .. '#set text(size: 40pt, fill: black, top-edge: "bounds", bottom-edge: "bounds")\n'
  local worked, pngs = pcall(common.typeset, source .. table.concat(pages, "\n"), "png", #pages)
  if not worked then common.fail("Cannot typeset a formula: " .. tostring(pngs)) end
  for i, png in ipairs(pngs) do pictures[formulas[i].text] = quarto.base64.encode(png) end
  return pictures
end

-- In notes Pandoc would show a formula's TeX.
local function plain_notes(div)
  return is(div, "notes") and div:walk { Math = function(math)
    local bare = pandoc.Pandoc { pandoc.Plain { pandoc.Math("InlineMath", tex.uncoloured(math)) } }
    local text = pandoc.write(bare, "plain", { wrap_text = "none" }):gsub("%s+$", "")
    return pandoc.Str(text:match("^%$") and tex.spoken(math) or text)
  end } or nil
end

local function holds(blocks, kind)
  local found = false
  pandoc.Blocks(blocks):walk { [kind] = function() found = true end }
  return found
end

local function is_blank(inline) return inline.t == "Space" or inline.t == "SoftBreak" or inline.t == "LineBreak" end

local function image_in(inline)
  local inner = inline.t == "Link" and inline.content[1] or inline
  return inner.t == "Image" and inner or nil
end

-- One slide: its plan, and the pieces in the order in which the plan names them.
local Slide = {}
Slide.__index = Slide

function Slide.new(formulas)
  local empty = pandoc.Blocks
  return setmetatable({ words = empty {}, visuals = empty {}, notes = empty {}, formulas = formulas }, Slide)
end

function Slide:text(plan, role, blocks)
  local last = plan[#plan]
  if not (role == "body" and last and last.kind == "body" and not last.appears) then
    plan:insert { kind = role }
    self.words:insert(pandoc.Para { mark { piece = true } })
  end
  self.words:extend(blocks)
end

function Slide:picture(inline)
  local image = image_in(inline)
  local alt = image.title ~= "" and image.title or stringify(image.caption)
  local bare = pandoc.Image({}, image.src, alt)
  self.visuals:insert(pandoc.Para { inline.t == "Link" and pandoc.Link({ bare }, inline.target) or bare })
  return { kind = "picture", alt = alt }
end

function Slide:paragraph(plan, role, inlines)
  local run, pictures = pandoc.Inlines {}, pandoc.List()
  local function flush()
    while #run > 0 and is_blank(run[#run]) do run:remove() end
    if #pictures > 0 then plan:extend(#pictures == 1 and pictures[1].pieces or { { kind = "row", columns = pictures } }) end
    if #run > 0 then self:text(plan, role, { pandoc.Para(run) }) end
    run, pictures = pandoc.Inlines {}, pandoc.List()
  end
  for i, inline in ipairs(inlines) do
    if image_in(inline) then
      if #run > 0 then flush() end
      local pieces, caption = pandoc.List { self:picture(inline) }, image_in(inline).caption
      if #caption > 0 then self:text(pieces, "caption", { pandoc.Para(caption) }) end
      pictures:insert { pieces = pieces }
    elseif inline.t == "Math" and inline.mathtype == "DisplayMath" then
      flush()
      self:text(plan, "formula", { pandoc.Para { inline } })
      plan[#plan].png = self.formulas[inline.text]
      if i == 1 and role == "body" then role = "legend" end
    elseif inline.t == "Span" and (holds({ pandoc.Plain { inline } }, "Image") or inline.identifier:match("^eq%-")) then
      flush()
      self:paragraph(plan, role, inline.content)
    elseif #run > 0 or not is_blank(inline) then
      run:insert(inline)
    end
  end
  flush()
end

function Slide:row(plan, columns)
  local row = pandoc.List()
  for _, column in ipairs(columns) do
    if is(column, "notes") then
      self.notes:insert(column)
    else
      local width = column.t == "Div" and (column.attributes.width or ""):match("^([%d.]+)%%")
      row:insert { share = tonumber(width or ""), pieces = self:add(pandoc.List(), "body", { column }) }
    end
  end
  if #row > 0 then plan:insert { kind = "row", columns = row } end
end

function Slide:table(plan, tbl)
  local caption = tbl.caption.long
  tbl.caption.long = {}
  self:add(plan, "caption", caption)
  if holds({ tbl }, "Image") then -- A table on a slide holds only text.
    for _, rows in ipairs { tbl.head.rows, table.unpack(tbl.bodies:map(function(body) return body.body end)) } do
      for _, row in ipairs(rows) do
        self:row(plan, row.cells:map(function(cell) return pandoc.Div(cell.contents) end))
      end
    end
  else
    self.visuals:insert(tbl)
    plan:insert { kind = "table" }
  end
end

function Slide:add(plan, role, blocks)
  for _, block in ipairs(blocks) do
    local own_role = block.t == "Div" and by_class(ROLES, block)
    local is_mixed = holds({ block }, "Image") or holds({ block }, "Table")
    if is(block, "notes") then
      self.notes:insert(block)
    elseif is(block, "columns") then
      self:row(plan, block.content)
    elseif own_role and own_role ~= "answer" and not is_mixed then
      self:text(plan, own_role, block.content)
    elseif block.t == "Div" then
      local steps = (is(block, "fragment") or is(block, "incremental")) and pandoc.List()
      self:add(steps or plan, own_role or role, block.content)
      for i, piece in ipairs(steps or {}) do
        piece.appears = is(block, "incremental") and "by paragraph" or i == 1 and "on click" or "with last"
        plan:insert(piece)
      end
    elseif block.t == "Para" or block.t == "Plain" then
      if stringify(block) ~= ". . ." and stringify(block) ~= ".\u{a0}.\u{a0}." then self:paragraph(plan, role, block.content) end
    elseif block.t == "Figure" then
      self:add(plan, role, block.content:walk { Image = function(image) image.caption = {} return image end })
      self:add(plan, "caption", block.caption.long)
    elseif block.t == "Table" then
      self:table(plan, block)
    elseif block.t == "CodeBlock" then
      self:text(plan, "code", { block })
    elseif block.t == "Header" then
      self:text(plan, "lead", { pandoc.Para(block.content) })
    elseif is_mixed then -- Pandoc would drop a picture or a table in a list or a quotation.
      for _, item in ipairs(block.t == "BlockQuote" and { block.content } or block.content) do self:add(plan, role, item) end
    elseif block.t ~= "RawBlock" and block.t ~= "HorizontalRule" then
      self:text(plan, role, { block })
    end
  end
  return plan
end

local function further(title, visuals)
  local blocks = pandoc.Blocks {}
  for _, visual in ipairs(visuals) do
    blocks:extend { pandoc.Header(SLIDE_LEVEL, title .. { mark { kind = "further" } }), visual }
  end
  return blocks
end

local function slides(heading, blocks, formulas)
  local slide = Slide.new(formulas)
  local pieces = slide:add(pandoc.List(), "body", blocks)
  local title, result = heading.content, pandoc.Blocks {}
  if heading.level < SLIDE_LEVEL then
    result:insert(pandoc.Header(heading.level, title .. { mark { kind = "section" } }, heading.attr))
    if #pieces == 0 then return result .. slide.notes end
    heading = pandoc.Header(SLIDE_LEVEL, title)
  end
  local plan = { kind = heading.classes:includes("slr-appendix") and "appendix" or "content", pieces = pieces }
  result:insert(pandoc.Header(SLIDE_LEVEL, title .. { mark(plan) }, heading.attr))
  result:extend(#slide.words > 0 and slide.words or { slide.visuals:remove(1) })
  return result .. slide.notes .. further(title, slide.visuals)
end

-- Pandoc writes the title slide from the metadata. Gives its further blocks, and the other blocks.
local function cover(meta, blocks)
  if not meta.title then return {}, blocks end
  local slide, rest, plan = Slide.new {}, pandoc.Blocks {}, { kind = "cover", subtitle = meta.subtitle ~= nil }
  for _, block in ipairs(blocks) do
    if is(block, "slr-title-picture") then
      block:walk { Image = function(image) plan.pieces = plan.pieces or { slide:picture(image) } end }
    else
      (is(block, "notes") and slide.notes or rest):insert(block)
    end
  end
  local authors = pandoc.utils.type(meta.author) == "List" and meta.author or pandoc.List { meta.author }
  local byline = pandoc.List { table.concat(authors:map(stringify), ", "), stringify(meta.date or "") }
  plan.byline = table.concat(byline:filter(function(part) return part ~= "" end), " · ")
  plan.source = stringify(meta["slr-source"] or "")
  local title = pandoc.utils.type(meta.title) == "Blocks" and pandoc.utils.blocks_to_inlines(meta.title) or pandoc.Inlines(meta.title)
  meta.title = title .. { mark(plan) }
  return slide.notes .. further(title, slide.visuals), rest
end

return function(doc)
  local formulas, sections = pictures_of(doc.blocks), pandoc.List { { body = pandoc.Blocks {} } }
  local untitled = pandoc.Header(SLIDE_LEVEL, {})
  for _, block in ipairs(doc.blocks) do
    if block.t == "HorizontalRule" or block.t == "Header" and block.level <= SLIDE_LEVEL then
      sections:insert { heading = block.t == "Header" and block or nil, body = pandoc.Blocks {} }
    else
      sections[#sections].body:insert(block)
    end
  end
  local opening
  opening, sections[1].body = cover(doc.meta, sections[1].body)
  local result = pandoc.Blocks(opening)
  for _, section in ipairs(sections) do
    if section.heading or #Slide.new(formulas):add(pandoc.List(), "body", section.body) > 0 then
      result:extend(slides(section.heading or untitled, section.body, formulas))
    end
  end
  doc.blocks = result:walk { Div = plain_notes }:walk { Span = painted, Math = native }
  return doc
end
