"""Suggestions, menus and uploads, as Discord's client sends them."""

import json

import pytest

from tests.wire.payloads import EPHEMERAL
from tests.wire.people import Upload, controls
from tests.wire.server import text, until
from tests.wire.table import Table

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def label(table, command, option, typed, **filled):
    asked = table.discord.typing(table.gm, table.channel, command, option, typed, **filled)
    (answer,) = await table.discord.together(asked)
    return answer["choices"][0]["name"]


async def choose(discord, *choice):
    """Waits for as long as the menu still shows that choice."""
    interaction = await until(lambda: discord.choose(*choice))
    await discord.together(interaction)
    return interaction


async def marras_call(table):
    await table.do(table.gm, "initiative", rolled="1 9")
    await table.settled()
    (call,) = table.offering("Wait")
    return call


async def test_labels_work_in_place_of_values(table):
    await table.do(table.gm, "combatant add", name="Goblin", count=2)
    goblins = await label(table, "condition", "target", "gob")
    prone = await label(table, "condition", "condition", "prone", target=goblins)
    assert goblins == "Goblin — unit" and prone.startswith("prone — ")
    await table.do(table.gm, "condition", target=goblins, condition=prone)
    await table.tracker_shows("prone")

    dagger = await label(table, "combatant add", "weapons", "dagger")
    both = await label(table, "combatant add", "weapons", f"{dagger}, sling")
    assert dagger == "dagger — 1d4, speed 3" and both.startswith("dagger, sling — ")
    await table.do(table.gm, "combatant add", name="Imp", weapons=f"{dagger}, sling")
    sheet = text(await table.do(table.gm, "combatant show", name="Imp"))
    assert "dagger" in sheet and "sling" in sheet and "—" not in sheet


async def test_move_opens_again_after_its_form_is_dismissed_or_refused(discord, table):
    await table.do(table.gm, "map new", width=8, height=8)
    await table.do(table.ann, "move", to="A1")
    call = await marras_call(table)
    move = table.ann, call, "Something else", "Move"
    await choose(discord, *move)
    form = (await choose(discord, *move)).answer.result()
    (refusal,) = await discord.together(discord.submit(table.ann, call, form, to="Z99"))
    assert refusal["flags"] & EPHEMERAL and not refusal["embeds"]
    form = (await choose(discord, *move)).answer.result()
    await discord.together(discord.submit(table.ann, call, form, to="C1"))
    await until(lambda: table.saying("C1"))


async def test_a_form_of_a_sheet_opens_again_after_it_is_dismissed_or_refused(discord, table):
    sheet = await table.do(table.ann, "combatant show", name="Marra")
    assert all("options" not in each for each in controls(sheet))
    for typed in (None, "lots", "25"):
        (form,) = await discord.together(discord.press(table.ann, sheet, "Edit Basics"))
        if typed:
            await discord.together(discord.submit(table.ann, sheet, form, max_hp=typed))
    await table.tracker_shows("/25")


async def test_a_private_menu_can_be_used_again_after_a_refusal(discord, table):
    call = await marras_call(table)
    step = (await choose(discord, table.ann, call, "Something else", "Move")).answer.result()
    await table.do(table.gm, "gm assign", name="Marra", player=table.bob)
    refused = await choose(discord, table.ann, step, "How far", "15 ft")
    (refusal,) = await until(lambda: refused.messages)
    assert refusal["flags"] & EPHEMERAL and not refusal["embeds"]
    await table.do(table.gm, "gm assign", name="Marra", player=table.ann)
    await choose(discord, table.ann, step, "How far", "15 ft")
    await until(lambda: table.saying("15 ft"))


async def test_a_shared_rule_leads_to_the_same_topic_twice(host, discord):
    table = Table(host)
    page = await table.do(table.ann, "rules", share=True)
    shown, first = text(page), controls(page)[0]["options"][0]["label"]
    for _ in range(2):
        chosen = await choose(discord, table.bob, page, "Rule set", first)
        (answer,) = await until(lambda chosen=chosen: chosen.messages)
        assert answer["flags"] & EPHEMERAL and text(answer).startswith(first)
    assert text(page) == shown


async def test_simultaneous_taps_on_a_call_take_one_turn(discord, table):
    call = await marras_call(table)
    taps = [discord.press(user, call, "Wait") for user in (table.ann, table.ann, table.gm)]
    move = discord.choose(table.ann, call, "Something else", "Move")
    await discord.together(move, *taps)
    await table.settled()
    assert len(table.saying("Marra waits")) == 1 and call not in table.offering("Wait")


async def test_an_export_goes_out_as_a_file_and_comes_back_as_an_upload(host, discord, table):
    await discord.together(table.wound(3))
    export = await table.do(table.gm, "encounter export")
    (file,) = export["attachments"]
    content = discord.files[file["id"]]
    assert export["flags"] & EPHEMERAL and json.loads(content)
    other = Table(host)
    await other.do(table.gm, "encounter import", file=Upload(file["filename"], content))
    await other.tracker_shows("Marra")
    assert other.stored("Marra")["hp"] == 17


async def test_a_roster_is_uploaded_unless_it_is_too_large_or_gone(discord, table):
    roster = Upload("gang.csv", b"Name,HP\nGnoll,9\n")
    large = table.slash(table.gm, "combatant import", file=Upload("big.csv", b"x" * 9 * 2**20))
    gone = table.slash(table.gm, "combatant import", file=roster)
    discord.files.clear()
    too_large, expired = await discord.together(large, gone)
    assert "MB" in text(too_large) and "Attach it again" in text(expired)
    await table.do(table.gm, "combatant import", file=roster)
    await table.tracker_shows("Gnoll")


async def test_an_open_call_catches_up_with_a_run_of_commands(table):
    await table.do(table.gm, "combatant edit", name="Marra", hp=90, max_hp=90)
    await table.do(table.gm, "initiative", rolled="1 9")
    await table.settled()
    (call,) = table.offering("Wait")
    for _ in range(3):
        await table.do(table.gm, "wound", target="Marra", damage="2")
    await table.settled()
    assert table.offering("Wait") == [call] and "84/90 hp" in text(call)
