"""Reads a step's message as a player does: its words alone, with nothing tapped."""

import re
from collections import Counter

from bot.core.views.cards import EVERYONE, see_card
from bot.ui.messages.steps import step_message
from tests.club import text

FALLS = r"go(es)? down|falls? (dead|unconscious)|flees?|surrenders?|(is|are) (petrified|destroyed)"
MOVES = (
    r"moves? \d|runs? \d|closes? in|follows?|pushed back|thrown|swept along|falls? \d|of ground"
    r"|lands? prone|carried|rides? it down|climbs"
    r"|lets go|loses hold|flies free|breaks free|flees?|steps? to|gets? no farther"
)
MOVED_BY = r"(sends|slams|clinches|picks up|throws|drops|lets go of) {}\b"
CONDITION_WORDS = {
    "prone": "prone|stands? up|gets? up|to the ground",
    "stood over": "stands? (over|up)|stood over",
    "floored": "prone for|able to get up|to the ground",
    "asleep": "asleep|wakes?",
    "shield lost": "shield",
    "shield broken": "shield",
    "dead": FALLS,
    "down": f"{FALLS}|back in the fight",
    "unconscious": f"{FALLS}|back in the fight",
    "fled": FALLS,
    "surrendered": FALLS,
    "disarmed": "disarmed|picks? up the weapon",
    "dying": f"{FALLS}|back in the fight|out of danger",
    "stabilised": "back in the fight|out of danger",
}


def message_of(cards):
    public = [see_card(card, EVERYONE) for card in cards if card.audience == "table"]
    return step_message(1, 1, public)


class Channel:
    """Members of a unit are counted under the unit's name."""

    def __init__(self, words, everyone):
        self.words = words = words.replace("\n• ", " ")  # A long paragraph's own lines.
        self.unit_of = {who.name: who.unit or who.name for who in everyone}
        self.unit_of |= {who.unit: who.unit for who in everyone if who.unit}
        names = "|".join(map(re.escape, sorted(self.unit_of, key=len, reverse=True)))
        self.name = rf"({names})(?: ×(\d+))?"
        self.paragraphs = [row.partition("🎲")[0] for row in words.splitlines()]
        self.sentences = [s for row in self.paragraphs for s in re.split(r"(?<=[.!]) ", row)]

    @classmethod
    def of_message(cls, cards, everyone):
        return cls(text(message_of(cards)), everyone)

    @classmethod
    def of_every_card(cls, cards, everyone):
        """As if no message were ever too long."""
        public = (card for card in cards if card.audience == "table")
        return cls("\n".join(text(message_of([card])) for card in public), everyone)

    def subjects(self, sentence):
        """Each name with its count, and the rest of the sentence."""
        found = re.match(rf"(?:{self.name}(?:, | and )?)+", sentence)
        names = re.findall(self.name, found[0]) if found else []
        return [(name, int(count or 1)) for name, count in names], sentence[
            found.end() if found else 0 :
        ]

    def about(self, who):
        """What is said with this combatant as a subject."""
        return [
            rest
            for names, rest in map(self.subjects, self.sentences)
            if any(name == who.name or (name == who.unit and count > 1) for name, count in names)
        ]

    def says(self, who, pattern):
        return any(re.search(pattern, rest) for rest in self.about(who))

    def figures(self):
        """The damage, the healing and the wounds that it gives, by name."""
        lost, regained, wounds = Counter(), Counter(), Counter()
        for sentence in self.sentences:
            names, rest = self.subjects(sentence)
            for name, _, amount in re.findall(
                rf"{self.name}(?:'s [a-z ]+?)? for (\d+)\b(?! (?:round|turn))", rest
            ):
                lost[self.unit_of[name]] += int(amount)
            if swung := re.search(rf"at {self.name} and hits for (\d+)", rest):
                lost[self.unit_of[swung[1]]] += int(swung[3])
            taken = re.search(r"takes? ((?:\d+|nothing)\b.*?)(?:(?:,| and) (?!\d|nothing)|$)", rest)
            suffered = re.search(r"suffers? (a|\d+) wound", rest)
            for name, count in names:
                unit = self.unit_of[name]
                if taken:
                    amounts = re.findall(r"(?:^|, | and )(\d+)", taken[1])
                    lost[unit] += count * sum(map(int, amounts))
                regained[unit] += count * sum(map(int, re.findall(r"regains? (\d+) hp", rest)))
                if suffered:
                    wounds[unit] += count * (1 if suffered[1] == "a" else int(suffered[1]))
        return lost, regained, wounds

    def harm_without_a_cause(self, who):
        """Paragraphs in which they take damage, with no source named and nothing done before it."""
        openings = (re.split(r"(?<=[.!]) ", row)[0] for row in self.paragraphs)
        return [
            opening
            for opening in openings
            if who.name in dict(self.subjects(opening)[0])
            and re.search(r"^ takes? \d+", self.subjects(opening)[1])
            and " from " not in opening
        ]

    def plurals_with_a_singular_verb(self):
        return [
            rest
            for names, rest in map(self.subjects, self.sentences)
            if sum(count for _, count in names) > 1 and re.match(r" [a-z]*[^s\W]s\b", rest)
        ]
