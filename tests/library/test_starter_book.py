"""Every entry of the starter book loads and works, on each base that it is offered on."""

import pytest

import data
from bot.core.actions.combatants.editing import Edit
from bot.core.actions.combatants.roster import Join
from bot.core.actions.roles import role
from bot.core.effects.definitions import DEFINITIONS
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.resolve.blows import DamageRolled
from bot.core.rules.checks import Base
from bot.core.rulesets.guards.choosing import CLEVER_INTELLIGENCE
from bot.core.state.sheet import SCORES, save_fields
from bot.core.systems.hit_points.abilities.events import RiderBegan
from bot.core.systems.hit_points.abilities.use import UseAbility
from bot.library import starter_book
from tests.arena import ANN, Arena

BASES = HIT_POINT_BASES
CREATURES = [(base, name) for base in BASES for name in starter_book.creatures(base)]
SPELLS = [(base, name) for base in BASES for name in starter_book.spells(base)]


def with_creature(base, name, **rules):
    arena = Arena(base, **rules)
    creature = starter_book.creatures(base)[name].for_fight(arena.table.setup)
    arena.do(Join(recruits=(creature.recruit(side="Foes"),)))
    return arena


def add_victim(arena, **sheet):
    """It is always hit, fails every save, and survives."""
    saves = {"save": 40} | dict.fromkeys((*save_fields(Base.D20), *save_fields(Base.FIFTH)), -50)
    figures = {"max_hp": 5000, "ac": -50, "constitution": 900, "immune": True}
    arena.add("Victim", player=ANN, **saves | figures | sheet)


def use(arena, user, ability, target):
    targets = {} if ability.aim == "self" else {"targets": role(target)}
    return arena.do(UseAbility(who=role(user), ability=ability.name, now=True, **targets))


def assert_worked(ability, before, after):
    assert not ability.needs_ruling
    assert (after.hp < before.hp) == bool(ability.damage)
    assert (after.hp > before.hp) == bool(ability.healing)
    if ability.effect:
        assert after.effect(ability.effect.name)


@pytest.mark.parametrize(("base", "name"), CREATURES)
def test_each_creature_makes_every_attack_that_it_lists(base, name):
    sheet = starter_book.creatures(base)[name].sheet
    arms = [(each.name, len(each.attacks)) for each in sheet.routines]
    arms += [(each.name, sheet.attacks) for each in sheet.weapons if not sheet.routines]
    assert arms
    for called, attacks in arms:
        arena = with_creature(base, name)
        add_victim(arena)
        happened = arena.attack(name, "Victim", now=True, weapon=called)
        assert len(happened.all(DamageRolled)) == attacks
        assert arena["Victim"].hp < 5000


@pytest.mark.parametrize("base", BASES)
def test_each_monsters_ability_does_what_it_lists(base):
    for name, creature in starter_book.creatures(base).items():
        for ability in creature.sheet.abilities if creature.kind == "monster" else ():
            arena = with_creature(base, name)
            add_victim(arena)
            before = arena["Victim"]
            if not ability.on_hit:
                use(arena, name, ability, "Victim")
                assert_worked(ability, before, arena["Victim"])
                continue
            assert set(ability.on_hit) <= {weapon.name for weapon in creature.sheet.weapons}
            happened = arena.attack(name, "Victim", now=True, weapon=ability.on_hit[0])
            assert happened.has(RiderBegan), name
            assert not ability.effect or arena["Victim"].effect(ability.effect.name)


