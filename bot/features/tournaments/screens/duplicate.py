"""A duplicate's own screens: a finished attempt, and the results deal by deal."""

from bot.features.deals.attempts import Attempt
from bot.features.deals.screens import AttemptView, Page, ReviewAttempt, TurnDeals, done_screen, square
from bot.features.deals.sets import DealSet
from bot.features.links import ShowTournament
from bot.features.tournaments import store
from bot.features.tournaments.entries import OVER
from bot.features.tournaments.screens.standings import TournamentView
from bot.features.tournaments.screens.tournament import CLOSED, STAY, OpenTournament, Stay
from bot.features.tournaments.standings import shares
from bot.store import Connection
from bot.ui.screen import Secret, row
from bot.ui.text import bold, dotted, lines, margin, small

MOST_NAMED = 20  # entrants. With more, each score says only how many made it.


def last_screen(played: AttemptView, view: TournamentView) -> Secret:
    """The last screen of an attempt. A tournament's own buttons work only in its server."""
    say, tournament, attempt = view.words, view.tournament, played.attempt
    review = ReviewAttempt(attempt.id).button(say)
    if tournament.closed:
        text = say(CLOSED[tournament.closed] if tournament.called_off else OVER)
        return done_screen(played, text, row(review, view.deals_button()))
    text = view.say("I post the standings in {channel} {when}.", attempt.set.ends_at)
    way_on = OpenTournament(tournament.id).button(say, say(ShowTournament.label))
    if tournament.plan.weekly and (entrant := tournament.entrant_of(attempt.user_id)) and not entrant.stays:
        way_on = Stay(tournament.id, True).button(say, say(STAY[False]))
    return done_screen(
        played, text, row(review, way_on if played.guild_id == tournament.plan.guild_id else None)
    )


class Results:
    """Pages of a closed duplicate's deals, numbered from 1 in the order that the reader played them."""

    def __init__(self, view: TournamentView, deals: DealSet, user_id: int, own: Attempt | None) -> None:
        self.view, self.say, self.deals, self.own, self.user_id = view, view.words, deals, own, user_id
        self.order = [*map(deals.deals.index, (own.set if own else deals).deals)]  # indexes into the set
        self.entrants = [line.entrant for line in view.standings if line.place]
        entrant = view.tournament.entrant_of(user_id)
        self.reader = entrant.id if entrant and entrant.id in self.entrants else None

    def overview(self) -> Page:
        """The page with a line for each deal."""
        say, numbers = self.say, range(1, len(self.order) + 1)
        listed = (self._summary(number, f"`{number}.`") for number in numbers)
        own_order = small(say("The deals are numbered as you met them.")) if self.own else None
        worst = min(numbers, key=lambda number: self._shares(number).get(self.reader or 0, 0))
        costliest = (
            TurnDeals(self.deals.id, worst).button(say, say("Costliest deal")) if self.reader else None
        )
        return Page(self.view.title, lines(self.view.own_place(self.user_id), *listed, own_order), costliest)

    def deal_page(self, db: Connection, number: int) -> Page:
        """One deal, with each score that was made on it, and the best line: an entrant's, or else par's."""
        say, scores, shares = self.say, self._scores(number), self._shares(number)
        told: list[str | None] = [self._summary(number, bold(say("Deal {deal}", deal=number)))]
        for score in sorted({*scores.values()}, reverse=True):
            who = [entrant for entrant in scores if scores[entrant] == score]
            made = say("{count} made {score}", count=len(who), score=margin(score))
            if len(self.entrants) <= MOST_NAMED:
                made = f"{margin(score)} {say.all_of(self.view[entrant] for entrant in who)}"
            told.append(small(dotted(made, say.percent(shares[who[0]] / 100))))
        index, top = self.order[number - 1], self._best_score(number)
        leaders = (entrant for entrant in scores if scores[entrant] == top)
        best = say("Par"), self.deals.deals[index].line
        if leader := min(leaders, key=lambda n: n == self.reader, default=None):  # Prefer another's moves.
            best = self.view[leader], store.line_of(db, leader, index)
        return Page(self.view.title, lines(*told), best=best)

    def _scores(self, number: int) -> dict[int, int]:
        """The scores on one deal, of those who played it."""
        everyone, index = self.view.tournament.entrants, self.order[number - 1]
        return {n: score for n in self.entrants if (score := everyone[n].scores[index]) is not None}

    def _best_score(self, number: int) -> int:
        return max([self.deals.deals[self.order[number - 1]].par, *self._scores(number).values()])

    def _shares(self, number: int) -> dict[int, float]:
        return shares(self.view.tournament, self.order[number - 1])

    def _summary(self, number: int, heading: str) -> str:
        say, best = self.say, self._best_score(number)
        if not self.reader:
            return dotted(heading, say("best {score}", score=margin(best)))
        score, share = self._scores(number).get(self.reader), self._shares(number)[self.reader]
        return dotted(
            f"{'⬜' if score is None else square(score, best)} {heading} **{say.percent(share / 100)}**",
            say("you {score}", score="–" if score is None else margin(score)),
            say("best {score}", score=margin(best)),
        )
