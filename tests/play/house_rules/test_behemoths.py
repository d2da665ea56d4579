import pytest

from tests.club import labels, refused, text


@pytest.fixture
async def lair(club):
    """A Huge beast with three pools of 20 and a limb threshold of (16 + 8 + 4) / 3 = 9."""
    await club.gm("encounter start")
    await club.gm("gm rules", rule="guards", value="off")
    await club.gm("gm rules", rule="not_just_damage", value="off")
    await club.ann("combatant add", name="Kit", hp=60, ac=15, level=4, attack=4, damage="1d12+20")
    await club.bob("combatant add", name="Bran", hp=60, ac=12, level=1, weapons="longbow, ballista")
    club.made = await club.gm(
        "behemoth create",
        name="Grond",
        size="Huge",
        type="beast",
        hit_dice=8,
        ac=14,
        strength=20,
        roll_scores=False,
        damage="2d6+3",
        weak_spots="lower back, old scar",
        rolled="hp 20",
    )
    return club


async def seen_by_gm(club):
    return text(await club.gm("tracker"))


async def test_the_gm_alone_sees_the_figures(lair):
    figures = text(lair.made)
    assert lair.made.ephemeral
    for figure in ("8d8", "3 of 20 hp", "Limb threshold: 9", "20 ft, save −1", "15 squares"):
        assert figure in figures
    assert "Warning" not in figures
    assert "lower back" not in text(*lair.ann.seen)


async def test_breaches_and_an_unreachable_threshold_warn_but_do_not_block(club):
    await club.gm("encounter start")
    await club.ann("combatant add", name="Kit", damage="1d4+1")
    made = await club.gm(
        "behemoth create",
        name="Odd",
        size="Huge",
        type="beast",
        hit_dice=3,
        hit_die=12,
        roll_scores=False,
    )
    for warning in ("at least 4 Hit Dice", "should roll d8", "threshold of 6: 5 at best"):
        assert warning in text(made)
    assert "Odd" in club.tracker


async def test_a_set_of_scores_that_cannot_qualify_is_rolled_again(club):
    await club.gm("encounter start")
    sets = (15, 15, 15, 15, 15, 15, 9, 20, 11, 12, 17, 13)
    rolled = ", ".join(f"abilities {score}" for score in sets)
    made = await club.gm(
        "behemoth create",
        name="Ur",
        size="Large",
        type="fae",
        hit_dice=11,
        casting="half",
        rolled=rolled,
    )
    assert "Str 20, Dex 9, Con 17, Int 11, Wis 12, Cha 13" in text(made)
    assert "half, as level 5" in text(made)


async def test_pools_can_share_one_total(club):
    await club.gm("encounter start")
    await club.gm("gm rules", rule="divide_pools", value="on")
    made = await club.gm(
        "behemoth create", name="Ur", size="Huge", type="plant", hit_dice=8, rolled="hp 40"
    )
    assert "3 of 13 hp" in text(made)


async def test_locations_say_what_they_mean_and_give_no_weak_spot_away(lair):
    offered = await lair.ann.suggestions("attack", "location", target="Grond")
    assert "left leg — 1 wound lames it, 2 fell it; on the ground" in offered
    assert "lower back — a fifth of the damage; 15 ft up, covered" in offered
    assert "mid chest — a fifth of the damage; 15 ft up, covered" in offered
    assert not any("scar" in each for each in offered)
    assert "no location called" in refused(
        await lair.ann("attack", target="Grond", location="old scar")
    )
    assert "reaches 5 ft" in refused(await lair.ann("attack", target="Grond", location="torso"))


async def test_limbs_take_wounds_and_no_hit_points(lair):
    async def hack(damage):
        rolled = f"attack 8, damage {damage}"
        return await lair.read(
            await lair.ann("attack", target="Grond", location="left leg", rolled=rolled)
        )

    await lair.gm("behemoth edit", name="Grond", threshold=28)
    first = await hack(7)
    assert "+2 size = 14" in first
    assert "no harm is done" in first
    assert "has its left leg wounded" in await hack(8)
    assert "has its left leg disabled" in await hack(8)
    assert "has its left leg severed" in await hack(12)
    tracker = await seen_by_gm(lair)
    assert "20/20 hp +2 pools" in tracker and "left leg severed" in tracker


