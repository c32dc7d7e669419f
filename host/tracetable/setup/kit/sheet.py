"""A sheet for a laser cutter, in millimetres: red is cut and blue is engraved."""

from dataclasses import dataclass, field

from tracetable.setup.kit import svg

CUT = "#ff0000"
ENGRAVE = "#0000ff"
THICKNESS = 3
GAP = 5  # between pieces, and round the edge


@dataclass
class Sheet:
    title: str
    width: float
    height: float
    cuts: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)

    def hole(self, name: str, x: float, y: float, diameter: float) -> None:
        self.cuts.append(svg.circle(x, y, diameter, id=name))

    def label(self, x: float, y: float, words: str, size: float = 5) -> None:
        self.words.append(svg.text(x, y, words, size))

    def drawing(self) -> str:
        return svg.document(
            f"{self.title}. Red is cut and blue is engraved.",
            self.width,
            self.height,
            "mm",
            svg.group(self.marks, id="score", fill="none", stroke=ENGRAVE, stroke_width=0.2),
            svg.group(self.words, id="engrave", fill=ENGRAVE),
            svg.group(self.cuts, id="cut", fill="none", stroke=CUT, stroke_width=0.2),
        )
