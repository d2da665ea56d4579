import discord
import pytest

from tests.club import Person, refused, text

DENY, ALLOW = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))


@pytest.fixture
async def fight(club):
    await club.gm("encounter start", name="The ford")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("combatant add", name="Ogre", hp=47, ac=13, attack=6)
    await club.ann("combatant add", name="Kit", hp=30)
    return club


async def back_room(club, *allowed, everyone=DENY):
    overwrites = {club.guild.default_role: everyone, club.env.bot.user: ALLOW}
    room = club.guild.create_text_channel(
        "screen", overwrites=overwrites | dict.fromkeys(allowed, ALLOW)
    )
    await club.env.settle()
    return room


async def test_a_role_can_be_required_to_run_encounters(club):
    role = club.guild.create_role("Referees")
    referee = Person(club, "Rae", [role])
    await club.boss("gm role", role=role)
    assert "GM role" in refused(await club.gm("encounter start"))
    assert "begins" in text(await referee("encounter start"))
    assert "GM role" in refused(await referee("gm cogm", member=club.ann))
    await club.boss("gm role")
    assert "Ann is a co-GM" in text(await referee("gm cogm", member=club.ann))


async def test_the_bot_can_be_kept_to_chosen_channels_and_their_threads(club):
    other = club.guild.create_text_channel("chat")
    await club.boss("gm channels", allow=club.channel)
    assert "certain channels" in refused(await club.ann("roll", channel=other))
    await club.gm("encounter start", thread=True)
    assert "rolls" in text(await club.ann("roll", channel=club.channel.threads[0]))
    await club.boss("gm channels", everywhere=True)
    assert "rolls" in text(await club.ann("roll", channel=other))


async def test_a_fight_in_a_new_thread_leaves_the_channel_free(club):
    await club.gm("encounter start", name="Side room", thread=True)
    (thread,) = club.channel.threads
    assert "Side room begins" in text(*thread.history())
    assert "no encounter here" in refused(await club.ann("combatant add", name="Kit"))
    assert "joins" in text(await club.ann("combatant add", channel=thread, name="Kit"))


async def test_a_manager_lists_takes_over_and_closes_tables_from_anywhere(fight):
    office = fight.guild.create_text_channel("office")
    listing = text(await fight.boss("gm tables", channel=office))
    assert f"<#{fight.channel.id}> The ford: open, 2 combatants, GM <@{fight.gm.id}>" in listing
    assert "47" not in text(await fight.boss("tracker"))
    await fight.boss("gm takeover", channel=office, table="the ford")
    assert fight.find("Boss takes over as GM")
    assert "47/47" in text(await fight.boss("tracker"))
    assert "47" not in text(await fight.gm("tracker"))
    await fight.boss("encounter end", channel=office, table="the ford", confirm=True)
    assert fight.find("The ford is over")


async def test_co_gms_and_handing_over(fight):
    await fight.gm("gm cogm", member=fight.bob)
    assert "47/47" in text(await fight.bob("tracker"))
    assert "first GM" in refused(await fight.bob("gm cogm", member=fight.gm, remove=True))
    await fight.gm("gm handover", member=fight.bob)
    assert "Only this encounter's GM" in refused(await fight.gm("undo"))
    assert "only GM" in refused(await fight.bob("gm cogm", member=fight.bob, remove=True))
    await fight.bob("undo")
    assert "47" not in text(await fight.gm("tracker"))


async def test_a_reassigned_combatant_takes_its_open_question_along(fight):
    await fight.gm("gm rules", rule="guards", value="on")
    await fight.gm("attack", attacker="Ogre", target="Kit", strike="high")
    fight.guild.remove_member(fight.ann.member)
    await fight.gm("gm assign", name="Kit", player=fight.bob)
    await fight.bob.pick("High")
    assert fight.find("Kit stops Ogre's strike")


async def test_a_paused_fight_waits_through_a_restart(fight):
    await fight.gm("encounter pause")
    assert "paused" in refused(await fight.ann("attack", target="Ogre"))
    assert "rolls" in text(await fight.ann("roll"))
    await fight.env.advance_time(40 * 24 * 3600)
    await fight.restart()
    await fight.gm("encounter resume")
    await fight.ann("attack", target="Ogre", rolled="attack 15, damage 4")
    assert "43/47" in text(await fight.gm("tracker"))


async def test_moving_takes_the_tracker_and_the_turn_along(fight):
    await fight.gm("initiative", rolled="5 1")
    other = fight.guild.create_text_channel("annex")
    await fight.gm("encounter move", to=other)
    moved = text(*other.history())
    assert "The ford: segment 0" in moved
    assert "Kit is up" in moved
    assert "The ford: segment" not in text(*fight.public)
    assert "no encounter here" in refused(await fight.ann("attack", target="Ogre"))
    await fight.gm("encounter start")
    assert "already has an encounter" in refused(
        await fight.gm("encounter move", channel=other, to=fight.channel)
    )


async def test_a_fight_outlives_its_channel(fight):
    other = fight.guild.create_text_channel("annex")
    await fight.env.bot.get_channel(fight.channel.id).delete()
    await fight.gm("encounter move", channel=other, table="The ford")
    assert "Kit: 30/30 hp" in text(*other.history())


