"""What the card says of a push."""

from tests.arena import ANN, Arena


def fight(**ann):
    arena = Arena()
    arena.add("Ann", ANN, level=3, **ann)
    arena.add("Orc", ac=12)
    return arena


def test_with_no_wheel_or_map_the_table_is_told_what_to_keep_track_of():
    words = fight().attack("Ann", "Orc", "attack 12").words
    assert "pushed back 10 ft" in words and "may follow" in words and "Attack lost" in words


def test_the_time_of_a_lost_attack_is_shown_in_the_sum():
    arena = fight()
    arena.start("1 5")
    assert "loses the next attack" in arena.attack("Ann", "Orc", "attack 12").words
    assert "4 + speed 4 + 4 for the lost attack" in arena.attack("Orc", "Ann").words


def test_a_blow_that_is_given_up_is_mentioned():
    arena = fight(attacks=2)
    arena.attack("Ann", "Orc", "attack 12")
    words = arena.choose("pass").words
    assert "Ann stays put" in words and "out of reach of any more blows" in words
