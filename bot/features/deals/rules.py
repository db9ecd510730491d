"""Playing a set of deals alone against `hard`. Stored attempts depend on how `Candidate` plays."""

import hmac
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import reduce
from itertools import accumulate, takewhile
from random import Random

from bot.ai import choose
from bot.engine import Game, Move, View
from bot.engine.settled import Settled, is_settled, playout, why_settled
from bot.features.deals import attempts, sets
from bot.features.deals.attempts import Attempt
from bot.features.deals.sets import DealSet, Line
from bot.scheduler import Scheduler, Step
from bot.sentences import Sentence
from bot.store import Connection, people, posts
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Unavailable, Worker

DEALS = 5
PLAYER, COMPUTER = 0, 1
LEVEL = "hard"
Player = Callable[[View, Line], Move]
REMINDER = "deals reminder"  # a kind of notification, sent only to someone who has deals left
REMINDER_SECONDS = 12 * 3600  # before the close


class WhyNot(Enum):
    """The refusals that several kinds of deal set share."""

    NOT_YOURS = Sentence("That is for someone else. `/fives daily` deals your own hands.")
    CLOSED = Sentence("Those deals can no longer be played. `/fives daily` deals today's.")
    UNFINISHED = Sentence("Finish all the deals first.")


@dataclass(frozen=True, slots=True)
class Candidate:
    """One of the deals that a secret gives. The computer deals the even ones, and the player the odd."""

    secret: bytes = field(repr=False)
    number: int

    @classmethod
    def of(cls, deals: DealSet, number: int) -> "Candidate":
        return cls(deals.secret, deals.deals[number].candidate)

    def after(self, line: Sequence[Move] = ()) -> Game:
        dealer = PLAYER if self.number % 2 else COMPUTER
        return reduce(Game.play, line, Game.new(2, seed=self._drawn("cards"), dealer=dealer))

    def chance(self, line: Sequence[Move]) -> Random:
        """The computer's randomness after these moves, so that equal moves meet equal answers."""
        return Random(self._drawn(" ".join(["chance", *line])))

    def computer(self, view: View, line: Line) -> Move:
        return choose(view, LEVEL, self.chance(line))

    def answered(self, line: Line, auto_play: bool) -> Line:
        """The line carried on until the player must choose, or the deal is over. A last card plays itself."""
        game = self.after(line)
        while not is_over(game):
            view = game.view(game.turn)
            forced = len(view.legal) == 1 and (auto_play or len(view.hand) == 1)
            if view.seat == PLAYER and not forced:
                break
            line = (*line, self.computer(view, line))
            game = game.play(line[-1])
        return line

    def decisions(self, line: Line) -> list[tuple[View, Move]]:
        """The player's moves up to where the hand was settled, each with what they could see."""
        games = accumulate(line, Game.play, initial=self.after())
        turns = ((game, move) for game, move in zip(games, line, strict=False) if game.turn == PLAYER)
        return [
            (game.view(PLAYER), move) for game, move in takewhile(lambda turn: not is_settled(turn[0]), turns)
        ]

    def played(self, player: Player, computer: Player) -> tuple[Line, int]:
        """Play the whole deal between these two, and return its moves and its score."""
        game, line = self.after(), list[Move]()
        while not is_over(game):
            seat = game.deal.turn
            line.append((player, computer)[seat](game.view(seat), tuple(line)))
            game = game.play(line[-1])
        return tuple(line), score(game)

    def _drawn(self, purpose: str) -> bytes:
        return hmac.digest(self.secret, f"{self.number}:{purpose}".encode(), "sha256")


def latest_deal(attempt: Attempt) -> Game:
    return Candidate.of(attempt.set, len(attempt.lines) - 1).after(attempt.lines[-1])


def view_of(attempt: Attempt) -> View:
    """What the player sees of an attempt's latest deal."""
    return latest_deal(attempt).view(PLAYER)


def settled_in(attempt: Attempt) -> Settled | None:
    return None if attempt.between_deals else why_settled(latest_deal(attempt))


def is_over(game: Game) -> bool:
    return game.last_hand is not None


def score(game: Game) -> int:
    return game.scores[PLAYER] - game.scores[COMPUTER]


def remembering(computer: Player) -> Player:
    """The computer with its answers cached, so that trying several players on one deal searches less."""
    answers: dict[Line, Move] = {}

    def answer(view: View, line: Line) -> Move:
        if line not in answers:
            answers[line] = computer(view, line)
        return answers[line]

    return answer


class DealService:
    """Makes a person's moves in an attempt, and stores each with the computer's answer."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._database, self._now = scheduler.database, scheduler.now
        # A worker of its own, so that no table waits for these answers.
        self._answerer = Worker()

    async def move(self, attempt: Attempt, number: int, move: Move | None) -> Attempt:
        """Make move `number`, or with None finish a settled hand. Raises `IllegalMove` or `Refusal`."""
        (*before, line), game = attempt.lines, latest_deal(attempt)
        if number != attempt.move_number or is_over(game):
            raise Refusal(Why.STALE)
        if move:
            game.play(move)
        elif not is_settled(game):
            raise Refusal(Why.NOT_SETTLED)
        return await self._carry_on(attempt, before, (*line, move) if move else line, finish=move is None)

    async def next_deal(self, attempt: Attempt) -> Attempt:
        if attempt.finished or not attempt.between_deals:
            raise Refusal(Why.STALE)
        return await self._carry_on(attempt, [*attempt.lines], ())

    async def close(self) -> None:
        await self._answerer.close()

    async def _carry_on(self, old: Attempt, before: list[Line], line: Line, finish: bool = False) -> Attempt:
        """A move is saved with its answer, so a failed search or a crash shows and changes nothing."""
        if not old.set.is_open(self._now().timestamp()):
            raise Refusal(WhyNot.CLOSED)
        deal = Candidate.of(old.set, len(before))
        auto_play = (await self._database.read(people.preferences, old.user_id)).auto_play
        try:
            if not finish:
                line = await self._answerer.run(deal.answered, line, auto_play)
        except Unavailable:
            raise Refusal(Why.THINKER_BUSY) from None
        game = deal.after(line)
        if early := (finish or auto_play) and is_settled(game):
            game = deal.after(line := (*line, *playout(game)))
        scores = old.scores + (score(game),) * is_over(game)
        new = replace(old, lines=(*before, line), scores=scores, finished_early=early)
        if not await self._database.write(attempts.save, old, new):
            raise Refusal(Why.STALE)
        return new


def window_steps(
    deals: DealSet,
    guild_id: int,
    channel_id: int,
    people: Iterable[int],
    conclude: Callable[[Connection], None],
    at_once: bool = False,
) -> Iterator[Step]:
    """The steps of a set that has a deadline: a reminder to `people`, and its close, which calls `conclude`.

    With `at_once` it closes without waiting for the deadline.
    """

    def remind(db: Connection, _: None) -> None:
        fresh = sets.find(db, deals.id)
        for user_id in people if fresh and not fresh.closed else ():
            posts.add(db, REMINDER, guild_id, deals.id, channel_id, to=user_id)

    def close(db: Connection, _: None) -> bool:
        if (fresh := sets.find(db, deals.id)) and fresh.ends_at > deals.ends_at:  # It has been given longer.
            return False
        sets.reveal(db, deals.id)
        conclude(db)
        return True

    yield Step(f"daily:close:{deals.id}", 0 if at_once else deals.closes_at, close)
    yield Step(f"daily:remind:{deals.id}", deals.closes_at - REMINDER_SECONDS, remind)
