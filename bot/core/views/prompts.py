"""Open questions, as the channel sees them and as the one who is asked does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.errors import Refusal
from bot.core.state.prompts import Answer, Question
from bot.core.state.table import Job, Table
from bot.core.views.cards import EVERYONE, CardView, Viewer, see_card
from bot.core.views.rulings import RollChoice, roll_choices
from bot.core.words import clip, match

STALE = "That has been settled, cancelled or undone, so this button does nothing now."


class NoQuestion(Refusal):
    pass


@dataclass(frozen=True, slots=True)
class QuestionView:
    """An open question, without its answer, which may be secret."""

    ticket: int
    batch: int
    index: int
    question: Question
    user: int | None
    """Whom to ping: the player, or the first GM."""
    answered: bool
    rolls: tuple[RollChoice, ...]
    """For a ruling, those that the GM can call for."""

    def is_for(self, viewer: Viewer) -> bool:
        asked = self.question.user
        return viewer.gm if asked is None else asked == viewer.user


@dataclass(frozen=True, slots=True)
class WaitingView:
    table: int
    ticket: int
    card: CardView
    questions: tuple[QuestionView, ...]
    duel: bool
    has_gm: bool
    optional: bool


@dataclass(frozen=True, slots=True)
class PickerView:
    table: int
    table_name: str
    guild: int
    channel: int
    asked: QuestionView
    draft: Answer
    """What this viewer has chosen, and nobody else's choice."""
    later: tuple[Question, ...] = ()
    """The other secret picks that the same person has to make."""
    about: str = ""
    """The headline of the action that waits."""

    def locked(self, typed: str = "") -> "PickerView":
        """The picker after its draft, or a typed answer, is locked in."""
        draft = (typed.strip().lower(),) if typed else self.draft
        return replace(self, asked=replace(self.asked, answered=True), draft=draft, later=())


def draft_key(question: Question, user: int) -> str:
    return f"{question.key}/{user}"


def people_in(job: Job) -> set[int | None]:
    return {job.order.user, *(question.user for question in job.questions)}


def is_duel(job: Job) -> bool:
    """Whether it is a duel between users, with no combatant in it."""
    return not any(who > 0 for who in job.cast)


def open_job(table: Table, ticket: int) -> tuple[int, Job]:
    found = table.waiting_on(ticket)
    if found is None or not found[1].questions or table.seats.status == "ended":
        raise Refusal(STALE)
    return found


def open_question(table: Table, user: int, ticket: int, index: int) -> tuple[int, Job, Question]:
    """The question, if this user may answer it. A GM may answer any but a duel's."""
    key, job = open_job(table, ticket)
    if not 0 <= index < len(job.questions):
        raise Refusal(STALE)
    question = job.questions[index]
    gm_may = user in table.seats.gms and (question.who or 0) >= 0
    if question.user != user and not gm_may:
        raise Refusal(f"That is for {question.name} to answer, so your press did nothing.")
    return key, job, question


def questions_of(table: Table, job: Job) -> tuple[QuestionView, ...]:
    gm = next(iter(table.seats.gms), None)
    return tuple(
        QuestionView(
            job.ticket,
            batch_of(job),
            index,
            question,
            question.user or gm,
            question.key in job.answers,
            roll_choices(table.setup.base) if question.kind == "ruling" else (),
        )
        for index, question in enumerate(job.questions)
    )


def open_questions(table: Table) -> Iterator[QuestionView]:
    for job in table.pending.values():
        yield from (asked for asked in questions_of(table, job) if not asked.answered)


def see_waiting(table: Table, ticket: int) -> WaitingView:
    _, job = open_job(table, ticket)
    assert job.card
    return WaitingView(
        table=table.seats.id,
        ticket=ticket,
        card=see_card(job.card, EVERYONE),
        questions=questions_of(table, job),
        duel=is_duel(job),
        has_gm=table.is_encounter,
        optional=job.optional,
    )


def batch_of(job: Job) -> int:
    return job.batch or job.ticket


def see_batch(table: Table, batch: int) -> tuple[WaitingView, ...]:
    """The actions that one step left waiting, and that still wait."""
    jobs = [job for job in table.pending.values() if job.questions and batch_of(job) == batch]
    if not jobs:
        raise Refusal(STALE)
    return tuple(see_waiting(table, job.ticket) for job in jobs)


def see_all_waiting(table: Table, viewer: Viewer) -> tuple[WaitingView, ...]:
    return tuple(see_waiting(table, job.ticket) for job in table.pending.values() if job.questions)


def see_picker(table: Table, user: int, ticket: int, index: int) -> PickerView:
    _, job, question = open_question(table, user, ticket, index)
    seats, draft = table.seats, job.drafts.get(draft_key(question, user), ())
    asked = questions_of(table, job)[index]
    later = tuple(each.question for each in _open_picks(table, user) if each != asked)
    place = seats.id, table.setup.name, seats.guild, seats.channel
    return PickerView(*place, asked, draft, later, job.card.headline if job.card else "")


def _open_picks(table: Table, user: int) -> list[QuestionView]:
    return [each for each in open_questions(table) if each.question.secret and each.user == user]


def see_direct_picker(table: Table, user: int) -> PickerView:
    """The next secret pick that is this user's to make."""
    picks = _open_picks(table, user)
    if not picks:
        raise Refusal(STALE)
    return see_picker(table, user, picks[0].ticket, picks[0].index)


def my_picker(table: Table, viewer: Viewer, batch: int) -> PickerView:
    """The viewer's first open question on a message, or else the last that they answered."""
    asked_of_all = (asked for view in see_batch(table, batch) for asked in view.questions)
    mine = [asked for asked in asked_of_all if asked.is_for(viewer)]
    if not mine or viewer.user is None:
        raise Refusal("You have no part in this one, so there is nothing for you to pick.")
    asked = next((each for each in mine if not each.answered), mine[-1])
    return see_picker(table, viewer.user, asked.ticket, asked.index)


def named_questions(table: Table, viewer: Viewer) -> dict[str, QuestionView]:
    """The open questions by the names that commands take, the viewer's own first."""
    asked = sorted(open_questions(table), key=lambda each: not each.is_for(viewer))
    return {
        clip(f"{each.question.name} ({each.ticket}): {each.question.text}", 100): each
        for each in asked
    }


def _takes_part(table: Table, viewer: Viewer, ticket: int) -> bool:
    return viewer.user in people_in(open_job(table, ticket)[1])


def find_question(table: Table, viewer: Viewer, typed: str | None, to_answer: bool) -> QuestionView:
    """The one that is named, or the only one that could be meant."""
    named = named_questions(table, viewer)
    if typed:
        return match(typed, named, "open question")
    mine = [each for each in named.values() if each.is_for(viewer)]
    meant = mine if to_answer and (mine or not viewer.gm) else list(named.values())
    if not (to_answer or viewer.gm):
        meant = [each for each in meant if _takes_part(table, viewer, each.ticket)] or meant
    if not meant:
        raise NoQuestion("Nothing is waiting for you." if to_answer else "Nothing is waiting.")
    if len({each.ticket for each in meant}) > 1 or (to_answer and len(meant) > 1):
        raise Refusal(f"{len(meant)} questions are open. Choose one with the question option.")
    return meant[0]
