"""`/behemoth create`, `edit` and `location`."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from pydantic import Field

from bot.core.actions.base import BookkeepingAction
from bot.core.actions.combatants.arrivals import enlist
from bot.core.actions.combatants.roster import announce_arrivals
from bot.core.actions.roles import find_own
from bot.core.dice import Labels, parse
from bot.core.errors import Refusal
from bot.core.fields import changed
from bot.core.fight.fight import Fight, require_module
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.narrate.notices import Notice
from bot.core.resolve import attacks
from bot.core.resolve.blows import Blow
from bot.core.rules import initiative
from bot.core.rules.sizes import Size
from bot.core.rules.weapons import Weapon
from bot.core.rulesets.behemoths import arithmetic as rules
from bot.core.rulesets.behemoths import locations
from bot.core.rulesets.behemoths.limbs import follow_wounds, limb_threshold
from bot.core.rulesets.behemoths.shown import behemoth_lines
from bot.core.rulesets.behemoths.switches import DIVIDE_POOLS, RULES
from bot.core.state.behemoth import Behemoth, Casting
from bot.core.state.cards import Card, CardLine
from bot.core.state.combatant import Combatant
from bot.core.state.recruit import Recruit
from bot.core.state.sheet import SCORES, Sheet
from bot.core.words import fold, listed, match, with_bonus

WEAK_SPOT = 2
MAX_SETS_ROLLED = 100


def report(fight: Fight, who: int, warnings: tuple[str, ...] = ()) -> None:
    """The figures, for the GMs alone."""
    stats = fight.stats(who)
    scores = ", ".join(f"{name[:3].capitalize()} {getattr(stats.sheet, name)}" for name in SCORES)
    lines = [*behemoth_lines(stats), ("Scores", scores)]
    lines += [("Warning", text) for text in (*warnings, *_out_of_reach(fight, stats.who))]
    lines.append(("Change it", "/behemoth edit, /behemoth location and /combatant edit"))
    told = tuple(CardLine(label=label, parts=(text,)) for label, text in lines)
    card = Card(headline=f"{stats.who.name}'s figures", lines=told, audience="gms")
    fight.reply.extra_cards.append(card.but(topics=("behemoths",)))


def _out_of_reach(fight: Fight, giant: Combatant) -> Iterator[str]:
    party = [fight.stats(who.id) for who in fight.present() if who.team != giant.team]
    if not (party and rules.has_limb_wounds(giant.sheet.size)):
        return
    best = 0
    for stats in party:
        for blow in (Blow(stats.who.id, (), weapon) for weapon in stats.weapons):
            if formula := attacks.damage_formula(stats, blow):
                most = parse(formula.dice).root.bounds()[1]
                best = max(best, formula.dealt(most))
    if best < (threshold := limb_threshold(fight.stats(giant.id))):
        yield f"nobody in the party can reach the limb threshold of {threshold}: {best} at best"


def new_behemoth(kind: str, size: Size, weak_spots: Iterable[str]) -> Behemoth:
    pools = rules.scale(size).pools
    giant = Behemoth(
        type=kind,
        hit_die=rules.HIT_DICE[kind][0],
        pools=pools,
        spare_pools=pools - 1,
        locations=locations.anatomy(size),
    )
    for spot in weak_spots:
        giant = locations.with_location(giant, spot, {"multiplier": WEAK_SPOT})
    return giant


def chosen_weak_spots(fight: Fight, typed: str) -> list[str]:
    """Those that were named, or else one at random."""
    if fold(typed) == "none":
        return []
    if named := [spot for spot in typed.split(",") if spot.strip()]:
        return named
    return [rules.WEAK_SPOTS[fight.dice.roll("spot", "1d4").total - 1]]


class GiantAction(BookkeepingAction):
    bases = HIT_POINT_BASES

    name: str

    def giant(self, fight: Fight) -> tuple[Combatant, Behemoth]:
        fight.user.require_gm("change a behemoth")
        who = find_own(fight, self.name, "change")[0]
        if who.behemoth is None:
            raise Refusal(f"{who.name} is no behemoth. Make it one with /behemoth convert.")
        return who, who.behemoth


class CreateBehemoth(GiantAction):
    kind = "create behemoth"
    labels: ClassVar[Labels] = {
        "hp": None,
        "abilities": rules.ABILITY_DICE,
        "spot": "1d4",
        "initiative": "1d10",
    }

    size: str
    type: str
    hit_dice: int = Field(ge=1, le=200)
    hit_die: int | None = None
    roll_scores: bool = True
    numbers: dict[str, Any] = Field(default_factory=dict)
    """Sheet fields that the GM gave. They stand in place of whatever would be rolled."""
    casting: Casting = "none"
    weak_spots: str = ""
    staged: bool = False

    def resolve(self, fight: Fight) -> None:
        fight.user.require_gm("create a behemoth")
        require_module(fight, RULES.module)
        size = match(self.size, {size.value: size for size in Size}, "size")
        kind = match(self.type, {kind: kind for kind in rules.HIT_DICE}, "behemoth type")
        die, pools = self.hit_die or rules.HIT_DICE[kind][0], rules.scale(size).pools
        sheet = self._sheet(fight, size, kind, die, pools)
        giant = new_behemoth(kind, size, chosen_weak_spots(fight, self.weak_spots))
        giant = giant.but(hit_die=die, casting=self.casting)
        recruit = Recruit(name=self.name, sheet=sheet, behemoth=giant, staged=self.staged)
        added = enlist(fight, (recruit,))
        announce_arrivals(fight, added)
        report(fight, added[0].id, tuple(self._breaches(sheet, kind, die)))

    def _sheet(self, fight: Fight, size: Size, kind: str, die: int, pools: int) -> Sheet:
        numbers: dict[str, Any] = {"size": size, "level": self.hit_dice, **self._scores(fight)}
        if kind in rules.IMMUNE_TYPES:
            numbers["immune"] = True
        if "max_hp" not in self.numbers:
            total = fight.dice.roll("hp", f"{self.hit_dice}d{die}").total
            numbers["max_hp"] = max(1, total // pools) if fight.rules[DIVIDE_POOLS] else total
        sheet = changed(Sheet(), numbers | self.numbers)
        strength = fight.game.modifier(sheet.strength)
        blow = Weapon(
            name=rules.DEFAULT_WEAPON,
            damage=with_bonus(rules.scale(size).damage, strength),
            complete=True,
            speed=initiative.BEHEMOTH,
            natural=True,
        )
        base_attack = min(fight.game.monster_attack(self.hit_dice, 0), 100)
        attack = fight.game.monster_attack(min(self.hit_dice, 100), strength)
        defaults = {"weapons": (blow,), "base_attack": base_attack, "attack": min(attack, 100)}
        return changed(sheet, {k: v for k, v in defaults.items() if k not in self.numbers})

    def _scores(self, fight: Fight) -> dict[str, int]:
        if not self.roll_scores:
            return {"constitution": rules.DEFAULT_CONSTITUTION}
        for _ in range(MAX_SETS_ROLLED):
            rolls = [fight.dice.roll("abilities", rules.ABILITY_DICE).total for _ in SCORES]
            if not rules.score_breaches(rules.arranged(rolls)):
                break
        return dict(zip(SCORES, rules.arranged(rolls), strict=True))

    def _breaches(self, sheet: Sheet, kind: str, die: int) -> Iterator[str]:
        if self.hit_dice < rules.MIN_HIT_DICE:
            yield f"a behemoth should have at least {rules.MIN_HIT_DICE} Hit Dice"
        if sheet.size.above(Size.LARGE) < 0:
            yield "a behemoth should be Large or bigger"
        if die not in rules.HIT_DICE[kind]:
            dice = listed((f"d{sides}" for sides in rules.HIT_DICE[kind]), last="or")
            yield f"its type should roll {dice}"
        if self.roll_scores or self.numbers.keys() & set(SCORES):
            yield from rules.score_breaches([getattr(sheet, name) for name in SCORES])


class EditBehemoth(GiantAction):
    kind = "edit behemoth"

    changes: dict[str, Any] = Field(default_factory=dict)
    pool_hp: int | None = None

    def resolve(self, fight: Fight) -> None:
        who, old = self.giant(fight)
        giant = changed(old, self.changes)
        if "spare_pools" not in self.changes:
            giant = giant.but(spare_pools=max(0, giant.pools - (old.pools - old.spare_pools)))
        if giant.spare_pools >= giant.pools:
            raise Refusal(f"With {giant.pools} pools, {giant.pools - 1} at most are in reserve.")
        fight.update(who.id, behemoth=giant)
        if self.pool_hp:
            full = (who.hp or 0) >= fight.stats(who.id).max_hp
            hp = self.pool_hp if full else min(who.hp or 0, self.pool_hp)
            fight.update(who.id, sheet=changed(who.sheet, {"max_hp": self.pool_hp}), hp=hp)
        report(fight, who.id)


class EditLocation(GiantAction):
    kind = "edit location"
    labels: ClassVar[Labels] = {"prone": rules.TOPPLE_ROUNDS, "fall": None}

    location: str
    changes: dict[str, Any] = Field(default_factory=dict)

    def resolve(self, fight: Fight) -> None:
        who, old = self.giant(fight)
        giant = locations.with_location(old, self.location, self.changes)
        fight.update(who.id, behemoth=giant)
        follow_wounds(fight, who.id, old)
        known = {place.name for place in old.locations if place.found}
        for place in giant.locations:
            if place.known_weak and place.name not in known:
                headline = f"{who.name} has a weak spot: its {place.name}"
                fight.emit(Notice(headline, [("", locations.meaning(place, who.sheet.size))]))
        report(fight, who.id)
