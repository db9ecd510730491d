"""What a moderator does to a tournament once it is posted. Whatever bears on other people asks first."""

from collections.abc import Callable
from typing import Any

from bot.features import links
from bot.features.tournaments import closing, director, entries, store
from bot.features.tournaments.actions.playing import chosen_page, view_of
from bot.features.tournaments.entries import Barred
from bot.features.tournaments.screens import organising as screens
from bot.features.tournaments.screens.organising import (
    CallOff,
    CancelSeries,
    ChooseEntrant,
    ChooseGame,
    CloseNow,
    ConfirmStart,
    RemoveEntrant,
    RuleResult,
)
from bot.features.tournaments.screens.standings import OfTournament, TournamentView
from bot.features.tournaments.screens.tournament import (
    CLOSED,
    AskToCallOff,
    AskToClose,
    Manage,
    MyGame,
    PlayDeals,
    StartNow,
)
from bot.features.tournaments.store import Close
from bot.sentences import Plural, Sentence
from bot.tables.refusal import Refusal
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.screen import Screen, note

ASK_START = (
    Sentence("Start {tournament} now?"),
    Plural(
        "{count} other person has entered, and may not be ready.",
        "{count} other people have entered, and may not be ready.",
    ),
)
ASK_CLOSE = (
    Sentence("Close {tournament} now? Nobody can play after that."),
    Plural(
        "{count} entrant has deals left, which score nothing.",
        "{count} entrants have deals left, which score nothing.",
    ),
)
ASK_CLOSE_UNPLAYED = (
    Sentence("Close {tournament} now? Too few have played for a result, so this calls it off."),
    ASK_CLOSE[1],
)


@on(StartNow, ConfirmStart)
async def start_now(ctx: Context, control: StartNow | ConfirmStart) -> None:
    field = await _moderated(ctx, control)
    tournament, others = field.tournament, _others(ctx, field)
    may_start = (tournament.put_off or not tournament.rounds) and entries.can_start(tournament)
    if isinstance(control, StartNow) and others and may_start:
        await ctx.reply.page(
            screens.question(field, ASK_START, others, ConfirmStart(control.tournament).button(ctx.say))
        )
        return
    await _change(ctx, entries.start, control, ctx.scheduler.now().timestamp())
    way_in = PlayDeals if tournament.is_duplicate else MyGame
    await ctx.reply.page(
        note(ctx.say("The tournament is starting."), way_in(control.tournament).button(ctx.say))
    )


@on(AskToCallOff, CallOff, CancelSeries)
async def call_off(ctx: Context, control: AskToCallOff | CallOff | CancelSeries) -> None:
    field = await _moderated(ctx, control)
    tournament, others = field.tournament, _others(ctx, field)
    must_ask = others or tournament.rounds or tournament.plan.weekly
    if isinstance(control, AskToCallOff) and must_ask and not tournament.closed:
        await ctx.reply.page(screens.cancel_question(field, others))
        return
    now, for_good = await ctx.scheduler.local_now(ctx.guild_id), isinstance(control, CancelSeries)
    under_way = await ctx.scheduler.write(
        closing.cancel, ctx.guild_id, tournament.id, ctx.user_id, now, for_good
    )
    try:
        await ctx.reply.page(note(ctx.say("The tournament is cancelled.")))
    finally:
        for game_id in under_way:
            await director.release(ctx.registry, game_id)


