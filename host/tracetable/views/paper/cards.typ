// The cards that go with the box. The pages lie sideways, so that a question card is in one piece.
#import "cutting.typ": *
#import "roles.typ": every-role-card
#show: sheet.with(size: 10pt)
#set page(flipped: true)
#let room = page-height - 2 * margin.x

#align(center, picture(lesson.picture_card.first(), calc.min(room, 265mm)))
#pagebreak()
#every-role-card(lesson.roles)
#pagebreak()
#for (card, lessons) in lesson.cards {
  tiled(card, 2, (_, _) => lessons, room: room, height: page-width)
}
#grid(columns: (124mm,) * calc.floor(room / 125mm), gutter: 2mm, ..lesson.levels.map(card => level-card(card, 124mm)))
#columns(calc.floor(room / 125mm), gutter: 2mm, for card in lesson.lists { block(below: 2mm, list-card(card, 124mm)) })
