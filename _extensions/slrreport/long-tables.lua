-- Quarto's filters walk every cell dozens of times. So all rows of a long table but the first are
-- written here, and go in at the end as raw text inside the first row's last cell.

local common = dofile(quarto.utils.resolve_path("common.lua"))
local MARK, LONG = "slr-rows", 200
local SIDES = { AlignRight = "right", AlignCenter = "center" }
package.loaded["slrreport.rows"] = package.loaded["slrreport.rows"] or pandoc.List()
local written = package.loaded["slrreport.rows"]

-- Each cell is left open, as Pandoc closes the last one.
local WRITERS = {
  typst = { next_cell = "],", next_row = "],", cell = function(text) return "[#" .. common.typst_string(text) .. ";" end },
  html = { next_cell = "</td>", next_row = "</td></tr><tr>", cell = function(text, side)
    return (side and ('<td style="text-align:%s">'):format(side) or "<td>") .. common.xml(text)
  end },
  openxml = { next_cell = "</w:p></w:tc>", next_row = "</w:p></w:tc></w:tr><w:tr>", cell = function(text, side)
    return ('<w:tc><w:tcPr/><w:p><w:pPr><w:pStyle w:val="Compact"/><w:jc w:val="%s"/></w:pPr>'
      .. '<w:r><w:t xml:space="preserve">%s</w:t></w:r>'):format(side or "left", common.xml(text))
  end },
}
local RAW = common.is_typst and "typst" or common.is_html and "html" or FORMAT == "docx" and "openxml"
if not RAW then return { start = {}, finish = {} } end

local WORDS = { Str = true, Space = true, SoftBreak = true, Quoted = true }

-- Anything but one line of words may need those filters.
local function is_words(blocks)
  if #blocks == 0 then return true end
  if #blocks > 1 or not (blocks[1].t == "Plain" or blocks[1].t == "Para") then return false end
  for _, inline in ipairs(blocks[1].content) do
    if not WORDS[inline.t] or inline.t == "Quoted" and not is_words { pandoc.Plain(inline.content) } then return false end
  end
  return true
end

-- A second row, of the longest cells, stays for the filters that find the columns' widths.
local function set_aside(tbl)
  if #tbl.bodies ~= 1 or #tbl.bodies[1].body <= LONG or #tbl.caption.long > 0 then return end
  local body, writer, specs, pieces, longest = tbl.bodies[1], WRITERS[RAW], tbl.colspecs, {}, pandoc.List()
  local rows = body.body:clone()
  local first = rows:remove(1)
  for _, row in ipairs(rows) do
    if #row.cells ~= #specs then return end -- Some cell spans others.
    for i, cell in ipairs(row.cells) do
      local blocks = cell.contents
      local text = pandoc.utils.stringify(blocks)
      if common.VERDICTS[text] or not is_words(blocks) then return end
      pieces[#pieces + 1] = (i == 1 and writer.next_row or writer.next_cell) .. writer.cell(text, SIDES[specs[i][1]])
      if #text >= #(longest[i] or "") then longest[i] = text end
    end
  end
  written:insert(table.concat(pieces))
  body.body = { first, pandoc.Row(longest:map(function(text) return pandoc.Cell(pandoc.Blocks(text)) end)) }
  tbl.bodies, tbl.attributes[MARK] = { body }, tostring(#written)
  return tbl
end

local function put_back(tbl)
  if not tbl.attributes[MARK] then return end
  local body = tbl.bodies[1]
  local first = body.body[1]
  local cell, rest = first.cells[#first.cells], pandoc.RawInline(RAW, written[tonumber(tbl.attributes[MARK])])
  cell.contents = { pandoc.Plain(pandoc.utils.blocks_to_inlines(cell.contents) .. { rest }) }
  body.body = { first }
  tbl.bodies, tbl.attributes[MARK] = { body }, nil
  return tbl
end

return { start = { Table = set_aside }, finish = { Table = put_back } }
