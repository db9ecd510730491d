"""The view that each of a tournament's screens is drawn from, and its standings and podium."""

import csv
import io
import re
from functools import cached_property
from math import ceil

from bot.features.deals.screens import ShowDeals
from bot.features.tournaments import entries
from bot.features.tournaments.standings import places, table_of
from bot.features.tournaments.store import Close, Status, Tournament
from bot.features.tournaments.swiss import Standing
from bot.sentences import Plural, Sentence
from bot.store import Connection
from bot.store.people import Name
from bot.store.posts import Post
from bot.ui.controls import Control
from bot.ui.delivery.budget import Urgency
from bot.ui.delivery.posts import Draft, draws
from bot.ui.names import in_a_list
from bot.ui.pictures.charts import Placed, podium_picture
from bot.ui.screen import GOLD, Button, Download, Option, Screen, Select, row
from bot.ui.text import channel, dotted, escaped, lines, moment, signed, small
from bot.ui.words import Words

TOP, PAGE = 10, 20  # lines of standings on a post, and on a page
SWISS_SCORING = Sentence(
    "A win or a bye is 1 point. Ties are broken by Buchholz (the opponents' points, with a stand-in for a "
    "round not played), then by points margin: the figures in brackets."
)
DUPLICATE_SCORING = Sentence(
    "On each deal, 100% beats every other entrant. A tie counts half, and a deal not played 0."
)


class OfTournament(Control):
    tournament: int


class Standings(OfTournament, name="standings", label=Sentence("Standings")):
    """The button that shows the standings, and the menu that picks a page of them."""


class TournamentView:
    """A tournament in one reader's language. `view[entrant]` is a name, escaped for Markdown."""

    def __init__(self, say: Words, tournament: Tournament) -> None:
        self.words, self.tournament, self.title = say, tournament, escaped(tournament.plan.name)

    @cached_property
    def standings(self) -> list[Standing]:
        return table_of(self.tournament)

    @cached_property
    def names(self) -> dict[int, str]:
        say, entrants = self.words, self.tournament.entrants.values()
        computers = {e.id: say("Computer {number}", number=e.name.shown) for e in entrants if not e.user_id}
        return in_a_list(say, {e.id: e.name for e in entrants if e.user_id}) | computers

    def __getitem__(self, entrant: int | None) -> str:
        return escaped(self.names[entrant]) if entrant else ""

    def say(self, sentence: str, at: float | None = None, **blanks: object) -> str:
        """Translate, and fill in the tournament's own blanks. {time} and {when} are `at`, or its start."""
        tournament, plan = self.tournament, self.tournament.plan
        own = {"tournament": self.title, "round": tournament.round, "rounds": tournament.rounds}
        times = {"time": moment(at or plan.starts_at, "F"), "when": moment(at or plan.starts_at)}
        return self.words(sentence, channel=channel(plan.channel_id), **own | times | blanks)

    def buttons(self, *kinds: type[OfTournament] | None) -> list[Button]:
        return [kind(self.tournament.id).button(self.words) for kind in kinds if kind]

    def deals_button(self) -> Button | None:
        """The button that opens a duplicate's deals, once it has been played."""
        deals, played = self.tournament.deals, self.tournament.closed is Close.PLAYED
        return ShowDeals(deals.id).button(self.words, self.say("See the deals")) if deals and played else None

    def own_place(self, user_id: int) -> str | None:
        """The reader's line of the standings, once there are any."""
        entrant = self.tournament.entrant_of(user_id)
        has_standings = self.tournament.round or self.tournament.closed is Close.PLAYED
        own = [one for one in self.standings if entrant and one.entrant == entrant.id and has_standings]
        return self.say("You: {line}", line=self.line(own[0])) if own else None

    def line(self, one: Standing) -> str:
        out = not self.tournament.closed and self.tournament.entrants[one.entrant].status is not Status.IN
        figures = f"**{_halves(one.points)}** ({_halves(one.buchholz)}, {signed(one.margin)})"
        if self.tournament.is_duplicate:
            figures = f"**{self.score(one)}**"
        place = f"{one.place}." if one.place else "–"
        return dotted(f"`{place}` {self[one.entrant]}", figures, self.say("withdrawn") if out else None)

    def score(self, one: Standing) -> str:
        if self.tournament.is_duplicate:
            return self.say("{percent:.1f}%", percent=one.points)
        points = Plural("{points} point", "{points} points")
        return self.say(points, points=_halves(one.points), count=ceil(one.points))

    def table(self, start: int = 0, count: int = TOP) -> str:
        scoring = DUPLICATE_SCORING if self.tournament.is_duplicate else SWISS_SCORING
        return lines(*map(self.line, self.standings[start : start + count]), small(self.say(scoring)))

    def page_menu(self, control: Control, page: int) -> Select | None:
        total, options = len(self.standings), []
        for number, start in enumerate(range(0, total, PAGE)):
            label = self.say("Places {first} to {last}", first=start + 1, last=min(start + PAGE, total))
            options.append(Option(label, str(number), chosen=number == page))
        return control.menu(self.say(Standings.label), options) if len(options) > 1 else None


