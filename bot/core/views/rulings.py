"""What the GM chooses from when ruling on a stunt."""

from dataclasses import dataclass, replace

from bot.core.base_game import game_of
from bot.core.errors import Refusal
from bot.core.fight.stats import stats_of
from bot.core.rules.checks import Base
from bot.core.space import positions
from bot.core.state.combatant import Combatant
from bot.core.state.names import group_name
from bot.core.state.rulings import WORKS, RollKind
from bot.core.state.sheet import SCORES
from bot.core.state.table import Job, Table

WHOLE_UNIT = "unit "
"""Before a member's id, it stands for all of that unit who are standing."""
ALL_REACHED = "reached"
"""It stands for all whom an ability reached, where they are too many to tick one by one."""
MOST_TICKED = 10


@dataclass(frozen=True, slots=True)
class RollChoice:
    """A roll that the GM can call for."""

    kind: RollKind
    rolled_with: str
    label: str
    has_difficulty: bool

    @property
    def key(self) -> str:
        return f"{self.rolled_with} {self.kind}"


@dataclass(frozen=True, slots=True)
class RulingTarget:
    key: str
    name: str
    hint: str
    suggested: bool


@dataclass(frozen=True, slots=True)
class RulingForm:
    roll: RollChoice | None
    has_levels: bool
    """The game counts health levels, and has no flights."""
    targets: tuple[RulingTarget, ...]
    """Whoever is likeliest to be meant comes first."""


def roll_choices(base: Base) -> tuple[RollChoice, ...]:
    if base is Base.EXALTED:
        return (
            RollChoice("check", "strength", "Strength + Athletics", True),
            RollChoice("check", "dexterity", "Dexterity + Athletics", True),
            RollChoice("attack", "melee", "Attack pool", True),
        )
    game = game_of(base)
    attacks = ("melee", "ranged", "touch") if game.touch_attacks else ("melee", "ranged")
    return (
        *(RollChoice("check", each, f"{each.capitalize()} check", True) for each in SCORES),
        *(
            RollChoice("save", each, f"{each.capitalize()} save", game.saves_have_dc)
            for each in map(str, game.saves)
        ),
        *(RollChoice("attack", each, f"{each.capitalize()} attack", False) for each in attacks),
    )


def roll_choice(base: Base, key: str) -> RollChoice | None:
    """None if it works with no roll."""
    found = next((each for each in roll_choices(base) if each.key == key), None)
    if found is None and key != WORKS:
        raise Refusal("That is no roll of this encounter's game. Choose again.")
    return found


def standing_of(table: Table, unit: str) -> list[Combatant]:
    members = (who for who in table.combatants.values() if who.unit == unit and not who.staged)
    return [who for who in members if not stats_of(who, table.setup).beaten]


def see_ruling_form(table: Table, job: Job, key: str) -> RulingForm:
    suggested = {int(each.value) for each in job.questions[0].options}
    present = table.present()
    actor = next((who for who in present if who.id in job.cast[:1]), None)
    if actor is None:
        raise Refusal("Whoever tried it is no longer in the encounter.")

    def rank(who: Combatant) -> tuple[bool, bool, bool, int]:
        beaten = stats_of(who, table.setup).beaten
        feet = positions.gap(actor, who) or 0
        return who.id not in suggested, beaten, who.team == actor.team, feet

    wholes: dict[str | int, RulingTarget] = {}
    members: list[RulingTarget] = []
    units = {unit: standing_of(table, unit) for unit in {who.unit for who in present} if unit}
    for who in sorted(present, key=rank):
        unit, feet = units.get(who.unit, []), positions.gap(actor, who)
        hint = stats_of(who, table.setup).prevented("fight") or (f"{feet} ft" if feet else "")
        all_meant = len(unit) > 1 and suggested.issuperset(each.id for each in unit)
        one = RulingTarget(str(who.id), who.name, hint, who.id in suggested and not all_meant)
        if len(unit) > 1:
            all_key = f"{WHOLE_UNIT}{who.id}"
            whole = RulingTarget(all_key, group_name(unit), "All of them", all_meant)
            wholes.setdefault(who.unit, whole)
            members.append(one)
        else:
            wholes[who.id] = one
    # A menu is short, so the members of units come after everyone else, unless they are meant.
    targets = sorted((*wholes.values(), *members), key=lambda each: not each.suggested)
    if sum(each.suggested for each in targets) > MOST_TICKED:
        everyone = RulingTarget(ALL_REACHED, f"All {len(suggested)} whom it reached", "", True)
        targets = [everyone, *(replace(each, suggested=False) for each in targets)]
    base = table.setup.base
    return RulingForm(roll_choice(base, key), base is Base.EXALTED, tuple(targets))
