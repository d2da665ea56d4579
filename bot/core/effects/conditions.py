"""The conditions that rules impose or look for by name. What they do is in data/conditions.toml."""

from bot.core.effects.definitions import preventing

PRONE = "prone"
FATIGUED = "fatigued"
EXHAUSTED = "exhausted"
SICKENED = "sickened"
NAUSEATED = "nauseated"
DAZED = "dazed"
STUNNED = "stunned"
TURNED = "turned"
CHARMED = "charmed"
DISABLED = "disabled"
UNCONSCIOUS = "unconscious"
DOWN = "down"
DYING = "dying"
STABILISED = "stabilised"
DEAD = "dead"
AIRBORNE = "airborne"
DISARMED = "disarmed"
SHIELD_LOST = "shield lost"
SHIELD_BROKEN = "shield broken"
SURPRISED = "surprised"
FLED = "fled"
SURRENDERED = "surrendered"
ATTACK_LOST = "attack lost"
FREE_ATTACK_SPENT = "free attack spent"
WITHDRAWING = "withdrawing"
CONCENTRATING = "concentrating"
BONUS_SPENT = "bonus action spent"
SLOT_SPENT = "slot spent"

INVISIBLE = ("invisible", "always invisible")
HELPFUL = frozenset(
    (*INVISIBLE, "hasted", "blessed", "advantage", "dodging", AIRBORNE, WITHDRAWING)
)
"""Every other condition that the bot knows is a harm."""
NEAR_DEATH = frozenset((DYING, STABILISED))
"""Out of the fight, but more damage can still kill."""
HELPLESS = preventing("defend")
OUT = preventing("fight")
CANNOT_ACT = preventing("fight", "act")
