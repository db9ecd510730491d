"""What the picture of a table shows, as plain data and in words for a screen reader."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from bot.engine import Bid, Card, Suit, View
from bot.engine.deal import Phase
from bot.engine.rules import side_of
from bot.engine.scoring import Award, Source
from bot.engine.trick import Trick
from bot.sentences import Plural, Sentence
from bot.ui.text import SUITS
from bot.ui.words import Words, capital

LONGEST_ALT = 1024
COURT = {"J": Sentence("jack"), "Q": Sentence("queen"), "K": Sentence("king"), "A": Sentence("ace")}
ALT_TOTAL = Sentence("The total for {names} is {total} of {target}.")
ALT_BIDS = {
    Bid.STAND: Sentence("{name} stood."),
    Bid.BEG: Sentence("{name} begged."),
    Bid.GIVE: Sentence("{name} gave a point."),
    Bid.RUN: Sentence("{name} ran the cards."),
}
ALT_LAST_TRICK = Sentence("The last trick went like this.")
ALT_EXTRAS = {
    Source.GIFT: Sentence("a gift"),
    Source.TURNED_JACK: Sentence("a turned jack"),
    Source.GAME_POINT: Sentence("the game point"),
}


class Scored(NamedTuple):
    """The hand before this one."""

    number: int
    trumps: Suit
    awards: tuple[Award, ...]
    # The last two tricks: the final one is played automatically, so nobody saw the one before it finish.
    # Empty for a hand that was finished early, as nobody chose those cards.
    tricks: tuple[Trick, ...]


class Caught(NamedTuple):
    """The ten or five of trumps, or both, taken from opponents in one trick."""

    taker: int
    plays: tuple[tuple[int, Card], ...]  # (seat, card)


@dataclass(frozen=True, slots=True)
class Held:
    """The reader's own cards. They are kept out of the repr, so that no log can hold them."""

    say: Words
    cards: tuple[Card, ...] = field(repr=False)
    trumps: Suit
    settled: bool


class Scene(NamedTuple):
    say: Words
    names: tuple[str, ...]
    totals: tuple[int, ...]  # by side
    target: int | None  # None if one hand is the whole game
    dealer: int
    turn: int | None
    turned: Card
    settled: bool
    redealt: bool
    bids: tuple[tuple[int, Bid], ...]  # (seat, bid)
    trick: Trick  # the one in play, or else the one just taken
    previous: Trick | None
    scored: Scored | None
    hand: Held | None
    caught: Caught | None

    @property
    def trumps(self) -> Suit:
        return self.turned.suit

    @property
    def taker(self) -> int | None:
        return self.trick.taker(self.trumps) if len(self.trick.plays) == len(self.names) else None

    @property
    def winning(self) -> int | None:
        """The seat whose card is the best so far, once another has been played against it."""
        return self.trick.taker(self.trumps) if len(self.trick.plays) > 1 else None


def scene_of(
    say: Words,
    view: View,
    names: tuple[str, ...],
    early: bool = False,
    *,
    hand: Sequence[Card] = (),
    caught: tuple[Trick, Suit] | None = None,
) -> Scene:
    """Build a view's scene. `early`: the last hand ended early. `caught`: a whole trick and its trumps."""
    settled = view.phase not in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN)
    # Bids and the old hand are news until the first trick is taken: by then every seat has had a turn.
    opening, last = not view.tricks, view.last_hand
    return Scene(
        say=say,
        names=names,
        totals=view.scores,
        target=view.rules.target,
        dealer=view.dealer,
        turn=view.turn,
        turned=view.turned[-1],
        settled=settled,
        redealt=opening and view.redealt and len(view.bids) < 2,
        bids=tuple(zip((view.eldest, view.dealer), view.bids, strict=False)) if opening else (),
        trick=view.trick if opening or view.trick.plays else view.tricks[-1],
        previous=view.tricks[-1] if view.tricks and view.trick.plays else None,
        scored=Scored(last.number, last.trumps, last.awards, () if early else last.tricks[-2:])
        if opening and last
        else None,
        hand=Held(say, tuple(hand), view.trumps, settled) if hand else None,
        caught=_caught_in(*caught) if caught else None,
    )


def _caught_in(trick: Trick, trumps: Suit) -> Caught | None:
    plays = tuple(play for play in trick.plays if play[1] in trick.caught(trumps) and play[1].rank in "T5")
    return Caught(trick.taker(trumps), plays) if plays else None


def seats_of(side: int, names: Sequence[str]) -> list[int]:
    return [seat for seat in range(len(names)) if side_of(seat, len(names)) == side]


def within_limit(passages: Iterable[str]) -> str:
    """Join as many whole passages as fit Discord's alt text limit. Put the least important last."""
    return [text for text in accumulate(passages, "{} {}".format) if len(text) <= LONGEST_ALT][-1]


