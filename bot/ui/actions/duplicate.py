"""What is particular to the deals of a duplicate tournament."""

from bot.club.daily.refusal import WhyNot
from bot.club.duplicate import KIND
from bot.sentences import Sentence
from bot.store import Connection, tournaments
from bot.store.attempts import Attempt
from bot.store.deal_sets import DealSet
from bot.store.tournaments import Close, Tournament
from bot.tables.refusal import Refusal
from bot.ui.actions.deals import KINDS, SetKind
from bot.ui.actions.tournament import may_see
from bot.ui.incoming.context import Context
from bot.ui.layout.audience import Secret
from bot.ui.screens.deals import Sitting
from bot.ui.screens.duplicate import Results, handed_in_screen, results_page
from bot.ui.screens.standings import Field
from bot.ui.screens.unveiled import Page


def _tournament(db: Connection, set_id: int) -> Tournament:
    if (tournament := tournaments.of_set(db, set_id)) is None:
        raise Refusal(WhyNot.CLOSED)
    return tournament


async def _last_screen(ctx: Context, sitting: Sitting) -> Secret:
    tournament = await ctx.database.read(_tournament, sitting.attempt.set.id)
    return handed_in_screen(sitting, tournament, at_home=ctx.place.guild_id == tournament.plan.guild_id)


async def _closed_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    tournament = await ctx.database.read(_tournament, deals.id)
    at_home = tournament.plan.guild_id == ctx.place.guild_id and may_see(ctx, tournament)
    if tournament.closed is not Close.PLAYED or not (own or at_home):
        raise Refusal(WhyNot.NOT_YOURS)
    results = Results(Field(ctx.say, tournament), ctx.user_id, own)
    best = results.best(number) if number else None
    line = await ctx.database.read(tournaments.line_of, best, results.order[number - 1]) if best else None
    return results_page(results, number, line)


KINDS[KIND] = SetKind(
    Sentence("Single hands, the same for every entrant. Beat them on as many as you can."),
    title=lambda db, say, attempt, as_text: as_text(_tournament(db, attempt.set.id).plan.name),
    server=lambda db, set_id: _tournament(db, set_id).plan.guild_id,
    last_screen=_last_screen,
    closed_page=_closed_page,
)
