// The look of PDF reports and handouts. Names have a prefix, or they would hide those of formulas.
#let slr-ink = rgb("#1c2733")
#let slr-accent = rgb("#0072b2")
#let slr-deep = rgb("#0a3d5f")
#let slr-alert = rgb("#b34700")
#let slr-paints = (blue: slr-accent, red: slr-alert,
  slr-ok: rgb("#00724f"), slr-concern: slr-alert, slr-unknown: rgb("#5b6875"))
#let slr-answer(body) = block(width: 100%, inset: 8pt, fill: rgb("#f1f5f8"), stroke: (left: 3pt + slr-accent), body)

$if(title)$
#set document(title: [$title$])
$endif$
#set document(date: none)
#set text(size: $fontsize$, fill: slr-ink, lang: "$lang$")
#show heading: set text(fill: slr-deep, size: 14pt)
#show heading: it => block(width: 100%, above: 1.6em, below: 0.8em, sticky: true,
  inset: (bottom: 0.35em), stroke: (bottom: 1pt + slr-accent), it.body)
#show link: set text(fill: slr-accent)
#show raw: set text(size: 8.5pt)
// Hashes and long names have no space to break at.
#show regex("[!-~]{30,}"): it => it.text.clusters().map(box).join()
#show image: it => layout(room => {
  let shrink = calc.min(1, room.width / measure(it).width)
  align(center, scale(shrink * 100%, reflow: true, it))
})
#set table(inset: (x: 6pt, y: 5pt), stroke: (_, y) => (bottom: if y == 0 { 1pt + slr-ink } else { 0.4pt + luma(200) }))
#show table: set text(size: 10pt)
#show table: it => align(center, it)
#show table.cell.where(y: 0): strong

// A section moves to the next page whole, unless it would fill most of one.
#let slr-together(body) = v(1.8em, weak: true) + layout(size => block(
  width: 100%,
  breakable: measure(body, width: size.width).height > 0.6 * size.height, body))

$if(title)$
#block(inset: (left: 12pt, y: 6pt), stroke: (left: 5pt + slr-accent))[
  #text(size: 22pt, weight: "bold", fill: slr-deep)[$title$]
$if(subtitle)$

  #text(size: 13pt)[$subtitle$]
$endif$
$for(by-author)$

  $it.name.literal$
$endfor$
]
$endif$
