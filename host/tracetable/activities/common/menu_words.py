"""The teacher's menu by name. It is shown at the pupils' table, so it is in their language."""

from tracetable.activities.common.telling import title_of
from tracetable.language.messages import Text, _, listed, pgettext, quote
from tracetable.table.menu import ClassOnOffer, Item, Menu
from tracetable_engine.game import Mode

MODES = {
    Mode.STEP: pgettext("a mode", "step"),
    Mode.PREDICT: pgettext("a mode", "predict"),
    Mode.TRACE: pgettext("a mode", "trace"),
}
ITEMS = {
    Item.RESET: _("start again"),
    Item.RESTORE: _("restore"),
    Item.LESSON: _("lesson: {title}"),
    Item.MODE: _("mode: {mode}"),
    Item.SEATS: _("seats: {seats}"),
    Item.WEEK: _("start unit {unit}, week {week}: {title}"),
    Item.NEWER: _("more lessons: {title}"),
    Item.CLASS: _("class: {class_name}"),
    Item.CHANGE: _("change what was built"),
    Item.ANOTHER: _("another like this"),
    Item.LAY: _("lay the board"),
    Item.LEAVE: _("leave the menu"),
}


def menu_line(menu: Menu, item: Item) -> Text:
    if item is Item.WEEK:
        week = menu.course.week
        return ITEMS[item].filled(unit=week.unit, week=week.number, title=quote(week.title))
    seats = listed(map(str, menu.seats))
    title = title_of(menu.course.lesson if item is Item.NEWER else menu.lesson)
    name = _class_name(menu.picked_class) if menu.picked_class else ""
    return ITEMS[item].filled(title=title, mode=MODES[menu.mode], seats=seats, class_name=name)


def _class_name(offer: ClassOnOffer) -> Text:
    if not offer.id:
        return _("a new one, number {number}", number=offer.number)
    return offer.given_name or _("number {number}", number=offer.number)
