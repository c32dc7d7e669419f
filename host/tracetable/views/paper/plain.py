"""Turns what goes on a PDF into plain data, with every message said and every part drawn."""

from markupsafe import Markup

from tracetable.activities.common.pictures import Comic, Icon
from tracetable.activities.drawing import draw
from tracetable.language.messages import Message, Series
from tracetable.views.paper.audience import Audience
from tracetable.views.paper.large import with_shares


def plain(value: object, audience: Audience) -> object:
    match value:
        case Message() | Series():
            return audience.language.say(value)
        case Icon() | Comic():
            return plain(draw(audience.language, value, paper=True), audience)
        case Markup() if audience.large:  # a drawing
            return with_shares(value)
        case dict():
            return {name: plain(item, audience) for name, item in value.items()}
        case list() | tuple():
            return [plain(item, audience) for item in value]
    return value