async def test_the_body_takes_a_fifth_except_from_siege_weapons(lair):
    await lair.bob("attack", target="Grond", weapon="longbow", rolled="attack 19, damage 7")
    assert "19/20 hp" in await seen_by_gm(lair)
    await lair.bob("attack", target="Grond", weapon="ballista", rolled="attack 19, damage 11")
    assert "8/20 hp" in await seen_by_gm(lair)
    covered = await lair.bob("attack", target="Grond", location="mid chest")
    assert "only a climber" in refused(covered)


async def test_a_thief_needs_only_one_roll_and_a_failure_aloft_is_a_fall(lair):
    await lair.ann.fill_in("Kit", "Skills", climb=90)
    rolled = "grapple 1, resist 20, climb 45, rounds 1"
    await lair.gm("behemoth climb", climber="Kit", rolled=rolled)  # 70% made by 25: double speed.
    assert "10 ft up Grond" in lair.tracker
    await lair.ann("behemoth climb")
    await lair.ann("behemoth climb")
    assert "25 ft up Grond" in lair.tracker
    fall = await lair.gm(
        "behemoth climb", climber="Kit", rolled="grapple 1, resist 20, climb 71, fall 9"
    )
    assert "Kit loses hold of Grond" in await lair.read(fall)
    assert "2d6" in await lair.read(fall)
    assert "51/60 hp, prone" in lair.tracker


async def test_a_slam_asks_the_gm_who_is_caught_and_players_for_their_own_dice(lair):
    await lair.gm("combatant add", name="Goat", count=3, hp=4)
    await lair.gm("condition", target="Goat 3", condition="helpless")
    for player, name in ((lair.ann, "Kit"), (lair.bob, "Bran")):
        await player.fill_in(name, "Other", own_dice=True)
    await lair.gm("behemoth slam", rolled="damage 5, prone 2")
    assert "no part" in refused(await lair.ann.press(lair.with_control("Tick them"), "Tick them"))
    picker = await lair.gm.press(lair.with_control("Tick them"), "Tick them")
    await lair.gm.press(await lair.gm.choose(picker, "Kit", "Kit", "Bran", "Goat 1"), "Done: 3")
    asking = lair.with_control("Enter my roll")
    await lair.bob.choose(await lair.bob.press(asking, "Enter my roll"), "The number", "14")
    lair.dice.load(2)
    await lair.ann.choose(await lair.ann.press(asking, "Enter my roll"), "The number", "13")
    card = await lair.read(lair.find("Grond slams"))
    assert "Kit: d20 [13] (entered) −1 Huge = 12 vs 12: saves" in card
    assert "Bran: d20 [14] (entered) −1 Huge = 13 vs 14: fails" in card
    assert "Goat 1 fails to save, takes 8 and goes down" in card
    assert "Bran: 52/60 hp, prone" in lair.tracker


async def test_a_sweep_is_one_roll_against_every_ac_and_can_be_massive(lair):
    await lair.gm("combatant edit", name="Grond", damage="2d6+20")
    rolled = "attack 7, damage 6, strength 40"
    card = text(await lair.gm("behemoth sweep", caught="Kit, Bran", rolled=rolled))
    assert "Grond sweeps and hits Bran for 26" in card  # 7 + 8 − 2 for size = 13.
    assert "Bran: 34/60 hp, 2 wounds, fatigued, prone" in lair.tracker
    assert "Kit: 60/60 hp" in lair.tracker


@pytest.mark.parametrize(("method", "needs"), [("stun", 14), ("reflex", 23), ("dexterity", 16)])
async def test_a_sweep_can_be_saved_against_instead(lair, method, needs):
    await lair.gm("gm reveal", name="Grond")
    card = await lair.gm("behemoth sweep", caught="Bran", method=method, rolled="save 13, damage 4")
    assert f"vs {needs}: fails" in await lair.read(card)
    assert "Bran: 53/60 hp" in lair.tracker


