// One page for each sheet in pages.json. A sheet that has a solution is printed filled in.
// All words come as JSON strings, which Typst never reads as markup.
#let (common, fonts, sheets) = json("pages.json")
#let (ink, muted, rule) = (rgb("#0b5394"), luma(90), 0.4pt + luma(150))
#let x = if common.symbol == "t" { $t$ } else { $x$ }

#set document(title: common.title, date: none)
#set page(paper: "a4", margin: (x: 16mm, y: 15mm))
#set text(font: fonts, size: 10pt, hyphenate: false)
#set par(leading: 0.5em, spacing: 0.7em)

#let (sxx, sxy, syy) = ($S_(#x #x)$, $S_(#x y)$, $S_(y y)$)
#let (dx, dy) = ($#x - overline(#x)$, $y - overline(y)$)
#let reminders = (
  $b = sxy \/ sxx, quad a = overline(y) - b overline(#x), quad hat(y) = a + b #x$,
  none,
  $e = y - hat(y)$,
  $R^2 = sxy^2 \/ (sxx syy)$,
  [$Q = syy - sxy^2 \/ sxx, quad s = sqrt(Q \/ (n - 2)),$ \ $b plus.minus t^* s \/ sqrt(sxx),$ with
    $t^* =$ #common.t],
  none,
)

// Long numbers shrink to their cell, since they cannot break.
#let fitted(cells, room) = {
  let longest = calc.max(1, ..cells.map(cell => cell.clusters().len()))
  calc.min(10pt, room / (0.5 * longest))
}

#let rows-table(sheet, solution) = {
  let dated = common.date != ""
  let lead = if dated { 2 } else { 1 }
  let size = if solution != none { fitted(solution.working.flatten() + solution.totals, 23mm) }
  let filled(cells, count) = if solution == none { ([],) * count } else {
    cells().map(cell => text(ink, size, cell))
  }
  let named(words, symbol) = [#if words not in ("x", "y") { text(8.5pt, words) } \ #symbol]
  let label(words) = table.cell(colspan: lead, align: left + horizon, strong(words))
  let given = fitted(sheet.rows.flatten(), 20mm)
  table(
    columns: (auto,) * lead + (if dated { 10mm } else { 24mm }, 24mm) + (if dated { 0.5fr } else { 0.75fr }, 0.75fr, if dated { 0.6fr } else { 1fr }, 1fr, 1fr),
    rows: (auto, 6.3mm),
    align: (_, row) => right + if row == 0 { bottom } else { horizon },
    inset: (x: 3pt, y: 4pt),
    stroke: rule,
    fill: (_, row) => if row == 0 { luma(240) },
    text(8.5pt, common.row), ..if dated { (text(8.5pt, common.date),) },
    named(if dated { "" } else { common.x_title }, x), named(common.y_title, $y$),
    dx, dy, $(dx)^2$, text(8pt, $(dx)(dy)$), $(dy)^2$,
    ..for (i, row) in sheet.rows.enumerate() {
      (str(i + 1),) + if dated { (text(9pt, sheet.dates.at(i)),) }
      row.map(cell => text(given, cell)) + filled(() => solution.working.at(i), 5)
    },
    table.hline(stroke: 0.8pt),
    label[Sum], ..filled(() => solution.totals, 7),
    label[Mean], ..filled(() => solution.means, 2),
    ..([], [], sxx, sxy, syy).map(sum => table.cell(stroke: none, align: center + top, text(muted, 9pt, sum))),
  )
}

#let (width, height) = (70mm, 58mm)
#let graph-paper(across, up) = {
  for (count, step, length, angle) in ((across, (width, 0mm), height, 90deg), (up, (0mm, height), width, 0deg)) {
    for i in range(5 * count + 1) {
      let stroke = if calc.rem(i, 5) == 0 { 0.5pt + luma(120) } else { 0.25pt + luma(200) }
      place(line(start: step.map(whole => whole * i / (5 * count)), length: length, angle: angle, stroke: stroke))
    }
  }
}

#let plot(sheet, solution) = {
  let (across, up) = (sheet.x_axis, sheet.y_axis)
  let share(value, axis) = (value - axis.low) / (axis.high - axis.low)
  let spot((x, y)) = (width * share(x, across), height * (1 - share(y, up)))
  let (columns, rows) = (across.labels.len() - 1, up.labels.len() - 1)
  set text(8pt)
  par(text(8.5pt, common.y_title))
  pad(left: 14mm, top: 2mm, bottom: 4mm, box(width: width, height: height, {
    graph-paper(columns, rows)
    let size = calc.min(8pt, fitted(across.labels, 0.9 * width / columns))
    for (i, label) in across.labels.enumerate() {
      place(dx: width * i / columns - 15mm, dy: height + 1.5mm, box(width: 30mm, align(center, text(size, label))))
    }
    for (i, label) in up.labels.rev().enumerate() {
      place(dx: -31mm, dy: height * i / rows - 1mm, box(width: 30mm, align(right, label)))
    }
    if solution != none {
      place(line(start: spot(solution.line.first()), end: spot(solution.line.last()), stroke: 1pt + ink))
      for (dx, dy) in solution.points.map(spot) {
        place(dx: dx - 2pt, dy: dy - 2pt, circle(radius: 2pt, fill: ink))
      }
    }
  }))
  pad(left: 14mm, box(width: width, align(center, text(8.5pt, common.x_title))))
}

#let question(sheet, solution, i) = grid(columns: (5mm, 1fr), strong[#(i + 1).], {
  par(sheet.questions.at(i))
  if reminders.at(i) != none { par(text(muted, 9pt, reminders.at(i))) }
  if solution != none {
    set text(ink, 9pt)
    let (..steps, answer) = solution.answers.at(i)
    for step in steps { par(step) }
    par(strong(answer))
  }
})

#for sheet in sheets {
  let solution = sheet.at("solution", default: none)
  let ask = question.with(sheet, solution)
  page(grid(
    rows: (auto, auto, auto, auto, 2fr, 3fr),
    columns: (1fr, 1fr),
    row-gutter: 4mm,
    column-gutter: 7mm,
    grid.cell(colspan: 2, grid(
      columns: (3fr, 2fr),
      gutter: 5mm,
      [#text(if common.title.len() > 60 { 12pt } else { 15pt }, strong(common.title)) \ #text(muted, common.author)],
      align(right)[#text(12pt, strong(sheet.student)) \ #if solution != none { text(ink, solution.mark) }],
    )),
    grid.cell(colspan: 2, common.about),
    grid.cell(colspan: 2, rows-table(sheet, solution)),
    plot(sheet, solution), grid(rows: (42mm, auto), ask(0), ask(1)),
    ask(2), ask(3),
    ask(4), ask(5),
  ))
}