@on(AskToClose, CloseNow)
async def close_now(ctx: Context, control: AskToClose | CloseNow) -> None:
    field = await _moderated(ctx, control)
    tournament = field.tournament
    unfinished = sum(not tournament.entrants[entrant].finished for entrant in tournament.active)
    podium = await ctx.database.read(entries.has_a_result, tournament)
    bears_on_others = unfinished or _others(ctx, field)
    if isinstance(control, AskToClose) and not tournament.closed and (bears_on_others or not podium):
        asked = ASK_CLOSE if podium else ASK_CLOSE_UNPLAYED
        await ctx.reply.page(
            screens.question(field, asked, unfinished, CloseNow(control.tournament).button(ctx.say))
        )
        return
    await ctx.reply.wait(
        thinking=ctx.reply.clicked_audience != ctx.reply.caller
    )  # The podium comes after it.
    await _change(ctx, entries.close_now, control, ctx.scheduler.now().timestamp())
    await ctx.reply.page(
        note(
            ctx.say(
                Sentence("The tournament is closing. Its podium follows in its channel.")
                if podium
                else CLOSED[Close.TOO_FEW]
            )
        )
    )


@on(Manage)
async def manage(ctx: Context, control: Manage) -> None:
    await ctx.reply.page(screens.manage_screen(await _moderated(ctx, control), chosen_page(ctx)))


@on(ChooseGame)
async def ask_about_game(ctx: Context, control: ChooseGame) -> None:
    await ctx.reply.page(_result_question(await _moderated(ctx, control), ctx.chosen(int)[0]))


@on(ChooseEntrant)
async def ask_about_entrant(ctx: Context, control: ChooseEntrant) -> None:
    field, entrant = await _moderated(ctx, control), ctx.chosen(int)[0]
    if entrant not in field.tournament.entrants:
        raise Refusal(Barred.UNKNOWN)
    await ctx.reply.page(screens.removal_question(field, entrant))


@links.game_ended_by_moderator.add
async def ask_for_result(ctx: Context, game_id: int) -> None:
    """Ask a moderator who has the point of the game that they have ended, if it was a tournament's."""
    number = await ctx.database.read(store.of_game, game_id)
    if number and ctx.interaction.permissions.manage_guild:
        field = await view_of(ctx, Manage(number))
        (pairing,) = (each for each in field.tournament.pairings if each.game_id == game_id)
        if field.tournament.closed in (None, Close.PLAYED):
            await ctx.reply.private(screens.result_question(field, pairing))


@on(RuleResult, RemoveEntrant)
async def decide(ctx: Context, control: RuleResult | RemoveEntrant) -> None:
    """Do what was asked about. If the question has gone stale, it is asked again as things are now."""
    ctx.moderated()
    now, stamp = ctx.scheduler.now().timestamp(), control.stamp
    try:
        if isinstance(control, RuleResult):
            await _change(ctx, entries.rule, control, control.pairing, control.outcome, now, stamp)
        else:
            await _change(ctx, entries.remove, control, control.entrant, now, stamp)
    except Refusal as refusal:
        if refusal.why is not Barred.STALE:
            raise
        field = await view_of(ctx, control)
        if isinstance(control, RuleResult):
            again = _result_question(field, control.pairing)
        else:
            again = screens.removal_question(field, control.entrant)
        await ctx.reply.page(Screen((ctx.say(Barred.STALE.value), *again.blocks)))
    else:
        await ctx.reply.page(
            note(
                ctx.say(
                    Sentence("The result is saved, and the standings follow it.")
                    if isinstance(control, RuleResult)
                    else Sentence("The entrant is removed.")
                )
            )
        )


def _result_question(field: TournamentView, pairing_id: int) -> Screen:
    for pairing in field.tournament.pairings:
        if pairing.id == pairing_id and pairing.second:
            return screens.result_question(field, pairing)
    raise Refusal(Barred.UNKNOWN)


def _others(ctx: Context, field: TournamentView) -> int:
    """How many people beside the caller are in an open tournament."""
    return 0 if field.tournament.closed else len({*field.tournament.people} - {ctx.user_id})


async def _moderated(ctx: Context, control: OfTournament) -> TournamentView:
    ctx.moderated()
    return await view_of(ctx, control)


async def _change(ctx: Context, change: Callable[..., None], control: OfTournament, *details: Any) -> None:
    await ctx.scheduler.write(change, ctx.guild_id, control.tournament, *details)
