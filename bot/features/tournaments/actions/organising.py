"""A moderator's actions on a posted tournament. Any that affects other people asks for confirmation."""

from contextlib import suppress

from bot.features import links
from bot.features.tournaments import entries, store
from bot.features.tournaments.actions.playing import chosen_page, moderators_view, view_of
from bot.features.tournaments.screens import organising as screens
from bot.features.tournaments.screens import tournament as posted
from bot.features.tournaments.screens.standings import TournamentView
from bot.features.tournaments.screens.tournament import AskToCallOff, AskToClose, Manage, StartNow
from bot.features.tournaments.store import Close
from bot.tables import play
from bot.tables.refusal import Refusal
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.screen import Screen, note


@on(StartNow, screens.ConfirmStart)
async def start_now(ctx: Context, control: StartNow | screens.ConfirmStart) -> None:
    view = await moderators_view(ctx, control)
    tournament, others = view.tournament, _others(ctx, view)
    if isinstance(control, StartNow) and others and tournament.awaits_start and entries.can_start(tournament):
        await ctx.reply.page(screens.start_question(view, others))
        return
    await ctx.scheduler.write(entries.start, ctx.guild_id, tournament.id, ctx.scheduler.now().timestamp())
    way_in = view.buttons(posted.PlayDeals if tournament.is_duplicate else posted.MyGame)
    await ctx.reply.page(note(ctx.say("The tournament is starting."), *way_in))


@on(AskToCallOff, screens.CallOff, screens.CancelSeries)
async def call_off(ctx: Context, control: AskToCallOff | screens.CallOff | screens.CancelSeries) -> None:
    view = await moderators_view(ctx, control)
    tournament, others = view.tournament, _others(ctx, view)
    must_ask = others or tournament.rounds or tournament.plan.weekly
    if isinstance(control, AskToCallOff) and must_ask and not tournament.closed:
        await ctx.reply.page(screens.cancel_question(view, others))
        return
    now, for_good = await ctx.scheduler.local_now(ctx.guild_id), isinstance(control, screens.CancelSeries)
    games = await ctx.scheduler.write(entries.cancel, ctx.guild_id, tournament.id, ctx.user_id, now, for_good)
    try:
        await ctx.reply.page(note(ctx.say("The tournament is cancelled.")))
    finally:
        for game_id in games:
            with suppress(Refusal):  # It has ended meanwhile.
                await (await ctx.registry.get(game_id)).change(play.leave_tournament)


@on(AskToClose, screens.CloseNow)
async def close_now(ctx: Context, control: AskToClose | screens.CloseNow) -> None:
    view = await moderators_view(ctx, control)
    tournament = view.tournament
    unfinished = sum(not tournament.entrants[entrant].finished for entrant in tournament.active)
    has_result = await ctx.database.read(entries.has_a_result, tournament)
    must_ask = unfinished or _others(ctx, view) or not has_result
    if isinstance(control, AskToClose) and must_ask and not tournament.closed:
        await ctx.reply.page(screens.close_question(view, unfinished, has_result))
        return
    # Defer the reply first, so that the podium is posted below it.
    await ctx.reply.wait(thinking=ctx.reply.clicked_audience != ctx.reply.caller)
    await ctx.scheduler.write(entries.close_now, ctx.guild_id, tournament.id, ctx.scheduler.now().timestamp())
    closing = ctx.say("The tournament is closing. Its podium follows in its channel.")
    await ctx.reply.page(note(closing if has_result else ctx.say(posted.CLOSED[Close.TOO_FEW])))


@on(Manage)
async def manage(ctx: Context, control: Manage) -> None:
    await ctx.reply.page(screens.manage_screen(await moderators_view(ctx, control), chosen_page(ctx)))


@on(screens.ChooseGame, screens.ChooseEntrant)
async def ask_first(ctx: Context, control: screens.ChooseGame | screens.ChooseEntrant) -> None:
    ask = screens.result_question if isinstance(control, screens.ChooseGame) else screens.removal_question
    await ctx.reply.page(ask(await moderators_view(ctx, control), ctx.chosen(int)[0]))


@links.game_ended_by_moderator.add
async def ask_for_result(ctx: Context, game_id: int) -> None:
    """After a moderator ends a tournament game, ask them which player gets its point."""
    number = await ctx.database.read(store.of_game, game_id)
    if number and ctx.interaction.permissions.manage_guild:
        view = await view_of(ctx, Manage(number))
        (pairing,) = (each for each in view.tournament.pairings if each.game_id == game_id)
        if not view.tournament.called_off:
            await ctx.reply.private(screens.result_question(view, pairing.id))


@on(screens.RuleResult)
async def rule(ctx: Context, control: screens.RuleResult) -> None:
    answer = control.pairing, control.outcome, ctx.scheduler.now().timestamp(), control.stamp
    if await ctx.scheduler.write(entries.rule, ctx.moderated(), control.tournament, *answer):
        await ctx.reply.page(note(ctx.say("The result is saved, and the standings follow it.")))
    else:
        await _ask_again(ctx, screens.result_question(await view_of(ctx, control), control.pairing))


@on(screens.RemoveEntrant)
async def remove(ctx: Context, control: screens.RemoveEntrant) -> None:
    answer = control.entrant, ctx.scheduler.now().timestamp(), control.stamp
    if await ctx.scheduler.write(entries.remove, ctx.moderated(), control.tournament, *answer):
        await ctx.reply.page(note(ctx.say("The entrant is removed.")))
    else:
        await _ask_again(ctx, screens.removal_question(await view_of(ctx, control), control.entrant))


async def _ask_again(ctx: Context, question: Screen) -> None:
    stale = ctx.say(
        "The standings have changed since I asked, so nothing was done. Here is how they are now."
    )
    await ctx.reply.page(Screen((stale, *question.blocks)))


def _others(ctx: Context, view: TournamentView) -> int:
    """How many people beside the caller are in an open tournament."""
    return 0 if view.tournament.closed else len({*view.tournament.people} - {ctx.user_id})
