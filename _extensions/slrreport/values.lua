-- Inline code gives Markdown text. Inside a formula, this turns it into the TeX that shows it.

local LITERAL = {
  ["\\"] = "\\backslash ", ["^"] = "\\text{^}", ["~"] = "\\sim ", ["&"] = "\\text{\\&}",
  ["`"] = "\\text{`}", ['"'] = '\\text{"}',
}
local SUPERSCRIPTS = {
  ["⁰"] = "0", ["¹"] = "1", ["²"] = "2", ["³"] = "3", ["⁴"] = "4", ["⁵"] = "5",
  ["⁶"] = "6", ["⁷"] = "7", ["⁸"] = "8", ["⁹"] = "9", ["⁻"] = "-",
}

local function literal(code)
  local mark = utf8.char(tonumber(code))
  return LITERAL[mark] or (mark:gsub("[#$%%_{}]", "\\%0"))
end

local function raised(text)
  return (text:gsub(utf8.charpattern, function(mark)
    return SUPERSCRIPTS[mark] and "\1" .. SUPERSCRIPTS[mark] .. "\2"
  end):gsub("\2\1", ""):gsub("\1", "^{"):gsub("\2", "}"))
end

-- TeX would put a gap after each comma of 1,234,567.
local function grouped(digits)
  local number, rest = digits:match("^(.-)([.,]*)$")
  local whole = number:gsub("%.%d+$", "")
  local is_grouped = whole:find(",") and whole:gsub(",%d%d%d", ""):match("^[1-9]%d?%d?$")
      and not whole:match(",%d%d%d%d")
  return is_grouped and "\\text{" .. number .. "}" .. rest or nil
end

return function(math)
  local words = pandoc.List() -- What the author set as text stays as it is.
  local text = math.text:gsub("</?span>", ""):gsub("<!%-%- %-%->", ""):gsub("&#(%d+);", literal)
      :gsub("\\text[bfirmst]*%b{}", function(word) words:insert(word) return "\3" end)
  math.text = raised(text):gsub("%d[%d.,]*", grouped):gsub("\3", function() return words:remove(1) end)
  return math
end
