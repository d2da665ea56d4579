"""Answering questions, and the GM's ways of not waiting for an answer."""

from typing import Literal

from pydantic import Field

from bot.core.actions.base import Action, load
from bot.core.actions.rulings import read_ruling, read_typed
from bot.core.dice import Entry, parse_rolled
from bot.core.errors import Refusal
from bot.core.fight import pending
from bot.core.fight.fight import Fight, require_real_dice
from bot.core.narrate.notices import Notice
from bot.core.state.picks import Pick, read_picks
from bot.core.state.prompts import AT_RANDOM, Answer, Question
from bot.core.state.rulings import REFUSED
from bot.core.state.table import Job
from bot.core.views.prompts import draft_key, is_duel, open_job, open_question, people_in
from bot.core.words import listed, match, plural


class PromptAction(Action):
    statuses = ("loose", "open")

    ticket: int


class QuestionAction(PromptAction):
    by_direct_message = True

    index: int

    def find(self, fight: Fight) -> tuple[int, Job, Question]:
        key, job, question = open_question(fight.table, fight.actor.id, self.ticket, self.index)
        if question.key in job.answers:
            raise Refusal(f"{question.name}'s answer is already locked in.")
        return key, job, question


class Tap(QuestionAction):
    """Change a draft answer before locking it in. Nobody else can see the change.

    It says what a pick should become, not how to change it, so a double tap counts once.
    """

    kind = "tap"
    logged = False

    keep: int = Field(default=0, ge=0)
    """How many of the picks so far stay as they are."""
    pick: str = ""
    """The pick that follows them, if any."""
    offered: tuple[str, ...] = ()
    ticked: tuple[str, ...] = ()
    """Of the options `offered` by one menu, those now ticked."""

    def resolve(self, fight: Fight) -> None:
        key, job, question = self.find(fight)
        slot = draft_key(question, fight.actor.id)
        draft = job.drafts.get(slot, ())
        if question.secret:
            picks = (*draft[: self.keep], *map(str, read_picks(self.pick)))
            draft = picks[: question.count]
        else:
            draft = (*(value for value in draft if value not in self.offered), *self.ticked)
        pending.store(fight, key, job.but(drafts=job.drafts | {slot: draft}))


class GiveAnswer(QuestionAction):
    kind = "reply"

    typed: str = ""
    value: str = ""
    """An option's value. With neither this nor `typed`, the draft is locked in."""
    dice: str = ""
    """Real dice for the rolls that the answer leads to."""
    form: dict[str, str] = Field(default_factory=dict)
    """With a `value`, the rest of a ruling."""

    def resolve(self, fight: Fight) -> None:
        key, job, question = self.find(fight)
        slot = draft_key(question, fight.actor.id)
        if question.kind == "ruling":
            self._rule(fight, key, job, question)
            return
        answer = self._answer(question, job.drafts.get(slot, ()))
        dice = self.dice.strip()
        if question.kind == "choice" and dice.isdigit():
            dice = f"{answer[0]} {dice}"
        if question.kind == "die" and answer != AT_RANDOM:
            dice = f"{question.key.partition(':')[0]} {answer[0]}"
        entries = self._entries(fight, job, question, dice)
        job = _answered(job, question, answer)
        job = job.but(drafts=job.drafts | {slot: answer}, entries=(*entries, *job.entries))
        _store_or_rerun(fight, key, job)

    def _rule(self, fight: Fight, key: int, job: Job, question: Question) -> None:
        verdict, form = read_typed(fight, self.typed) if self.typed else (self.value, self.form)
        if verdict == REFUSED:
            pending.store(fight, key, None)
            tried = job.card.headline if job.card else "It is tried"
            fight.emit(Notice(f"{tried}, but the GM rules it out", tone="miss"))
            return
        entries = self._entries(fight, job, question, self.dice.strip())
        job = _answered(job, question, read_ruling(fight, question, verdict, form).as_answer())
        pending.rerun(fight, key, job.but(entries=(*entries, *job.entries)))

    def _entries(self, fight: Fight, job: Job, question: Question, dice: str) -> list[Entry]:
        entries = parse_rolled(dice, load(job.order).labels, fight.actor.id)
        if entries:
            require_real_dice(fight)
        return [entry._replace(roller=question.who) for entry in entries]

    def _answer(self, question: Question, draft: Answer) -> Answer:
        typed, options = self.typed.strip(), {o.label: o.value for o in question.options}
        if question.kind != "ticks" and "random" in (typed.lower(), self.value):
            if question.kind == "choice":
                raise Refusal(f"Choose {listed(options, last='or')}.")
            return AT_RANDOM
        if question.secret:
            return _checked_picks(question, read_picks(typed or " ".join(draft)))
        if question.kind == "die":
            if not (typed.isascii() and typed.isdigit()):
                raise Refusal("Give the number on your die, or random to let the bot roll.")
            return (typed,)
        if question.kind == "ticks":
            if self.value == "all" or typed.lower() == "all":
                return tuple(options.values())
            if typed.lower() in ("none", "nobody"):
                return ()
            named = (match(name, options, "combatant") for name in typed.split(",") if name.strip())
            return tuple(named) or draft
        if self.value in options.values():
            return (self.value,)
        return (match(typed, options, "choice"),)


