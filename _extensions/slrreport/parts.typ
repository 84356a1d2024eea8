// What typst.lua calls. Names have a prefix, or they would hide those of formulas.
#let slr-paints = (blue: slr-look.accent-text, red: slr-look.contrast-text, slr-accent: slr-look.accent-text,
  green: slr-look.good-text, slr-ok: slr-look.good-text, slr-concern: slr-look.alarm-text, slr-unknown: slr-look.muted)
#let slr-answer(body) = block(width: 100%, inset: 8pt, fill: slr-look.wash, stroke: (left: 3pt + slr-look.accent), body)
#let slr-question(body) = block(above: 1.3em, text(weight: "semibold", body))
#let slr-formula(body) = block(breakable: false, above: 1.3em, below: 1.3em, {
  set par(spacing: 0.7em)
  set text(fill: slr-look.muted)
  show math.equation: set text(fill: slr-look.ink)
  show math.equation.where(block: true): set align(left)
  show math.equation.where(block: true): set block(below: 0.8em)
  body
})
#let slr-code(source) = block(width: 100%, inset: 8pt, fill: slr-look.wash, raw(source))
#let slr-columns(widths, ..cells) = block(above: 1.3em, below: 1.3em, grid(columns: widths, gutter: 1.4em, ..cells))
#let slr-key(body) = block(breakable: false, above: 1.3em, below: 1.3em, {
  set par(spacing: 0.8em, leading: 0.5em)
  text(size: 0.92em, fill: slr-look.muted, body)
})
// A long value gets smaller rather than break.
#let slr-value(body) = layout(room => {
  let sized(times) = text(size: times * 21pt, weight: "semibold", fill: slr-look.ink, body)
  sized(calc.clamp(0.98 * (room.width / measure(sized(1)).width), 0.6, 1))
})
#let slr-lead(body) = block(width: 100%, sticky: true, above: 1.2em, below: 0.65em, text(weight: "semibold", body))
#let slr-aside(body) = linebreak() + text(size: 0.85em, weight: "regular", fill: slr-look.muted, body)
#let slr-footer(body) = block(above: 0.9em, text(size: 0.82em, fill: slr-look.muted, body))
#let slr-small(body) = {
  show strong: set text(fill: slr-look.ink)
  text(size: 0.88em, fill: slr-look.muted, body)
}
#let slr-of-figure(body) = block(above: 0.7em, slr-small(body))
#let slr-of-table(body) = block(sticky: true, above: 1.5em, below: 0.6em, slr-small(body))
#let slr-captioned(body) = block(width: 100%, breakable: false, above: 1.3em, below: 1.5em, body)
// A slide moves to the next page whole, unless it would fill most of one.
#let slr-together(body) = v(2em, weak: true) + layout(size => block(
  width: 100%,
  breakable: measure(body, width: size.width).height > 0.6 * size.height, body))
