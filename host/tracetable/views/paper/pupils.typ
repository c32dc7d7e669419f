// The board, the log, and things to cut out. This file is given no answers.
#import "sheet.typ": *
#show: sheet
#let say = lesson.say
#let board-size = 182mm
#let cell = board-size / 7.8

= #lesson.title
#lesson.story

#block(stroke: 1pt, radius: 2mm, inset: 3mm, width: 100%, strong(lesson.rule))
#align(center, picture(lesson.board, board-size))

#pagebreak()
= #say.log
#let log(first, lines, height) = table(
  columns: (auto, ..lesson.log.columns.map(_ => 1fr)),
  rows: (auto, height),
  align: horizon,
  table.header([], ..lesson.log.columns),
  ..range(first, first + lines).map(n => (str(n), ..lesson.log.columns.map(_ => []))).flatten(),
)
#if lesson.log.narrow {
  for first in range(1, lesson.log.lines, step: 40) {
    block(breakable: false, grid(columns: (1fr, 1fr), gutter: 6mm, log(first, 20, 7.5mm), log(first + 20, 20, 7.5mm)))
  }
} else {
  log(1, lesson.log.lines, if lesson.log.lines > 8 { 7.5mm } else { 14mm })
}
== #say.talk
#list(lesson.closing)

#pagebreak()
= #say.cut_out
#grid(columns: (1fr,) * 3, stroke: cut, inset: 4mm, rows: 48mm, ..lesson.roles.map(((role, job, moves)) => [
  #text(size: 22pt, weight: "bold", role) \
  #job
  #place(bottom, text(size: 9pt, moves))
]))

#text(size: 10pt, say.buttons)

#let pieces(heading, items) = if items.len() > 0 [
  == #heading
  #grid(columns: (cell,) * calc.min(7, items.len()), rows: cell, stroke: cut, align: center + horizon, ..items)
]
#pieces(say.tray, lesson.tray.map(svg => picture(svg, cell - 1mm)))
#pieces(say.tokens, lesson.tokens.map(svg => picture(svg, cell - 3mm)) + lesson.numbers.map(n => text(size: 30pt, weight: "bold", str(n))))
#if lesson.legend.len() > 0 [
  == #say.tiles
  #grid(columns: (13mm, 1fr) * 3, gutter: 2mm, align: horizon, ..lesson.legend.map(((svg, words)) => (picture(svg, 13mm), text(size: 10pt, words))).flatten())
]
#if lesson.hints.len() > 0 [
  == #say.hints
  #enum(..lesson.hints)
]
