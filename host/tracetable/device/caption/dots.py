"""Draws one page of a caption, dot for dot as the display shows it."""

from PIL import Image, ImageDraw

from tracetable.activities.common.pictures import Line, Sketch
from tracetable.device.caption import lines
from tracetable.device.caption.lettering import font, width, write
from tracetable.device.caption.pages import PLAIN, SKETCH, Page
from tracetable.language.direction import RIGHT_TO_LEFT
from tracetable.language.fonts import ARABIC, LATIN
from tracetable_hardware.screen import HEIGHT, WIDTH, Dots


def dots(page: Page) -> Dots:
    image = Image.new("1", (WIDTH, HEIGHT))
    pen, body = ImageDraw.Draw(image), len(page.written) - page.foot
    rows, pitch, baseline = page.ruling
    side = (SKETCH if page.sketch_lines > 1 else SKETCH // 2) if page.sketch else 0
    for n, line in enumerate(page.written[:body]):
        left = WIDTH - 1 - width(line.text) if line.right_to_left else 0
        write(pen, left, baseline + n * pitch, line.from_the_left)
    for n, line in enumerate(page.written[body:], rows - page.foot):
        left = (WIDTH - side - width(line.text)) // 2
        write(pen, left, baseline + n * pitch, line.from_the_left)
    if page.headed and page.ruling is PLAIN:  # among Arabic, its dots would be read as letters'
        pen.point([(x, pitch - 1) for x in range(0, WIDTH, 2)], fill=1)  # a bar would wear it
    if page.sketch:
        _sketch(pen, page.sketch, side)
    return image.tobytes()


def _sketch(pen: ImageDraw.ImageDraw, sketch: Sketch, side: int) -> None:
    """Draw a sketch in the caption's bottom right corner."""
    half = (side - 1) / 2
    x, y = WIDTH - 1 - half, HEIGHT - 1 - half

    def placed(line: Line) -> list[tuple[int, int]]:
        return [
            (round(x + across * half / 50), round(y + down * half / 50)) for across, down in line
        ]

    for line in sketch.lines:
        pen.line(placed(line), fill=1)
    for solid in sketch.solids:
        pen.polygon(placed(solid), fill=1)
    size = 16 if side == SKETCH else 11
    text = lines.Line(str(sketch.text)).from_the_left
    face = font(size, ARABIC if RIGHT_TO_LEFT.search(text) else LATIN)
    pen.text((round(x) + 1, round(y)), text, fill=1, font=face, anchor="mm")
