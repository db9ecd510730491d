"""A verified record as text. It is ASCII apart from names, so that any console can print it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.engine import Bid, Card, Game, Rules
from bot.engine.cards import MOVES
from bot.engine.deal import Deal, Phase
from bot.engine.rules import STANDARD, side_count
from bot.engine.scoring import Award, HandSummary, Source
from bot.engine.settled import is_settled, playout
from bot.engine.trick import Trick
from bot.records.endings import Ending, Presence
from bot.records.format import Verified

LONGEST_NAME = 40
_BIDS = {Bid.STAND: "stands", Bid.BEG: "begs", Bid.GIVE: "gives", Bid.RUN: "runs the cards"}
_ENDINGS = {
    Ending.PLAYED: "The game was played to its end.",
    Ending.RESIGNED: "The game ended by resignation.",
    Ending.CLAIMED: "The game was ended early, because one side's opponents had all left.",
    Ending.LAST_HAND: "The game ended with the last hand that its format allows.",
    Ending.ABANDONED: "The game was closed because everyone was away.",
    Ending.MODERATOR: "A moderator ended the game.",
    Ending.RESTORED: "The game was closed when the bot was restored from a backup.",
    Ending.CHANNEL_GONE: "The game was closed because its channel was gone.",
}
_DEPARTURES = {Presence.RESIGNED: "resigned", Presence.AWAY: "was away at the end"}


class _Names(NamedTuple):
    seats: list[str]
    sides: list[str]


def transcript(verified: Verified) -> str:
    """The whole game with every card face up. There is no newline at its end."""
    names, positions = _names(verified.players), verified.positions
    lines = [f"Seed hash: {verified.seed_hash}", f"Rules: {_rules(positions[0].rules)}"]
    lines += [f"Seat {seat}: {_printable(name)}" for seat, name in enumerate(verified.players)]
    if len(names.sides) < len(names.seats):
        lines.append(f"Partners: {' against '.join(names.sides)}")
    for _, group in groupby(range(len(positions)), key=lambda n: positions[n].deal.number):
        first, *rest = group
        stop = first + len(rest) + 1
        lines += ["", *_deal(names, positions[first : stop + 1], verified.moves[first:stop])]
    return "\n".join([*lines, "", *_ending(names, verified)])


def _deal(names: _Names, positions: Sequence[Game], moves: Sequence[str]) -> Iterator[str]:
    """The lines for one deal. `positions` ends just after its last move, which may have dealt the next."""
    deal, end = positions[0].deal, positions[-1]
    yield f"Deal {deal.number} (hand {positions[0].hand_number}), dealt by {names.seats[deal.dealer]}"
    yield from _hands(names, deal)
    yield f"  Turned: {_cards(deal.turned)}"
    for before, move, after in zip(positions, moves, positions[1:], strict=False):
        if isinstance(bid := MOVES[move], Bid):
            yield f"  {names.seats[before.deal.turn]} {_BIDS[bid]}."
        if after.deal.number != deal.number:
            break
        deal = after.deal
        if bid is Bid.RUN:
            yield f"  Turned: {_cards(deal.turned[1:])}"
            yield from _hands(names, deal)
    over = end.deal.number != deal.number
    if over and end.redealt:
        yield "  The stock ran out, so the deal is thrown in."
        return
    if deal.phase in (Phase.DISCARD, Phase.PLAY):
        yield f"  Trumps: {deal.trumps.word}"
    for seat in deal.from_eldest:
        if deal.discards[seat]:
            yield f"  {names.seats[seat]} discards {_cards(deal.discards[seat])}"
    hand = end.last_hand if over and end.last_hand else deal
    yield from _play(names, hand, _finished_from(positions, moves))
    yield f"  Totals: {_totals(names, end.scores)}"


def _finished_from(positions: Sequence[Game], moves: Sequence[str]) -> int | None:
    """The first trick that Finish hand may have played. A record does not say, so it is inferred."""
    for number, game in enumerate(positions[: len(moves) - positions[0].players]):
        if is_settled(game) and playout(game) == list(moves[number:]):
            return len(game.deal.tricks) + 1
    return None


def _hands(names: _Names, deal: Deal) -> Iterator[str]:
    for seat in deal.from_eldest:
        yield f"  {names.seats[seat]} holds {_cards(deal.hands[seat])}"


def _play(names: _Names, hand: HandSummary | Deal, finished_from: int | None) -> Iterator[str]:
    for number, trick in enumerate(hand.tricks, 1):
        if number == finished_from:
            yield "  The totals are settled, and the rest of the cards fall as Finish hand would play them."
        points = trick.points(hand.trumps)
        taken = f"{names.seats[trick.taker(hand.trumps)]} takes it{f' for {points}' if points else ''}"
        yield f"  Trick {number}: {_plays(names, trick)}; {taken}"
    if isinstance(hand, Deal) and hand.trick.plays:
        yield f"  Trick {len(hand.tricks) + 1}: {_plays(names, hand.trick)}; unfinished"
    for side, name in enumerate(names.sides):
        if awards := [award for award in hand.awards if award.side == side]:
            total = sum(award.points for award in awards)
            yield f"  Points for {name}: {total} ({', '.join(map(_award, awards))})"


def _ending(names: _Names, verified: Verified) -> Iterator[str]:
    yield _ENDINGS[verified.ending]
    for name, seat in zip(names.seats, verified.seats, strict=False):
        if seat.left:
            yield f"{name} {_DEPARTURES[seat]}."
    yield f"Final totals: {_totals(names, verified.positions[-1].scores)}"
    shared = len({seat % len(names.sides) for seat in verified.winners}) > 1
    winners = " & ".join(names.seats[seat] for seat in verified.winners) or "nobody"
    yield f"Winner: {winners}{' (shared)' * shared}"


def _names(players: Sequence[str]) -> _Names:
    plain = [_printable(name) for name in players]
    seats = [name if plain.count(name) == 1 else f"{name} [{n}]" for n, name in enumerate(plain)]
    sides = side_count(len(seats))
    return _Names(seats, [" & ".join(seats[side::sides]) for side in range(sides)])


def _printable(name: str) -> str:
    """Shorten a name and mask its control characters, which could move the cursor or reverse the text."""
    return "".join(c if c.isprintable() else "?" for c in name[:LONGEST_NAME]).strip() or "?"


def _rules(rules: Rules) -> str:
    target = [f"target {rules.target}"] if rules.target != STANDARD.target else []
    return ", ".join(["lively"] * rules.lively + [*target, *rules.house_rules]) or "standard"


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(card.face + card.suit for card in cards)


def _plays(names: _Names, trick: Trick) -> str:
    return ", ".join(f"{names.seats[seat]} {_cards([card])}" for seat, card in trick.plays)


def _award(award: Award) -> str:
    if award.card is None:
        return f"{award.source.replace('_', ' ')} {award.points}"
    turned = "turned " if award.source is Source.TURNED_JACK else ""
    return f"{turned}{_cards([award.card])} {award.points}"


def _totals(names: _Names, scores: Sequence[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names.sides, scores, strict=True))
