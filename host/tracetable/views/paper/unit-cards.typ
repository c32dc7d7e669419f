// A unit's cards on few sheets: each has two question cards, and level cards in the room left over.
#import "cutting.typ": *

#let edge = (x: 10mm, top: 6mm, bottom: 14mm)
#let room = (width: page-height - 2 * edge.x, height: page-width - edge.top - edge.bottom)
#let (gap, level-width, caption-width) = (0.8mm, 85mm, 20mm)
#let level-height = level-width * 560 / 900
#let across = calc.floor((room.width + gap) / (level-width + gap))

#let question-card((svg, lessons)) = grid(columns: (7 * pitch, 1fr), gutter: 1.5mm,
  block(stroke: 0.8pt, height: 2 * pitch, picture(svg, 7 * pitch)),
  block(height: 2 * pitch, clip: true, text(size: 7pt, lessons)),
)
#let level-row(cards) = grid(columns: (level-width,) * across, gutter: gap, ..cards.map(card => level-card(card, level-width)))

// `as-a-run` is given all the pages, to name them.
#let unit-cards(cards, as-a-run) = {
  set page(flipped: true, margin: edge, footer-descent: 3mm)
  set text(size: 10pt)
  set block(spacing: gap)
  let rows = cards.levels.chunks(across).map(level-row)
  let down = calc.floor((room.height + gap) / (2 * pitch + gap))
  as-a-run({
    align(center, picture(cards.picture_card, calc.min(room.width, 245mm)))
    if 7 * pitch + caption-width > room.width {
      for (svg, lessons) in cards.cards { tiled(svg, 2, (_, _) => lessons, room: room.width, height: page-width) }
    } else {
      for some in cards.cards.chunks(down) {
        pagebreak(weak: true)
        some.map(question-card).join()
        let spare = calc.floor((room.height - some.len() * (2 * pitch + gap) + gap) / (level-height + gap))
        for _ in range(calc.min(spare, rows.len())) { rows.remove(0) }
      }
    }
    rows.join()
    columns(across, gutter: gap, for card in cards.lists { list-card(card, level-width) })
  })
}