def _answered(job: Job, question: Question, answer: Answer) -> Job:
    """The job with this answer stored, and everyone's drafts of it dropped."""
    drafts = {k: draft for k, draft in job.drafts.items() if not k.startswith(f"{question.key}/")}
    return job.but(answers=job.answers | {question.key: answer}, drafts=drafts)


def _store_or_rerun(fight: Fight, key: int, job: Job) -> None:
    (pending.store if job.unanswered else pending.rerun)(fight, key, job)


def _checked_picks(question: Question, picks: tuple[Pick, ...]) -> Answer:
    if len(picks) != question.count:
        needed = plural(question.count, question.kind[:-1])
        raise Refusal(f"Choose {needed} from high, low, left and right, then lock in.")
    if any(pick.feint for pick in picks) and not question.feints:
        raise Refusal(
            "A guard has no feint."
            if question.kind == "guards"
            else "That defender can't be feinted. In a duel, a feint needs bluff_defense."
        )
    return tuple(map(str, picks))


class Hurry(PromptAction):
    """Nudge those who have not answered, answer at random for them, or call the whole thing off."""

    kind = "hurry"

    how: Literal["nudge", "random", "cancel"]
    index: int | None = None
    """One question. By default it is everyone else's, or failing that the actor's own."""

    def resolve(self, fight: Fight) -> None:
        key, job = open_job(fight.table, self.ticket)
        duel = is_duel(job)
        takes_part = fight.actor.id in people_in(job) and (self.how == "nudge" or duel)
        if self.how == "random" or not takes_part:
            if not fight.table.is_encounter and self.how == "random":
                raise Refusal("With no encounter there is no GM to pick. Nudge, or withdraw.")
            if not fight.table.is_encounter:
                raise Refusal("Only the two sides of a duel can nudge or withdraw.")
            fight.user.require_gm("nudge, pick for others or cancel")
        late = self._late(fight, job)
        names = listed(dict.fromkeys(question.name for question in late))
        if self.how == "nudge":
            fight.emit(Notice(f"Still waiting for {names}", tone="waiting"))
            for question in late:
                fight.reply.pings += [question.user] if question.user else fight.table.seats.gms[:1]
        elif self.how == "cancel":
            pending.store(fight, key, None)
            verb = "withdraws" if takes_part else "calls it off"
            line = ("", job.card.headline if job.card else "", ": nothing comes of it")
            fight.emit(Notice(f"{fight.actor.name} {verb}", [line]))
        else:
            answer_at_random(fight, key, job, late)
            fight.emit(Notice(f"The GM picks at random for {names}"))

    def _late(self, fight: Fight, job: Job) -> list[Question]:
        named = job.questions if self.index is None else job.questions[self.index : self.index + 1]
        late = [question for question in job.unanswered if question in named]
        if not late:
            raise Refusal("That question has been answered already.")
        own = (fight.actor.id, None) if fight.user.is_gm else (fight.actor.id,)
        return [question for question in late if question.user not in own] or late


def answer_at_random(fight: Fight, key: int, job: Job, questions: list[Question]) -> None:
    """Picks that were locked in with a turn are used before any die."""
    for question in questions:
        job = _answered(job, question, _at_random(fight, question))
    _store_or_rerun(fight, key, job)


def _at_random(fight: Fight, question: Question) -> Answer:
    if question.kind in ("ticks", "ruling"):
        raise Refusal("That question is the GM's own. Answer it, or cancel.")
    if question.kind != "choice":
        # A secret pick is drawn only at the reveal, so it is in no log until then.
        return AT_RANDOM
    roll = fight.dice.roll("choice", f"1d{len(question.options)}")
    return (question.options[roll.total - 1].value,)
