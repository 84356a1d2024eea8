// The look of PDF reports and handouts. slr-look holds the colours, fonts and logo.
$if(title)$
#set document(title: [$title$])
$endif$
#set document(date: none)
#set text(font: $if(mainfont)$"$mainfont$"$else$slr-look.font$endif$, size: $fontsize$, fill: slr-look.ink, lang: "$lang$")
#set par(leading: 0.68em, spacing: 1.1em)
#set strong(delta: 200)
#set page(fill: slr-look.background, footer: context {
  set text(size: 8.5pt, fill: slr-look.muted)
  grid(columns: (1fr, auto), column-gutter: 2em,
    if here().page() > 1 [$title$], counter(page).display("1 / 1", both: true))
})
#show heading: set text(font: slr-look.heading-font, fill: slr-look.heading, weight: "semibold", size: 12pt)
#show heading.where(level: 1): set text(size: 15pt)
#show heading: set par(leading: 0.5em)
#show heading: set block(above: 1.7em, below: 0.95em)
#show link: set text(fill: slr-look.accent-text)
#set list(marker: text(fill: slr-look.accent)[•], spacing: 0.9em)
#show math.equation.where(block: true): set text(size: 1.1em)
#show raw: set text(size: 8.5pt)
#show raw.where(block: false): it => { show regex("--[a-z-]+"): box; it }
// Hashes and long names have no space to break at.
#show regex("[!-~]{30,}"): it => it.text.clusters().map(box).join()
#set table(inset: (x: 6pt, y: 5.5pt),
  stroke: (_, y) => (bottom: if y == 0 { 0.8pt + slr-look.ink } else { 0.5pt + slr-look.grid }))
#set table.hline(stroke: 0.8pt + slr-look.ink)
#show table: set text(size: 9.5pt, number-width: "tabular")
#show table.cell.where(y: 0): strong
// A short table moves to the next page whole, rather than leave a row or two there.
#show table: it => if it.children.len() > 200 { it } else { layout(size => block(breakable: measure(it, width: size.width).height > 9cm, it)) }

$if(title)$
#block(width: 100%, below: 2em, inset: (bottom: 14pt), stroke: (bottom: 1.5pt + slr-look.accent), {
  set par(leading: 0.45em, spacing: 0pt)
  if slr-look.logo != none { block(below: 20pt, (slr-look.logo)(height: 30pt)) }
  text(font: slr-look.heading-font, size: 25pt, weight: "semibold", fill: slr-look.heading)[$title$]
$if(subtitle)$
  block(above: 13pt, text(size: 13.5pt, fill: slr-look.muted)[$subtitle$])
$endif$
  let credits = ($for(by-author)$strong[$it.name.literal$], $endfor$$if(date)$[$date$], $endif$$if(slr-source)$[$slr-source$], $endif$)
  if credits.len() > 0 { block(above: 14pt, text(size: 9.5pt, fill: slr-look.muted, credits.join[ · ])) }
})
$endif$
#show image: it => layout(room => {
  let shrink = calc.min(1, room.width / measure(it).width)
  align(center, scale(shrink * 100%, reflow: true, it))
})
