"""What the table's picture shows of a position: public facts, and none that is not drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import Bid, Card, Suit, View
from bot.engine.deal import Phase
from bot.engine.rules import side_of
from bot.engine.scoring import Award
from bot.engine.trick import Trick
from bot.ui.words import Words


class Scored(NamedTuple):
    """The hand before this one."""

    number: int
    trumps: Suit
    awards: tuple[Award, ...]
    # The last two: the very last plays itself, so nobody has yet seen the one before it finished.
    # None are shown of a hand that was finished early, as nobody chose them.
    tricks: tuple[Trick, ...]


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


def scene_of(say: Words, view: View, names: tuple[str, ...], early: bool = False) -> Scene:
    """`early` says that the last hand was finished early."""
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
        settled=view.phase not in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN),
        redealt=opening and view.redealt and len(view.bids) < 2,
        bids=tuple(zip((view.eldest, view.dealer), view.bids, strict=False)) if opening else (),
        trick=view.trick if opening or view.trick.plays else view.tricks[-1],
        previous=view.tricks[-1] if view.tricks and view.trick.plays else None,
        scored=Scored(last.number, last.trumps, last.awards, () if early else last.tricks[-2:])
        if opening and last
        else None,
    )


def seats_of(side: int, names: Sequence[str]) -> list[int]:
    return [seat for seat in range(len(names)) if side_of(seat, len(names)) == side]
