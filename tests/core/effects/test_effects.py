"""Effects' figures, stacking, time and rights."""

import pytest

from bot.core.actions.roles import role
from bot.core.effects.definitions import CONDITIONS, WORDS
from bot.core.errors import Refusal
from bot.core.resolve.blows import AttackRolled, BlowResolved, DamageRolled
from bot.core.resolve.each_round import RoundEffectBegan
from bot.core.resolve.effects import EffectApplied
from bot.core.resolve.helpless_and_unseen import HelplessHit
from bot.core.rules.checks import SaveKind, total
from bot.core.rulesets.wounds.actions import Wound
from bot.core.state.effects import read_each_round
from bot.core.systems.hit_points.health.actions import Heal, Rest
from bot.core.systems.hit_points.timing import Next
from bot.upgrades.format2 import upgrade_clock, upgrade_combatant
from tests.arena import ANN, BOB, Arena
from tests.core.rulesets.behemoths.lair import lair

BASES = ("classic", "d20")


def party(base="classic", **rules):
    arena = Arena(base, **rules)
    arena.add("Ann", player=ANN, attack=3, damage="1d8", ac=15, dexterity=14)
    arena.add("Bob", player=BOB, ac=12)
    arena.add("Orc", count=2, ac=13, attack=1, damage="1d6")
    return arena


def hurt(arena, name, damage):
    return arena.do(Wound(target=role(name), damage=str(damage)))


def ac(arena, name, melee=True, **options):
    return total(arena.stats(name).armor_class(melee, **options))


@pytest.mark.parametrize(("base", "damage"), [("classic", 5), ("d20", 4)])
def test_a_side_is_blessed_at_once_by_its_bases_figures(base, damage):
    arena = party(base)
    sheet = arena["Ann"].sheet
    arena.condition("players", "bless")
    assert [arena.conditions(n) for n in ("Ann", "Bob", "Orc 1")] == [{"blessed"}] * 2 + [set()]
    blow = arena.attack("Ann", "Orc 1", "attack 12, damage 4")
    assert blow.one(AttackRolled).check.modifiers == ((3, "attack"), (1, "blessed"))
    assert blow.one(DamageRolled).amount == damage
    assert arena["Ann"].sheet == sheet


def test_own_figures_reach_every_roll_and_replace_the_words_own():
    arena = party()
    arena.condition("Ann, Bob", "blessed", bonuses={"attack": 2, "ac": 3, "saves": 1, "speed": 10})
    stats = arena.stats("Ann")
    assert total(stats.attack(True)) == 5 and stats.bonuses("damage") == ((1, "blessed"),)
    assert (ac(arena, "Ann"), ac(arena, "Bob"), stats.speed) == (18, 15, stats.sheet.speed + 10)
    assert stats.save(SaveKind.SPELLS)[0] == ((1, "blessed"),)


@pytest.mark.parametrize(
    ("base", "stacking", "expected"),
    [
        ("classic", "untyped", 2),
        ("classic", "luck", 2),
        ("classic", "circumstance", 3),
        ("d20", "untyped", 3),
        ("d20", "luck", 3),
        ("d20", "morale", 2),
    ],
)
def test_a_second_bonus_stacks_as_the_base_says(base, stacking, expected):
    arena = party(base)
    arena.condition("Ann", "blessed")
    given = arena.condition("Ann", "heroism", bonuses={"attack": 2}, stacking=stacking)
    assert total(arena.stats("Ann").bonuses("attack")) == expected
    assert given.one(EffectApplied).rivals == (("blessed",) if expected == 2 else ())
    arena.condition("Ann", "bane")
    arena.condition("Ann", "prone")
    assert total(arena.stats("Ann").attack(True)) == 3 + expected - 1 - 4


def test_on_d20_an_armour_bonus_does_not_add_to_armour_or_stop_a_touch():
    arena = Arena("d20")
    arena.add("Ann", ac=13, armor=3)
    arena.condition("Ann", "mage armor", bonuses={"ac": 4}, stacking="armor")
    assert (ac(arena, "Ann"), ac(arena, "Ann", touch=True)) == (14, 10)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((word, "paralysed") for word in ("Paralyzed", "paralysis", "paral")),
        *(("sleeping", "asleep"), ("blind", "blinded"), ("hold person", "held")),
        *(("slow", "slowed"), ("fear", "frightened"), ("shield", "shield"), ("Wet", "Wet")),
    ],
)
def test_a_word_is_understood_in_its_other_forms(typed, name):
    arena = party()
    arena.condition("Ann", typed)
    assert arena.conditions("Ann") == {name}
    arena.condition("Ann", typed, clear=True)
    assert not arena.conditions("Ann")


