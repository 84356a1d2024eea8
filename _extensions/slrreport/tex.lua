-- A formula's TeX as Typst, as words, and without colours.

local common = dofile(quarto.utils.resolve_path("common.lua"))
local ROLES = { blue = "accent", red = "contrast", green = "good", gray = "muted" }
-- For HTML a role is set in a colour that stands for it, and the page then supplies the real one.
local STAND_INS = { accent = "#123401", contrast = "#123402", good = "#123403", muted = "#123404" }
local tex = { TYPST_HEADER = "#let slrpaint(color, body) = text(fill: color, body)\n" }

local function rewritten(text, rules)
  for _, rule in ipairs(rules) do text = text:gsub(rule[1], rule[2]) end
  return text
end

local function recoloured(text, wrap)
  text = rewritten(text, {
    { "\\color%s*(%b{})%s*(%b{})", "\\textcolor%1%2" }, { "{%s*\\color%s*(%b{})", "\\textcolor%1{" },
    { "\\tag(%b{})", "\\qquad (\\text%1)" },
  })
  local count
  repeat
    text, count = text:gsub("\\textcolor%s*{([#%w]+)}%s*(%b{})", wrap)
  until count == 0
  return text
end

function tex.uncoloured(math) return recoloured(math.text, "%2") end

local function paint(color)
  if ROLES[color] and common.is_typst then return ("slrpaint(#slr-look.%s,"):format(ROLES[color]) end
  color = STAND_INS[ROLES[color]] or color
  return ("slrpaint(#%s,"):format(color:match("^#") and ('rgb("%s")'):format(color) or color)
end

function tex.in_page_colours(svg)
  for role, color in pairs(STAND_INS) do svg = svg:gsub('"' .. color .. '"', '"var(--slr-' .. role .. ')"') end
  return (svg:gsub('"#000000"', '"currentColor"'))
end

function tex.to_typst(math)
  -- Pandoc drops colours and limits, so markers carry them through. It takes \| for "parallel".
  local marked = rewritten(recoloured(math.text, "\\text{SLRPAINT%1}%2\\text{SLRDONE}"), {
    { "\\operatorname%*", "\\text{SLRLIMITS}\\operatorname" },
    { "(\\?%a*)\\|", function(before) return before:match("^\\[lr][ei][fg]h?t$") == nil and before .. " ‖" or nil end },
  })
  local typst = pandoc.write(pandoc.Pandoc { pandoc.Plain { pandoc.Math(math.mathtype, marked) } },
    "typst", { wrap_text = "none" }):gsub("%s+$", "")
  if not typst:match("^%$") or marked:match("\\color") then
    common.fail("Cannot read the formula " .. math.text)
  end
  return rewritten(typst, {
    { 'upright%("SLRPAINT([#%w]+)"%)', paint }, { 'upright%("SLRDONE"%)', ")" },
    { 'upright%("SLRLIMITS"%)%s*(%b"")', "op(%1, limits: #true)" },
    -- Typst would keep the spaces that Pandoc puts around bars and after names.
    { "\\|", 'class("normal", \\|)' }, { " bar%.v%.double%f[^%w.]", ' class("normal", bar.v.double)' },
    { '("%)?) \\%(', "%1\\(" },
    { "cases%b()", function(cases) return (cases:gsub(" & ", " & quad ")) end },
  })
end

function tex.spoken(math)
  return rewritten(tex.uncoloured(math), {
    { "\\begin%b{}", "" }, { "\\end%b{}", "" }, { "\\left", "" }, { "\\right", "" },
    { "\\[dt]?frac%s*(%b{})%s*(%b{})", " (%1) over (%2) " },
    { "\\widehat(%b{})", " %1 hat " }, { "\\hat(%b{})", " %1 hat " },
    { "\\bar(%b{})", " %1 bar " }, { "\\overline(%b{})", " %1 bar " },
    { "\\sum_(%b{})%^(%b{})", " sum from %1 to %2 of " },
    { "\\math%a+", "" }, { "\\text", "" }, { "\\cdot", " times " }, { "\\q?quad", ", " },
    { "\\\\", "; " }, { "\\var", "\\" }, { "\\(%a+)", " %1 " }, { "\\.", " " },
    { "%^{2}", "^2" }, { "%^2", " squared " }, { "%^", " to the " }, { "_", " sub " },
    { "[{}&]", "" }, { "%s+", " " }, { "^ ", "" }, { " $", "" },
  })
end

return tex
