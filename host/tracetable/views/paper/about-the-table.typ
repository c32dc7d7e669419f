// How to lay out a table with lights, and how to work its menu.
#let about-the-table(menu) = [
#block(breakable: false)[
  == Laying out a table with lights
  + Put the *picture card* where all three can see it. A new trio plays `practice` first, for two minutes.
  + Lay this lesson's *question card* on the two strips of lights, and its *level card* beside the grid.
  + Lay the pieces from the *box* as the level card shows, each with its window over a light. Before the
    first answer, *back* lights their places one kind at a time, and any big button goes on. If the box
    lacks a piece, write it on a blank. With no box, use this lesson's overlay.
  + When a level ends, a big button starts the next one, and the board is laid again.
]

#block(breakable: false)[
  == The teacher's menu on a table with lights
  Press the teacher's button to open it. *Press it again to start the board again.*
  Seat 1's big button moves the yellow light down column A. Seats 2 and 3 change the value, which is white.
  Only the teacher's button confirms.
  #table(columns: (auto, auto, 1fr), inset: (x: 2mm, y: 1.1mm), table.header[Light][Item][Value],
    [A7], [start again], [seat 3's big button turns to the second page],
    [A6], [restore], [brings back the game before],
    [A5], [lesson], [from C7, five to a row: #menu.join(", "), then your own],
    [A4], [mode], [C is Step, D is Predict, E is Trace],
    [A3], [seats in use], [C, D and E are seats 1, 2 and 3],
    [A2], [leave the menu], [seat 3's big button, or pass, turns to the second page],
  )
  On the second page the picked light is pale blue: A7 starts a week of the course (unit 1 runs down column C, and unit 2 down E),
  A6 has that week's lessons and then `practice`, A5 lays the board, and A4 changes the class: from C7 in order, with a new one last.
]
]
