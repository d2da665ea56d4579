"""What is said when a secret for a GM can't go by direct message."""

from bot.ui.discord_api.markup import mention
from bot.ui.discord_api.message import Message, button, control_id


def for_the_channel(table: int, number: int, gm: int) -> Message:
    """It says neither who the secret is from nor what it is about."""
    text = f"{mention(gm)} I have something for you alone, and I can't DM you."
    read = button("GM: read it", control_id("details", table, number), "primary")
    return Message(text, rows=[[read]], pings=[gm])


def for_its_author(gm: int) -> Message:
    return Message(f"I can't DM {mention(gm)}, so I have left them a button here to read it.")
