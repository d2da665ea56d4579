"""The private second step of a manoeuvre: a flight's direction, or a place on a behemoth."""

from bot.core.auto.previews import FEET_PREVIEWED, FlightPreview, InTheWay, PlacesView
from bot.core.views.cards import CardView
from bot.ui.discord_api.markup import plain
from bot.ui.discord_api.message import Message, button, control_id, menu, option
from bot.ui.messages import cards

STRIKE, CLIMB = "strike", "climb"


def _obstacle(each: InTheWay) -> str:
    what = f"a {each.drop} ft drop" if each.drop else each.name
    return f"⚠ your ally {what} at {each.feet} ft" if each.ally else f"{what} at {each.feet} ft"


def flight_message(view: FlightPreview) -> Message:
    lines = tuple(
        (
            way.name.capitalize(),
            ", then ".join(map(_obstacle, way.meets)) or f"nothing within {FEET_PREVIEWED} ft",
        )
        for way in view.directions
    )
    card = CardView(f"Send {view.name} flying which way?", lines, "waiting")
    ids = view.table, view.token, view.foe
    buttons = [
        button(way.name.capitalize(), control_id("fly", *ids, way.name), "danger")
        for way in view.directions
    ]
    return Message(embeds=[cards.embed(card)], rows=[buttons])


def places_message(view: PlacesView) -> Message:
    choices = (
        option(
            f"{'Climb to' if place.climb else 'Strike'} the {place.name}",
            f"{CLIMB if place.climb else STRIKE} {place.name}",
            place.meaning,
        )
        for place in view.places
    )
    chooser = menu(
        "Choose a place…", control_id("place", view.table, view.token, view.foe), choices
    )
    return Message(f"Where on **{plain(view.name)}**?", rows=[[chooser]])
