-- Gives the theme's divs and spans their Word styles, and sets columns as a table without rules.

local PAINTS = { blue = "Accent Text", red = "Contrast Text", ["slr-accent"] = "Accent Text",
  ["slr-concern"] = "Concern Text", ["slr-ok"] = "Good Text", ["slr-unknown"] = "Muted Text",
  ["slr-aside"] = "Aside" }
local STYLES = { ["slr-lead"] = "Lead", ["slr-footer"] = "Small Note", answer = "Block Text" }

local function by_class(names, element)
  return names[element.classes:find_if(function(class) return names[class] end) or ""]
end

local function styled(blocks, style) return pandoc.Div(blocks, { ["custom-style"] = style }) end

local function raw(xml) return pandoc.RawBlock("openxml", xml) end

local function span(element)
  element.attributes["custom-style"] = by_class(PAINTS, element) or element.attributes["custom-style"]
  return element
end

-- In fiftieths of a percent. office/word/ fits the grid and the content to the page.
local function as_table(columns)
  if #columns == 0 then return {} end
  local total, grid, cells = 0, "", pandoc.Blocks {}
  local shares = columns:map(function(column)
    local share = tonumber((column.attributes and column.attributes.width or ""):match("^([%d.]+)%%") or 100 / #columns)
    total = total + share
    return share
  end)
  for i, column in ipairs(columns) do
    local width = math.floor(5000 * shares[i] / total)
    grid = grid .. ('<w:gridCol w:w="%d"/>'):format(width)
    cells:extend { raw(('<w:tc><w:tcPr><w:tcW w:w="%d" w:type="pct"/></w:tcPr>'):format(width)), column,
      raw('<w:p><w:pPr><w:pStyle w:val="Spacer"/></w:pPr></w:p></w:tc>') }
  end
  cells:insert(1, raw('<w:tbl><w:tblPr><w:tblStyle w:val="Columns"/><w:tblW w:w="5000" w:type="pct"/></w:tblPr>'
    .. "<w:tblGrid>" .. grid .. "</w:tblGrid><w:tr>"))
  return cells .. { raw('</w:tr></w:tbl><w:p><w:pPr><w:pStyle w:val="Spacer"/></w:pPr></w:p>') }
end

local function div(block)
  local classes, content = block.classes, block.content
  if classes:includes("columns") then return as_table(content) end
  if classes:includes("slr-caption") then
    return styled(content, block.attributes.kind == "table" and "Table Caption" or "Image Caption")
  end
  if classes:includes("slr-key") and #content > 0 then
    return { styled({ content:remove(1) }, "Key Figure"), styled(content, "Key Text") }
  end
  local style = by_class(STYLES, block)
  return style and styled(content, style)
end

-- LibreOffice draws the mark at which Word aligns equations as an error, so they are centred.
local function centred(math)
  local lines = math.text:match("^%s*\\begin{aligned}(.*)\\end{aligned}%s*$")
  if not lines or lines:find("\\begin", 1, true) or lines:find("\\&", 1, true) then return nil end
  return pandoc.Math(math.mathtype, "\\begin{gathered}" .. lines:gsub("&", "") .. "\\end{gathered}")
end

return function(doc)
  doc = doc:walk { Span = span, Div = div, Math = centred }
  if doc.meta["slr-source"] then
    doc.blocks:insert(1, styled({ pandoc.Para(pandoc.utils.stringify(doc.meta["slr-source"])) }, "Small Note"))
  end
  return doc
end
