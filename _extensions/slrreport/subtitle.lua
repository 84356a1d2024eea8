-- Inline code does not run in the front matter, so a subtitle that follows the data is a div.

return function(doc)
  local subtitle
  doc = doc:walk { Div = function(div)
    if not div.classes:includes("slr-subtitle") then return end
    subtitle = pandoc.utils.blocks_to_inlines(div.content)
    return {}
  end }
  if not subtitle then return end
  doc.meta.subtitle = doc.meta.subtitle or subtitle
  return doc
end
