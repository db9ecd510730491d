"""A position in words. The table, the hand and the replay all tell it the same way."""

from collections.abc import Mapping, Sequence

from bot.engine import Bid, Suit, View
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.engine.scoring import Award
from bot.engine.trick import Trick
from bot.ui.names import Names
from bot.ui.text import chip, chips, dotted, lines, small, symbol
from bot.ui.words import Sentence
from bot.ui.words import game as words
from bot.ui.words.cards import SUITS
from bot.ui.words.game import Task


class Story:
    def __init__(self, view: View, names: Names) -> None:
        self.view, self.names, self.say = view, names, names.say

    def trumps(self) -> str:
        view = self.view
        bidding = view.phase in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN)
        told = self.say(words.PROPOSED if bidding else words.TRUMPS, suit=self.say(SUITS[view.trumps]))
        return f"{symbol(view.trumps)} {told.capitalize()}"

    def scores(self) -> str:
        return dotted(
            *self.names.totals(self.view.scores), self.say(words.TARGET, target=self.view.rules.target)
        )

    def deal(self) -> str:
        view, tell = self.view, self.names.tell
        told = [
            tell(words.DEALT_AGAIN if view.redealt else words.DEALT, view.dealer, card=chip(view.turned[0]))
        ]
        for bid in view.bids:
            seat = view.eldest if bid in (Bid.STAND, Bid.BEG) else view.dealer
            told.append(tell(words.BID_MADE[bid], seat, cards=chips(view.turned[1:])))
        return " ".join(told)

    def plays(self, trick: Trick) -> str:
        return ", ".join(f"{self.names[seat]} {chip(card)}" for seat, card in trick.plays)

    def taken(self, trick: Trick, trumps: Suit) -> str:
        points = trick.points(trumps)
        took = self.names.tell(
            words.TOOK_POINTS if points else words.TOOK_IT, trick.taker(trumps), points=points
        )
        return f"{self.plays(trick)} → {took}"

    def itemised(self, awards: Sequence[Award]) -> str:
        told = []
        for side in range(len(self.view.scores)):
            if own := [award for award in awards if award.side == side]:
                items = (
                    self.say(words.AWARDS[a.source], card=a.card and chip(a.card), points=a.points)
                    for a in own
                )
                told.append(f"{self.names.side(side)} **+{sum(a.points for a in own)}** ({', '.join(items)})")
        return dotted(*told) or self.say(words.NO_POINTS)

    def past(self) -> str:
        """The last trick and the points. A hand's last trick plays itself, so its last two are shown."""
        view, last, say = self.view, self.view.last_hand, self.say
        finished = last is not None and last.number == view.hand_number
        told: list[str | None] = []
        if last and (finished or not view.tricks):
            for title, trick in zip((words.TRICK_BEFORE, words.LAST_TRICK), last.tricks[-2:], strict=False):
                told.append(say(title, trick=self.taken(trick, last.trumps)))
        elif view.tricks:
            told.append(say(words.LAST_TRICK, trick=self.taken(view.tricks[-1], view.trumps)))
        if last:
            scored = say(words.HAND_SCORED, hand=last.number, points=self.itemised(last.awards))
            told.append(small(scored) if view.tricks and not finished else scored)
        if view.awards and not finished:
            told.append(say(words.THIS_HAND, points=self.itemised(view.awards)))
        return lines(*told)

    def trick(self) -> str | None:
        return (
            self.say(words.ON_THE_TABLE, cards=self.plays(self.view.trick)) if self.view.trick.plays else None
        )

    def task(self, sentences: Mapping[Task, Sentence], **blanks: object) -> str:
        """The one of `sentences` that fits what the player to move must do."""
        view, seat = self.view, self.view.turn or 0
        task = Task.LEAD if view.phase is Phase.PLAY and not view.trick.plays else Task[view.phase.name]
        suit = self.say(SUITS[view.trick.led or view.trumps])
        return self.say(
            sentences[task],
            name=self.names[seat],
            count=view.hand_sizes[seat] - HAND_SIZE,
            suit=suit,
            **blanks,
        )