def side_named(say: Words, side: int, names: Sequence[str]) -> str:
    return say.all_of(names[seat] for seat in seats_of(side, names))


@lru_cache(maxsize=64)
def table_alt(scene: Scene, whole_names: tuple[str, ...]) -> str:
    """Return the table's alt text, with full names if it fits, or else the picture's shortened ones."""
    whole = " ".join(_told(scene._replace(names=whole_names)))
    return whole if len(whole) <= LONGEST_ALT else within_limit(_told(scene))


def told_trumps(hand: Held) -> str:
    sentence = Sentence("{suit} are trumps") if hand.settled else Sentence("{suit} proposed")
    return capital(hand.say(sentence, suit=hand.say(SUITS[hand.trumps])))


def told_hand(hand: Held) -> str:
    cards = (spoken_card(hand.say, card, card.points(hand.trumps)) for card in hand.cards)
    return hand.say("You hold {cards}.", cards=hand.say.all_of(cards))


def _told(scene: Scene) -> Iterator[str]:
    say, names = scene.say, scene.names
    if scene.caught:
        for seat, card in scene.caught.plays:
            taker, spoken = names[scene.caught.taker], spoken_card(say, card, card.points(card.suit))
            yield say("{name} caught {card} from {loser}.", name=taker, card=spoken, loser=names[seat])
    trumps = (
        Sentence("Trumps are {suit}, with {card} turned up.")
        if scene.settled
        else Sentence("The proposed trumps are {suit}, with {card} turned up.")
    )
    yield say(trumps, suit=say(SUITS[scene.trumps]), card=spoken_card(say, scene.turned))
    if scene.hand:
        yield told_hand(scene.hand)
    for side, total in enumerate(scene.totals):
        sentence = ALT_TOTAL if scene.target else Sentence("The total for {names} is {total}.")
        yield say(sentence, names=side_named(say, side, names), total=total, target=scene.target)
    yield say(
        Sentence("The last deal was thrown in, and {name} dealt again.")
        if scene.redealt
        else Sentence("The dealer is {name}."),
        name=names[scene.dealer],
    )
    for seat, bid in scene.bids:
        yield say(ALT_BIDS[bid], name=names[seat])
    yield from _trick(scene, scene.trick, scene.trumps)
    if scene.turn is not None:
        yield say("The next to move is {name}.", name=names[scene.turn])
    if scene.previous:
        yield " ".join([say(ALT_LAST_TRICK), *_trick(scene, scene.previous, scene.trumps)])
    if scene.scored:
        yield from _scored(scene, scene.scored)


def _scored(scene: Scene, hand: Scored) -> Iterator[str]:
    say = scene.say
    yield say(
        "In hand {number}, just scored, trumps were {suit}.", number=hand.number, suit=say(SUITS[hand.trumps])
    )
    if not hand.tricks:
        yield say("It was finished early.")
    for side in range(len(scene.totals)):
        names, won = side_named(say, side, scene.names), [a for a in hand.awards if a.side == side]
        told = [
            spoken_card(say, a.card) if a.card and a.source is Source.TRUMP else say(ALT_EXTRAS[a.source])
            for a in won
        ]
        if won:
            yield say(
                "{names} scored {total}, for {awards}.",
                names=names,
                total=sum(a.points for a in won),
                awards=say.all_of(told),
            )
        else:
            yield say("{names} scored nothing.", names=names)
    for heading, trick in zip(
        (ALT_LAST_TRICK, Sentence("The trick before it went like this.")), hand.tricks[::-1], strict=False
    ):
        yield " ".join([say(heading), *_trick(scene, trick, hand.trumps)])


def _trick(scene: Scene, trick: Trick, trumps: Suit) -> Iterator[str]:
    say, names = scene.say, scene.names
    for n, (seat, card) in enumerate(trick.plays):
        spoken = spoken_card(say, card, card.points(trumps))
        yield say(
            Sentence("{name} played {card}.") if n else Sentence("{name} led {card}."),
            name=names[seat],
            card=spoken,
        )
    if len(trick.plays) == len(names):
        yield say(
            Plural("{name} took the trick for {count} point.", "{name} took the trick for {count} points."),
            name=names[trick.taker(trumps)],
            count=trick.points(trumps),
        )
    elif len(trick.plays) > 1:
        yield say("So far the best card is that of {name}.", name=names[trick.taker(trumps)])


@cache
def spoken_card(say: Words, card: Card, points: int = 0) -> str:
    rank = say(COURT[card.rank]) if card.rank in COURT else card.face
    sentence = Sentence("the {rank} of {suit} (+{points})") if points else Sentence("the {rank} of {suit}")
    return say(sentence, rank=rank, suit=say(SUITS[card.suit]), points=points)
