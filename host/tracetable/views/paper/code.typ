// A program as blocks, beside its Python.
#import "sheet.typ": large, type-size
#let fills = (
  event: "#ffd966", control: "#ffbe4c", data: "#ffa54c", list: "#ff9966",
  operator: "#7ece7e", procedures: "#ff99aa", value: "#ffffff",
)
#let edge = 0.4pt + luma(70)

#let words(piece) = {
  let parts = piece.parts.map(part => if type(part) == str { part } else {
    let radius = if part.shape == "round" { 3mm } else { 0.5mm }
    box(fill: rgb(fills.at(part.kind)), stroke: edge, radius: radius, inset: (x: 1mm, y: 0.6mm), words(part))
  })
  if large { return parts.join[ ] }  // which may run on to another line
  grid(columns: parts.len(), column-gutter: 0.8mm, align: horizon, ..parts)
}

// Row by row, each after the arms of the blocks that hold it, so that a long one runs over pages.
#let rows(script, arms: 0) = for piece in script {
  let bar(body, note: "", radius: 0.6mm, inset: 0.9mm) = {
    let shape = box(fill: rgb(fills.at(piece.kind)), stroke: edge, radius: radius, inset: (x: 1.4mm, y: inset), body)
    block(spacing: 0pt, breakable: false, grid(
      columns: (2.2mm,) * arms + (auto, auto), align: horizon,
      fill: (x, _) => if x < arms { rgb(fills.control) },
      stroke: (x, _) => if x < arms { (left: edge) },
      ..([],) * arms, shape, pad(left: 1.5mm, emph(note)),
    ))
  }
  bar(words(piece), note: piece.note, radius: if piece.shape == "hat" { (top: 2.5mm) } else { 0.6mm })
  for (number, mouth) in piece.mouths.enumerate() {
    if number > 0 { bar(box(width: 12mm, piece.at("else")), inset: 1.1mm) }
    rows(mouth, arms: arms + 1)
  }
  if piece.mouths.len() > 0 { bar(box(width: 12mm, height: 0mm), inset: 0.8mm) }
}

#let listings(code) = grid(columns: if large { 1fr } else { (1fr, 1fr) }, gutter: 4mm, {
  set text(size: type-size(8.5pt))
  for (name, ..items) in code.blocks.lists { block[The list *#name* holds #items.join(", ").] }
  for script in code.blocks.scripts { block(rows(script)) }
}, {
  show raw: set text(size: type-size(7.6pt))
  raw(code.python, lang: "python", block: true)
  if code.unmended != none [
    *Before it is mended*
    #raw(code.unmended, lang: "python", block: true)
  ]
})

// It stays on one page, unless it is too long for any.
#let as-code(code) = layout(page => {
  let whole = [
    == The same program as code
    Show it only when the trios have finished, and ask each role to find its own lines.
    #if code.is_one_of_many [This program meets the goal, and a trio's may differ.]
    The console's Lessons page has the whole files, for Scratch and for Python.

    #listings(code)
  ]
  block(above: 1.5em, breakable: measure(whole, width: page.width).height > 180mm, whole)
})