async def test_felling_a_huge_behemoth_on_the_wheel(lair):
    gm, ann, bob, dice = lair.gm, lair.ann, lair.bob, lair.dice
    await gm("initiative", rolled="1 10 1")
    await gm("initiative", combatant="Bran", segment=500)
    await gm("behemoth slam", caught="Kit, Bran", rolled="save 2, damage 4, prone 1")
    dice.load(20, 1, 2)  # The grapple is won by more than 5: 10 ft a round, for 4 rounds.
    await ann.choose(lair.find("Kit is up"), "Something else", "Climb")
    await ann("act wait", segments=10)
    assert "Bran: 53/60 hp, prone, floored (1 round)" in lair.tracker

    assert "again for 3 rounds" in refused(await gm("behemoth slam"))
    await gm("behemoth sweep", caught="Kit, Bran", rolled="attack 1")
    await ann("act wait", segments=1)  # The sweep lands a round after the slam, on segment 16.
    swept = lair.find("Grond sweeps").embeds[0].description.partition("Grond sweeps")[2]
    assert swept and "Kit" not in swept  # She is aboard.
    await gm("act wait", segments=100)
    assert "10 ft up Grond" in lair.tracker

    dice.load(15, 1, 3)  # 21 damage, doubled, empties a pool and dazes it for 3 rounds.
    await ann("attack", target="Grond", location="lower back")
    found = lair.find("loses a whole pool")
    assert "finds a weak spot" in text(found) and "21 × 2 = 42" in await lair.read(found)
    assert "dazed (3 rounds), weak spot: lower back" in lair.tracker
    assert "20/20 hp +1 pool" in await seen_by_gm(lair)
    for faces in ((15, 1, 1), (15, 1)):
        dice.load(*faces)
        assert "Same again: attack at Grond (lower back) (4)" in labels(lair.find("Kit is up"))
        await ann.press(lair.find("Kit is up"), "Same again")
    assert "Grond goes down" in text(lair.find("Kit rides it down"))
    assert "not yours" in refused(await bob("behemoth slam", name="Grond"))

    await gm("undo")
    seen = await seen_by_gm(lair)
    assert "Grond: 20/20 hp, dazed (3 rounds)" in seen and "slam recharging (2 rounds)" in seen


@pytest.fixture
async def quarry(lair):
    """Grond fills E5 to G7. Kit is north of it, and Bran 25 ft to its east."""
    await lair.gm("map new")
    for name, square in (("Grond", "E5"), ("Kit", "C2"), ("Bran", "L6")):
        await lair.gm("move", name=name, to=square)
    return lair


async def test_on_a_map_a_sweep_is_previewed_and_a_double_tap_sweeps_once(quarry):
    preview = await quarry.gm("behemoth sweep")
    assert preview.ephemeral and preview.response.attachments
    assert "would sweep north\nCatches: Kit" in text(preview)
    second = await quarry.gm("behemoth sweep", facing="north")
    assert "Catches: nobody" in text(await quarry.gm.press(preview, "East"))
    quarry.dice.load(19, 1, 1)
    await quarry.gm.press(second, "Sweep")
    assert "hits Kit for 5" in text(quarry.find("Grond sweeps"))
    assert "since that preview" in refused(await quarry.gm.press(preview, "Sweep"))
    assert "Kit: 55/60 hp" in quarry.tracker


async def test_on_a_map_a_slam_reaches_from_the_edge_of_the_body(quarry):
    assert "catches Kit. Kit fails" in text(
        await quarry.gm("behemoth slam", rolled="save 2, damage 2")
    )
    await quarry.gm("move", name="Bran", to="K6")
    slam = await quarry.gm("behemoth slam", rolled="save 2 2, damage 2")
    assert "catches Kit and Bran" in text(slam)
    assert slam.response.attachments


@pytest.mark.parametrize("attack", ["slam", "sweep"])
async def test_fix_offers_an_area_attacks_dice_and_not_its_size(lair, attack):
    await lair.gm(f"behemoth {attack}", caught="Kit", rolled="damage 4 4")
    offered = await lair.gm.suggestions("fix", "what")
    assert offered and not any(each.startswith("feet") for each in offered)
