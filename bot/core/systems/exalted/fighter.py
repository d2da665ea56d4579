"""An Exalted combatant as they stand: who holds whom, and their pools."""

from functools import cached_property
from typing import Any

from bot.core.effects import conditions as c
from bot.core.rules.checks import Modifier, Modifiers, modifiers
from bot.core.state.combatant import Combatant
from bot.core.state.exalted import ExaltedSheet, Harm
from bot.core.state.table import Seats, Table
from bot.core.systems.exalted import bodies, levels, pools
from bot.core.systems.exalted.bodies import Body, Life
from bot.core.systems.exalted.levels import Track
from bot.core.systems.exalted.switches import ACCURACY_ONLY, CLINCH_ROLLS

_NOWHERE = Table(seats=Seats(id=0, guild=0, channel=0))


def track_of(sheet: ExaltedSheet) -> Track:
    if sheet.health_levels:
        return tuple(map(int, sheet.health_levels.split()))
    return levels.EXTRA if sheet.extra else levels.TYPICAL


def body_of(sheet: ExaltedSheet) -> Body:
    """Its kind's row, with whatever the Storyteller has adjusted."""
    own: dict[str, Any] = {
        "lift": sheet.body_lift,
        "throw": sheet.body_throw,
        "cover": sheet.body_cover,
        "movement": sheet.body_movement,
        "ranged": sheet.body_ranged,
        "melee": sheet.body_melee,
        "accuracy": sheet.body_accuracy,
        "fatigue": sheet.body_fatigue,
        "swung": sheet.body_swung,
        "thrown": sheet.body_thrown,
    }
    body = bodies.BODIES[sheet.body].but(**{k: v for k, v in own.items() if v is not None})
    return body.but(flying=None) if sheet.grounded else body


