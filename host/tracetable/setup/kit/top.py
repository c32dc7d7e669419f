"""The cutting file of the table's top. North is up, and the pupils sit along the bottom edge."""

from tracetable.setup.kit import buttons, svg
from tracetable.setup.kit.baffle import wall_mm
from tracetable.setup.kit.sheet import GAP, Sheet
from tracetable_hardware.panel import SIDE, Button
from tracetable_hardware.profile import Profile

_COLUMNS = "ABCDEFG"
_SHARED = {Button.BACK: -50, Button.PASS: 0, Button.PAUSE: 50}
_BORDER = 20  # rests on the case and takes the screws


def top(profile: Profile) -> Sheet:
    pitch = profile.pitch_mm
    # From the grid's centre to a compass lamp, clear of the spare line of an 8×8 panel.
    reach = (profile.panel - 3) * pitch
    lit = reach + pitch / 2
    half = max(lit + buttons.WELL_PLATE_MM + _BORDER, 90)
    x, y = GAP + half, GAP + _BORDER + lit
    shared = [button for button in _SHARED if button in profile.pins]
    shared_y = y + lit + (2 * pitch if profile.lamps else 0) + 25
    seats_y = shared_y + (42 if shared else 0)
    south = seats_y + (15 if profile.lamps else -25) + _BORDER

    sheet = Sheet("The top", 2 * x, south + GAP)
    _grid(sheet, profile, x, y)
    if profile.lamps:
        _compass(sheet, pitch, x, y, reach)
        _strips(sheet, profile, x, y + lit)
        for seat in (1, 2, 3):
            seat_x = x + (seat - 2) * half * 2 / 3
            sheet.hole(f"seat-{seat}", seat_x, seats_y, 12)
            sheet.label(seat_x, seats_y + 13, f"seat {seat}", 6)
    for button in shared:
        sheet.hole(str(button), x + _SHARED[button], shared_y, buttons.hole_mm(button))
        sheet.label(x + _SHARED[button], shared_y + 20, str(button), 6)
    teacher_x, teacher_y = x + lit + buttons.WELL_PLATE_MM / 2, y - pitch * 1.5
    sheet.hole("teacher", teacher_x, teacher_y, buttons.FINGER_MM)
    sheet.label(teacher_x, teacher_y + 16, "teacher")
    for across, screw_x in (("west", GAP + 8), ("east", x + half - 8)):
        for down, screw_y in (("north", GAP + 8), ("south", south - 8)):
            sheet.hole(f"screw-{down}-{across}", screw_x, screw_y, 4)
    sheet.cuts.append(svg.rect(GAP, GAP, 2 * half, south - GAP, id="outline"))
    return sheet


def _window_mm(profile: Profile) -> float:
    return 0.88 * (profile.pitch_mm - wall_mm(profile))


def _grid(sheet: Sheet, profile: Profile, x: float, y: float) -> None:
    pitch = profile.pitch_mm
    for line, letter in enumerate(_COLUMNS):
        offset = (line - 3) * pitch
        sheet.label(x + offset, y + 3.66 * pitch, letter, pitch / 5)
        sheet.label(x - 3.66 * pitch, y - offset, str(line + 1), pitch / 5)
        for row in range(SIDE):
            row_y = y + (3 - row) * pitch
            sheet.hole(f"grid-{letter}{row + 1}", x + offset, row_y, _window_mm(profile))
    side = SIDE * pitch
    sheet.marks.append(svg.rect(x - side / 2, y - side / 2, side, side, id="overlay"))


def _compass(sheet: Sheet, pitch: float, x: float, y: float, reach: float) -> None:
    for letter, east, south in (("N", 0, -1), ("E", 1, 0), ("S", 0, 1), ("W", -1, 0)):
        lamp_x, lamp_y = x + east * reach, y + south * reach
        sheet.hole(f"compass-{letter}", lamp_x, lamp_y, pitch * 0.36)
        beside = pitch * 0.4
        sheet.label(lamp_x + abs(south) * beside, lamp_y - abs(east) * beside, letter, pitch / 4)


def _strips(sheet: Sheet, profile: Profile, x: float, card_top: float) -> None:
    pitch = profile.pitch_mm
    for row, strip in enumerate(("question", "choice")):
        y = card_top + (row + 0.5) * pitch
        sheet.label(x - 4.1 * pitch, y, strip, pitch / 5)
        for lamp in range(SIDE):
            sheet.hole(f"{strip}-{lamp + 1}", x + (lamp - 3) * pitch, y, _window_mm(profile))
    sheet.marks.append(svg.rect(x - 3.5 * pitch, card_top, SIDE * pitch, 2 * pitch, id="card"))
