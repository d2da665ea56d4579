import pytest

from tests.arena import Arena
from tests.core.auto.fights import from_book


@pytest.mark.parametrize("base", ["classic", "d20"])
@pytest.mark.parametrize(
    ("name", "tired"), [("Zombie", False), ("Skeleton", False), ("Mummy", False), ("Ogre", True)]
)
def test_only_the_living_tire_at_half_hit_points(name, tired, base):
    arena = Arena(base)
    from_book(arena, name)
    half = arena[name].but(hp=arena[name].hp // 2)
    arena.table = arena.table.but(combatants={half.id: half})
    assert arena.conditions(name) == ({"fatigued"} if tired else set())