class Fighter:
    """A snapshot. Make another after the table has changed."""

    def __init__(self, table: Table, who: Combatant) -> None:
        self.table, self.who, self.sheet, self.state = table, who, who.dots, who.brawl_state
        self.id, self.name = who.id, who.name
        self.conditions = {each.name for each in who.effects}

    @classmethod
    def alone(cls, who: Combatant) -> "Fighter":
        """For what does not depend on anyone else."""
        return cls(_NOWHERE, who)

    def _other(self, who: int | None) -> "Fighter | None":
        found = self.table.combatants.get(who or 0)
        return Fighter(self.table, found) if found and not found.staged else None

    @property
    def out(self) -> bool:
        return not c.OUT.isdisjoint(self.conditions)

    @property
    def can_act(self) -> bool:
        return c.CANNOT_ACT.isdisjoint(self.conditions) and not self.who.staged

    @property
    def prone(self) -> bool:
        return c.PRONE in self.conditions

    @property
    def track(self) -> Track:
        return track_of(self.sheet)

    @property
    def body(self) -> Body:
        return body_of(self.sheet)

    @cached_property
    def victim(self) -> "Fighter | None":
        """Whom they hold. A hold lapses if either leaves, or the holder falls or cannot act."""
        hold = self.state.hold
        return self._other(hold.victim) if hold and self.can_act and not self.prone else None

    @cached_property
    def holder(self) -> "Fighter | None":
        holders = (who for who in self.table.combatants.values() if who.brawl)
        claims = (who for who in holders if (h := who.brawl_state.hold) and h.victim == self.id)
        return next((f for who in claims if (f := Fighter(self.table, who)).victim), None)

    @property
    def shield(self) -> "Fighter | None":
        return self.victim if self.state.hold and self.state.hold.shield else None

    @property
    def under(self) -> "Fighter | None":
        """The thrown body that still lies on them."""
        body = self._other(self.state.under) if self.prone else None
        return body if body and (body.prone or body.out) and not body.holder else None

    @property
    def life(self) -> Life:
        if self.out:
            return Life.DEAD if c.DEAD in self.conditions else Life.UNCONSCIOUS
        hold = self.holder.state.hold if self.holder else None
        return Life.WILLING if hold and hold.willing else Life.RESISTING

    @property
    def anima(self) -> int:
        return 0 if c.DEAD in self.conditions else self.sheet.anima

    @property
    def armed(self) -> bool:
        """With a weapon other than a body."""
        lost = self.victim or c.DISARMED in self.conditions
        return self.sheet.weapon_damage is not None and not lost

    @property
    def shoots(self) -> bool:
        return self.armed and self.sheet.weapon_ranged

    @property
    def weapon(self) -> tuple[int, Harm]:
        """The damage bonus of whatever is in hand."""
        if self.victim:
            return self.victim.body.swung, Harm.BASHING
        if self.armed:
            return self.sheet.weapon_damage or 0, self.sheet.weapon_harm
        return 0, Harm.BASHING

    def own_damage(self) -> Modifiers:
        """Of fists or an ordinary weapon, before successes and soak."""
        extras = modifiers((self.weapon[0], "weapon"), (self.sheet.charm_damage, "Charm"))
        return Modifier(self.sheet.strength_dots, "Strength"), *extras

    def body_damage(self, thrown: bool) -> Modifiers:
        victim = self.victim
        assert victim
        base = bodies.damage(victim.body, victim.life, thrown, self.sheet.strength_dots)
        spikes = victim.sheet.spike_damage if victim.sheet.spikes else 0
        return base + modifiers((spikes, "spikes"), (self.sheet.charm_damage, "Charm"))

    def soak(self, harm: Harm) -> int:
        sheet = self.sheet
        armor = sheet.bashing_armor if harm is Harm.BASHING else sheet.lethal_armor
        charm = 0 if harm is Harm.AGGRAVATED else sheet.charm_soak
        return max(0, levels.natural_soak(harm, sheet.stamina, sheet.exalt) + armor + charm)

    # Pools

    @property
    def _ailments(self) -> Modifiers:
        wounds = levels.penalty(self.track, self.state.injuries)
        return modifiers((wounds, "wounds"), (bodies.WINDED if self.state.winded else 0, "fatigue"))

    def _deftly(self, ability: str, rating: int, *terms: tuple[int, str]) -> Modifiers:
        base = pools.skilled("Dexterity", self.sheet.dexterity_dots, ability, rating)
        wielded = bodies.WIELDED if self.holder else 0, "held"
        return base + modifiers(*terms, wielded) + self._ailments

    def grab_pool(self) -> Modifiers:
        return self._deftly("Brawl", self.sheet.brawl, (self.sheet.charm_attack, "Charm"))

    def attack_pool(self) -> Modifiers:
        """With fists or an ordinary weapon."""
        sheet = self.sheet
        skill = ("Melee", sheet.melee) if self.armed else ("Brawl", sheet.brawl)
        accuracy = sheet.weapon_accuracy if self.armed else 0, "weapon"
        return self._deftly(*skill, accuracy, self._burden, (sheet.charm_attack, "Charm"))

    def wielding_pool(self, thrown: bool, others: int = 1, nth: int = 1) -> Modifiers:
        sheet, victim = self.sheet, self.victim
        assert victim
        athletic = thrown and sheet.athletics > sheet.brawl
        skill = ("Athletics", sheet.athletics) if athletic else ("Brawl", sheet.brawl)
        lenient = self.table.setup.rules[ACCURACY_ONLY]
        penalties = bodies.attack_penalties(victim.body, victim.life, thrown, lenient, others, nth)
        return self._deftly(*skill, *penalties, (sheet.charm_attack, "Charm"))

    def clinch_pool(self) -> Modifiers:
        sheet, (movement, _) = self.sheet, self._burden
        base = bodies.clinch_pool(sheet.strength_dots, sheet.dexterity_dots, sheet.brawl, movement)
        return base + modifiers((sheet.charm_clinch, "Charm")) + self._ailments

    @property
    def _burden(self) -> tuple[int, str]:
        return self.victim.body.movement if self.victim else 0, "Movement"

    def _defending(self, ability: str, rating: int, *terms: tuple[int, str]) -> Modifiers:
        extras = (self.sheet.charm_defense, "Charm"), (self.state.stunt, "stunt")
        pressed = -self.state.defences, "earlier defences"
        return self._deftly(ability, rating, *terms, self._burden, *extras, pressed)

    def dodge_pool(self) -> Modifiers:
        return self._defending("Dodge", self.sheet.dodge)

    def parry_pool(self, ranged: bool) -> Modifiers:
        sheet = self.sheet
        if self.victim:
            body = self.victim.body
            defense = body.ranged if ranged else body.melee
            return self._defending("Brawl", sheet.brawl, (defense, "Defense"))
        if self.armed and not self.shoots:
            return self._defending("Melee", sheet.melee, (sheet.weapon_defense, "weapon"))
        return self._defending("Brawl", sheet.brawl)

    def fatigue_pool(self) -> Modifiers:
        sheet = self.sheet
        return (
            pools.skilled("Stamina", sheet.stamina, "Endurance", sheet.endurance) + self._ailments
        )

    def agility_pool(self) -> Modifiers:
        return self._deftly("Athletics", self.sheet.athletics, self._burden)

    def balance_pool(self) -> Modifiers:
        sheet = self.sheet
        base = pools.skilled("Strength", sheet.strength_dots, "Athletics", sheet.athletics)
        return base + self._ailments

    @property
    def tires(self) -> bool:
        """Whether their coming turn begins with a roll against fatigue."""
        victim, sheet = self.victim, self.sheet
        turn = self.state.carried + 1
        return victim is not None and bodies.tires(victim.body, turn, sheet.stamina, sheet.exalt)

    @property
    def must_keep_hold(self) -> bool:
        """Whether keeping their hold takes a roll."""
        victim = self.victim
        resists = victim is not None and victim.can_act and victim.life is Life.RESISTING
        return resists and self.table.setup.rules[CLINCH_ROLLS]
