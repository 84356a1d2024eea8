-- Typesets formulas for HTML as inline SVG, in one call of Typst: no script and no network.
-- \textcolor{blue}{...} colours a part in the palette of the figures.

local common = dofile(quarto.utils.resolve_path("common.lua"))
if common.is_repeat("formulas") then return {} end
local tex = dofile(quarto.utils.resolve_path("tex.lua"))
-- The invisible rectangle carries each formula's depth below the baseline into its SVG.
local PREAMBLE = tex.TYPST_HEADER .. [[
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: 10pt, top-edge: "bounds", bottom-edge: "bounds")
#let formula(body) = context {
  let depth = measure(body).height - measure(text(bottom-edge: "baseline", body)).height
  page[#place(rect(width: 1pt, height: depth + 1pt, fill: rgb("#12345600")))#body]
}
]]
local POINTS_PER_EM = 9.6

local function typeset_all(formulas)
  local function typeset(some)
    local calls = some:map(function(math) return "#formula[" .. tex.to_typst(math) .. "]" end)
    return pcall(common.typeset, PREAMBLE .. table.concat(calls, "\n"), "svg", #some)
  end
  local worked, pages = typeset(formulas)
  if worked then return pages end
  local culprit = formulas:find_if(function(math) return not typeset(pandoc.List { math }) end)
  common.fail("Cannot typeset the formula " .. (culprit and culprit.text or tostring(pages)))
end

local function inline_svg(math, svg)
  local width, height = svg:match('width="([%d.]+)pt" height="([%d.]+)pt"')
  local depth = tonumber(svg:match('fill="#12345600"[^>]-v ([%d.]+)') or 1) - 1
  local style = ("width:%.3fem;aspect-ratio:%s/%s;"):format(width / POINTS_PER_EM, width, height)
  local is_display = math.mathtype == "DisplayMath"
  if not is_display then style = style .. ("vertical-align:%.3fem"):format(-depth / POINTS_PER_EM) end
  local body = tex.in_page_colours(svg):match("<svg[^>]*>(.*)</svg>"):gsub('<path[^>]-fill="#12345600"[^>]*>', "")
      :gsub(">%s+<", "><"):gsub(' class="[^"]*"', "")
      :gsub("(%.%d%d%d)%d+", "%1")
  local label = tex.spoken(math):gsub('["<>]', { ['"'] = "&quot;", ["<"] = "&lt;", [">"] = "&gt;" })
  return ('<svg class="slr-math%s" role="img" aria-label="%s" viewBox="0 0 %s %s" style="%s">%s</svg>')
      :format(is_display and " slr-display" or "", label, width, height, style, body)
end

-- A browser would break the line between a formula and the comma after it.
local function hold_punctuation(inlines)
  for i = #inlines - 1, 1, -1 do
    if inlines[i].t == "Math" and inlines[i].mathtype == "InlineMath" and inlines[i + 1].t == "Str" then
      inlines[i] = pandoc.Span({ inlines[i], inlines:remove(i + 1) }, { class = "slr-unbroken" })
    end
  end
  return inlines
end

local function as_svg(doc)
  local formulas = pandoc.List()
  doc:walk { Math = function(math) formulas:insert(math) end }
  if #formulas == 0 then return end
  local svgs, glyphs, seen = {}, pandoc.List(), {}
  for i, page in ipairs(typeset_all(formulas)) do
    svgs[formulas[i].mathtype .. formulas[i].text] = inline_svg(formulas[i], page)
  end
  local function whole(math) return pandoc.RawInline("html", svgs[math.mathtype .. math.text]) end
  local function sharing_glyphs(math)
    local svg = whole(math)
    svg.text = svg.text:gsub("<defs.-</defs>", function(definitions)
      for glyph in definitions:gmatch("<symbol.-</symbol>") do
        if not seen[glyph] then glyphs:insert(glyph) end
        seen[glyph] = true
      end
      return ""
    end)
    return svg
  end
  -- Speaker notes are copied into another window, so their formulas keep their own glyphs.
  doc = doc:walk {
    Inlines = hold_punctuation,
    Div = function(div) return div.classes:includes("notes") and div:walk { Math = whole } or nil end,
  }:walk { Math = sharing_glyphs }
  quarto.doc.include_text("before-body",
    '<svg aria-hidden="true" style="position:absolute;width:0;height:0"><defs>'
    .. table.concat(glyphs) .. "</defs></svg>")
  return doc
end

local filters = { { Math = dofile(quarto.utils.resolve_path("values.lua")) } }
if common.is_html then
  filters[#filters + 1] = { Pandoc = as_svg }
elseif common.is_typst then
  quarto.doc.include_text("in-header", tex.TYPST_HEADER)
  filters[#filters + 1] = { Math = function(math) return pandoc.RawInline("typst", tex.to_typst(math)) end }
elseif FORMAT ~= "pptx" then
  filters[#filters + 1] = { Math = function(math) return pandoc.Math(math.mathtype, tex.uncoloured(math)) end }
end
-- Here, because this file runs last, when Quarto has finished the figures and tables.
filters[#filters + 1] = dofile(quarto.utils.resolve_path("long-tables.lua")).finish
if common.is_office then filters[#filters + 1] = { Pandoc = dofile(quarto.utils.resolve_path(FORMAT .. ".lua")) } end
return filters
