// All that a unit needs: first the teacher's pages, then what is copied for each table.
#import "cutting.typ": *
#import "about-the-table.typ": about-the-table
#import "pupils.typ": pupils
#import "teacher.typ": teacher
#import "tickets.typ": ticket-keys, tickets
#import "unit-cards.typ": unit-cards
#show: sheet
#let unit = lesson
#let (tables, few) = (10, 3)

// Runs of pages have names, so that the list of what to print can find them.
#let run(name, body) = {
  pagebreak(weak: true)
  [#metadata(name)<begins>#body#metadata(name)<ends>]
}
#let edge(which, name) = query(which).find(it => it.value == name).location()
#let span(name) = (edge(<begins>, name).page(), edge(<ends>, name).page())
#let sheets-span(name) = span("sheets " + name)
#let trace-span(name) = {
  let parts = query(selector(<part>).after(edge(<begins>, "sheets " + name)).before(edge(<ends>, "sheets " + name)))
  let page-of(part) = parts.find(it => it.value == part).location().page()
  (page-of("trace"), page-of("cut out") - 1)
}
// As they are typed into a print dialog, with neighbours joined.
#let listed(spans) = spans.sorted(key: array.first).fold((), (so-far, (from, to)) => {
  if so-far != () and so-far.last().last() + 1 == from { from = so-far.pop().first() }
  (..so-far, (from, to))
}).map(((from, to)) => link((page: from, x: 0pt, y: 0pt), if from == to [#from] else [#from–#to])).join[, ]
#let pages(..names) = context listed(names.pos().map(span))
#let sheets(..names) = context [#names.pos().map(span).map(((from, to)) => to - from + 1).sum() sheets]
#let title(name) = unit.keys.at(name).title
#let with-key(name) = [#strong(title(name)) (key: p. #pages("key " + name))]

#let what-to-print = [
  #set text(size: type-size(10pt))
  = #unit.title
  For ages #unit.ages: #unit.weeks.len() weeks of 45 minutes. The copies are for 30 pupils at #tables tables.
  Print on one side, at 100%. Tables on tablets use the pages listed "with lights", and need no cards, overlays or pieces.

  == What to print once
  #table(columns: (1fr, auto, auto), table.header[What][Pages][Copies],
    [The weeks' plans, and the keys to their lessons and tickets: #sheets("teacher")], pages("teacher"), [1],
    [Cards, on card: #sheets("cards")], pages("cards"), [1 for each table with lights],
    [Overlays, on tracing paper: #sheets("overlays")], pages("overlays"), [1 for each table with lights],
    [The box of pieces, which serves every unit: #sheets("pieces", "number lines")], pages("pieces", "number lines"), [1 for each table with lights],
  )

  == What to print each week
  #table(columns: (34mm, auto, 1fr, auto, auto), inset: (x: 2mm, y: 1.1mm),
    table.header[Week][What][Pages, with lights][Pages, on paper alone][Copies],
    ..for week in unit.weeks {
      let tickets = pages("tickets " + str(week.number))
      let row(what, names, copies) = (
        what, context listed(names.map(trace-span)), context listed(names.map(sheets-span)), [#copies],
      )
      (table.cell(rowspan: 4)[*#week.number. #week.title* \ Plan and keys: #pages("plan " + str(week.number))], ..row([The tables' lessons], week.lessons, tables))
      row([For those who finish early], (week.early,), few)
      row([The easier way in], (week.easier.lesson,), few)
      ([Exit tickets, three to a #if large [set] else [page]], tickets, tickets, [#tables])
    },
  )
]

#let plan(week) = [
  #set text(size: type-size(10.5pt))
  #let played(name) = {
    let minutes = unit.keys.at(name).notes.minutes
    [#with-key(name)#if minutes != none [, #minutes~min]#if name in week.step_by_step [, *step by step*].]
  }
  = Week #week.number: #week.title
  #strong(week.aim)

  == Opening, at the whiteboard: 7 minutes
  Show #with-key(week.opening.lesson). The console's Course page has a button for it.
  #enum(..week.opening.say)

  == At the tables: 28 minutes
  Press *Start unit #unit.number, week #week.number* on the Course page, or start it from each table's menu.
  Each table goes on by itself, and the role cards move on one seat with each lesson.
  Every pupil predicts each round, and the trio traces one that it did not foresee.
  #if week.step_by_step != () [In a lesson marked *step by step*, they trace every round in their roles.]
  #enum(..week.lessons.map(name => [#played(name) #unit.keys.at(name).notes.aim]))

  *For those who finish early:* #played(week.early) #unit.keys.at(week.early).notes.aim

  *An easier way in:* #played(week.easier.lesson) #week.easier.say

  == Closing talk: 5 minutes
  #list(..week.closing)

  == Exit ticket: 5 minutes
  Each child takes their seat's ticket, from page #pages("tickets " + str(week.number)), and works alone.
  The timings are estimates.
  #ticket-keys(week)
]

// A lesson's pages come with the first week that uses it.
#let first-used(week, among) = week.at(among).filter(name => (
  unit.weeks.find(it => name in it.at(among)).number == week.number
))

#set heading(bookmarked: false)
#let bookmark(words) = place(hide(heading(bookmarked: true, words)))

#in-english(what-to-print)
#run("teacher", in-english({
  text(size: type-size(10.5pt), about-the-table)
  for week in unit.weeks {
    run("plan " + str(week.number), {
      bookmark[Week #week.number: plan and keys] + plan(week)
      for name in first-used(week, "every_lesson") {
        run("key " + name, teacher(unit.keys.at(name), in-a-unit: true))
      }
    })
  }
}))
#for week in unit.weeks {
  run("tickets " + str(week.number), bookmark[Week #week.number: tickets and sheets] + tickets(week))
  for name in first-used(week, "at_the_tables") { run("sheets " + name, pupils(unit.sheets.at(name))) }
}
#unit-cards(unit.cards, body => run("cards", bookmark[Cards] + body))
#sheets-to-cut(unit.overlays, as-a-run: body => run("overlays", bookmark[Overlays] + body))
#run("pieces", [
  #set text(size: type-size(10pt))
  #bookmark(unit.box)
  == #unit.box
  #unit.how
  #loose-pieces
])
#sheets-to-cut(unit.lines, as-a-run: body => run("number lines", body))
