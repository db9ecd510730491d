"""A position in words. The table, the hand and the replay all tell it the same way."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto

from bot.engine import Bid, Suit, View
from bot.engine.cards import in_order
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.engine.scoring import HandSummary, Source
from bot.engine.trick import Trick
from bot.sentences import About, Sentence
from bot.tables.table import Author, Catch
from bot.ui.names import Names
from bot.ui.pictures.scene import spoken_card
from bot.ui.pictures.table import table_picture
from bot.ui.screen import Picture
from bot.ui.text import SUITS, chip, chips, dotted, lines, small, symbol
from bot.ui.words import capital

BID_MADE = {
    Bid.STAND: About(Sentence("{name} stood."), Sentence("You stood.")),
    Bid.BEG: About(Sentence("{name} begged."), Sentence("You begged.")),
    Bid.GIVE: About(Sentence("{name} gave a point."), Sentence("You gave a point.")),
    Bid.RUN: About(Sentence("{name} ran the cards to {cards}."), Sentence("You ran the cards to {cards}.")),
}
PLAYED = About(Sentence("{name} played {card}."), Sentence("You played {card}."))
AWARDS = {
    Source.TRUMP: Sentence("{card}"),
    Source.GIFT: Sentence("a gift"),
    Source.TURNED_JACK: Sentence("the turned {card}"),
    Source.GAME_POINT: Sentence("the game point"),
}
# Who made a move that its player did not: the {name} of the sentences above.
MOVED_FOR = {
    Author.CLOCK: About(Sentence("The clock (for {name})"), Sentence("The clock (for you)")),
    Author.COMPUTER: About(Sentence("A computer (for {name})"), Sentence("A computer (for you)")),
}


class Task(Enum):
    """What the player to move must do."""

    STAND_OR_BEG = auto()
    GIVE_OR_RUN = auto()
    DISCARD = auto()
    LEAD = auto()
    PLAY = auto()


class Story:
    def __init__(
        self,
        view: View,
        names: Names,
        one_hand: bool = False,
        finished_early: int = 0,
        catch: Catch | None = None,
    ) -> None:
        """`finished_early` is the number of the last hand that was finished early. `catch` is still news."""
        self.view, self.names, self.say = view, names, names.say
        self.catch = catch if catch and catch.hand + 1 >= view.hand_number else None  # An older one is stale.
        self.one_hand = one_hand  # This hand is the whole game, so there is no target.
        self.early = view.last_hand is not None and view.last_hand.number == finished_early

    def trumps(self) -> str:
        view = self.view
        bidding = view.phase in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN)
        told = self.say(
            Sentence("{suit} proposed") if bidding else Sentence("{suit} are trumps"),
            suit=self.say(SUITS[view.trumps]),
        )
        return f"{symbol(view.trumps)} {capital(told)}"

    def scores(self) -> str:
        target = None if self.one_hand else self.say("to {target}", target=self.view.rules.target)
        return dotted(*self.names.totals(self.view.scores), target)

    def deal(self) -> str:
        view, tell = self.view, self.names.tell
        told = [
            tell(
                About(
                    Sentence("{name} dealt again, as the cards ran out, and turned {card}."),
                    Sentence("You dealt again, as the cards ran out, and turned {card}."),
                )
                if view.redealt
                else About(
                    Sentence("{name} dealt and turned {card}."), Sentence("You dealt and turned {card}.")
                ),
                view.dealer,
                card=chip(view.turned[0]),
            )
        ]
        return " ".join([*told, *map(self._bid, view.bids)])

    def _bid(self, bid: Bid) -> str:
        view = self.view
        seat = view.eldest if bid in (Bid.STAND, Bid.BEG) else view.dealer
        fact = (
            About(
                Sentence("{name} ran the cards until none were left."),
                Sentence("You ran the cards until none were left."),
            )
            if bid is Bid.RUN and not view.turned[1:]
            else BID_MADE[bid]
        )
        return self._tell(fact, seat, self.names.seats[seat].bid_by, cards=chips(view.turned[1:]))

    def _latest_move(self, fact: About, seat: int, **blanks: object) -> str:
        return self._tell(fact, seat, self.names.seats[seat].moved_by, **blanks)

    def _tell(self, fact: About, seat: int, author: Author, **blanks: object) -> str:
        """Tell of a seat's move. One that the clock or a computer made for a person is told as theirs."""
        if self.names.seats[seat].user_id is not None and (mover := MOVED_FOR.get(author)):
            return self.say(fact.they, name=self.names.tell(mover, seat), **blanks)
        return self.names.tell(fact, seat, **blanks)

    def plays(self, trick: Trick) -> str:
        return ", ".join(f"{self.names[seat]} {chip(card)}" for seat, card in trick.plays)

    def taken(self, trick: Trick, trumps: Suit) -> str:
        return f"{self.plays(trick)} → {self._took(trick, trumps)}"

    def _took(self, trick: Trick, trumps: Suit) -> str:
        points = trick.points(trumps)
        return self.names.tell(
            About(Sentence("{name} took **+{points}**"), Sentence("You took **+{points}**"))
            if points
            else About(Sentence("{name} took it"), Sentence("You took it")),
            trick.taker(trumps),
            points=points,
        )

    def caught(self) -> str | None:
        """The event of the hand: that a ten or a five has been caught."""
        if not (catch := self.catch):
            return None
        own = [card for seat, card in catch.trick.plays if seat == self.names.reader and card in catch.cards]
        if own:
            told = self.say("{name} caught your {cards}!", name=self.names[catch.seat], cards=chips(own))
        else:
            caught = About(Sentence("{name} caught {cards}!"), Sentence("You caught {cards}!"))
            told = self.names.tell(caught, catch.seat, cards=chips(catch.cards))
        return f"🎯 **{told}**"

    def scored(self, hand: HandSummary) -> str:
        suit = self.say(SUITS[hand.trumps])
        return self.say(
            Sentence("Hand {hand} was finished early: {points}")
            if self.early
            else Sentence("Hand {hand}, with {suit} as trumps: {points}"),
            hand=hand.number,
            suit=suit,
            points=self.points(hand),
        )

    def points(self, hand: HandSummary) -> str:
        say, told = self.say, []
        for side in range(len(self.view.scores)):
            if own := [award for award in hand.awards if award.side == side]:
                items = say.all_of(say(AWARDS[a.source], card=a.card and chip(a.card)) for a in own)
                told.append(
                    say(
                        "{side} **+{points}** for {items}",
                        side=self.names.side(side),
                        points=sum(a.points for a in own),
                        items=items,
                    )
                )
        return dotted(*told) or say("no points")

    def early_finish(self) -> str | None:
        """Who took what in a hand that was just finished early. It is news until a trick is taken."""
        view = self.view
        return self.scored(view.last_hand) if view.last_hand and self.early and not view.tricks else None

    def so_far(self) -> list[str]:
        """The hand in play, from its deal to the cards on the table."""
        view = self.view
        tricks = [self.taken(trick, view.trumps) for trick in view.tricks]
        tricks += [self.plays(view.trick)] * bool(view.trick.plays)
        return [f"{self.trumps()}. {self.deal()}", *(f"{n}. {trick}" for n, trick in enumerate(tricks, 1))]

    def cards_in_words(self) -> str:
        """The reader's own cards, for a screen reader, which may skip buttons that are not enabled."""
        spoken = (spoken_card(self.say, card, card.points(self.view.trumps)) for card in self.view.hand)
        return self.say("You hold {cards}.", cards=self.say.all_of(spoken))

    def news(self) -> str:
        """What has just happened: the cards on the table, or else the trick just taken, or the last bid."""
        view, tell = self.view, self._latest_move
        if view.trick.plays:
            plays = enumerate(view.trick.plays)
            return " ".join(
                tell(
                    PLAYED if n else About(Sentence("{name} led {card}."), Sentence("You led {card}.")),
                    seat,
                    card=chip(card),
                )
                for n, (seat, card) in plays
            )
        if view.tricks:
            return f"{self._took(view.tricks[-1], view.trumps)}."
        return self._bid(view.bids[-1]) if view.bids else ""

    def last_move(self) -> str:
        """Who played what, for someone who has looked away."""
        view = self.view
        if view.tricks and not view.trick.plays:
            seat, card = view.tricks[-1].plays[-1]
            return f"{self._latest_move(PLAYED, seat, card=chip(card))} {self.news()}"
        return self.news() or self.deal()

    def picture(self) -> Picture:
        """The table, with the reader's own cards if the view is a player's."""
        hand, caught = in_order(self.view.hand), self.catch and (self.catch.trick, self.catch.trumps)
        picture = table_picture(
            self.say, self.view, self.names.drawn, self.one_hand, self.early, hand=hand, caught=caught
        )
        return replace(picture, instead=self.position())

    def position(self) -> str:
        """The lines that stand in for the picture. Like it, they keep the old hand until a trick is taken."""
        view, say, last = self.view, self.say, self.view.last_hand
        told = [dotted(self.trumps(), self.scores())]
        if view.tricks:
            trick = view.tricks[-1]  # Until the next lead, the news says who took it.
            shown = self.taken(trick, view.trumps) if view.trick.plays else self.plays(trick)
            told.append(say("Last trick: {trick}", trick=shown))
        elif last and not self.early:
            told += [
                self.scored(last),
                small(dotted(*(self.taken(trick, last.trumps) for trick in last.tricks[-2:]))) or "",
            ]
        return lines(*told)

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
