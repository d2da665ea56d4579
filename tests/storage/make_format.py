"""Writes the newest format's fixture: `python -m tests.storage.make_format`.

Run it once, on the code that releases the format. A released format's files never change.
"""

import asyncio
import json
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.club import controls, open_club, text
from tests.storage import schemas, seen
from tests.storage.campaign import CHANNELS, Campaign
from tests.storage.reopened import FORMATS, PEOPLE, reopened

FIGHTS = (
    "bridge", "map", "giant", "brawl", "inn", "d20", "copy", "moved", "ended", "spells", "rounds",
    "crowd",
)  # fmt: skip
WHOLE_SHEETS = {"bridge": ("Paragon", "Plain"), "brawl": ("Paragon", "Plain"), "d20": ("Bandit",)}
ALIKE = ("details", "topic", "rule", "aim", "tap", "cone")
"""Verbs whose controls differ only in what they point at."""
EARLIER = 10**17
"""Taken off every id, so that none is given out again when the fixture is reopened."""


def backdated(content):
    return re.sub(r"(?<!\d)\d{19}(?!\d)", lambda found: str(int(found[0]) - EARLIER), content)


def write_json(version, name, value):
    content = json.dumps(value, ensure_ascii=False, indent=0)
    (FORMATS / f"{version}.{name}.json").write_text(content + "\n", "utf-8")


def live_controls(channels, people):
    """The newest of each sort in each place. Most cards have the same few."""
    found = {}
    for place, channel in channels.items():
        shown = {message.id: message for message in channel.history()}
        for person in people if place in CHANNELS else ():
            shown |= {message.id: message for message in channel.history(viewer=person.member)}
        for _, message in sorted(shown.items()):
            for control in controls(message):
                if control.disabled:
                    continue
                entry = {"in": place, "message": message.id, "id": control.custom_id}
                entry["label"] = getattr(control, "label", None) or control.placeholder
                if hasattr(control, "options"):
                    entry["value"] = control.options[0].value
                verb = control.custom_id.partition("|")[0]
                sort = verb if verb in ALIKE else control.custom_id
                found[place, sort] = entry
    return list(found.values())


async def play(folder):
    path = folder / "played.db"
    async with open_club(path) as club:
        campaign = Campaign(club)
        await campaign.play()
        people = {key: getattr(club, key) for key in PEOPLE}
        inboxes = {key: person.user.dm_channel for key, person in people.items()}
        places = campaign.channels | {f"{key}'s inbox": each for key, each in inboxes.items()}
        live = live_controls(places, people.values())
    with closing(sqlite3.connect(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        lines = [*connection.iterdump(), f"PRAGMA user_version = {version};\n"]
        messages = connection.execute("SELECT channel_id, message_id FROM messages").fetchall()
    ids = {
        "guild": club.guild.id,
        "role": campaign.role.id,
        "people": {key: person.id for key, person in people.items()},
        "channels": {name: channel.id for name, channel in campaign.channels.items()},
        "inboxes": {key: channel.id for key, channel in inboxes.items()},
        "messages": messages,
    }
    (FORMATS / f"{version}.sql").write_text(backdated("\n".join(lines)), "utf-8")
    write_json(version, "ids", json.loads(backdated(json.dumps(ids))))
    write_json(version, "exports", campaign.exports)
    return version, json.loads(backdated(json.dumps(live)))


async def working(old, live):
    """Those that work, each with who may use it and how many entries it adds to the log."""
    found = []
    for control in live:
        owner, inbox, _ = control["in"].partition("'s inbox")
        for person in (owner,) if inbox else ("gm",) if owner == "screen" else ("ann", "bob", "gm"):
            await old.reset()
            before = old.log_length()
            if not seen.is_refusal(await old.press(control | {"by": person})):
                found.append(control | {"by": person, "logs": old.log_length() - before})
                break
    return found


async def fight(old, name):
    await old.reset()
    await old.visit(name)
    gm, ann = old.club.gm, old.club.ann
    now = await seen.state(gm)
    everyone = (await seen.exported(gm))["combatants"]
    names = dict.fromkeys(who.get("unit") or who["name"] for who in everyone)
    record = {
        "state": sorted(now),
        "switches": await seen.switches(gm),
        "forms": {who: await seen.forms(gm, who) for who in WHOLE_SHEETS.get(name, ())},
        "sheets": {who: text(await gm("combatant show", name=who)) for who in names},
        "trackers": {"gm": text(await gm("tracker")), "ann": text(await ann("tracker"))},
        "logs": {"gm": await seen.log(gm), "ann": await seen.log(ann)},
        "undos": [],
    }
    while not seen.is_refusal(await gm("undo")):
        later, now = now, await seen.state(gm)
        record["undos"].append({"back": sorted(now - later), "gone": sorted(later - now)})
    return record


async def saved(old):
    record = {}
    for person, command, name, base in (
        ("gm", "join", "Paragon", "classic"),
        ("gm", "join", "Old Slate", "classic"),
        ("gm", "encounter load", "Ladle", "classic"),
        ("ann", "join", "Understudy", "d20"),
        ("gm", "join", "Sewer Rat", "classic"),
        ("ann", "join", "Ilse", "d20"),
        ("bob", "join", "Pell", "classic"),
        ("bob", "join", "Tam", "exalted"),
    ):
        await old.reset()
        use = {"by": person, "command": command, "base": base}
        record[name] = use | {"state": sorted(await seen.brought_in(old.club, name, use))}
    return record


async def main():
    with tempfile.TemporaryDirectory() as folder:
        version, live = await play(Path(folder))
        async with reopened(version, Path(folder)) as old:
            record = {
                "log entries": old.log_length(),
                "controls": await working(old, live),
                "fights": {name: await fight(old, name) for name in FIGHTS},
                "saved": await saved(old),
            }
        write_json(version, "seen", record)
        schemas.write(FORMATS / f"{version}.schema.json")


if __name__ == "__main__":
    asyncio.run(main())
