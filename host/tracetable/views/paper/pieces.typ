// The box of pieces, which serves every lesson.
#import "cutting.typ": *
#show: sheet.with(size: 10pt)
== #lesson.title
#lesson.how
#loose-pieces
#sheets-to-cut(lesson.lines)
