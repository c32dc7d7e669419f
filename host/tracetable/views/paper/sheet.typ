// What every page shares: its size, its heading, and a ruler to check the print by.
#let lesson = json(bytes(sys.inputs.lesson))
#let (page-width, page-height) = lesson.paper.map(length => length * 1mm)
#let margin = (x: 14mm, top: 14mm, bottom: 22mm)
#let cut = (thickness: 0.5pt, dash: "dashed")

#let picture(svg, size) = image(bytes(svg), format: "svg", width: size)

// A teacher's own sentences, which run from the right if their script does.
#let own(words) = {
  let from-right = words.match(regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}\\p{Syriac}\\p{Thaana}\\p{Nko}]")) != none
  set text(dir: if from-right { rtl } else { ltr })
  block(width: 100%, spacing: 0.8em, words)
}

// Of missing fonts. It lies in the first page's margin, so that it moves nothing.
#let warning = context if sys.inputs.warning != "" and here().page() == 1 {
  set text(size: 8.5pt, weight: "bold", fill: rgb("#a31515"))
  set par(leading: 0.35em)
  place(top + center, dy: 3.5mm, block(width: 100% - 12mm, fill: rgb("#fff3c4"), inset: 1mm, align(left, sys.inputs.warning)))
}

#let ruler = box(width: 100mm, height: 3mm, {
  place(bottom, line(length: 100mm, stroke: 0.6pt))
  for cm in range(11) { place(bottom, dx: cm * 10mm, line(angle: 90deg, length: 3mm, stroke: 0.6pt)) }
})

#let sheet(size: 12pt, body) = {
  set document(title: lesson.title)
  set text(font: "Source Sans Pro", size: size, lang: lesson.language, region: "gb", ligatures: false)
  set page(width: page-width, height: page-height, margin: margin, foreground: warning, footer: context {
    set text(size: 8.5pt)
    [#ruler #h(2mm) #lesson.foot #h(1fr) TraceTable #counter(page).display()]
  })
  set table(stroke: 0.6pt)
  show table.cell.where(y: 0): strong
  show heading.where(level: 1): set text(size: 20pt)
  body
}

// A lesson's pages as a file of their own. A unit imports them, and binds many together.
#let alone(pages) = if "weeks" not in lesson { sheet(pages(lesson)) }

// Where a run of pages begins, for a unit's list of what to print.
#let part(name) = [#metadata(name)<part>]
