"""A position in words. The table, the hand, the lesson and the replay all tell it the same way."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import Bid, Suit, View
from bot.engine.deal import Phase
from bot.engine.rules import HAND_SIZE, side_of
from bot.engine.scoring import Award, Source
from bot.engine.trick import Trick
from bot.store.people import Name
from bot.tables.table import Seat
from bot.ui.text import chip, chips, counted, escaped, lines, symbol, told_apart

_PAST = {Bid.STAND: "stood", Bid.BEG: "begged", Bid.GIVE: "gave a point", Bid.RUN: "ran the cards"}


def raw_names(seats: Sequence[Seat]) -> list[str]:
    """Unescaped, and lettered where two would still be the same. A number would run into the score."""
    people = iter(told_apart([Name(seat.name, seat.username) for seat in seats if seat.user_id is not None]))
    names = ["Computer" if seat.user_id is None else next(people) for seat in seats]
    return [
        f"{name[:29]} {'ABCD'[names[:n].count(name)]}" if names.count(name) > 1 else name
        for n, name in enumerate(names)
    ]


def drawn_names(seats: Sequence[Seat]) -> list[Name]:
    return [Name(name, seat.username) for name, seat in zip(raw_names(seats), seats, strict=True)]


def seat_names(seats: Sequence[Seat], reader: int | None = None) -> list[str]:
    return ["You" if n == reader else escaped(name) for n, name in enumerate(raw_names(seats))]


def side_name(names: Sequence[str], side: int) -> str:
    partners = [name for seat, name in enumerate(names) if side_of(seat, len(names)) == side]
    return " & ".join(sorted(partners, key=lambda name: name != "You"))


@dataclass(frozen=True, slots=True)
class Story:
    view: View
    names: Sequence[str]

    def trumps(self) -> str:
        suit = f"{symbol(self.view.trumps)} {self.view.trumps.word.title()}"
        bidding = self.view.phase in (Phase.STAND_OR_BEG, Phase.GIVE_OR_RUN)
        return f"{suit} proposed" if bidding else f"{suit} are trumps"

    def scores(self) -> str:
        totals = (f"{side_name(self.names, side)} **{n}**" for side, n in enumerate(self.view.scores))
        return f"{' · '.join(totals)} · playing to {self.view.rules.target}"

    def deal(self) -> str:
        view, names = self.view, self.names
        told = [f"{names[view.dealer]} dealt{' again, as the cards ran out,' * view.redealt}"]
        told[0] += f" and turned {chip(view.turned[0])}."
        for bid in view.bids:
            who = names[view.eldest if bid in (Bid.STAND, Bid.BEG) else view.dealer]
            told.append(f"{who} {_PAST[bid]}{f' to {chips(view.turned[1:])}' * (bid is Bid.RUN)}.")
        return " ".join(told)

    def plays(self, trick: Trick) -> str:
        return ", ".join(f"{self.names[seat]} {chip(card)}" for seat, card in trick.plays)

    def taken(self, trick: Trick, trumps: Suit) -> str:
        points = trick.points(trumps)
        prize = f"**+{points}**" if points else "it"
        return f"{self.plays(trick)} → {self.names[trick.taker(trumps)]} took {prize}"

    def itemised(self, awards: Sequence[Award]) -> str:
        told = []
        for side in range(len(self.view.scores)):
            if own := [award for award in awards if award.side == side]:
                total = sum(award.points for award in own)
                told.append(f"{side_name(self.names, side)} **+{total}** ({', '.join(map(_item, own))})")
        return " · ".join(told) or "no points"

    def past(self) -> str:
        """The last trick and the points. A hand's last trick plays itself, so its last two are shown."""
        view, last = self.view, self.view.last_hand
        finished = last is not None and last.number == view.hand_number
        told = []
        if last and (finished or not view.tricks):
            first = max(0, len(last.tricks) - 2)
            for number, trick in enumerate(last.tricks[first:], first + 1):
                title = "Last trick" if number == len(last.tricks) else "Trick before"
                told.append(f"{title}: {self.taken(trick, last.trumps)}")
        elif view.tricks:
            told.append(f"Last trick: {self.taken(view.tricks[-1], view.trumps)}")
        if last:
            small = "-# " * bool(view.tricks and not finished)
            told.append(f"{small}Hand {last.number} scored: {self.itemised(last.awards)}")
        if view.awards and not finished:
            told.append(f"This hand: {self.itemised(view.awards)}")
        return lines(*told)

    def trick(self) -> str | None:
        return f"**On the table:** {self.plays(self.view.trick)}" if self.view.trick.plays else None

    def task(self) -> str:
        """What the player to move must do. It follows "to"."""
        view = self.view
        match view.phase:
            case Phase.STAND_OR_BEG:
                return "stand or beg"
            case Phase.GIVE_OR_RUN:
                return "give a point or run the cards"
            case Phase.DISCARD:
                return f"discard {counted(view.hand_sizes[view.turn or 0] - HAND_SIZE, 'card')}"
            case _:
                return "play" if view.trick.plays else "lead"


def _item(award: Award) -> str:
    card = chip(award.card) if award.card else ""
    what = {
        Source.TRUMP: card,
        Source.GIFT: "gift",
        Source.TURNED_JACK: f"turned {card}",
        Source.GAME_POINT: "game point",
    }
    return f"{what[award.source]} {award.points}"
