"""A master defender may take on their shield a massive blow that would hit an ally."""

from bot.core.effects import conditions as c
from bot.core.fight import questions
from bot.core.fight.fight import Fight
from bot.core.fight.reruns import Pins, opening_stats
from bot.core.fight.stats import Stats
from bot.core.resolve.blows import Hit
from bot.core.rulesets.massive import events as e
from bot.core.space import positions
from bot.core.state.grid import FEET
from bot.core.state.sheet import Defender


def interceptor(fight: Fight, hit: Hit) -> Stats | None:
    """The first who chooses to, as a master guarding another."""
    ally, blow_number = hit.target.who, len(fight.notes(Pins).targets)
    if ally.stand_in or not hit.single:
        return None
    for who in fight.present():
        if who.sheet.defender is Defender.ORDINARY or who.id in (ally.id, hit.attacker.who.id):
            continue
        master = opening_stats(fight, who.id)
        ready = master.can_act and fight.stats(who.id).shield and c.PRONE not in master.conditions
        if not (ready and who.team == ally.team and positions.within(fight, who, ally, FEET)):
            continue
        key = f"intercept {who.id} {blow_number}"
        prompt = e.WhetherToTakeTheBlow(hit.attacker.who, ally)
        if questions.choose(fight, key, who, prompt, ("intercept", "pass")) == "intercept":
            guarding = who.but(sheet=who.sheet.but(defender=Defender.GUARDING))
            return Stats(guarding, fight.table.setup, master.conditions)
    return None
