"""What the channel is told of saved characters."""

from bot.ui.discord_api.markup import plain
from bot.ui.discord_api.message import Control, Message, button, control_id


def save_button(table: int, number: int) -> Control:
    """The button to save a character. The entry's number makes its id unique after an undo."""
    return button("Save my character", control_id("save mine", table, number))


def copy_message(name: str) -> Message:
    return Message(
        f"**{plain(name)}** is a copy in this fight: what happens here does not reach the saved "
        "character. Its player can change that with /character save."
    )
