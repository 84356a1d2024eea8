-- Loaded with dofile, because Quarto's require fails for documents in a subfolder.

local common = {}

common.is_html = quarto.doc.is_format("html")
common.is_typst = quarto.doc.is_format("typst")
common.is_office = FORMAT == "pptx" or FORMAT == "docx"
common.VERDICTS = { OK = "ok", Concern = "concern", Unclear = "unknown", Unknown = "unknown" }

-- A project of the type slrreport that also names a format slrreport-... lists each filter twice.
function common.is_repeat(filter)
  local key = "slrreport." .. filter
  local was_loaded = package.loaded[key]
  package.loaded[key] = true
  return was_loaded
end

-- Quarto would finish with exit code 0 and a broken slide.
function common.fail(message)
  io.stderr:write("\nERROR: " .. message .. "\n")
  os.exit(1)
end

function common.read(path)
  local file = assert(io.open(path, "rb"))
  local content = file:read("a")
  file:close()
  return content
end

function common.write(path, content)
  local file = assert(io.open(path, "wb"))
  assert(file:write(content))
  assert(file:close())
end

function common.xml(text) return (text:gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" })) end

function common.typst_string(text) return '"' .. text:gsub('[\\"]', "\\%0"):gsub("\n", "\\n") .. '"' end

-- One call of Quarto's own Typst. Gives the content of each page, or raises Typst's message.
function common.typeset(source, extension, pages, files)
  return pandoc.system.with_temporary_directory("slrreport", function(folder)
    for name, content in pairs(files or {}) do common.write(folder .. "/" .. name, content) end
    common.write(folder .. "/pages.typ", source)
    local typst = quarto.paths.typst()
    pandoc.pipe(typst, { "compile", "--ignore-system-fonts", "--diagnostic-format", "short",
      folder .. "/pages.typ", folder .. "/page-{p}." .. extension }, "")
    local results = {}
    for page = 1, pages do
      results[page] = common.read(("%s/page-%d.%s"):format(folder, page, extension))
    end
    return results
  end)
end

return common
