"""The pages of a closed set: its scores and secret, and each deal with two ways of playing it."""

from collections.abc import Mapping
from itertools import accumulate, zip_longest
from typing import NamedTuple

from bot.club.daily.deals import COMPUTER, PLAYER, Candidate, is_over, score
from bot.engine import Bid, Game
from bot.engine.settled import is_settled
from bot.engine.trick import Trick
from bot.sentences import Sentence
from bot.store.attempts import Attempt
from bot.store.deal_sets import DealSet, Line
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Button, Option, Screen, Select, row
from bot.ui.layout.text import chip, chips, columns, label, lines, margin, small
from bot.ui.screens.deals import NextDeal, ReviewDaily
from bot.ui.screens.names import Names
from bot.ui.screens.story import Story
from bot.ui.words import Words

BIDS = {"stand": Sentence("stand"), "beg": Sentence("beg"), "give": Sentence("give"), "run": Sentence("run")}


class TurnUnveiled(Control, name="daily-deal"):
    set: int
    deal: int  # from 1, or 0 for the scores


class ChooseDeal(Control, name="duplicate-deal"):
    """A menu of a closed set's deals."""

    set: int


class Page(NamedTuple):
    """What a set's kind puts on one of its pages."""

    title: str
    scores: str
    button: Button | None = None  # on the page of all the deals
    menu: Select | None = None
    best: tuple[str, Line] | None = None  # Whose moves to show in place of par's, and those moves.


def unveiled_screen(names: Names, deals: DealSet, own: Attempt | None, number: int, page: Page) -> Screen:
    """Page 0 is of all the deals, and each other page of one. `deals` is in the reader's own order."""
    if not deals.closed:
        raise ValueError("these deals are still secret")
    say, count = names.say, len(deals.deals)
    if number:
        deal = deals.deals[number - 1]
        ways = {Sentence("You"): own.result_of(deal)[0] if own else None}
        ways |= {Sentence("Best"): page.best[1]} if page.best else {Sentence("Par"): deal.line}
        body = _replay(names, Candidate.of(deals, number - 1), ways)
        way_on = (
            TurnUnveiled(deals.id, number + 1).button(say, say(NextDeal.label)) if number < count else None
        )
    else:
        body, way_on = [_proof(say, deals)], page.button
    options = (
        Option(
            say(Sentence("Deal {deal}") if n else Sentence("All the deals"), deal=n),
            str(n),
            chosen=n == number,
        )
        for n in range(count + 1)
    )
    return Screen.of(
        f"## {page.title}",
        page.scores,
        *body,
        small(say("The best line is that of {name}.", name=page.best[0])) if page.best else None,
        ChooseDeal(deals.id).menu(say("See a deal"), options),
        row(way_on, ReviewDaily(own.id).button(say) if own and own.finished else None),
        page.menu,
    )


def _proof(say: Words, deals: DealSet) -> str:
    """What anyone needs to deal a closed set again."""
    return lines(
        small(say("Secret {secret}", secret=deals.secret.hex())),
        small(say("Secret's SHA-256 {hash}", hash=deals.hash)),
        small(
            say(
                "The deals are this secret's candidates {numbers}.",
                numbers=say.all_of(str(deal.candidate) for deal in deals.deals),
            )
        ),
    )


def _replay(names: Names, deal: Candidate, ways: Mapping[Sentence, Line | None]) -> list[str]:
    """Both hands of a deal, and the ways in which it was played, side by side."""
    say, played = names.say, {whose: line for whose, line in ways.items() if line}
    game = deal.after()
    hands = game.deal.hands
    told = [
        Story(game.view(), names).deal(),
        say("You: {cards}", cards=chips(hands[PLAYER])),
        say("Computer: {cards}", cards=chips(hands[COMPUTER])),
    ]
    if any(Bid.RUN in line for line in played.values()) and (run := game.deal.run_the_cards()):
        yours, theirs = (chips(c for c in run.hands[s] if c not in hands[s]) for s in (PLAYER, COMPUTER))
        told.append(
            say(
                "A run turns {card}, and brings you {yours} and the computer {theirs}.",
                card=chip(run.turned[-1]),
                yours=yours,
                theirs=theirs,
            )
        )
    cells = ([say(whose), *_cells(say, deal, line)] for whose, line in played.items())
    return [
        lines(*told),
        lines(
            columns(zip_longest(*cells, fillvalue="")),
            small(
                say("Your seat's bid or card, then the computer's. The arrow starts at whoever went first.")
            ),
        ),
    ]


def _cells(say: Words, deal: Candidate, line: Line) -> list[str]:
    """The bids, each trick with what it did to the score, and the score if the deal was finished.

    What followed once the points were settled is one cell, since Finish hand may have played it.
    """
    *positions, game = accumulate(line, Game.play, initial=deal.after())
    contested = next((len(each.deal.tricks) for each in positions if is_settled(each)), None)
    hand = game.last_hand or game.deal

    def cell(first: int, played: dict[int, str], points: int) -> str:
        arrow = "→" if first == PLAYER else "←"
        return f"{played.get(PLAYER, '')}{arrow}{played.get(COMPUTER, '')} {margin(points) if points else ''}"

    def won(trick: Trick) -> int:
        return trick.points(hand.trumps) * (1 if trick.taker(hand.trumps) == PLAYER else -1)

    tricks = hand.tricks[:contested]
    rest = hand.tricks[len(tricks) :]

    eldest = 1 - hand.dealer
    bids = {seat: say(BIDS[bid]) for seat, bid in zip((eldest, hand.dealer), hand.bids, strict=False)}
    gift = (Bid.GIVE in hand.bids) * (1 if eldest == PLAYER else -1)
    return [
        cell(eldest, bids, gift) if bids else "",
        *(cell(t.plays[0][0], {seat: label(card) for seat, card in t.plays}, won(t)) for t in tricks),
        *[say("settled {points}", points=margin(sum(map(won, rest))))] * bool(rest),
        f"= {margin(score(game))}" * is_over(game),
    ]
