-- Makes every figure offline, described and the right size, and fails on one that cannot show.

local common = dofile(quarto.utils.resolve_path("common.lua"))
if common.is_repeat("figures") then return {} end
local PAPER_SCALE = 0.54 -- From inches on a slide to inches on a page.
local included, svgs, slide_title = {}, pandoc.List(), ""

local function include(name, path)
  if included[name] then return end
  included[name] = true
  local html
  if path:match("%.js$") then
    html = "<script>" .. common.read(path) .. "</script>"
  elseif path:match("%.ttf$") then
    html = ('<style>@font-face{font-family:"%s";src:url(%s)}</style>')
        :format(name:gsub("-", " "), pandoc.mediabag.make_data_uri("font/ttf", common.read(path)))
  else
    -- As a link the file is embedded last, and no earlier step has to carry its megabytes.
    html = ('<link rel="slr-%s" href="%s">'):format(name, path)
  end
  quarto.doc.include_text("after-body", html)
end

local function embed(block)
  if not block.classes:includes("slr-embed") then return end
  local figure = pandoc.json.decode(block.text)
  for _, file in ipairs(figure.files) do include(file[1], file[2]) end
  return pandoc.RawBlock("html", figure.html)
end

local function fetch(source)
  local found, mime, content = pcall(pandoc.mediabag.fetch, source)
  if not found then
    common.fail(("Cannot fetch %s, so the document would need a network or show a gap."):format(source))
  end
  return mime, content
end

local function unescaped(xml)
  return (xml:gsub("&(%a+);", { lt = "<", gt = ">", quot = '"', amp = "&" }))
end

local function image(img)
  if img.src:match("^/") then return end -- Quarto finds these from the top of the project.
  local mime, content = fetch(img.src)
  local is_svg = mime and mime:match("svg")
  local alt = img.attributes["fig-alt"] or img.attributes.alt
      or #img.caption > 0 and pandoc.utils.stringify(img.caption)
      or is_svg and content:match("<title>(.-)</title>") and unescaped(content:match("<title>(.-)</title>"))
      or "Figure: " .. slide_title
  img.attributes["fig-alt"], img.attributes.alt = nil, alt
  local points = is_svg and content:match('<svg [^>]-width="([%d.]+)pt"')
  if points and not img.attributes.width then
    if common.is_html then
      img.classes:insert("slr-figure")
      img.attributes.style = ("--width:%.2f"):format(points / 72)
    else
      img.attributes.width = ("%.2fin"):format(math.min(points / 72, 12) * PAPER_SCALE)
    end
  end
  if FORMAT == "pptx" then img.title = alt end
  if FORMAT == "docx" and #img.caption == 0 then img.caption = pandoc.Inlines(alt) end
  if is_svg and common.is_office then
    svgs:insert(content)
    img.src = ("figure-%d.png"):format(#svgs)
  end
  return img
end

-- Office files need pixels.
local function convert_svgs()
  if #svgs == 0 then return end
  local source, files = "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n", {}
  for i, svg in ipairs(svgs) do
    files[i .. ".svg"] = svg
    source = source .. ('#page(image("%d.svg"))\n'):format(i)
  end
  for i, png in ipairs(common.typeset(source, "png", #svgs, files)) do
    pandoc.mediabag.insert(("figure-%d.png"):format(i), "image/png", png)
  end
end

local function raw_html(raw)
  if raw.format ~= "html" or not common.is_html then return end
  for source in raw.text:gmatch("<%a[^<>]-%ssrc=[\"'](https?://[^\"']+)") do fetch(source) end
end

local function unrun_code(code)
  if code.text:match("^{python}%s") then
    common.fail(("The inline code `%s` did not run. It works in prose, in a document with at least one cell.")
      :format(code.text))
  end
end

local function undisplayed(div)
  local first = div.classes:includes("cell-output") and div.content[1]
  if first and first.t == "CodeBlock" and first.text:match("^Unable to display output") then
    common.fail(("A cell under \"%s\" gave output that this format cannot show."):format(slide_title))
  end
end

return {
  { Pandoc = dofile(quarto.utils.resolve_path("titles.lua")) },
  { RawBlock = raw_html, RawInline = raw_html, Code = unrun_code },
  {
    traverse = "topdown",
    Header = function(header) slide_title = pandoc.utils.stringify(header) end,
    Div = undisplayed,
    Image = image,
    CodeBlock = embed,
  },
  { Pandoc = convert_svgs },
}