@pytest.mark.parametrize(
    ("code", "cause"), [(50001, "View Channel"), (160005, "locked"), (50013, "permission")]
)
async def test_a_message_that_cannot_be_posted_is_explained_and_kept(fight, code, cause):
    await fight.restart()
    fight.env.inject_error("POST", "/channels/*/messages", status=403, code=code, times=2)
    result = await fight.gm("combatant add", name="Wolf", hp=9)
    assert cause in text(*result.followups)
    assert "saved" in text(*result.followups)
    await fight.ann("roll")
    assert fight.find("Wolf joins")


async def test_nothing_crosses_between_servers(fight):
    elsewhere = fight.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("table")
    gwen = elsewhere.add_member(fight.gm.user)
    await fight.boss("gm rules", rule="wounds", value="off", scope="server default")
    assert "no table of yours" in refused(
        await gwen.slash(channel, "encounter end", table="The ford", confirm=True)
    )
    await gwen.slash(channel, "encounter start")
    assert "wounds on" in text(await gwen.slash(channel, "gm rules", rule="wounds"))
    assert await gwen.autocomplete(channel, "attack", "target", "") == []


async def test_server_defaults_hold_for_new_encounters_only(fight):
    await fight.boss("gm rules", rule="one_wound", value="on", scope="server default")
    assert "one_wound off" in text(await fight.ann("gm rules", rule="one wound"))
    await fight.gm("encounter end", confirm=True)
    await fight.gm("encounter start")
    assert "one_wound on" in text(await fight.ann("gm rules"))
    assert "yes or no" in refused(await fight.gm("gm rules", rule="wounds", value="maybe"))
    assert await fight.gm.suggestions("gm rules", "value", rule="shove_save") == [
        "paralysis",
        "breath",
    ]


async def test_a_staged_combatant_does_not_exist_until_it_enters(fight):
    await fight.gm("initiative", rolled="5 1")
    await fight.gm("combatant add", name="Lurker", hp=12, staged=True)
    await fight.gm("condition", target="Lurker", condition="prone")
    assert "Lurker" in text(await fight.gm("gm screen"))
    assert "staged" in refused(await fight.gm("attack", attacker="Lurker", target="Kit"))
    await fight.ann("encounter log")
    await fight.ann("tracker")
    assert "Lurker" not in text(*fight.ann.seen)
    assert await fight.ann.suggestions("attack", "target", "L") == []
    await fight.gm("gm reveal", name="Lurker", rolled="4")
    assert "Lurker: unhurt, prone · up in 3" in fight.tracker
    await fight.gm("gm reveal", name="Lurker")
    assert "12/12 hp" in fight.tracker
    await fight.gm("gm hide", name="Lurker")
    assert "12/12 hp" not in fight.tracker


async def test_a_player_cannot_probe_for_a_staged_name(fight):
    await fight.gm("combatant add", name="Lurker", staged=True)
    assert "Lurker joins" in text(await fight.bob("combatant add", name="Lurker"))
    assert "Lurker (2)" in text(await fight.gm("tracker"))


async def test_only_a_channel_closed_to_all_but_the_gms_can_be_the_screen(fight):
    gm, staff = fight.gm.member, fight.guild.create_role("Helpers")
    for room, cause in (
        (await back_room(fight, gm, everyone=ALLOW), "@everyone"),
        (await back_room(fight, gm, staff), "role"),
        (await back_room(fight, gm, fight.ann.member), "not a GM"),
    ):
        assert cause in refused(await gm.slash(fight.channel, "gm screen", channel=room))
        assert not room.history()


async def test_the_screen_is_live_until_its_overwrites_change(fight):
    room = await back_room(fight, fight.gm.member)
    linked = await fight.gm.member.slash(fight.channel, "gm screen", channel=room)
    assert "administrators" in text(linked)
    await fight.ann("attack", target="Ogre", rolled="attack 15, damage 4")
    await fight.ann("roll", expression="1d2+7000", visibility="me and the GM", rolled="1")
    await fight.ann("roll", expression="1d2+8000", visibility="me", rolled="1")
    shown = text(*room.history())
    assert all(secret in shown for secret in ("43/47 hp", "vs AC 13", "7001"))
    assert "8001" not in shown

    opened = fight.env.bot.get_channel(room.id)
    await opened.set_permissions(opened.guild.default_role, view_channel=True)
    await fight.ann("attack", target="Ogre", rolled="attack 15, damage 5")
    shown = text(*room.history())
    assert "38" not in shown
    assert "paused" in shown


async def test_the_screen_stops_when_someone_it_lets_in_is_no_longer_a_gm(fight):
    await fight.gm("gm cogm", member=fight.bob)
    room = await back_room(fight, fight.gm.member, fight.bob.member)
    await fight.gm.member.slash(fight.channel, "gm screen", channel=room)
    await fight.gm("gm cogm", member=fight.bob, remove=True)
    await fight.gm("wound", target="Ogre", damage="9")
    assert "38" not in text(*room.history())


async def test_a_manager_can_delete_everything_of_one_server(fight):
    elsewhere = fight.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("table")
    gwen = elsewhere.add_member(fight.gm.user)
    await gwen.slash(channel, "encounter start", name="Far away")
    await fight.boss.press(await fight.boss("gm erase"), "Delete everything")
    assert "no encounter here" in refused(await fight.gm("tracker"))
    assert "no encounter here" in refused(await fight.gm("encounter resume"))
    assert "Far away" in text(await gwen.slash(channel, "tracker"))
    async with fight.database.execute("SELECT count(*) FROM log WHERE body LIKE '%Ogre%'") as rows:
        assert await rows.fetchone() == (0,)
