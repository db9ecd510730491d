"""An attempt's screens, from its first deal to its last score, and the pages of a set that has closed."""

from collections.abc import Mapping
from datetime import datetime
from itertools import accumulate, zip_longest
from typing import NamedTuple

from discord import ButtonStyle

from bot.engine import Bid, Game, Move, View
from bot.engine.rules import STANDARD
from bot.engine.settled import Settled, is_settled
from bot.engine.trick import Trick
from bot.features.deals.attempts import Attempt
from bot.features.deals.candidate import COMPUTER, PLAYER, Candidate, Line, is_over, score
from bot.features.deals.rules import view_of
from bot.features.deals.sets import DealSet
from bot.features.links import switch
from bot.features.play.screens.hand import move_rows, turn_line
from bot.features.play.screens.rules import rules_screen
from bot.features.play.screens.story import Story
from bot.sentences import Plural, Sentence
from bot.store.people import Name, Preferences
from bot.tables.table import Seat
from bot.ui.controls import Control
from bot.ui.names import Names
from bot.ui.screen import GOLD, Block, Button, OnePerson, Option, Screen, Secret, Select, row
from bot.ui.text import BIDS, chip, chips, columns, dotted, label, lines, margin, moment, small
from bot.ui.words import Words, capital

NEAR_PAR = 5
WARNING_SECONDS = 2 * 3600  # how long before the close the screens begin to warn of it
HOW = Sentence(
    "## How these deals work\n"
    "Single hands against the hard computer, with no clock, no hints and no taking back. A deal's score "
    "is your points less the computer's. **Par** is what the computer scores from your seat. Everyone gets "
    "the same cards, and the same answers to the same moves.\n"
    "The rules are those below, but each deal starts from 0 and ends with its hand."
)


class InAttempt(Control):
    """A button that only the owner of an attempt may press."""

    attempt: int


class OpenAttempt(InAttempt, name="daily-open", label=Sentence("My result")):
    """Shows an attempt as it stands, in a message of its own."""


class MakeMove(InAttempt, name="daily-move"):
    number: int  # of the move that the player is looking at, counted through all the deals
    move: Move


class FinishDeal(InAttempt, name="daily-finish", label=Sentence("Finish hand"), style=ButtonStyle.success):
    number: int


class ShowMore(InAttempt, name="daily-more", label=Sentence("More")):
    """Shows the deal so far, and the hash of the set's secret."""


class NextDeal(InAttempt, name="daily-next", label=Sentence("Next deal"), style=ButtonStyle.success):
    """Goes on from a deal's score."""


class ReviewAttempt(InAttempt, name="daily-review", label=Sentence("Review")):
    """Weighs the decisions of a finished attempt."""


class ShowRules(Control, name="daily-rules", label=Sentence("Rules")):
    """Explains these deals, and the standard game."""


class ShowDeals(Control, name="daily-deals", label=Sentence("Earlier deals")):
    """Opens a closed set's deals, in a message of their own."""

    set: int


class TurnDeals(Control, name="daily-deal"):
    """Turns to another page of a closed set."""

    set: int
    deal: int  # the page: a deal's number, or 0 for the scores of all


class ChooseDeal(Control, name="duplicate-deal"):
    """A menu of a closed set's deals."""

    set: int


class AttemptView(NamedTuple):
    """An attempt as its player sees it now."""

    attempt: Attempt
    view: View
    names: Names
    title: str
    now: datetime  # in the host's zone
    guild_id: int  # of the server where they are looking, or 0 in a DM


def names_for(say: Words, user_id: int, name: Name) -> Names:
    return Names(say, [Seat(user_id, name.shown, username=name.username), Seat(None, "")], PLAYER)


def square(score: int, par: int) -> str:
    """A deal's mark against par. Each has its own shape, for those who cannot tell the colours apart."""
    return "⭐" if score > par else "🟩" if score == par else "🟡" if score >= par - NEAR_PAR else "🔻"


def which_deal(say: Words, attempt: Attempt) -> str:
    return say("Deal {deal} of {deals}", deal=len(attempt.lines), deals=len(attempt.set.deals))


def closing(say: Words, deals: DealSet) -> str:
    return say("closes {when}", when=moment(deals.closes_at))


def _heading(shown: AttemptView, titled: bool = True) -> str:
    """The set's title and the deal's number, with a warning if the set is about to close."""
    say, deals = shown.names.say, shown.attempt.set
    warning = closing(say, deals) if shown.now.timestamp() > deals.closes_at - WARNING_SECONDS else None
    return dotted(shown.title * titled, which_deal(say, shown.attempt), warning)


def deal_screen(shown: AttemptView, pitch: str, pictures: bool, settled: Settled | None) -> Secret:
    """The screen of a deal in play. `pitch` is shown under the title until the first move."""
    attempt, view, names = shown[:3]
    say, story = names.say, Story(view, names, one_hand=True)
    opening = None if attempt.move_number else lines(f"### {shown.title}", pitch)
    screen = Screen.of(
        lines(opening, small(_heading(shown, titled=not opening))),
        story.picture(),
        lines(None if pictures else story.cards_in_words(), turn_line(story, settled)),
        row(FinishDeal(attempt.id, attempt.move_number).button(say)) if settled else None,
        *move_rows(say, view, lambda move: MakeMove(attempt.id, attempt.move_number, move), to_move=True),
        row(ShowRules().button(say), ShowMore(attempt.id).button(say)),
        colour=None,
    )
    return Secret(OnePerson(attempt.user_id), screen if pictures else screen.without_picture())


