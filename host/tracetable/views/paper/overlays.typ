// What lies over the lights, at their own pitch, cut between pixels where a page is too small.
#import "sheet.typ": *
#show: sheet.with(size: 10pt)
#let pitch = lesson.pitch * 1mm
#let across = calc.min(7, calc.floor((page-width - 2 * margin.x) / pitch))
#let down = calc.min(7, calc.floor((page-height - margin.top - margin.bottom - 24mm) / pitch))

// `whole` is 7 pixels wide and `rows` high.
#let tiled(name, rows, whole) = {
  let corners = range(0, rows, step: down).map(top => range(0, 7, step: across).map(left => (left, top))).sum()
  for (n, (left, top)) in corners.enumerate() {
    let size = (width: calc.min(across, 7 - left) * pitch, height: calc.min(down, rows - top) * pitch)
    block(breakable: false, below: 8mm)[
      == #lesson.title: #name.replace("{piece}", str(n + 1)).replace("{pieces}", str(corners.len()))
      #lesson.say.how

      #box(..size, clip: true, stroke: 0.8pt, place(dx: -left * pitch, dy: -top * pitch, whole))
    ]
  }
}

#tiled(lesson.say.overlay, 7, box(width: 7 * pitch, height: 7 * pitch, {
  // The drawing has a margin of 0.4 of a cell all round.
  place(dx: -0.4 * pitch, dy: -0.4 * pitch, box(width: 7.8 * pitch, height: 7.8 * pitch, picture(lesson.board, 100%)))
  for column in range(7) {
    for row in range(7) {
      let name = "ABCDEFG".at(column) + str(7 - row)
      place(dx: (column + 0.03) * pitch, dy: (row + 0.03) * pitch, text(size: pitch / 11, name))
    }
  }
}))

#let choices(lamp) = {
  let labels = lesson.choices.filter(row => lamp < row.len()).map(row => row.at(lamp))
  set par(leading: 0.4em)
  text(size: pitch / (if lesson.choices.len() > 2 { 7 } else { 5 }), labels.join(linebreak()))
  if lamp < lesson.tray.len() { place(top + right, picture(lesson.tray.at(lamp), pitch * 0.36)) }
}
#tiled(lesson.say.card, 2, box(width: 7 * pitch, height: 2 * pitch, grid(
  columns: (pitch,) * 7, rows: pitch, align: center + horizon, stroke: 0.5pt, inset: pitch / 40,
  ..lesson.questions.map(label => text(size: pitch / 5, weight: "bold", label)),
  ..range(7).map(choices),
)))