def test_no_word_stands_for_two_conditions():
    assert len(WORDS) == sum(1 + len(each.words) for each in CONDITIONS.values())


@pytest.mark.parametrize("word", ["paralysed", "held", "asleep", "helpless", "petrified"])
def test_the_helpless_cannot_act_and_are_easier_to_hit(word):
    classic, d20 = party(), party("d20")
    for arena in (classic, d20):
        arena.condition("Ann", word)
        assert not arena.stats("Ann").can_act
    # Dexterity 14 to 0 is 7 worse, and melee is 4 more.
    assert (ac(d20, "Ann"), ac(d20, "Ann", melee=False)) == (4, 8)
    blow = classic.attack("Orc 1", "Ann", "damage 3")
    assert blow.has(HelplessHit) and not blow.has(AttackRolled) and classic["Ann"].hp == 97


def test_sleepers_wake_when_hurt_and_the_held_do_not():
    arena = party()
    arena.condition("Orc", "sleep")
    arena.condition("Orc 1", "held")
    hurt(arena, "Orc 1", 1)
    assert (arena.conditions("Orc 1"), arena.conditions("Orc 2")) == ({"held"}, {"asleep"})


@pytest.mark.parametrize(("die", "verdict"), [(50, "miss"), (51, "hit")])
@pytest.mark.parametrize(("name", "word"), [("Ann", "blind"), ("Orc 1", "invisible")])
def test_on_d20_half_the_hits_on_the_unseen_miss(name, word, die, verdict):
    arena = party("d20")
    arena.condition(name, word)
    blow = arena.attack("Ann", "Orc 1", f"attack 15, unseen {die}")
    assert blow.one(BlowResolved).verdict == verdict


def test_on_classic_the_blind_cannot_attack():
    arena = party()
    arena.condition("Ann", "blind")
    with pytest.raises(Refusal, match="blinded"):
        arena.attack("Ann", "Orc 1")


def test_an_invisible_attacker_denies_dexterity_and_then_appears():
    arena = party("d20")
    arena.condition("Orc 1", "invisible")
    check = arena.attack("Orc 1", "Ann", "attack 5").one(AttackRolled).check
    assert (check.total, check.target) == (5 + 1 + 2, 13)
    assert not arena.conditions("Orc 1")


@pytest.mark.parametrize(
    ("base", "word", "speed", "blows"),
    [
        ("classic", "haste", 80, 4),
        ("d20", "haste", 70, 3),
        ("classic", "slow", 20, 1),
        ("d20", "slow", 20, 1),
    ],
)
def test_haste_and_slow(base, word, speed, blows):
    arena = party(base)
    arena.add("Troll", attacks=2, speed=40)
    arena.condition("Troll", word)
    assert arena.stats("Troll").speed == speed
    assert len(arena.attack("Troll", "Ann").all(BlowResolved)) == blows


def test_temporary_hit_points_go_first_and_only_the_rest_can_wound():
    arena = party()
    arena.add("Cy", player=ANN, constitution=10, max_hp=40)
    arena.condition("Cy", "aid", temp_hp="8")
    hurt(arena, "Cy", 3)
    arena.do(Heal(target=role("Cy"), amount="5"))
    assert (arena["Cy"].hp, arena["Cy"].temp_hp) == (40, 5)
    hurt(arena, "Cy", 14)  # The threshold is 11, and 9 gets through.
    assert (arena["Cy"].hp, arena["Cy"].wounds, arena["Cy"].effects) == (31, 0, ())


def test_a_behemoth_loses_temporary_hit_points_before_its_pool():
    arena = lair()
    full = arena["Grond"].hp
    arena.condition("Grond", "ward", temp_hp="5")
    hurt(arena, "Grond", 8)
    assert (arena["Grond"].hp, arena["Grond"].temp_hp) == (full - 3, 0)


@pytest.mark.parametrize(("base", "expected"), [("classic", 8), ("d20", 13)])
def test_temporary_hit_points_from_two_effects(base, expected):
    arena = party(base)
    for name, amount in (("aid", "5"), ("aid", "5"), ("false life", "8")):
        arena.condition("Ann", name, temp_hp=amount)
    assert arena["Ann"].temp_hp == expected