@pytest.mark.parametrize(("base", "name"), SPELLS)
def test_each_spell_is_cast(base, name):
    spell, arena = starter_book.spell(name, base), Arena(base)
    friendly = spell.aim in ("self", "allies")
    level = 1 if spell.turning else 9  # A higher level would destroy the victim.
    arena.dice.faces += [6, 6] if spell.turning else []
    arena.add(
        "Caster",
        level=level,
        charisma=18,
        abilities=[spell],
        side="Players" if friendly else "Foes",
    )
    add_victim(arena, creature_type=spell.only[0] if spell.only else None)
    target = "Caster" if spell.aim == "self" else "Victim"
    arena.do(Edit(name=target, hp=50))
    # The paralysed can't drink for themselves.
    for condition in () if spell.aim == "self" else spell.cures:
        arena.condition(target, condition)
    before = arena[target]
    use(arena, "Caster", spell, target)
    assert_worked(spell, before, arena[target])
    assert not arena.conditions(target) & set(spell.cures)


@pytest.mark.parametrize("base", BASES)
def test_every_effect_does_something(base):
    abilities = [*starter_book.spells(base).values()]
    abilities += [a for each in starter_book.creatures(base).values() for a in each.sheet.abilities]
    for effect in filter(None, (each.effect for each in abilities)):
        assert effect.has_figures or effect.name in DEFINITIONS, effect.name


@pytest.mark.parametrize("base", BASES)
def test_the_heroes_have_their_spells(base):
    def known(hero):
        return {each.name for each in starter_book.creatures(base)[hero].sheet.abilities}

    cure = "cure wounds" if base is Base.FIFTH else "cure light wounds"
    assert known("Cleric") >= {"bless", cure, "hold person", "turn undead"}
    assert known("Wizard") >= {"magic missile", "sleep", "shield", "haste", "fireball"}


@pytest.mark.parametrize(
    ("base", "name", "damage"),
    [
        (Base.CLASSIC, "magic missile", 3 * (2 + 1)),
        (Base.D20, "magic missile", 4 * (2 + 1)),
        (Base.CLASSIC, "fireball", 7 * 2),
        (Base.D20, "fireball", 7 * 2),
        (Base.FIFTH, "magic missile", 3 * (2 + 1)),
        (Base.FIFTH, "fireball", 8 * 2),
        (Base.FIFTH, "fire bolt", 2 * 2),
    ],
)
def test_the_wizard_casts_at_level_7_when_every_die_shows_2(base, name, damage):
    arena = with_creature(base, "Wizard")
    add_victim(arena)
    use(arena, "Wizard", starter_book.spell(name, base), "Victim")
    assert arena["Victim"].hp == 5000 - damage


@pytest.mark.parametrize(
    ("rules", "hp", "pools"),
    [({}, 162, 4), ({"divide_pools": True}, 40, 4), ({"behemoths": False}, 162, None)],
)
def test_a_behemoth_follows_the_house_rules(rules, hp, pools):
    roc = with_creature(Base.CLASSIC, "Roc", **rules)["Roc"]
    assert (roc.hp, roc.behemoth and roc.behemoth.pools) == (hp, pools)


@pytest.mark.parametrize("file", ["heroes", "monsters", "spells"])
def test_no_entry_is_on_fifth_without_figures_of_its_own(file):
    offered = starter_book.spells if file == "spells" else starter_book.creatures
    for name, row in data.load(f"book/{file}").items():
        assert (name in offered(Base.FIFTH)) == bool(row.get("fifth")), name


def test_every_creature_is_on_every_base():
    assert len({tuple(starter_book.creatures(base)) for base in BASES}) == 1


def test_no_creature_brings_d20_figures_to_fifth():
    for name, creature in starter_book.creatures(Base.FIFTH).items():
        sheet = creature.sheet
        assert (sheet.fortitude, sheet.touch_ac, sheet.save) == (None, None, None), name
        assert {each.save for each in sheet.abilities} <= {None, *SCORES}, name


@pytest.mark.parametrize("name", ["Medusa", "Cloud Giant", "Storm Giant", "Red Dragon"])
def test_clever_old_school_monsters_feint(name):
    assert starter_book.creatures(Base.CLASSIC)[name].sheet.intelligence >= CLEVER_INTELLIGENCE