def score_screen(shown: AttemptView) -> Secret:
    attempt, say = shown.attempt, shown.names.say
    score, pars, (last_tricks, points) = attempt.scores[-1], attempt.pars, _how_it_ended(shown)
    mark = square(score, pars[-1])
    result = say(
        "{square} You **{score}** · par {par}", square=mark, score=margin(score), par=margin(pars[-1])
    )
    so_far = say(
        "So far: **{total}**, against a par of {par}", total=margin(attempt.total), par=margin(sum(pars))
    )
    return _own(
        attempt,
        lines(f"**{_heading(shown)}**", last_tricks),
        lines(f"### {result}", points, so_far if pars[1:] else None),
        row(NextDeal(attempt.id).button(say)),
    )


def done_screen(shown: AttemptView, *blocks: Block | None) -> Secret:
    """A finished attempt's scores, and under them the `blocks` that its kind adds."""
    attempt, say, (last_tricks, points) = shown.attempt, shown.names.say, _how_it_ended(shown)
    line = Sentence("{square} Deal {deal}: **{score}** · par {par}")
    deals = (
        say(line, square=square(score, par), deal=n, score=margin(score), par=margin(par))
        for n, (score, par) in enumerate(zip(attempt.scores, attempt.pars, strict=True), 1)
    )
    total = say("Total **{total}** · par {par}", total=margin(attempt.total), par=margin(attempt.set.par))
    return _own(
        attempt,
        lines(f"## {shown.title}", *deals),
        lines(last_tricks, small(points)),
        lines(f"### {total}", capital(_against_par(say, attempt))),
        *blocks,
    )


def more_screen(attempt: Attempt, names: Names, preferences: Preferences) -> Screen:
    """What the deal's screen leaves out. It holds no card that has not been played."""
    say, story = names.say, Story(view_of(attempt), names)
    return Screen.of(
        None if attempt.between_deals else lines(f"### {which_deal(say, attempt)}", *story.so_far()),
        row(switch(say, preferences, "auto_play")),
        small(say("Secret's SHA-256 {hash}", hash=attempt.set.hash)),
    )


def how_screen(say: Words) -> Screen:
    return Screen.of(say(HOW), *rules_screen(say, STANDARD, Sentence("{rules} at this table")).blocks)


def _own(attempt: Attempt, *blocks: Block | None) -> Secret:
    return Secret(OnePerson(attempt.user_id), Screen.of(*blocks, colour=GOLD))


def _against_par(say: Words, attempt: Attempt) -> str:
    gap = attempt.total - attempt.set.par
    return say(
        Plural("{count} point better than par", "{count} points better than par")
        if gap > 0
        else Plural("{count} point short of par", "{count} points short of par")
        if gap
        else Sentence("level with par"),
        count=abs(gap),
    )


def _how_it_ended(shown: AttemptView) -> tuple[str, str]:
    """The latest deal's last two tricks, since the very last plays itself, and then its points."""
    story, hand = Story(shown.view, shown.names), shown.view.last_hand
    assert hand is not None
    told = [story.taken(trick, hand.trumps) for trick in hand.tricks[-2:]]
    if shown.attempt.finished_early:
        told = [story.say("The hand was finished early.")]
    return lines(*map(small, told)), story.points(hand)


class Page(NamedTuple):
    """What a set's kind puts on one of its pages."""

    title: str
    scores: str
    button: Button | None = None  # on the page of all the deals
    menu: Select | None = None
    best: tuple[str, Line] | None = None  # a name and its moves, to show in place of par's
    lowest: Line | None = None  # the moves to show in place of the reader's.


def closed_deals_screen(names: Names, deals: DealSet, own: Attempt | None, number: int, page: Page) -> Screen:
    """A page of a closed set: page 0 sums it up, and page `n` replays its deal `n` in the reader's order."""
    if not deals.closed:
        raise ValueError("these deals are still secret")
    say, count = names.say, len(deals.deals)
    if number:
        deal = deals.deals[number - 1]
        ways = {Sentence("You"): own.result_of(deal)[0] if own else None}
        ways = {Sentence("Lowest"): page.lowest} if page.lowest else ways
        ways |= {Sentence("Best"): page.best[1]} if page.best else {Sentence("Par"): deal.line}
        body = _replay(names, deals.candidate(number - 1), ways)
        way_on = TurnDeals(deals.id, number + 1).button(say, say(NextDeal.label)) if number < count else None
    else:
        body, way_on = [_proof(say, deals)], page.button
    pages = [say("All the deals"), *(say("Deal {deal}", deal=n + 1) for n in range(count))]
    options = (Option(name, str(n), chosen=n == number) for n, name in enumerate(pages))
    return Screen.of(
        f"## {page.title}",
        page.scores,
        *body,
        small(say("The best line is that of {name}.", name=page.best[0])) if page.best else None,
        ChooseDeal(deals.id).menu(say("See a deal"), options),
        row(way_on, ReviewAttempt(own.id).button(say) if own and own.finished else None),
        page.menu,
    )


def _proof(say: Words, deals: DealSet) -> str:
    """The secret and the numbers with which anyone can deal a closed set again."""
    numbers = say.all_of(str(deal.candidate) for deal in deals.deals)
    return lines(
        small(say("Secret {secret}", secret=deals.secret.hex())),
        small(say("Secret's SHA-256 {hash}", hash=deals.hash)),
        small(say("The deals are this secret's candidates {numbers}.", numbers=numbers)),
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
        ran = Sentence("A run turns {card}, and brings you {yours} and the computer {theirs}.")
        told.append(say(ran, card=chip(run.turned[-1]), yours=yours, theirs=theirs))
    cells = ([say(whose), *_cells(say, deal, line)] for whose, line in played.items())
    key = say("Your seat's bid or card, then the computer's. The arrow starts at whoever went first.")
    return [lines(*told), lines(columns(zip_longest(*cells, fillvalue="")), small(key))]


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
