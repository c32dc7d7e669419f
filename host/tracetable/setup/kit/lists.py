"""The parts list and the pin table, as Markdown."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tracetable.setup.kit import buttons
from tracetable.setup.kit.baffle import baffle, wall_mm
from tracetable.setup.kit.controller import Controller
from tracetable.setup.kit.pods import pods
from tracetable.setup.kit.sheet import THICKNESS, Sheet
from tracetable.setup.kit.supply import supply_for
from tracetable.setup.kit.top import top
from tracetable_hardware.layout import chain_length
from tracetable_hardware.profile import Profile

Part = tuple[int | str, str, str]
"""How many, what, and its specification."""

_BUTTONS = {
    buttons.STEP_MM: "Step button",
    buttons.SMALL_MM: "Small button",
    buttons.TEACHER_MM: "Teacher's button",
}


def parts_list(profile: Profile, controller: Controller) -> str:
    parts = [(1, *part) for part in controller.parts]
    rows = (*parts, *_pixels(profile), *_electrics(profile), *_materials(profile))
    note = (
        f"No table has yet been built from this list. Its {chain_length(profile)} pixels draw "
        f"{supply_for(profile).white_amps:.1f} A at full white,\nwhich sizes the supply and fuse. "
        f"The program keeps them within {profile.budget_ma} mA."
    )
    return _page("Parts", note, ("Quantity", "Part", "Specification"), rows)


def pin_table(profile: Profile, controller: Controller) -> str:
    wires = [("pixel data", profile.data_pin, "74AHCT125 pin 2")]
    wires += [(buttons.name(b), gpio, "one leg of the button") for b, gpio in profile.pins.items()]
    rows = [(job, controller.gpio_name(g), controller.physical(g), to) for job, g, to in wires]
    rows.append(("common ground", "GND", controller.common_ground, "the pixel supply's −"))
    rows += [
        ("button ground", "GND", pin, "the buttons' other legs")
        for pin in controller.grounds_for(profile)
    ]
    note = " ".join(controller.power)
    return _page(f"{controller.name} pins", note, ("Wire", "GPIO", "Header pin", "Goes to"), rows)


def _pixels(profile: Profile) -> Iterator[Part]:
    kind = "SK6812" if "W" in profile.colour_order else "WS2812B"
    pixel = f"{kind}, 5 V, {profile.colour_order} order"
    spaced = f"{pixel}, {profile.pitch_mm:g} mm apart ({1000 / profile.pitch_mm:.0f} a metre)"
    side = profile.panel
    yield side * side, "Grid pixel", f"{spaced}, not waterproofed, in {side} lines of {side}"
    if profile.lamps:
        yield 14, "Question and choice pixel", f"{spaced}, in 2 lines of 7"
        yield 7, "Compass and seat pixel", f"{pixel}, cut singly"


def _electrics(profile: Profile) -> Iterator[Part]:
    supply = supply_for(profile)
    yield 1, "Pixel supply", f"5 V, {supply.amps:g} A, sealed, regulated, short-circuit protected"
    yield 1, "Power socket", f"panel-mounted, to fit that supply, rated {supply.amps:g} A or more"
    yield 1, "Fuse", f"{supply.fuse_amps:g} A blade fuse in an in-line holder"
    yield 1, "Level shifter", "74AHCT125, 14-pin DIP, with a socket"
    yield 1, "Resistor", "330 Ω (300 to 500 Ω), 0.25 W"
    yield 1, "Capacitor", "1,000 µF electrolytic, 10 V or more"
    yield 1, "Capacitor", "100 nF ceramic"
    yield 1, "Stripboard", "about 50 × 50 mm"
    for hole, count in Counter(map(buttons.hole_mm, profile.pins)).items():
        yield count, _BUTTONS[hole], f"momentary, normally open, for a {hole} mm hole"
    yield len(profile.pins) + 4, "Jumper lead", "with a 2.54 mm socket at one end"
    yield "2 + 2 m", "Power wire", f"{supply.wire_mm2:g} mm² stranded, red and black"
    yield "5 m", "Signal wire", "0.25 mm² stranded"
    yield 3, "Pod cable", "1 m, 4 cores, up to 6 mm across"


def _materials(profile: Profile) -> Iterator[Part]:
    cover = top(profile)
    plywood = f"{THICKNESS} mm plywood"
    yield 1, "Sheet for `top.svg`", f"{plywood}, {_size(cover)}"
    walls = plywood if wall_mm(profile) == THICKNESS else f"{wall_mm(profile)} mm opaque card"
    yield 1, "Sheet for `baffle.svg`", f"{walls}, {_size(baffle(profile))}"
    yield 1, "Sheet for `pods.svg`", f"{plywood}, {_size(pods(profile))}"
    yield 2, "Sheet for the pixel board and the case's floor", f"{plywood}, {_size(cover)}"
    yield 1, "Diffuser", f"white drafting film, {_size(cover)}"
    yield 4, "Side of the case", f"15 × 70 mm timber, {max(cover.width, cover.height):.0f} mm long"
    yield 8, "Wood screw", "3.5 × 16 mm"
    yield "some", "Sundries", "wood glue, heat-shrink, black tape, cable ties, board stand-offs"


def _size(sheet: Sheet) -> str:
    return f"{sheet.width:.0f} × {sheet.height:.0f} mm"


def _page(title: str, note: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    table = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    return f"# {title}\n\n{note}\n\n{table}"
