"""The morning after: a closed set's scores and secret, and each deal with par's line beside the reader's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from discord import ButtonStyle

from bot.club.daily.deals import COMPUTER, PLAYER, Candidate, is_over, score
from bot.engine import Bid, Game
from bot.engine.trick import Trick
from bot.store.attempts import Attempt
from bot.store.deal_sets import DealSet, Line
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Option, Screen, rows
from bot.ui.layout.text import chip, chips, columns, dotted, label, lines, margin, small
from bot.ui.screens.daily import title
from bot.ui.screens.names import Names
from bot.ui.screens.story import Story
from bot.ui.words import Sentence, Words
from bot.ui.words import daily as words


class TurnUnveiled(Control, name="daily-deal"):
    set: int
    deal: int  # from 1, or 0 for the scores


class ChooseDay(Control, name="daily-days"):
    """A menu of closed days."""


def unveiled_screen(
    names: Names,
    deals: DealSet,
    page: int,
    own: Attempt | None,
    found: Sequence[Counter[int]],
    days: Sequence[DealSet],
) -> Screen:
    if not deals.closed:
        raise ValueError("these deals are still secret")
    say, numbers = names.say, range(len(deals.deals))
    if page:
        deal = deals.deals[page - 1]
        played = {words.YOUR_LINE: own.result_of(deal)[0] if own else None, words.PAR_LINE: deal.line}
        body = [
            _scores(say, deals, page - 1, own, found),
            *replay(names, Candidate.of(deals, page - 1), played),
        ]
    else:
        body = [*(_scores(say, deals, n, own, found) for n in numbers), proof(say, deals)]
    buttons = [
        TurnUnveiled(deals.id, n).button(
            say, say(words.DEAL if n else words.ALL_DEALS, deal=n), ButtonStyle.primary if n == page else None
        )
        for n in range(len(numbers) + 1)
    ]
    others = [Option(str(day.day), str(day.id), chosen=day.id == deals.id) for day in days]
    return Screen.of(
        f"## {title(say, deals)}",
        *body,
        *rows(buttons),
        ChooseDay().menu(say(words.ANOTHER_DAY), others) if deals.day and others[1:] else None,
    )


def proof(say: Words, deals: DealSet) -> str:
    """What anyone needs to deal a closed set again."""
    if not deals.closed:
        raise ValueError("these deals are still secret")
    return lines(
        small(say(words.SECRET, secret=deals.secret.hex())),
        small(say(words.HASH, hash=deals.hash)),
        small(say(words.CANDIDATES, numbers=say.all_of(str(deal.candidate) for deal in deals.deals))),
    )


def _scores(say: Words, deals: DealSet, n: int, own: Attempt | None, found: Sequence[Counter[int]]) -> str:
    counts = sorted(found[n].items(), reverse=True) if found else []
    made = ", ".join(say(words.FOUND_BY, score=margin(score), count=count) for score, count in counts)
    return lines(
        dotted(
            f"**{say(words.DEAL, deal=n + 1)}**",
            say(words.YOURS, score=margin(own.scores[n])) if own and own.scores[n:] else None,
            say(words.PAR, par=margin(deals.deals[n].par)),
        ),
        small(say(words.FOUND, scores=made)) if made else None,
    )


def replay(names: Names, deal: Candidate, ways: Mapping[Sentence, Line | None]) -> list[str]:
    """Both hands of a deal, and the ways in which it was played, side by side."""
    say, played = names.say, {whose: line for whose, line in ways.items() if line}
    game = deal.after()
    hands = game.deal.hands
    told = [
        Story(game.view(), names).deal(),
        say(words.YOU_HELD, cards=chips(hands[PLAYER])),
        say(words.COMPUTER_HELD, cards=chips(hands[COMPUTER])),
    ]
    if any(Bid.RUN in line for line in played.values()) and (run := game.deal.run_the_cards()):
        yours, theirs = (chips(c for c in run.hands[s] if c not in hands[s]) for s in (PLAYER, COMPUTER))
        told.append(say(words.AFTER_A_RUN, card=chip(run.turned[-1]), yours=yours, theirs=theirs))
    cells = ([say(whose), *_cells(say, deal.after(line))] for whose, line in played.items())
    return [lines(*told), lines(columns(zip_longest(*cells, fillvalue="")), small(say(words.LEGEND)))]


def _cells(say: Words, game: Game) -> list[str]:
    """The bids, each trick with what it did to the score, and the score if the deal was finished."""
    hand = game.last_hand or game.deal

    def cell(first: int, played: dict[int, str], points: int) -> str:
        arrow = "→" if first == PLAYER else "←"
        return f"{played.get(PLAYER, '')}{arrow}{played.get(COMPUTER, '')} {margin(points) if points else ''}"

    def trick_cell(trick: Trick) -> str:
        points = trick.points(hand.trumps) * (1 if trick.taker(hand.trumps) == PLAYER else -1)
        return cell(trick.plays[0][0], {seat: label(card) for seat, card in trick.plays}, points)

    eldest = 1 - hand.dealer
    bids = {seat: say(words.BIDS[bid]) for seat, bid in zip((eldest, hand.dealer), hand.bids, strict=False)}
    gift = (Bid.GIVE in hand.bids) * (1 if eldest == PLAYER else -1)
    return [
        cell(eldest, bids, gift) if bids else "",
        *map(trick_cell, hand.tricks),
        f"= {margin(score(game))}" * is_over(game),
    ]
