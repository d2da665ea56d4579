"""Reads what may follow dice, such as `ro<3`, `kh3` or `t7`, and refuses what cannot work."""

import re
from dataclasses import replace

from bot.core.dice.pool import Comparison, Pool
from bot.core.errors import Refusal

MAX_THROWS = 10
"""How often one die may be thrown on average, with its rerolls and explosions."""
SIGN = r"[<>=]=?"

_MODIFIER = re.compile(
    "|".join(
        (
            rf" ?(rr|ro|ir|ie|[rtfe]) ?({SIGN})? ?(\d+)",
            # `max 2 targets` is words.
            r" ?(?!(?:min|max) \d+ [a-z]{4})(min?|max?|[kdp][hl]|k) ?()(\d+)",
            rf"(!!?)(?:({SIGN})?(\d+))?",
            # After a space, `d4` is a die that lacks its plus sign, and a bare letter is a word.
            r"(d)()(\d+)| (d)()(1)\b",
            r"(?: (?=[kd][hl]\b))?([kdp][hl]|(?:ie|[kde])(?! ?[<>=]))()()",
            rf" ?()({SIGN}) ?(\d+)",
            r" ?- ?([lh])()()(?![\w'])",
        )
    ),
    re.IGNORECASE | re.ASCII,
)
_SIGN_IF_NONE = {"ir": "<=", "ie": ">=", "t": ">=", "f": "<="}


def read_modifiers(pool: Pool, text: str, at: int) -> tuple[Pool, int]:
    """The pool with the modifiers that begin at `at`, and where they end."""
    seen: set[str] = set()
    while not pool.fudge and (found := _MODIFIER.match(text, at)):
        groups = found.groups()
        first = next(index for index, group in enumerate(groups) if group is not None)
        name, sign, digits = (group or "" for group in groups[first : first + 3])
        name = name.lower()
        if not name and (pool.keep == 1 or pool.success):
            break  # The comparison is a target for the total.
        job, pool = _modified(pool, name, sign, int(digits) if digits else None)
        if job in seen and job != "reroll":
            raise Refusal(f"“{found[0].strip()}” is a second {job} for the same dice. Give one.")
        seen.add(job)
        at = found.end()
    if seen:
        _check(pool, seen)
    return pool, at


def _modified(pool: Pool, name: str, sign: str, number: int | None) -> tuple[str, Pool]:
    """What kind of modifier it is, and the pool with it."""
    if name in ("l", "h"):  # `4d6-L` drops the lowest.
        name = f"d{name}"
    if name.startswith(("k", "d", "p")):
        number = 1 if number is None else number
        keep = number if name[0] == "k" else pool.count - number
        if pool.count == 1 and keep != 1:
            raise Refusal("Keeping or dropping takes two dice or more, as in 2d20-L.")
        if not 1 <= keep <= pool.count:
            raise Refusal(f"Of {pool.count} dice you can keep from 1 to {pool.count}.")
        return "keep or drop", replace(pool, keep=keep, lowest=name in ("kl", "dh", "ph"))
    number = pool.sides if number is None else number
    faces = Comparison.of(sign or _SIGN_IF_NONE.get(name, "="), number)
    matching = faces.faces(pool.sides)
    if not matching:
        raise Refusal(
            f"A d{pool.sides} shows 1–{pool.sides}, so no die is {faces}. "
            f"To compare the total, use vs, as in 2d6 vs {number}."
        )
    if name in ("mi", "min"):
        return "minimum", replace(pool, minimum=number)
    if name in ("ma", "max"):
        return "maximum", replace(pool, maximum=number)
    if name in ("", "t"):
        return "success number", replace(pool, success=faces)
    if name == "f":
        return "failure number", replace(pool, failure=faces)
    if len(matching) == 1:
        faces = Comparison("=", matching[0])
    if name in ("!", "!!", "e", "ie"):
        job = "compounding explosion" if name == "!!" else "explosion"
        return job, replace(pool, explodes=faces)
    if pool.rerolls and pool.rerolls_once != (name == "ro"):
        raise Refusal("Reroll the same dice either once, with ro, or again and again, with rr.")
    return "reroll", replace(pool, rerolls=(*pool.rerolls, faces), rerolls_once=name == "ro")


def _check(pool: Pool, jobs: set[str]) -> None:
    compounds = "compounding explosion" in jobs
    if compounds and "explosion" in jobs:
        raise Refusal("That is a second explosion for the same dice. Give one.")
    if pool.minimum and pool.maximum and pool.minimum > pool.maximum:
        raise Refusal("The minimum is above the maximum.")
    if pool.failure:
        if not pool.success:
            raise Refusal("Failures are taken from successes, so give both, as in 6d10 t7 f1.")
        if set(pool.failure.faces(pool.sides)) & set(pool.success.faces(pool.sides)):
            raise Refusal("A face can't be both a success and a failure.")
    if pool.success and pool.explodes and (compounds or pool.keep < pool.count):
        raise Refusal("Each exploded die counts for itself, so use no !!, keep or drop with it.")
    if pool.rerolls or pool.explodes:
        _check_that_it_ends(pool)


def _check_that_it_ends(pool: Pool) -> None:
    if pool.explodes and pool.sides == 1:
        raise Refusal("A d1 would explode for ever. Exploding dice need at least 2 sides.")
    weights = pool.face_weights()
    exploding = pool.explodes.faces(pool.sides) if pool.explodes else ()
    ending = sum(ways for face, ways in weights.items() if face not in exploding)
    if not ending:
        raise Refusal(f"{pool} would never end, because every face is thrown again.")
    every = sum(weights.values()) if pool.rerolls_once else pool.sides
    if every > MAX_THROWS * ending:
        raise Refusal(f"{pool} would throw each die more than {MAX_THROWS} times on average.")
