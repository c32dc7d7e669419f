// How to lay out a table with lights, and how to work its menu.
#let about-the-table = [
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
  Seat 1's big button moves the yellow light down columns A and B. Seat 2's takes the white value back, and seat 3's on.
  Only the teacher's button confirms, and *back* leaves.
  #table(columns: (auto, auto, 1fr), inset: (x: 2mm, y: 1.1mm), table.header[Light][Item][Value],
    [A7], [start again], [],
    [A6], [start a week], [unit 1 runs down column D, and unit 2 down F],
    [A5], [lesson], [from D7, four to a row: those of the week that is picked at A6],
    [A4], [more lessons], [your own, and then `practice`],
    [A3], [restore], [brings back the game before],
    [A2, A1], [mode, seats in use], [D7, E7 and F7 are Step, Predict and Trace, or seats 1, 2 and 3],
  )
  Column B has the class (from D7 in order, with a new one last), laying the board, and last of all leaving the menu.
]
]
