"""A position in words. The table, the hand and the replay all tell it the same way."""

from dataclasses import replace

from bot.engine import Bid, Suit, View
from bot.engine.cards import in_order
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE
from bot.engine.scoring import HandSummary, Source
from bot.engine.trick import Trick
from bot.sentences import About, Plural, Sentence
from bot.tables.table import Author, Catch
from bot.ui.names import Names
from bot.ui.pictures.scene import spoken_card
from bot.ui.pictures.table import table_picture
from bot.ui.screen import Picture
from bot.ui.text import SUITS, bold, chip, chips, dotted, lines, small, symbol
from bot.ui.words import capital

BID_MADE = {
    Bid.STAND: About(Sentence("{name} stood."), Sentence("You stood.")),
    Bid.BEG: About(Sentence("{name} begged."), Sentence("You begged.")),
    Bid.GIVE: About(Sentence("{name} gave a point."), Sentence("You gave a point.")),
    Bid.RUN: About(Sentence("{name} ran the cards to {cards}."), Sentence("You ran the cards to {cards}.")),
}
RAN_OUT = About(
    Sentence("{name} ran the cards until none were left."),
    Sentence("You ran the cards until none were left."),
)
DEALT = About(Sentence("{name} dealt and turned {card}."), Sentence("You dealt and turned {card}."))
DEALT_AGAIN = About(
    Sentence("{name} dealt again, as the cards ran out, and turned {card}."),
    Sentence("You dealt again, as the cards ran out, and turned {card}."),
)
LED = About(Sentence("{name} led {card}."), Sentence("You led {card}."))
PLAYED = About(Sentence("{name} played {card}."), Sentence("You played {card}."))
AWARDS = {
    Source.TRUMP: Sentence("{card}"),
    Source.GIFT: Sentence("a gift"),
    Source.TURNED_JACK: Sentence("the turned {card}"),
    Source.GAME_POINT: Sentence("the game point"),
}
# Fills {name} in the sentences above when the clock or a computer moved for a player.
MOVED_FOR = {
    Author.CLOCK: About(Sentence("The clock (for {name})"), Sentence("The clock (for you)")),
    Author.COMPUTER: About(Sentence("A computer (for {name})"), Sentence("A computer (for you)")),
}
WAITING = {
    Phase.STAND_OR_BEG: Sentence("Waiting for {name} to stand or beg"),
    Phase.GIVE_OR_RUN: Sentence("Waiting for {name} to give a point or run the cards"),
    Phase.DISCARD: Plural(
        "Waiting for {name} to discard {count} card", "Waiting for {name} to discard {count} cards"
    ),
    Phase.PLAY: Sentence("Waiting for {name} to play"),
}


class Story:
    def __init__(
        self,
        view: View,
        names: Names,
        one_hand: bool = False,
        finished_early: int = 0,
        catch: Catch | None = None,
    ) -> None:
        """Describe `view`, announcing `catch`. `finished_early` numbers the last hand finished early."""
        self.view, self.names, self.say = view, names, names.say
        self.catch = catch if catch and catch.hand + 1 >= view.hand_number else None  # Drop a stale catch.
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
        view = self.view
        dealt = self.names.tell(
            DEALT_AGAIN if view.redealt else DEALT, view.dealer, card=chip(view.turned[0])
        )
        return " ".join([dealt, *map(self._bid, view.bids)])

    def _bid(self, bid: Bid) -> str:
        view = self.view
        seat = view.eldest if bid in (Bid.STAND, Bid.BEG) else view.dealer
        fact = RAN_OUT if bid is Bid.RUN and not view.turned[1:] else BID_MADE[bid]
        return self._tell(fact, seat, self.names.seats[seat].bid_by, cards=chips(view.turned[1:]))

    def _played(self, trick: Trick, number: int) -> str:
        seat, card = trick.plays[number]
        return self._tell(PLAYED if number else LED, seat, self.names.seats[seat].moved_by, card=chip(card))

    def _tell(self, fact: About, seat: int, author: Author, **blanks: object) -> str:
        """Describe a seat's move, naming the clock or a computer if it moved for the person."""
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
        """The line that announces a caught ten or five, if there is one."""
        if not (catch := self.catch):
            return None
        own = [card for seat, card in catch.trick.plays if seat == self.names.reader and card in catch.cards]
        if own == [*catch.cards]:
            told = self.say("{name} caught your {cards}!", name=self.names[catch.seat], cards=chips(own))
        else:
            caught = About(Sentence("{name} caught {cards}!"), Sentence("You caught {cards}!"))
            told = self.names.tell(caught, catch.seat, cards=chips(catch.cards))
        return f"🎯 **{told}**"

    def scored(self, hand: HandSummary) -> str:
        suit, points = self.say(SUITS[hand.trumps]), self.points(hand)
        if self.early:
            return self.say("Hand {hand} was finished early: {points}", hand=hand.number, points=points)
        return self.say(
            "Hand {hand}, with {suit} as trumps: {points}", hand=hand.number, suit=suit, points=points
        )

    def points(self, hand: HandSummary) -> str:
        say, told = self.say, []
        for side in range(len(self.view.scores)):
            if own := [award for award in hand.awards if award.side == side]:
                items = say.all_of(say(AWARDS[a.source], card=a.card and chip(a.card)) for a in own)
                name, points = self.names.side(side), sum(award.points for award in own)
                told.append(say("{side} **+{points}** for {items}", side=name, points=points, items=items))
        return dotted(*told) or say("no points")

    def early_finish(self) -> str | None:
        """The points of a hand just finished early, shown until the next hand's first trick is taken."""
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
        view = self.view
        if view.trick.plays:
            return " ".join(self._played(view.trick, n) for n in range(len(view.trick.plays)))
        if view.tricks:
            return f"{self._took(view.tricks[-1], view.trumps)}."
        return self._bid(view.bids[-1]) if view.bids else ""

    def last_move(self) -> str:
        """Who played what, for someone who has looked away."""
        view = self.view
        if view.tricks and not view.trick.plays:
            return f"{self._played(view.tricks[-1], -1)} {self.news()}"
        return self.news() or self.deal()

    def picture(self) -> Picture:
        """The table, with the reader's own cards if the view is a player's."""
        hand, caught = in_order(self.view.hand), self.catch and (self.catch.trick, self.catch.trumps)
        picture = table_picture(
            self.say, self.view, self.names.drawn, self.one_hand, self.early, hand=hand, caught=caught
        )
        return replace(picture, instead=self.position())

    def position(self) -> str:
        """The text shown in place of the picture. Both show the last hand until a trick is taken."""
        view, say, last = self.view, self.say, self.view.last_hand
        told = [dotted(self.trumps(), self.scores())]
        if view.tricks:
            trick = view.tricks[-1]  # Until the next lead, `news` says who took this trick.
            shown = self.taken(trick, view.trumps) if view.trick.plays else self.plays(trick)
            told.append(say("Last trick: {trick}", trick=shown))
        elif last and not self.early:
            told += [
                self.scored(last),
                small(dotted(*(self.taken(trick, last.trumps) for trick in last.tricks[-2:]))) or "",
            ]
        return lines(*told)

    def waiting(self, in_bold: bool = False) -> str:
        """Who is to move, and what they must do."""
        view, seat = self.view, self.view.turn or 0
        leading = view.phase is Phase.PLAY and not view.trick.plays
        return self.say(
            Sentence("Waiting for {name} to lead") if leading else WAITING[view.phase],
            name=bold(self.names[seat]) if in_bold else self.names[seat],
            count=view.hand_sizes[seat] - HAND_SIZE,
        )
