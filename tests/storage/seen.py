"""What users can see of stored data, through commands alone.

The release that wrote a fixture recorded these, and the tests compare today's with them.
"""

import json
import re
import zlib

from tests.club import CHECKBOX, controls, labels, text
from tests.files import attached, exported


def is_refusal(result):
    if result.modal or not result.ephemeral or result.response is None:
        return False
    message = result.response.message
    bare = not (message.embeds or message.components or message.attachments)
    return bare and text(result) != "Done."


def facts(value, owner="", key=""):
    """Each value in an export, as `Marra/prone: until=12`, however deep the file nests it."""
    if isinstance(value, dict):
        if label := value.get("name") or value.get("kind"):
            owner = f"{owner}/{label}".lstrip("/")
        found = set()
        for name, each in value.items():
            if name[0].islower():
                found |= facts(each, owner, name)
            else:  # A square or an id.
                found |= facts(each, f"{owner}/{name}".lstrip("/"), key)
        return found
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return {fact for each in value for fact in facts(each, owner, key)}
    return set() if key == "version" else {f"{owner}: {key}={json.dumps(value)}"}


async def state(gm):
    return facts(await exported(gm))


async def _with_every_form(gm, sheet):
    return await gm.press(sheet, "More") if "More" in labels(sheet) else sheet


async def each_form(gm, sheet):
    """The release that records format 1 opens them from a menu, and later ones from buttons."""
    for control in controls(await _with_every_form(gm, sheet)):
        if hasattr(control, "options"):
            for option in control.options:
                yield await gm.choose(sheet, "Edit", option.label)
        elif control.label.startswith("Edit"):
            yield await gm.press(await _with_every_form(gm, sheet), control.label)


async def forms(gm, name):
    """Every field of a sheet as its forms show it, those at their defaults too."""
    sheet, found = await gm("combatant show", name=name), {}
    async for form in each_form(gm, sheet):
        for field in (each["component"] for each in form.modal["components"]):
            if field["type"] == CHECKBOX:
                shown = "yes" if field.get("default") else "no"
            else:
                shown = field.get("value") or field["placeholder"].removeprefix("Now: ")
            found[field["custom_id"]] = shown
    return found


async def switches(gm):
    """Every house rule's value, those at their defaults too."""
    return dict(re.findall(r"^([a-z_]+) (\w+):", text(await gm("gm rules")), re.MULTILINE))


async def log(person):
    """By number: each entry's first headline, and a checksum of all its words."""
    _, content = await attached(await person("encounter export", what="log"))
    found = {}
    for entry in content.decode().split("\n## ")[1:]:
        headline = re.search(r"### (.*)", entry)[1]
        checksum = zlib.crc32(" ".join(re.findall(r"\w+", entry)).encode())
        found[entry.partition(".")[0]] = f"{headline} {checksum:08x}"
    return found


async def brought_in(club, name, use):
    """The state of a new encounter, once a saved thing is in it."""
    await club.gm("encounter start", name="New", base=use["base"])
    await getattr(club, use["by"])(use["command"], name=name)
    return await state(club.gm)
