"""In Exalted a condition's card lists only what applies there."""

import pytest

from tests.club import text


@pytest.mark.parametrize(
    ("condition", "applies"),
    [("restrained", False), ("blinded", False), ("hasted", False), ("stunned", True)],
)
async def test_a_condition_that_changes_nothing_is_called_a_note(club, condition, applies):
    await club.gm("encounter start", base="exalted")
    await club.ann("brawl add", name="Kit")
    card = text(await club.gm("condition", target="Kit", condition=condition))
    assert ("a note" in card, "cannot act" in card) == (not applies, applies)
    assert "AC" not in card and "attacks" not in card
