"""A duplicate's own screens: a finished attempt, and the results deal by deal."""

from bot.features.deals.attempts import Attempt
from bot.features.deals.screens import (
    AttemptView,
    Page,
    ReviewDaily,
    ShowDeals,
    TurnDeals,
    done_screen,
    square,
)
from bot.features.deals.sets import Line
from bot.features.links import ShowTournament
from bot.features.tournaments.entries import Barred
from bot.features.tournaments.screens.standings import TournamentView
from bot.features.tournaments.screens.tournament import CLOSED, STAY, OpenTournament, Stay, own_place
from bot.features.tournaments.standings import shares
from bot.features.tournaments.store import Close, Tournament
from bot.ui.screen import Secret, row
from bot.ui.text import bold, channel, dotted, lines, margin, moment, small

MOST_NAMED = 20  # entrants. In a larger field, each score says how many made it.


def handed_in_screen(sitting: AttemptView, tournament: Tournament, at_home: bool) -> Secret:
    """The last screen of an attempt. A tournament's own buttons work only `at_home`, in its server."""
    say, deals, plan = sitting.names.say, sitting.attempt.set, tournament.plan
    review = ReviewDaily(sitting.attempt.id).button(say)
    if tournament.closed is Close.PLAYED:
        results = ShowDeals(deals.id).button(say, say("See the deals"))
        return done_screen(sitting, say(Barred.OVER.value), row(review, results))
    if tournament.closed:
        return done_screen(sitting, say(CLOSED[tournament.closed]), row(review))
    fate = say(
        "I post the standings in {channel} {when}.",
        channel=channel(plan.channel_id),
        when=moment(deals.ends_at),
    )
    way_on = OpenTournament(tournament.id).button(say, say(ShowTournament.label))
    if plan.weekly and (entrant := tournament.entrant_of(sitting.attempt.user_id)) and not entrant.stays:
        way_on = Stay(tournament.id, True).button(say, say(STAY[False]))
    return done_screen(sitting, fate, row(review, way_on if at_home else None))


class Results:
    """A closed duplicate's deals for one reader, numbered from 1 in the order in which they met them."""

    def __init__(self, field: TournamentView, user_id: int, own: Attempt | None) -> None:
        deals = field.tournament.deals
        if deals is None or not deals.closed:
            raise ValueError("these deals are still secret")
        self.field, self.say, self.deals, self.own, self.user_id = field, field.say, deals, own, user_id
        self.order = [*map(deals.deals.index, (own.set if own else deals).deals)]
        self.entrants = [line.entrant for line in field.standings if line.place]
        entrant = field.tournament.entrant_of(user_id)
        self.reader = entrant.id if entrant and entrant.id in self.entrants else None

    def scores(self, page: int) -> dict[int, int | None]:
        everyone = self.field.tournament.entrants
        return {entrant: everyone[entrant].scores[self.order[page - 1]] for entrant in self.entrants}

    def shares(self, page: int) -> dict[int, float]:
        return shares(self.field.tournament, self.order[page - 1])

    def best(self, page: int) -> int | None:
        """The entrant with the best score on a deal. None if par beats them all."""
        made = {entrant: score for entrant, score in self.scores(page).items() if score is not None}
        top = max(made, key=lambda entrant: (made[entrant], entrant != self.reader), default=None)
        return top if top and made[top] >= self.deals.deals[self.order[page - 1]].par else None

    def line(self, page: int, titled: bool = False) -> str:
        say, scores, par = self.say, self.scores(page), self.deals.deals[self.order[page - 1]].par
        best = max([par, *(score for score in scores.values() if score is not None)])
        told = [bold(say("Deal {deal}", deal=page)) if titled else f"`{page}.`"]
        if self.reader:
            score, share = scores[self.reader], f"**{say.percent(self.shares(page)[self.reader] / 100)}**"
            told = [
                f"{'⬜' if score is None else square(score, best)} {told[0]} {share}",
                say("you {score}", score="–" if score is None else margin(score)),
            ]
        return dotted(*told, say("best {score}", score=margin(best)))


def results_page(results: Results, page: int, best_line: Line | None) -> Page:
    """Page 0 lists the deals. Each other shows one, with `best_line` if an entrant's is as good as par's."""
    say, field, deals = results.say, results.field, results.deals
    if page:
        whose, par = field[results.best(page)] or say("Par"), deals.deals[results.order[page - 1]]
        scores = lines(results.line(page, titled=True), _everyone(results, page))
        return Page(field.title, scores, best=(whose, best_line or par.line))
    pages = range(1, len(deals.deals) + 1)
    listed = lines(own_place(field, results.user_id), *map(results.line, pages))
    worst = min(pages, key=lambda each: results.shares(each).get(results.reader or 0, 0))
    costliest = TurnDeals(deals.id, worst).button(say, say("Costliest deal")) if results.reader else None
    return Page(
        field.title,
        lines(listed, small(say("The deals are numbered as you met them.")) if results.own else None),
        costliest,
    )


def _everyone(results: Results, page: int) -> str:
    """Each score that was made on a deal, with its percentage and who made it."""
    say, scores, shares, told = results.say, results.scores(page), results.shares(page), []
    for score in sorted({score for score in scores.values() if score is not None}, reverse=True):
        who = [entrant for entrant in scores if scores[entrant] == score]
        made = say("{count} made {score}", count=len(who), score=margin(score))
        if len(results.entrants) <= MOST_NAMED:
            made = f"{margin(score)} {say.all_of(results.field[entrant] for entrant in who)}"
        told.append(small(dotted(made, say.percent(shares[who[0]] / 100))))
    return lines(*told)
