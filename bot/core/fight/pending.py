"""Keeping stored questions in step with the table."""

from collections.abc import Callable, Iterable

from bot.core.fight.fight import Fight
from bot.core.state.table import Job


def store(fight: Fight, key: int, job: Job | None) -> None:
    others = {each: found for each, found in fight.table.pending.items() if each != key}
    fight.table = fight.table.but(
        pending=others if job is None else dict(sorted((others | {key: job}).items()))
    )


def rerun(fight: Fight, key: int, job: Job) -> None:
    store(fight, key, None)
    fight.next_jobs.append((key, job))


def postpone(fight: Fight, jobs: Iterable[tuple[int | None, Job]]) -> None:
    """Store jobs that are ready to run. With no questions, they wait for **Go on** alone."""
    stored = {key or fight.new_id(): job.but(questions=()) for key, job in jobs}
    fight.table = fight.table.but(pending=dict(sorted((fight.table.pending | stored).items())))


def resume_postponed(fight: Fight) -> None:
    _rerun_where(fight, lambda job: not job.questions)


def afresh(job: Job, ticket: int) -> Job:
    """The same questions under a new ticket, with no picks made and the old buttons dead."""
    asked = {question.key for question in job.questions}
    answers = {key: answer for key, answer in job.answers.items() if key not in asked}
    return job.but(ticket=ticket, answers=answers, drafts={})


def _rerun_where(fight: Fight, stale: Callable[[Job], bool]) -> None:
    for key, job in fight.table.pending.items():
        if stale(job):
            rerun(fight, key, job)


def forget(fight: Fight, gone: set[int]) -> None:
    """Run again whatever waits on those who have left, so that nobody is asked about them."""
    _rerun_where(fight, lambda job: bool(gone & {*job.cast, *(q.who for q in job.questions)}))


def excuse(fight: Fight, who: int) -> None:
    """Someone who can no longer guard or dodge is not waited for.

    Not on a landing segment, whose blows are simultaneous.
    """

    def asks_them(job: Job) -> bool:
        return not job.landing and any(q.who == who and q.kind != "strikes" for q in job.unanswered)

    _rerun_where(fight, asks_them)


def reconsider(fight: Fight, ids: set[int]) -> None:
    """Run again what waits on these, or on the GM about them, so that new orders can answer."""

    def asks_them(job: Job) -> bool:
        asked = {question.who for question in job.unanswered}
        return bool(ids & asked or (None in asked and ids.intersection(job.cast[:1])))

    _rerun_where(fight, asks_them)


def readdress(fight: Fight) -> None:
    """Put open questions to whoever controls their combatants now."""
    everyone = fight.table.combatants

    def misaddressed(job: Job) -> bool:
        return any(q.who in everyone and everyone[q.who].player != q.user for q in job.unanswered)

    _rerun_where(fight, misaddressed)


def readdress_gm(fight: Fight) -> None:
    """The first GM gets the GM's pickers, so a new one needs new ones."""
    _rerun_where(fight, lambda job: any(q.user is None and q.secret for q in job.unanswered))
