"""Draws one page of a caption, dot for dot as the display shows it."""

from PIL import Image, ImageDraw

from tracetable.activities.common.sketch import Line, Sketch
from tracetable.device.caption.lettering import font, width, write
from tracetable.device.caption.pages import LINES, SKETCH, Page
from tracetable_hardware.screen import HEIGHT, WIDTH, Dots

PITCH = 13  # from one line to the next


def dots(page: Page) -> Dots:
    image = Image.new("1", (WIDTH, HEIGHT))
    pen, body = ImageDraw.Draw(image), len(page.lines) - page.foot
    side = (SKETCH if page.sketch_lines > 1 else SKETCH // 2) if page.sketch else 0
    for n, line in enumerate(page.lines[:body]):
        write(pen, 0, n * PITCH, line)
    for n, line in enumerate(page.lines[body:], LINES - page.foot):
        write(pen, (WIDTH - side - width(line)) // 2, n * PITCH, line)
    if page.headed:  # a rule, since a lit bar would wear the display
        pen.point([(x, PITCH - 1) for x in range(0, WIDTH, 2)], fill=1)
    if page.sketch:
        _sketch(pen, page.sketch, side)
    return image.tobytes()


def _sketch(pen: ImageDraw.ImageDraw, sketch: Sketch, side: int) -> None:
    """In the bottom right corner."""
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
    pen.text((round(x) + 1, round(y)), str(sketch.text), fill=1, font=font(size), anchor="mm")
