"""Agrippa's example: 79 combatants on 19 rolls."""

import re

from tests.club import controls, labels, text
from tests.play.battle import Battle

# The author's count, with the fourth unit, which he leaves out, on 8.
COUNT = {
    0: ["Sir Aldous", "Lǐ Wénbó"],
    1: ["Corvin", "Ogre Dob"],
    2: ["Red Knight", "Red Goblin ×12"],
    4: ["Wren"],
    5: [
        *("Tomoe", "King Grub", "Blue Knight", "Blue Goblin ×12"),
        *("Grey Knight", "Grey Goblin ×12", "Ogre Thud"),
    ],
    6: ["Oswin Thale", "Big Nell", "Green Knight", "Green Goblin ×12"],
    7: ["Mr Finch"],
    8: ["Isaude", "Black Knight", "Black Goblin ×12", "Ogre Mangle"],
    9: ["Éadaoin Ní Bhraonáin"],
}


def assert_fits(message):
    assert len(message.content) <= 2000
    assert len(message.embeds) <= 10 and sum(map(len, message.embeds)) <= 6000
    assert all(
        len(e.title or "") <= 256 and len(e.description or "") <= 4096 for e in message.embeds
    )
    assert len(message.components) <= 5
    for control, label in zip(controls(message), labels(message), strict=True):
        assert len(control.custom_id) <= 100 and len(label) <= 80
        assert len(getattr(control, "options", ())) <= 25


async def test_the_nineteen_rolls_give_the_count(club):
    await Battle(club).muster()
    card = (await club.read(club.find("The wheel turns"))).partition("19 rolls")[2]
    counts = {line.split()[1].rstrip(":"): line for line in card.splitlines()[1:]}
    assert list(counts) == [str(segment) for segment in COUNT]
    for segment, names in COUNT.items():
        for name in names:
            assert name in counts[str(segment)]
            row = rf"{name}.* · up in {segment}$" if segment else f"▶ {name}"
            assert re.search(row, club.tracker, re.MULTILINE)


async def test_it_is_fought_to_its_end_inside_discords_limits(club):
    battle = Battle(club)
    await battle.muster()
    assert await battle.fight()
    ending = text(await club.gm("encounter end", confirm=True))
    assert "Players: 0 of 10 standing" in ending or "Foes: 0 of 69 standing" in ending
    assert not [m for m in club.public if "comes to nothing" in text(m)]
    for person in battle.people.values():
        for message in person.dms:
            assert_fits(message)
    for message in club.public:
        assert_fits(message)


async def test_on_auto_it_ends_inside_discords_limits_too(club):
    battle = Battle(club)
    await battle.muster()
    await club.gm("orders", do="auto", combatant="Players, Foes")
    for _ in range(20):
        if any("GM: end the fight" in labels(message) for message in club.public):
            break
        await club.gm("next")
    ending = text(await club.gm("encounter end", confirm=True))
    assert "Players: 0 of 10 standing" in ending or "Foes: 0 of 69 standing" in ending
    for message in club.public:
        assert_fits(message)
