-- The colours, fonts and logo: those of look.json, or of the project's brand.

local common = dofile(quarto.utils.resolve_path("common.lua"))
local BRANDS = { "_brand.yml", "_brand.yaml", "_brand/_brand.yml", "_brand/_brand.yaml" }
local project = quarto.project.directory or pandoc.path.directory(quarto.doc.input_file)
local PLAIN_FONT = "Source Sans Pro"
local FACES = { "font-weight:400", "font-weight:600 700", "font-style:italic" }

local function own(name) return common.read(quarto.utils.resolve_path(name)) end

-- Python reads a brand, so that charts and pages cannot differ.
local function resolved(brand)
  local python = os.getenv("QUARTO_PYTHON") or (pandoc.system.os == "mingw32" and "python" or "python3")
  local worked, json = pcall(pandoc.pipe, python, { "-P", "-m", "slrreport.quarto.look", brand }, "")
  if not worked then common.fail("A brand needs slrreport. Activate the Python environment that has it.") end
  local look = pandoc.json.decode(json, false)
  if look.error then common.fail(look.error) end
  return look
end

local function chosen(meta)
  if meta.brand and meta.brand ~= true then
    common.fail("Remove the setting brand, and save the brand as _brand.yml beside _quarto.yml.")
  end
  for _, name in ipairs(meta.brand == false and not common.is_office and {} or BRANDS) do
    local file = io.open(project .. "/" .. name)
    if file then
      file:close()
      return resolved(project .. "/" .. name)
    end
  end
  return pandoc.json.decode(own("look.json"), false)
end

local function plain_font(look, style)
  return ("%s/%s/source-sans-pro-%s"):format(os.getenv("QUARTO_SHARE_PATH"), look["plain-fonts"], style)
end

-- Pandoc embeds a file many times faster than it reads through the same bytes in a style.
local function add_plain_font(look)
  local files = pandoc.List { "regular.woff", "semibold.woff" }
  quarto.doc.add_html_dependency {
    name = "slrreport",
    stylesheets = { "plain-font.css" },
    resources = files:map(function(name) return { name = name, path = plain_font(look, name) } end),
  }
end

-- Quarto copies its font beside a deck in three file formats, and would embed all 3 MB.
local function drop_deck_fonts(look, meta)
  local folder = pandoc.utils.stringify(meta["revealjs-url"]) .. look["plain-fonts"]:match("/dist/.*")
  common.write(folder .. "/source-sans-pro.css", "")
end

local function data_uri(mime, path) return pandoc.mediabag.make_data_uri(mime, common.read(path)) end

local function logo_format(look) return look.logo.path:lower():match("%.svg$") and "svg" or "png" end

local function sorted(colors, form)
  local lines = pandoc.List()
  for name, color in pairs(colors) do lines:insert(form:format(name, color)) end
  lines:sort()
  return table.concat(lines)
end

local function for_html(look, meta)
  local css = pandoc.List()
  local function face(family, uri, style) css:insert(('@font-face{font-family:"%s";src:url(%s);%s}'):format(family, uri, style)) end
  add_plain_font(look)
  if FORMAT == "revealjs" then drop_deck_fonts(look, meta) end
  for _, font in ipairs { look.text, look.headings } do
    for i, files in ipairs(font.faces) do face(font.family, data_uri("font/woff2", files.web), FACES[i]) end
  end
  local headings = look.headings.family == look.text.family and "" or ('"%s",'):format(look.headings.family)
  local fonts = ('--slr-font:"%s","%s",system-ui,sans-serif;--slr-heading-font:%svar(--slr-font);')
      :format(look.text.family, PLAIN_FONT, headings)
  -- A brand outweighs the style sheets, and those outweigh the plain look.
  css:insert((look.branded and "html:root{" or ":where(:root){") .. sorted(look.colors, "--slr-%s:%s;") .. fonts .. "}")
  if look.dark then css:insert(own("dark.css")) end
  if look.logo then
    local mime = logo_format(look) == "svg" and "image/svg+xml" or "image/png"
    css:insert(":root{--slr-logo:url(" .. data_uri(mime, look.logo.path) .. ");--slr-logo-room:150px}")
    meta["slr-logo"] = pandoc.Inlines((look.logo.alt:gsub('"', "”")))
  end
  quarto.doc.include_text("in-header", "<style>" .. table.concat(css, "\n") .. "</style>")
end

-- Typst reads only inside the project, and finds fonts in the folder that _extension.yml names.
local function for_typst(look)
  local folder = project .. "/.quarto/slrreport"
  pandoc.system.make_directory(folder, true)
  for _, name in ipairs(pandoc.system.list_directory(folder)) do os.remove(folder .. "/" .. name) end
  local function copy(path, name) common.write(folder .. "/" .. (name or pandoc.path.filename(path)), common.read(path)) end
  for _, style in ipairs { "regular", "semibold", "italic", "semibolditalic" } do
    copy(plain_font(look, style .. ".ttf"))
  end
  for _, font in ipairs { look.text, look.headings } do
    for _, files in ipairs(font.faces) do copy(files.print) end
  end
  local logo = "none"
  if look.logo then
    local bytes = common.read(look.logo.path):gsub(".", function(byte) return byte:byte() .. "," end)
    logo = ('image.with(bytes((%s)), alt: "%s")'):format(bytes, look.logo.alt:gsub('[\\"]', "\\%0"))
  end
  quarto.doc.include_text("in-header", ('#let slr-look = (%s font: ("%s", "%s"), heading-font: ("%s", "%s"), logo: %s)\n')
    :format(sorted(look.colors, '%s: rgb("%s"), '), look.text.family, PLAIN_FONT, look.headings.family, PLAIN_FONT, logo)
    .. own("parts.typ"))
end

-- Puts the look into the document, and gives it.
return function(meta)
  local look = chosen(meta)
  if common.is_html then for_html(look, meta) elseif common.is_typst then for_typst(look) end
  return look
end
