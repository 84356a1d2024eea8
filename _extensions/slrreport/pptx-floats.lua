-- Quarto leaves a numbered table and a panel of figures out of a pptx. This runs before it does.

local function numbered_table(float)
  if float.type ~= "Table" then return end
  local number = pandoc.Strong(float.order and ("Table\u{a0}%d:"):format(float.order.order) or "")
  local caption = pandoc.Para(pandoc.Inlines { number, pandoc.Space() } .. quarto.utils.as_inlines(float.caption_long or {}))
  return pandoc.Div(pandoc.Blocks { pandoc.Div(caption, { class = "slr-own-caption" }) } .. quarto.utils.as_blocks(float.content))
end

local function panel(div)
  local count = tonumber(div.attributes["layout-ncol"] or "")
  if not count then return end
  local rows = pandoc.Blocks {}
  for i, block in ipairs(div.content) do
    if (i - 1) % count == 0 then rows:insert(pandoc.Div({}, { class = "columns" })) end
    rows[#rows].content:insert(pandoc.Div(block, { class = "column" }))
  end
  return rows
end

return { FloatRefTarget = numbered_table, Div = panel }
