"""A message to send, and the controls on it. Controls carry ids alone, and no state."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import discord

from bot.core.words import clip

MAX_OPTIONS = 25
BUTTONS_IN_A_ROW = 5
MAX_ROWS = 5
_RENEWED = "|~"

Control = discord.ui.Item[Any]


def control_id(verb: str, table: int, *args: object) -> str:
    """A control's custom id. `verb` names the handler, which `@press` registers."""
    return "|".join(map(str, (verb, table, *args)))


def handler_id(custom_id: str) -> str:
    """The id as `control_id` made it, without what `renewed_id` adds."""
    return custom_id.partition(_RENEWED)[0]


def renewed_id(custom_id: str) -> str:
    """A new id for the same handler. A client clears a menu's choice only if its id changes."""
    base, _, times = custom_id.partition(_RENEWED)
    return f"{base}{_RENEWED}{int(times or 0) + 1}"


def clear_choice(controls: Iterable[Control], used: str) -> bool:
    """Give the `used` menu a new id. Returns False if it is not among the controls."""
    for each in controls:
        if isinstance(each, discord.ui.Select) and handler_id(each.custom_id) == handler_id(used):
            each.custom_id = renewed_id(used)
            return True
    return False


def button(label: str, custom_id: str, style: str = "secondary", disabled: bool = False) -> Control:
    look = discord.ButtonStyle[style]
    return discord.ui.Button(
        label=clip(label, 80), custom_id=custom_id, style=look, disabled=disabled
    )


def option(label: str, value: object, hint: str = "", ticked: bool = False) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(label, 100),
        value=str(value),
        description=clip(hint, 100) or None,
        default=ticked,
    )


def menu(
    placeholder: str,
    custom_id: str,
    options: Iterable[discord.SelectOption],
    least: int = 1,
    most: int = 1,
) -> Control:
    offered = list(islice(options, MAX_OPTIONS))
    return discord.ui.Select(
        placeholder=clip(placeholder, 150),
        custom_id=custom_id,
        options=offered,
        min_values=least,
        required=least > 0,
        max_values=min(most, len(offered)),
    )


def packed_rows(
    rows: Sequence[Sequence[Control]], buttons: Sequence[Control]
) -> tuple[list[list[Control]], list[Control]]:
    """The rows with the buttons added where there is room, and the buttons that did not fit."""
    packed = [list(row) for row in rows if row]
    offered = {each.label for row in packed for each in row if isinstance(each, discord.ui.Button)}
    packed += [[] for _ in range(MAX_ROWS - len(packed))]
    own_rows_first = [row for row in packed if not row] + packed[::-1]  # Then from the foot up.
    left: list[Control] = []
    for each in buttons:
        if isinstance(each, discord.ui.Button) and each.label in offered:
            continue
        free = next((row for row in own_rows_first if _takes_a_button(row)), left)
        free.append(each)
    return packed, left


def _takes_a_button(row: Sequence[Control]) -> bool:
    return len(row) < BUTTONS_IN_A_ROW and all(isinstance(each, discord.ui.Button) for each in row)


def form(title: str, custom_id: str, inputs: Iterable[Control]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id)
    for each in inputs:
        modal.add_item(each)
    modal.stop()  # The library keeps no copy, and the form still works after a restart.
    return modal


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes
    alt: str | None = None


def _texts(embeds: Iterable[discord.Embed]) -> list[tuple[str | None, str | None]]:
    return [(embed.title, embed.description) for embed in embeds]


@dataclass(slots=True)
class Message:
    content: str = ""
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Sequence[Control]] = ()
    pings: Sequence[int] = ()
    """The only users who are notified, whatever the text says."""
    attachments: list[Attachment] = field(default_factory=list)
    silent: bool = False
    """It notifies nobody, even as a direct message."""
    keeps_embeds: bool = False
    """An edit leaves the embeds and pictures that are there."""
    known_by: str = ""
    """A control's id that only this message can have, whatever other controls it has had."""

    @property
    def controls(self) -> list[Control]:
        return [control for row in self.rows for control in row]

    def fingerprint(self) -> int:
        controls = [control.to_component_dict() for control in self.controls]
        shown = self.content, [embed.to_dict() for embed in self.embeds], controls
        return hash((repr(shown), *self.attachments))

    def is_shown_by(self, sent: discord.Message) -> bool:
        """Whether `sent` is this message. Compares the controls' unique ids, or else the text."""
        ours = [getattr(control, "custom_id", None) for control in self.controls]
        theirs = [
            handler_id(each.custom_id)
            for row in sent.components
            for each in getattr(row, "children", ())
        ]
        if self.known_by in theirs:
            return True
        if ours or theirs:
            return ours == theirs
        return (self.content, _texts(self.embeds)) == (sent.content, _texts(sent.embeds))

    def to_send(self) -> dict[str, Any]:
        options = self._options() | {"silent": self.silent}
        if self.attachments:
            options["files"] = self._files()
        return {name: value for name, value in options.items() if value}

    def to_edit(self) -> dict[str, Any]:
        options = self._options()
        if self.keeps_embeds:
            del options["embeds"]
            return options
        return options | {"attachments": self._files()}

    def _files(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(each.content), each.name, description=each.alt)
            for each in self.attachments
        ]

    def _options(self) -> dict[str, Any]:
        users = [discord.Object(user) for user in dict.fromkeys(self.pings)]
        return {
            "content": self.content or None,
            "embeds": list(self.embeds),
            "view": self._view(),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=users or False
            ),
        }

    def _view(self) -> discord.ui.View | None:
        rows = [row for row in self.rows if row]
        if not rows:
            return None
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(rows):
            for control in row:
                control.row = number
                view.add_item(control)
        view.stop()  # As for forms: presses are routed by id, in `bot.ui.interactions.context`.
        return view
