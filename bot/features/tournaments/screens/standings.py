"""A tournament's standings and podium."""

import csv
import io
import re
from collections.abc import Iterable
from math import ceil

from bot.features.deals.screens import (
    ShowDeals,
)
from bot.features.tournaments.standings import places, table_of
from bot.features.tournaments.store import Close, Status, Tournament
from bot.features.tournaments.swiss import Standing
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.ui.controls import Control
from bot.ui.names import in_a_list
from bot.ui.pictures.final import Placed, podium_picture
from bot.ui.screen import GOLD, Button, Download, Option, Screen, Select, row
from bot.ui.text import dotted, escaped, lines, signed, small
from bot.ui.words import Words

TOP, PAGE = 10, 20
_WHO = (Sentence("Place"), Sentence("Name"), Sentence("Username"))
COLUMNS = (*_WHO, Sentence("Points"), Sentence("Buchholz"), Sentence("Margin"))
DUPLICATE_COLUMNS = (*_WHO, Sentence("Percentage"), Sentence("Total"))


class OfTournament(Control):
    tournament: int


class Standings(OfTournament, name="standings", label=Sentence("Standings")):
    """A button, and the menu of their pages."""


class TournamentView:
    """The entrants, in order, and what each is called."""

    def __init__(self, say: Words, tournament: Tournament) -> None:
        self.say, self.tournament, self.title = say, tournament, escaped(tournament.plan.name)
        self.standings = table_of(tournament)
        entrants = tournament.entrants.values()
        self.raw = in_a_list(say, {e.id: e.name for e in entrants if e.user_id})
        self.raw |= {e.id: say("Computer {number}", number=e.name.shown) for e in entrants if not e.user_id}

    def __getitem__(self, entrant: int | None) -> str:
        return escaped(self.raw[entrant]) if entrant else ""

    def line(self, one: Standing) -> str:
        out = not self.tournament.closed and self.tournament.entrants[one.entrant].status is not Status.IN
        figures = f"**{_halves(one.points)}** ({_halves(one.buchholz)}, {signed(one.margin)})"
        if self.tournament.is_duplicate:
            figures = f"**{self.score(one)}**"
        return dotted(
            f"`{f'{one.place}.' if one.place else '–'}` {self[one.entrant]}",
            figures,
            self.say("withdrawn") if out else None,
        )

    def score(self, one: Standing) -> str:
        if self.tournament.is_duplicate:
            return self.say("{percent:.1f}%", percent=one.points)
        return self.say(
            Plural("{points} point", "{points} points"), points=_halves(one.points), count=ceil(one.points)
        )

    def table(self, start: int = 0, count: int = TOP) -> str:
        ties = (
            Sentence(
                "On each deal, 100% beats every other entrant. A tie counts half, and a deal not played 0."
            )
            if self.tournament.is_duplicate
            else Sentence(
                "A win or a bye is 1 point. Ties are broken by Buchholz (the opponents' points, "
                "with a stand-in for a "
                "round not played), then by points margin: the figures in brackets."
            )
        )
        return lines(*map(self.line, self.standings[start : start + count]), small(self.say(ties)))

    def pages(self, control: Control, page: int) -> Select | None:
        total = len(self.standings)
        options = [
            Option(
                self.say("Places {first} to {last}", first=at + 1, last=min(at + PAGE, total)),
                str(n),
                chosen=n == page,
            )
            for n, at in enumerate(range(0, total, PAGE))
        ]
        return control.menu(self.say(Standings.label), options) if len(options) > 1 else None


def standings_screen(field: TournamentView, page: int) -> Screen:
    pages = field.pages(Standings(field.tournament.id), page)
    return Screen.of(f"## {field.title}", field.table(page * PAGE, PAGE), pages)


def podium_screen(field: TournamentView) -> Screen:
    say, tournament = field.say, field.tournament
    winners = [field[entrant] for entrant, place in places(tournament).items() if place == 1][:3]
    heading = say("{tournament} ends with no winner", tournament=field.title)
    if winners:
        heading = say(
            Plural("{names} wins {tournament}", "{names} share {tournament}"),
            names=say.all_of(winners),
            count=len(winners),
            tournament=field.title,
        )
    best = [
        Placed(
            one.place,
            Name(field.raw[one.entrant], tournament.entrants[one.entrant].name.username),
            field.score(one),
        )
        for one in field.standings[:3]
        if one.place
    ]
    return Screen.of(
        f"## 🏆 {heading}",
        podium_picture(say, best) if best else None,
        field.table(),
        Download(f"tournament-{tournament.id}.csv", _spreadsheet(field)),
        row(
            Standings(tournament.id).button(say) if len(field.standings) > TOP else None,
            deals_button(field),
        ),
        colour=GOLD,
    )


def deals_button(field: TournamentView) -> Button | None:
    """Opens a duplicate's deals, once it has been played."""
    deals, say = field.tournament.deals, field.say
    return (
        ShowDeals(deals.id).button(say, say("See the deals"))
        if deals and field.tournament.closed is Close.PLAYED
        else None
    )


def _spreadsheet(field: TournamentView) -> bytes:
    file = io.StringIO()
    sheet = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    say, plan = field.say, field.tournament.plan
    columns = DUPLICATE_COLUMNS if field.tournament.is_duplicate else COLUMNS
    sheet.writerow([*map(say, columns), *(say("Deal {deal}", deal=n + 1) for n in range(plan.deals))])
    for place, number, points, buchholz, lead in field.standings:
        entrant = field.tournament.entrants[number]
        figures = (
            (round(points, 2), lead, *(entrant.scores or [None] * plan.deals))
            if field.tournament.is_duplicate
            else (points, buchholz, lead)
        )
        sheet.writerow((place or "", *_as_text([field.raw[number], entrant.name.username]), *figures))
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.


def _as_text(names: Iterable[str]) -> list[str]:
    """A spreadsheet takes a cell for a formula or a number by how it begins, quoted or not.

    Where the decimal mark is a comma, it begins a new cell at each semicolon too.
    """
    names = (re.sub(r"(?<=[;\t])(?=\s*[-+=@\"])", "'", name) for name in names)
    return [name if not name or name[0].isalpha() else f"'{name}" for name in names]


def _halves(points: float) -> str:
    return f"{points:g}".replace(".5", "½").removeprefix("0") or "0"
