"""What a release stored opens whole: it looks the same, its buttons work, and it plays on.

The expected values were recorded by that release. When a field is renamed, or a value is now
exported in another way, say so in `RENAMED` or `as_today`. The fixtures themselves never change.
"""

import re
from collections import Counter, defaultdict
from functools import partial

import pytest

from bot.storage import formats, upkeep
from tests.club import refused, text
from tests.files import as_file, exported
from tests.storage import seen
from tests.storage.reopened import RELEASED, read_json, reopened

FIGHTS = [(each, name) for each in RELEASED for name in read_json(each, "seen")["fights"]]
EXPORTS = [(each, name) for each in RELEASED for name in read_json(each, "exports")]
TABLES, SAVED_THINGS, TROLL_HP = {1: 10, 2: 13}, {1: 6, 2: 10}, {1: 60, 2: 90}
"""By format: what the campaign left."""
RENAMED = {}
"""Fields and switches, by their released names."""
PLANS = re.compile(r": (guards|strikes|feint|give_ground|defends|wheel_picture)=")
"""Preferences, which format 1's release took back with /undo, and which now outlast it."""


def as_today(facts):
    """Recorded facts, as today's export should give them."""
    return {re.sub(r"(?<=: )\w+(?==)", lambda key: RENAMED.get(key[0], key[0]), f) for f in facts}


def assert_holds(now, recorded):
    assert sorted(as_today(recorded) - now) == []


def assert_same_values(now, recorded):
    assert {name: now.get(RENAMED.get(name, name)) for name in recorded} == recorded


def segments_away(row, now):
    return f"{int(row[1]) - now} " if int(row[1]) > now else ""


def assert_same_figures(now, recorded):
    """Wording may change, but no number may go missing."""
    # An effect's last segment is now shown as rounds left. The stored value is checked elsewhere.
    recorded = re.sub(r"(?<=[a-z]) to (turn )?\d+\b", "", recorded)
    # A row's segment is now shown as how far off it is, and not at all once it has come.
    if clock := re.search(r": segment (\d+)\n", recorded):
        away = partial(segments_away, now=int(clock[1]))
        recorded = re.sub(r"^(\d+) · ", away, recorded, flags=re.MULTILINE)
    figures, old = (Counter(re.findall(r"\d+", each)) for each in (now, recorded))
    assert not old - figures, f"It was:\n{recorded}\n\nIt is now:\n{now}"


@pytest.fixture(params=RELEASED)
async def old(request, tmp_path):
    async with reopened(request.param, tmp_path) as opened:
        opened.seen = read_json(request.param, "seen")
        yield opened


def control(old, place, label):
    return next(c for c in old.seen["controls"] if c["in"] == place and label in c["label"])


async def test_every_table_order_and_saved_thing_is_read(old):
    report = upkeep.check(old.club.path)
    assert f"is sound: format {len(formats.migrations())}, tables {TABLES[old.version]}," in report
    assert f"entries {old.seen['log entries']}, saved things {SAVED_THINGS[old.version]}." in report


@pytest.mark.parametrize(("old", "name"), FIGHTS, indirect=["old"])
async def test_a_fight_is_as_it_was_and_undoes_to_its_start(old, name):
    await old.visit(name)
    gm, was = old.club.gm, old.seen["fights"][name]
    assert_holds(await seen.state(gm), was["state"])
    assert_same_values(await seen.switches(gm), was["switches"])
    for who, fields in was["forms"].items():
        assert_same_values(await seen.forms(gm, who), fields)
    for who, sheet in was["sheets"].items():
        assert_same_figures(text(await gm("combatant show", name=who)), sheet)
    for key, tracker in was["trackers"].items():
        assert_same_figures(text(await getattr(old.club, key)("tracker")), tracker)
    for key, entries in was["logs"].items():
        assert await seen.log(getattr(old.club, key)) == entries

    expected = set(was["state"])
    for step in was["undos"]:
        result = await gm("undo")
        assert not seen.is_refusal(result), text(result)
        expected = expected - {*step["gone"]} | {*step["back"]}
        now = await seen.state(gm)
        assert_holds(now, expected)
        lingering = now & as_today(step["gone"]) - as_today(expected)
        assert [fact for fact in lingering if not PLANS.search(fact)] == []
    refused(await gm("undo"))


async def test_what_was_hidden_stays_hidden(old):
    await old.visit("bridge")
    ann = old.club.ann
    shown = text(await ann("tracker")) + str(await exported(ann))
    assert "Toll Troll" in shown and not re.search("Lurker|173|77", shown)
    if old.version == 1:  # Later, the troll's numbers are revealed.
        assert "57" not in shown
    refused(await ann("undo"))