def standings_page(view: TournamentView, page: int) -> Screen:
    pages = view.page_menu(Standings(view.tournament.id), page)
    return Screen.of(f"## {view.title}", view.table(page * PAGE, PAGE), pages)


@draws(entries.PODIUM)
def _draw_podium(say: Words, db: Connection, post: Post) -> Draft:
    view = TournamentView(say, tournament := entries.get(db, post.guild_id, post.subject))
    heading = view.say("{tournament} ends with no winner")
    if winners := [view[entrant] for entrant, place in places(tournament).items() if place == 1][:3]:
        won = Plural("{names} wins {tournament}", "{names} share {tournament}")
        heading = view.say(won, names=view.words.all_of(winners), count=len(winners))
    names = {n: Name(view.names[n], entrant.name.username) for n, entrant in tournament.entrants.items()}
    best = [Placed(one.place, names[one.entrant], view.score(one)) for one in view.standings[:3] if one.place]
    screen = Screen.of(
        f"## 🏆 {heading}",
        podium_picture(view.words, best) if best else None,
        view.table(),
        Download(f"tournament-{tournament.id}.csv", _spreadsheet(view)),
        row(*view.buttons(Standings if len(view.standings) > TOP else None), view.deals_button()),
        colour=GOLD,
    )
    return Draft(screen, urgency=Urgency.SOON)


def _spreadsheet(view: TournamentView) -> bytes:
    say, tournament, deals = view.say, view.tournament, view.tournament.plan.deals
    sheet = csv.writer(file := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    columns = [say("Points"), say("Buchholz"), say("Margin")]
    if tournament.is_duplicate:
        columns = [say("Percentage"), say("Total"), *(say("Deal {deal}", deal=n + 1) for n in range(deals))]
    sheet.writerow([say("Place"), say("Name"), say("Username"), *columns])
    for place, number, points, buchholz, margin in view.standings:
        entrant = tournament.entrants[number]
        in_a_duplicate = (round(points, 2), margin, *(entrant.scores or [None] * deals))
        figures = in_a_duplicate if tournament.is_duplicate else (points, buchholz, margin)
        sheet.writerow((place or "", _as_text(view.names[number]), _as_text(entrant.name.username), *figures))
    return file.getvalue().encode("utf-8-sig")  # Without the BOM, Excel misreads accents.


def _as_text(name: str) -> str:
    """Mark a name as text. A spreadsheet takes a cell for a formula by how it begins, quoted or not.

    Where the decimal mark is a comma, it begins a new cell at each semicolon too.
    """
    name = re.sub(r"(?<=[;\t])(?=\s*[-+=@\"])", "'", name)
    return name if not name or name[0].isalpha() else f"'{name}"


def _halves(points: float) -> str:
    return f"{points:g}".replace(".5", "½").removeprefix("0") or "0"
