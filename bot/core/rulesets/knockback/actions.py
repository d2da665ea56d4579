"""`/knockback`."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from bot.core.actions.roles import find
from bot.core.errors import Refusal
from bot.core.fight.arms import Arms
from bot.core.fight.fight import Fight, require_module
from bot.core.resolve.approach import Targets
from bot.core.resolve.blows import Blow
from bot.core.resolve.forced_moves import is_immovable
from bot.core.rulesets.knockback.events import Aim, Hurl
from bot.core.rulesets.knockback.switches import RULES
from bot.core.space import positions
from bot.core.space.trajectory import chosen_heading
from bot.core.state.combatant import Combatant
from bot.core.systems.hit_points.attack import SingleBlow
from bot.core.systems.hit_points.obstacles import is_combatant
from bot.core.systems.hit_points.permissions import require_attacker
from bot.core.words import clip, one_line


class Knockback(SingleBlow):
    kind = "knockback"
    moves_the_foe = True

    distance: int | None = Field(default=None, ge=1)
    aim_at: str = ""
    aim_distance: int | None = Field(default=None, ge=1)
    aim_ac: int | None = None
    aim_touch_ac: int | None = None
    aim: Aim | None = None

    def check(self, fight: Fight, members: Sequence[Combatant]) -> Self:
        require_module(fight, RULES.module)
        if not self.arm(fight, members[0], members).melee:
            raise Refusal("Only a melee attack can send a foe flying. Name a melee weapon.")
        action = super().check(fight, members)
        if self.bonus and not action._rolls_to_hit:
            raise Refusal(
                "bonus is for the attack roll, and from numbers alone the blow has hit already. "
                "To add to the Strength check, use lifting."
            )
        target = action.targets[0].one(fight, "Target")
        if fight.user.knows(target) and is_immovable(
            fight.stats(members[0].id), fight.stats(target.id), intended=True
        ):
            raise Refusal(f"{target.name} is immune to knock-back, so nothing was rolled.")
        aimed = self.aim_at or self.aim_distance or self._aims_by_numbers
        return action._with_aim(fight, members[0], target) if aimed else action

    @property
    def _rolls_to_hit(self) -> bool:
        return self.who.named and self.targets[0].named

    def first_roll(self) -> str:
        return "attack" if self._rolls_to_hit else "check"

    @property
    def _aims_by_numbers(self) -> bool:
        return self.aim_ac is not None or self.aim_touch_ac is not None

    def _mark(self, fight: Fight, attacker: Combatant, victim: Combatant) -> Combatant | None:
        """The combatant aimed at. With `aim_ac`, any other name will do for a stand-in."""
        if not self.aim_at or not fight.table.is_encounter:
            return None
        if self.aim_ac is not None and not is_combatant(fight, self.aim_at):
            return None
        others = [w for w in find(fight, self.aim_at) if w.id not in (attacker.id, victim.id)]
        if not others:
            raise Refusal("A foe can't be aimed at itself or its attacker. Name another in aim_at.")
        mark = next((who for who in others if not fight.stats(who.id).out), others[0])
        require_attacker(fight, attacker, [mark])
        if self._aims_by_numbers:
            fight.user.require_control(mark, "change the numbers of")
            fight.reply.discreet |= mark.hidden
        return mark

    def _with_aim(self, fight: Fight, attacker: Combatant, victim: Combatant) -> Self:
        mark, direction = self._mark(fight, attacker, victim), self.direction
        if mark is None and self.aim_ac is None:
            raise Refusal("To aim, give aim_ac, or in an encounter name a combatant in aim_at.")
        at = self.aim_distance or (positions.gap(victim, mark) if mark else None)
        if not at:
            raise Refusal("Say how many feet the mark is from the foe you send, with aim_distance.")
        if mark and mark.square and victim.square and not direction:
            direction = positions.compass_name(positions.heading(victim, mark))
            chosen_heading(attacker, victim, direction)
        title = clip(one_line(self.aim_at), 60)
        aim = Aim(
            at=at,
            who=mark.id if mark else None,
            name=mark.name if mark else title or "Mark",
            ac=self.aim_ac,
            touch_ac=self.aim_touch_ac,
        )
        return self.but(aim=aim, direction=direction)

    def _aim_now(self, fight: Fight, victim: Combatant) -> Aim | None:
        """The mark may have moved since the blow was wound up, so the map is measured again."""
        aim = self.aim
        if not (aim and aim.who and fight.is_present(aim.who)) or self.aim_distance:
            return aim
        feet = positions.feet_between(fight.table.grid, victim, fight.get(aim.who))
        return aim.but(at=feet or aim.at)

    def in_effect(self, fight: Fight) -> Self:
        action = super().in_effect(fight)
        return action if self.aim else action.but(who=self.who.without("ranged", "hurler"))

    def manner(self, arms: str, foes: str) -> str:
        return f"send {foes} flying"

    def deed(self, fight: Fight, members: Sequence[Combatant]) -> str:
        return self.intent(fight, members)

    def again(self) -> Self:
        unaimed = dict.fromkeys(("aim", "aim_distance", "aim_ac", "aim_touch_ac"))
        return super().again().but(aim_at="", **unaimed)

    def shape(self, fight: Fight, blow: Blow, targets: Targets, arms: Arms) -> list[Blow]:
        """One blow whatever the sheet says: a knock-back is never part of a full attack."""
        hurl = Hurl(self.distance, self._aim_now(fight, fight.get(targets[0][0])))
        return [blow._replace(manoeuvre=hurl, given=None if self._rolls_to_hit else "hit")]