@pytest.mark.parametrize("wheel", [True, False])
@pytest.mark.parametrize("base", BASES)
def test_three_rounds_burn_and_heal_three_times_under_any_turn_order(base, wheel):
    arena = party(base, wheel=wheel)
    hurt(arena, "Bob", 10)
    arena.start("")
    start = arena.now
    arena.condition("Ann", "burning", each_round="4 fire", rounds=3)
    arena.condition("Bob", "mending", each_round="heal 2", rounds=3)
    ticks = 0
    while arena.now < start + 30:
        assert arena["Ann"].hp == 100 - 4 * ((arena.now - start) // 10)
        ticks += len(arena.do(Next()).all(RoundEffectBegan))
    assert (ticks, arena["Ann"].hp, arena["Bob"].hp) == (6, 88, 96)
    assert not arena["Ann"].effects


def test_an_endless_effect_does_not_turn_the_wheel_for_ever():
    arena = party()
    arena.start("")
    arena.condition("Ann", "itching", each_round="0")
    arena.condition("Players, Foes", "held")
    assert arena.now < 20 and not arena.up


@pytest.mark.parametrize(
    ("typed", "amount", "kind"),
    [
        ("1d6 fire", "1d6", "fire"),
        ("2", "2", "untyped"),
        ("-1d4 damage", "1d4", "untyped"),
        ("+3", "3", "healing"),
        ("Heal 1d4+1", "1d4+1", "healing"),
    ],
)
def test_each_round_is_read(typed, amount, kind):
    read = read_each_round(typed)
    assert (read.amount, read.type) == (amount, kind)


@pytest.mark.parametrize(
    "options",
    [
        {"each_round": "fire"},
        {"each_round": "heal -3"},
        {"each_round": "1d fire"},
        {"each_round": "2 custard"},
        {"temp_hp": "lots"},
        {"temp_hp": "0"},
        {"stacking": "luck"},
        {"bonuses": {"ac": 500}},
        {"bonuses": {"ac": 1}, "clear": True},
    ],
)
def test_bad_figures_are_refused(options):
    with pytest.raises(Refusal):
        party().condition("Ann", "odd", **options)


def test_a_player_lifts_their_own_effects_and_not_the_gms():
    arena = party()
    arena.condition("Ann", "poisoned")
    arena.condition("Ann", "raging", user=ANN, bonuses={"attack": 2})
    for options in ({"clear": True}, {"segments": 1}, {"bonuses": {"attack": 0}}):
        with pytest.raises(Refusal, match="GM"):
            arena.condition("Ann", "poison", user=ANN, **options)
    with pytest.raises(Refusal, match="not yours"):
        arena.condition("Players", "blessed", user=ANN)
    arena.condition("Ann", "raging", user=ANN, clear=True)
    arena.do(Rest(target=role("Ann")), ANN)
    assert arena.conditions("Ann") == {"poisoned"}


def test_a_rest_ends_effects_and_leaves_what_lasts():
    arena = party()
    arena.condition("Ann", "shield", bonuses={"ac": 4})
    for word in ("blessed", "poisoned", "shield broken", "owes Bob"):
        arena.condition("Ann", word)
    arena.condition("Ann", "wet", rounds=5)
    arena.do(Rest(target=role("Ann")))
    assert arena.conditions("Ann") == {"shield broken", "owes Bob"}


def test_a_side_is_healed_by_one_roll_without_its_dead():
    arena = party()
    arena.add("Cy", player=BOB)
    for name, damage in (("Ann", 10), ("Bob", 3), ("Cy", 500), ("Orc 1", 2), ("Orc 2", 9)):
        hurt(arena, name, damage)
    arena.do(Heal(target=role("Players, Ann, Orc"), amount="1d8", rolled="healing 6"))
    hp = [arena[name].hp for name in ("Ann", "Bob", "Cy", "Orc 1", "Orc 2")]
    assert hp == [96, 100, -400, 98, 97]
    with pytest.raises(Refusal, match="not yours"):
        arena.do(Heal(target=role("Ann, Bob"), amount="1"), ANN)


def test_a_unit_comes_before_a_side_of_the_same_name():
    arena = Arena()
    arena.add("Orc", count=2, side="Orc")
    arena.add("Wolf", side="Orc")
    assert len(arena.condition("Orc", "shaken").all(EffectApplied)) == 2
    assert len(arena.condition("orc side", "dazzled").all(EffectApplied)) == 3


def test_a_stored_note_stays_a_note():
    stored = upgrade_combatant({"conditions": [{"name": "blessed"}, {"name": "prone"}]})
    assert [each["name"] for each in stored["effects"]] == ["blessed (note)", "prone"]
    assert upgrade_clock({"opening": {"1": ["held"]}})["opening"] == {"1": ["held (note)"]}
