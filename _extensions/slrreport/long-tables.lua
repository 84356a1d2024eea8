-- Quarto's filters walk every cell dozens of times. They see only the first row of a long table.

local MARK, LONG = "slr-rows", 200
package.loaded["slrreport.rows"] = package.loaded["slrreport.rows"] or pandoc.List()
local hidden = package.loaded["slrreport.rows"]

-- Anything but words may need those filters, and so may a table with a caption.
local function is_long_and_plain(tbl)
  if #tbl.bodies ~= 1 or #tbl.bodies[1].body <= LONG or #tbl.caption.long > 0 then return false end
  local is_plain = true
  local function other() is_plain = false end
  tbl:walk { Span = other, Math = other, Image = other, Link = other, Cite = other, Note = other,
    Code = other, RawInline = other, Div = other, RawBlock = other, CodeBlock = other }
  return is_plain
end

local function hide(tbl)
  local body = tbl.bodies[1]
  hidden:insert(body.body)
  body.body = { body.body[1] }
  tbl.bodies, tbl.attributes[MARK] = { body }, tostring(#hidden)
  return tbl
end

local function show(tbl)
  if not tbl.attributes[MARK] then return end
  local body, place = tbl.bodies[1], tonumber(tbl.attributes[MARK])
  body.body, hidden[place] = hidden[place], false
  tbl.bodies = { body }
  return tbl
end

local function show_for_good(tbl)
  if not show(tbl) then return end
  tbl.attributes[MARK] = nil
  return tbl
end

local function hide_again(tbl) return tbl.attributes[MARK] and hide(tbl) end

local function hide_first(tbl) return is_long_and_plain(tbl) and hide(tbl) or nil end

return { start = { Table = hide_first },
  show = { Table = show }, hide = { Table = hide_again }, finish = { Table = show_for_good } }
