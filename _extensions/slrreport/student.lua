-- The student version. It runs before Quarto's own filters, so nothing of what it drops is left.

local common = dofile(quarto.utils.resolve_path("common.lua"))
local profiles = " " .. (os.getenv("QUARTO_PROFILE") or ""):gsub(",", " ") .. " "

local function is_withheld(node)
  return node.classes:includes("answer") or node.classes:includes("notes")
end

local function drop(node)
  if is_withheld(node) then return {} end
end

-- A heading takes its slide or section with it. Notes may also be one of its attributes.
local function sections(blocks)
  local kept, level = pandoc.Blocks {}, nil
  for _, block in ipairs(blocks) do
    if block.t == "Header" and (not level or block.level <= level) then
      level = is_withheld(block) and block.level or nil
      block.attributes["data-notes"], block.attributes.notes = nil, nil
    end
    if not level then kept:insert(block) end
  end
  return kept
end

-- A comment would stay in the page's source. Where marked raw HTML ends cannot be told safely.
local function raw(node)
  if not node.format:match("^html") then return end
  node.text = node.text:gsub("<!%-%-.-%-%->", "")
  for tag in node.text:gmatch("<%a[^<>]*>") do
    local classes = tag:lower():match("class%s*=%s*[\"']?([^\"'>]*)") or ""
    local marked = { classes = pandoc.List(classes:gmatch("%S+")) }
    if is_withheld(marked) or tag:lower():find("%sdata%-notes") then
      common.fail(("The student version cannot leave out %s. Write it as ::: notes or ::: answer."):format(tag))
    end
  end
  return node
end

-- In a document without a title, Quarto has made one of the first heading, and dropped its class.
local function refuse_withheld_title(meta)
  local source = "\n" .. common.read(quarto.doc.input_file)
  local attributes = source:match("\n#+ [^\n]*") and source:match("\n#+ ([^\n]*)"):match("%b{}") or ""
  local is_marked = attributes:find("%.answer%f[^%w-]") or attributes:find("%.notes%f[^%w-]")
  if is_marked and meta.title and not source:find("\ntitle:") then
    common.fail("The student version cannot leave out the first heading of a document without a title. Give it one.")
  end
end

return function(doc)
  if not (doc.meta["slr-student"] or profiles:find(" student ")) then return end
  refuse_withheld_title(doc.meta)
  local title_slide = doc.meta["title-slide-attributes"]
  if title_slide then title_slide["data-notes"] = nil end
  return doc:walk { Div = drop, Span = drop, CodeBlock = drop, Image = drop, Blocks = sections }
      :walk { RawBlock = raw, RawInline = raw }
end
