"""A step's message is one form at any length, and keeps what matters most."""

from bot.core.views.cards import CardView
from bot.ui.messages.steps import step_message
from tests.club import text

HITS = [CardView(f"Orc hits Rat for {n}", tone="hit") for n in range(300)]
OWN = CardView("Kit hits Orc for 4", tone="hit", dice="🎲 d20 [15] +3 = 18, hit", vital=True)
FALL = CardView("Orc hits Rat for 9. Rat goes down", tone="grave", moment=True)
HURT = CardView("Rat hits Kit for 2", (("", "Kit is knocked prone."),), sentences=1, vital=True)


def rows(*cards):
    return text(step_message(1, 1, cards)).splitlines()


def test_a_card_reads_the_same_alone_and_among_hundreds():
    long = rows(HITS[0], OWN, *HITS[1:5], FALL, HURT, *HITS[5:])
    assert long[1:5] == rows(OWN, FALL, HURT)
    assert long[1:3] == ["Kit hits Orc for 4.", "🎲 d20 [15] +3 = 18, hit"]
    assert rows(HURT) == ["Rat hits Kit for 2. Kit is knocked prone."]
    assert long[-2].endswith("for 299.") and len(long) <= 20
    assert f"under Details: {303 - (len(long) - 2)} more" in long[-1]


def test_what_happens_to_players_goes_beyond_a_screen_and_stays_inside_discords_limits():
    assert sum(row.startswith("Rat hits Kit") for row in rows(*[HURT] * 120, *HITS)) == 120
    embeds = step_message(1, 1, [*[HURT] * 500, FALL, *[HURT] * 500]).embeds
    assert sum(map(len, embeds)) <= 6000 and max(len(e.description) for e in embeds) <= 4096
    assert any("Rat goes down" in each.description for each in embeds)


def test_misses_share_a_line_and_routine_declarations_are_left_to_details():
    misses = [CardView(f"Rat {n} misses Kit", tone="miss") for n in (1, 2)]
    declared = CardView("Rat declares bite at Kit", kind="declaration")
    assert rows(HURT, declared, *misses, HURT)[1] == "Rat 1 misses Kit. Rat 2 misses Kit."
    assert rows(declared) == ["Rat declares bite at Kit"]