def rounds(controls):
    """First those that change nothing, then the others, with one for each table in a round."""
    found, used = defaultdict(list), Counter()
    for each in controls:
        verb, table, *_ = each["id"].split("|")
        changes = each["logs"] or verb in ("tap", "tick")
        if changes:
            used[table] += 1
        found[used[table] if changes else 0].append(each)
    return found.values()


async def test_every_old_button_and_menu_works(old):
    for controls in rounds(old.seen["controls"]):
        await old.reset()
        for each in controls:
            before = old.log_length()
            result = await old.press(each)
            assert not seen.is_refusal(result), f"{each}: {text(result)}"
            assert old.log_length() - before == each["logs"], each


async def test_a_half_made_pick_is_still_there_to_lock_in(old):
    await old.visit("bridge")
    await old.press(control(old, "ann's inbox", "Lock in"))
    card = text(await old.club.gm("details")).lower()
    assert "left" in card and "high" in card


async def test_a_locked_pick_meets_the_one_that_was_awaited(old):
    await old.visit("duel")
    await old.club.bob("answer", choice="low")
    assert "Bob stops" in text(*old.club.public)


async def test_a_previewed_fix_applies(old):
    await old.visit("bridge")
    await old.press(control(old, "bridge", "Apply"))
    most = TROLL_HP[old.version]
    assert f"{most - 11}/{most}" in text(await old.club.gm("tracker"))


async def test_dice_already_shown_are_kept(old):
    await old.visit("giant")
    await old.press(control(old, "giant", "Dodge"))
    card = text(await old.club.gm("details"))
    assert all(re.search(rf"\b{face}\b.*entered", card) for face in (18, 6, 20)), card


async def land_marras_blow(club):
    """She wound it up with a real 17 at a rat of AC 12 or less and 4 hp, and has +4 or more."""
    assert not re.search("Down|Dead", text(await club.gm("tracker")))
    for _ in range(6):
        await club.gm("waiting", do="random")
        await club.gm("next")
    assert re.search("(Down|Dead).*Bridge Rat 2", text(await club.gm("tracker")))


async def test_a_wound_up_blow_lands(old):
    await old.visit("bridge")
    await land_marras_blow(old.club)


async def test_saved_things_come_back_as_they_were(old):
    for name, use in old.seen["saved"].items():
        await old.reset()
        assert_holds(await seen.brought_in(old.club, name, use), use["state"])


async def test_a_saved_character_still_follows_its_fight(old):
    await old.visit("d20")
    await old.club.gm("wound", target="Understudy", damage="4")
    assert f"{31 - 6 - 4}/31" in text(await old.club.ann("character list"))


async def test_the_servers_settings_hold(old):
    club = old.club
    assert "role" in refused(await club.bob("encounter start"))
    refused(await club.bob("roll", channel=club.guild.create_text_channel("elsewhere")))
    await club.gm("encounter start")
    assert_same_values(await seen.switches(club.gm), {"harsh_states": "on", "one_wound": "off"})


@pytest.mark.parametrize("old", [2], indirect=True)
async def test_saved_rolls_versions_and_loans_still_work(old):
    ann, gm = old.club.ann, old.club.gm
    assert "+ 6" in text(await ann("roll", expression="Sword"))
    await ann("character restore", name="Sword")
    assert "+ 5" in text(await ann("roll", expression="Sword"))
    await gm("encounter end", channel=old.channels["spells"], confirm=True)
    await gm("encounter start", base="d20")
    await gm("join", name="Ilse")
    assert "Frost" in text(await gm("ability list", combatant="Ilse"))


@pytest.mark.parametrize("old", [2], indirect=True)
async def test_a_timer_still_runs(old):
    await old.visit("d20")
    await old.club.let_pass(hours=23)
    assert "Reminder" not in text(*old.club.public)
    await old.club.let_pass(hours=2)
    assert "Reminder" in text(*old.club.public)


@pytest.mark.parametrize(("version", "name"), EXPORTS)
async def test_an_old_export_imports_and_plays_on(club, version, name):
    file = read_json(version, "exports")[name]
    assert "is imported" in text(
        await club.gm("encounter import", file=as_file(file)), *club.public
    )
    assert_holds(await seen.state(club.gm), seen.facts(file))
    if name == "classic":
        await land_marras_blow(club)
    else:
        before = await seen.state(club.gm)
        assert not seen.is_refusal(await club.gm("next"))
        assert await seen.state(club.gm) != before
