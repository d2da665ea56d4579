"""Runs a command that is pasted into the demo whole, as Discord's own client would.

SimCord's page takes a command only through its menu, and would post a pasted one as chat.
"""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from discord import AppCommandOptionType as OptionType
from discord import MessageFlags, app_commands

from bot.client import Battlewheel
from bot.core.errors import Refusal
from bot.core.words import clip, listed, match
from bot.ui.discord_api.markup import plain

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, MemberActor

People = Mapping[str, "MemberActor"]
Command = app_commands.Command[Any, ..., Any]


def read_command(line: str, client: Battlewheel, people: People) -> tuple[str, dict[str, Any]]:
    """The name and options of a line such as `/attack target:Toll Troll bonus:2`."""
    text = " ".join(line.strip("` \n").removeprefix("/").split())
    for command in client.tree.walk_commands():
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and f"{text} ".startswith(f"{name} "):
            return name, _options(text[len(name) :], command, people)
    raise Refusal(f"There is no command /{clip(text, 40)}. Type / to see them all.")


def _options(text: str, command: Command, people: People) -> dict[str, Any]:
    known = {each.display_name: each for each in command.parameters}
    lead, *pairs = re.split(_option_name(text, command), text)
    typed = list(zip(pairs[::2], pairs[1::2], strict=True))
    if lead.strip():
        if not known:
            raise Refusal(f"/{command.qualified_name} takes no options.")
        # Text with no name before it goes to the first option.
        typed.insert(0, (command.parameters[0].display_name, lead))
    options = {}
    for name, value in typed:
        if name not in known:
            offered = listed(known, 25) or "none"
            raise Refusal(f"/{command.qualified_name} has no option {name}. It has {offered}.")
        if name in options:
            raise Refusal(f"{name} is given twice.")
        options[name] = _value(value.strip(), known[name], people)
    return options


def _option_name(text: str, command: Command) -> str:
    """A pattern. In `name:Ghoul attacks: 2 claws hp:9`, the space marks a stat block's label."""
    takes_a_block = command.qualified_name == "combatant add"
    # Discord's client copies a command with a space after every colon.
    if takes_a_block and not text.startswith(" name: "):
        return r" ([a-z_]+):(?! )"
    return r" ([a-z_]+):"


def _value(text: str, option: app_commands.Parameter, people: People) -> Any:
    name = option.display_name
    if option.choices:
        values = {each.name: each.value for each in option.choices}
        return text if text in values.values() else match(text, values, name)
    if option.type is OptionType.string:
        return text
    if option.type is OptionType.boolean:
        return match(text, {"True": True, "False": False}, f"value of {name}")
    if option.type is OptionType.user:
        return match(text.removeprefix("@"), people, "person")
    if option.type is not OptionType.integer:
        raise Refusal(f"{name} can't be pasted. Type / and choose the command from the menu.")
    if not re.fullmatch(r"[-+]?[0-9]{1,15}", text):
        raise Refusal(f"{name} takes a whole number.")
    return int(text)


def run_pasted_commands(env: "Env", client: Battlewheel, people: People) -> None:
    for person in people.values():
        _run_pasted_by(person, env, client, people)


def _run_pasted_by(person: "MemberActor", env: "Env", client: Battlewheel, people: People) -> None:
    from simcord import SetupError

    chat = person.send

    def tell_privately(channel: "ChannelHandle", text: str) -> None:
        """SimCord shows a private message to the user whose interaction it names."""
        user = {"id": str(person.id), "username": person.name, "discriminator": "0", "avatar": None}
        cause = {"id": str(env.backend.snowflake()), "type": 2, "user": user}
        env.backend.create_message(
            channel.id,
            env.backend.bot_user.id,
            text,
            flags=MessageFlags(ephemeral=True).value,
            interaction_metadata=cause | {"authorizing_integration_owners": {}},
        )

    async def send(channel: "ChannelHandle", content: str = "", **more: Any) -> Any:
        """A command is not posted, since it may hold a secret. The page needs a message back."""
        if not content.lstrip("` \n").startswith("/"):
            return await chat(channel, content, **more)
        try:
            name, options = read_command(content, client, people)
            await person.slash(channel, name, **options)
        except (Refusal, SetupError) as error:
            tell_privately(channel, f"That was not run. {plain(str(error), 1900)}")
            await env.settle()
        return channel.history(viewer=person)[-1]

    vars(person)["send"] = send
