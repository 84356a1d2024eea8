-- Pandoc ends a slide at a figure, a table or columns, and puts what follows on one with no title.
-- This keeps text and notes with their figure, and repeats the title where a slide must break.

local SLIDE_LEVEL = PANDOC_WRITER_OPTIONS.slide_level or 2
local ROOM_ABOVE, ROOM_BESIDE = 190, 380 -- In characters.

local function is(block, class) return block.t == "Div" and block.classes:includes(class) end

local function is_visual(block)
  local first = (block.t == "Para" or block.t == "Plain") and block.content[1]
  return block.t == "Table" or block.t == "Figure" or is(block, "columns") or first and first.t == "Image"
end

local function is_text(block) return not is_visual(block) end

-- Without the divs that mean nothing in a slide. Speaker notes go to `notes`.
local function flat(blocks, notes)
  local kept = pandoc.Blocks {}
  for _, block in ipairs(blocks) do
    if is(block, "notes") then
      notes:insert(block)
    elseif is(block, "columns") then
      for _, column in ipairs(block.content) do
        if column.t == "Div" then column.content = flat(column.content, notes) end
      end
      kept:insert(block)
    elseif block.t == "Div" and not (is(block, "incremental") or is(block, "nonincremental")) then
      kept:extend(flat(block.content, notes))
    elseif not (block.t == "RawBlock" and block.format ~= "openxml" or block.content and #block.content == 0) then
      kept:insert(block)
    end
  end
  return kept
end

-- A paragraph or an item takes whole lines of this many characters.
local function length(blocks, line)
  local total = 0
  local function count(text) total = total + line * math.ceil(#text / line) end
  local function paragraph(block) count(pandoc.utils.stringify(block)) end
  pandoc.Blocks(blocks):walk {
    Para = paragraph, Plain = paragraph, Header = paragraph,
    CodeBlock = function(code) for text in code.text:gmatch("[^\n]+") do count(text) end end,
  }
  return total
end

local function column(blocks) return pandoc.Div(blocks, { class = "column" }) end

-- The contents of one slide, or of several where there is no room.
local function arranged(before, visual, after)
  local text = before .. after
  if is(visual, "columns") then
    local words = visual.content:find_if(function(c) return c.t == "Div" and not c.content:find_if(is_visual) end)
    if words and length(text .. words.content, 27) <= ROOM_BESIDE then
      words.content = before .. words.content .. after
      return { { visual } }
    end
    return { before, { visual }, after }
  end
  if #after == 0 or length(text, 95) <= ROOM_ABOVE then return { text .. { visual } } end
  if length(text, 27) > ROOM_BESIDE then return { before .. { visual }, after } end
  return { { pandoc.Div({ column(text), column { visual } }, { class = "columns" }) } }
end

local function slides(heading, blocks)
  local notes, before, visual, after = pandoc.Blocks {}, pandoc.Blocks {}, nil, pandoc.Blocks {}
  local pages = pandoc.List()
  for _, block in ipairs(flat(blocks, notes)) do
    if is_text(block) then
      (visual and after or before):insert(block)
    else
      if visual then
        pages:extend(arranged(before, visual, after))
        before, after = pandoc.Blocks {}, pandoc.Blocks {}
      end
      visual = block
    end
  end
  pages:extend(visual and arranged(before, visual, after) or { before })
  pages = pages:filter(function(page) return #page > 0 end)
  local result = pandoc.Blocks { heading }
  for i, page in ipairs(#pages > 0 and pages or { {} }) do
    if i > 1 then result:insert(pandoc.Header(heading.level, heading.content)) end
    result:extend(page)
    if i == 1 then result:extend(notes) end
  end
  return result
end

return function(doc)
  local result, heading, body = pandoc.Blocks {}, nil, pandoc.Blocks {}
  local function finish()
    local is_titled = heading and heading.t == "Header" and heading.level == SLIDE_LEVEL
    result:extend(is_titled and slides(heading, body) or pandoc.Blocks { heading } .. body)
  end
  for _, block in ipairs(doc.blocks) do
    if block.t == "HorizontalRule" or block.t == "Header" and block.level <= SLIDE_LEVEL then
      finish()
      heading, body = block, pandoc.Blocks {}
    else
      body:insert(block)
    end
  end
  finish()
  doc.blocks = result
  return doc
end
