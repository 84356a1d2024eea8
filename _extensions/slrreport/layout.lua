-- Fits a document to its medium.

local common = dofile(quarto.utils.resolve_path("common.lua"))
if common.is_repeat("layout") then return {} end
local is_deck = FORMAT == "revealjs"

local function module(name) return dofile(quarto.utils.resolve_path(name)) end

local function theme_file(name) return common.read(quarto.utils.resolve_path(name)) end

-- The files share one block, so each can call the functions of the others.
local function include_scripts(names)
  local source = table.concat(pandoc.List(names):map(theme_file), "\n")
  quarto.doc.include_text("after-body", "<script>{\n" .. source .. "}</script>")
end

local function div(block)
  if block.classes:includes("notes") and not (is_deck or FORMAT == "pptx") then return {} end
  -- Jupyter gives each cell a random id.
  if block.classes:includes("cell") and block.identifier:match("^[%x-]+$") then
    block.identifier = ""
    return block
  end
end

local function code_span(span)
  if span.classes:includes("slr-code") then return pandoc.Code(pandoc.utils.stringify(span)) end
end

-- A browser would break a command's line inside a flag.
local function whole_flags(code)
  if not (common.is_html and #code.classes == 0 and code.text:match(" %-%-%a")) then return end
  local html = common.xml(code.text):gsub(" (%-%-[%a-]+)", ' <span class="slr-unbroken">%1</span>')
  return pandoc.RawInline("html", "<code>" .. html .. "</code>")
end

local function table_(tbl)
  -- A browser finds better widths than any that we could state.
  for _, spec in ipairs(common.is_html and tbl.colspecs or {}) do spec[2] = nil end
  return tbl:walk { Plain = function(cell)
    local text = pandoc.utils.stringify(cell)
    local verdict = common.VERDICTS[text]
    if not verdict then
      local could_break = common.is_html and #text <= 18 and not text:match("^[%w.,]*$")
      return could_break and pandoc.Plain { pandoc.Span(cell.content, { class = "slr-unbroken" }) } or nil
    end
    local content = verdict == "concern" and pandoc.Strong(cell.content) or cell.content
    return pandoc.Plain { pandoc.Span(content, { class = "slr-" .. verdict }) }
  end }
end

-- The joiners that kept shortcodes in a title from running.
local function without_joiners(text) return (text:gsub("\u{2060}([{}])", "%1")) end

local function document(doc)
  doc.meta = pandoc.Pandoc({}, doc.meta):walk {
    Str = function(word) return pandoc.Str(without_joiners(word.text)) end,
  }.meta
  local look = module("look.lua")(doc.meta)
  doc = module("captions.lua")(doc)
  if common.is_html then
    quarto.doc.include_text("in-header", "<style>" .. theme_file("tables.css") .. "</style>")
    include_scripts { "tables.js" }
  end
  if is_deck then
    include_scripts { "fit.js", "paper.js", "phone.js", "room.js" }
  elseif common.is_typst then
    doc = module("typst.lua")(doc, look)
  elseif common.is_html then
    doc.blocks:insert(1, pandoc.RawBlock("html", "<main>"))
    doc.blocks:insert(pandoc.RawBlock("html", "</main>"))
  end
  return doc
end

return { FORMAT == "pptx" and module("pptx-floats.lua") or {},
  { Div = div, Span = code_span, Table = table_, Pandoc = document }, { Code = whole_flags } }
