"""Where a move loses its points: what became of each scoring trump in the deals of a trial."""

from collections.abc import Iterator, Mapping, Sequence

from bot.ai.bits import CARD, NUMBER
from bot.ai.claims import Claim, Kind, Line, Role
from bot.ai.position import Pile, require_turn
from bot.ai.trial import Trial
from bot.engine import Card, Move, View
from bot.engine.deal import Phase

LONGEST = 6  # tricks in a line of play that is shown
RAREST = 0.01  # the least share of the deals that is worth an example

Plays = list[tuple[int, Card]]


class Lines:
    def __init__(self, view: View, trial: Trial, tried: Mapping[Move, Move]) -> None:
        """`tried` has, for each legal move, the one that stood in for it in the trial."""
        self._view, self._trial = view, trial
        self._points = {move: trial.points[tried[move]] for move in tried}
        self._lines = {move: self._as_played(move, tried[move]) for move in tried}
        own = view.side_of(require_turn(view))
        self._opponents = {seat for seat in range(view.players) if view.side_of(seat) != own}
        self._takers = {move: list(map(self._takers_in, lines)) for move, lines in self._lines.items()}

    def losses(self, move: Move, better: Move) -> dict[Card, float]:
        """The expected points that each scoring trump costs after `move`, the costliest first."""
        trumps, losses = self._view.trumps, dict[Card, float]()
        # An opponent's point counts for less when it is one of two.
        against = -1 / (len(self._view.scores) - 1)
        for sign, tried in ((1, better), (-1, move)):
            for takers in self._takers[tried]:
                for card, seat in takers.items():
                    points = card.points(trumps) * (against if seat in self._opponents else 1)
                    losses[card] = losses.get(card, 0) + sign * points / self._trial.samples
        return dict(sorted(losses.items(), key=lambda loss: -loss[1]))

    def example(self, move: Move, better: Move, prize: Card) -> Claim | None:
        """The shortest line in which `move` costs points, and an opponent takes `prize` only after it."""
        trial = self._trial
        costly = [
            deal
            for deal in range(trial.samples)
            if self._takers[move][deal].get(prize) in self._opponents
            and self._takers[better][deal].get(prize) not in self._opponents
            and self._points[move][deal] < self._points[better][deal]
        ]
        share = len(costly) / trial.samples
        if share < RAREST:
            return None
        line = min((self._until(prize, self._lines[move][deal]) for deal in costly), key=len)
        return Claim(Kind.LINE, move, (prize,), number=share, line=line) if len(line) <= LONGEST else None

    def _as_played(self, move: Move, stand_in: Move) -> list[Sequence[int]]:
        """The stand-in's lines, with the two cards changing places."""
        if move is stand_in:
            return self._trial.lines[move]
        one, other = (NUMBER[self._view.trumps][Card(card)] for card in (move, stand_in))
        swap = bytes.maketrans(bytes((one, other)), bytes((other, one)))
        return [bytes(line).translate(swap) for line in self._trial.lines[stand_in]]

    def _tricks(self, numbers: Sequence[int]) -> Iterator[tuple[Plays, Pile]]:
        view, cards = self._view, CARD[self._view.trumps]
        plays, pile = list(view.trick.plays), Pile.of(view.trick, view.trumps)
        seat = require_turn(view) if view.phase is Phase.PLAY else view.eldest
        for number in numbers:
            plays.append((seat, cards[number]))
            pile, seat = pile.plus(seat, number), (seat + 1) % view.players
            if pile.size == view.players:
                yield plays, pile
                plays, pile, seat = [], Pile(), pile.taker

    def _takers_in(self, numbers: Sequence[int]) -> dict[Card, int]:
        """The seat that took each scoring trump."""
        trumps = self._view.trumps
        return {
            card: pile.taker
            for plays, pile in self._tricks(numbers)
            if pile.points
            for _, card in plays
            if card.points(trumps)
        }

    def _until(self, prize: Card, numbers: Sequence[int]) -> Line:
        line = []
        for plays, _ in self._tricks(numbers):
            line.append(tuple((self._role(seat), card) for seat, card in plays))
            if any(card is prize for _, card in plays):
                break
        return tuple(line)

    def _role(self, seat: int) -> Role:
        if seat in self._opponents:
            return Role.OPPONENT
        return Role.YOU if seat == self._view.seat else Role.PARTNER
