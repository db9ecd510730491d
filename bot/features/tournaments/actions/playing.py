"""Viewing, entering and playing in a tournament, and the feature's start-up wiring."""

from functools import partial

import discord

from bot.features.deals.actions import KINDS, SetKind, screen_of
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import WhyNot
from bot.features.deals.screens import Page
from bot.features.deals.sets import DealSet
from bot.features.links import ShowTournament
from bot.features.tournaments import duplicate, entries, store
from bot.features.tournaments.director import Director
from bot.features.tournaments.duplicate import KIND, Duplicates
from bot.features.tournaments.screens import tournament as screens
from bot.features.tournaments.screens.duplicate import Results, last_screen
from bot.features.tournaments.screens.notifications import deals_left
from bot.features.tournaments.screens.standings import OfTournament, Standings, TournamentView, standings_page
from bot.features.tournaments.steps import tournament_steps
from bot.features.tournaments.store import Close, Pairing, Tournament
from bot.sentences import Sentence
from bot.store import Connection, people
from bot.tables.place import Place
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import App, Context, setup
from bot.ui.text import plain
from bot.ui.words import Words


@on(ShowTournament, screens.OpenTournament)
async def show(ctx: Context, control: object = None) -> None:
    """Show a tournament, and list the other open ones. One that the caller is playing in comes first."""
    current = await ctx.database.read(store.open_in, ctx.guild_id)
    last = await ctx.database.read(store.last_played, ctx.guild_id)
    found = [each for each in (*current, *last) if may_see(ctx, each)]
    if isinstance(control, screens.OpenTournament):
        view = await view_of(ctx, control)
    elif found:
        own = (each for each in found if each.round and not each.closed and each.entrant_of(ctx.user_id))
        view = TournamentView(ctx.say, next(own, found[0]))
    else:
        raise Refusal(
            "This server has no tournament yet. A moderator can make one with `/fives-admin tournament`."
        )
    others = [each for each in found if not each.closed and each.id != view.tournament.id]
    screen = screens.own_screen(view, ctx.user_id, ctx.interaction.permissions.manage_guild, others)
    await (ctx.reply.page if isinstance(control, screens.OpenTournament) else ctx.reply.private)(screen)


@on(screens.Enter)
async def enter(ctx: Context, control: screens.Enter) -> None:
    view = await view_of(ctx, control)
    await ctx.scheduler.write(entries.join, ctx.guild_id, control.tournament, ctx.user_id, ctx.name)
    await _show_own_step(ctx, control)
    if (await ctx.database.read(people.preferences, ctx.user_id)).dms:
        text = view.say("You are in **{tournament}** in {channel}. Your hands will come here.")
        if (await ctx.app.transport.try_dm(ctx.user_id, text, str(ctx.interaction.id))).failure:
            warning = ctx.say(
                "⚠ I could not send you a DM. Allow DMs from this server, or be here when it starts: "
                "I will mention you, and **My game** shows your hand."
            )
            await ctx.reply.private(warning)


@on(screens.PlayDeals)
async def play_deals(ctx: Context, control: screens.PlayDeals) -> None:
    tournament = (await view_of(ctx, control)).tournament
    if not tournament.is_duplicate:
        raise Refusal(entries.UNKNOWN)
    if tournament.deals is None and tournament.plan.starts_at <= ctx.scheduler.now().timestamp():
        await ctx.reply.wait(thinking=True)
        await ctx.app.service(Duplicates).choose(tournament)
    entry = tournament.id, ctx.user_id, ctx.name, await ctx.scheduler.local_now(ctx.guild_id)
    if attempt := await ctx.scheduler.write(duplicate.sit_down, ctx.guild_id, *entry):
        await ctx.reply.private(await screen_of(ctx, attempt))
    else:
        await ctx.reply.private(screens.own_step(await view_of(ctx, control), ctx.user_id))


@on(screens.Withdraw)
async def withdraw(ctx: Context, control: screens.Withdraw) -> None:
    await ctx.scheduler.write(entries.leave, ctx.guild_id, control.tournament, ctx.user_id)
    await _show_own_step(ctx, control)


@on(screens.Stay)
async def stay(ctx: Context, control: screens.Stay) -> None:
    await ctx.scheduler.write(entries.stay, ctx.guild_id, control.tournament, ctx.user_id, control.on)
    await _show_own_step(ctx, control)


@on(screens.MyGame)
async def my_game(ctx: Context, control: screens.MyGame) -> None:
    games = {pairing.game_id for pairing in (await view_of(ctx, control)).tournament.current}
    live = next((live for live in await ctx.registry.of_player(ctx.user_id) if live.table.id in games), None)
    if live:
        ctx.attend(live)
        await ctx.delivery.show_hand(ctx.reply, live)
    else:
        await _show_own_step(ctx, control)


@on(Standings)
async def standings(ctx: Context, control: Standings) -> None:
    await ctx.reply.page(standings_page(await view_of(ctx, control), chosen_page(ctx)))


async def view_of(ctx: Context, control: OfTournament) -> TournamentView:
    """The tournament that a control belongs to. Refuses a caller who may not see it."""
    tournament = await ctx.database.read(entries.get, ctx.guild_id, control.tournament)
    if not may_see(ctx, tournament):
        raise Refusal(entries.UNKNOWN)
    return TournamentView(ctx.say, tournament)


async def moderators_view(ctx: Context, control: OfTournament) -> TournamentView:
    ctx.moderated()
    return await view_of(ctx, control)


def may_see(ctx: Context, tournament: Tournament) -> bool:
    """Whether the caller may see a tournament. One in a private channel is for that channel's members."""
    member, home = ctx.interaction.user, tournament.plan.channel_id
    moderator = ctx.interaction.permissions.manage_guild
    if moderator or home == ctx.place.channel_id or tournament.entrant_of(member.id):
        return True
    held = permissions.in_channel(member, home) if isinstance(member, discord.Member) else None
    return held is None or held.view_channel


def chosen_page(ctx: Context) -> int:
    return max([0, *ctx.chosen(int, least=0)])


async def _show_own_step(ctx: Context, control: OfTournament) -> None:
    await ctx.reply.page(screens.own_step(await view_of(ctx, control), ctx.user_id))


@setup.add
def _setup(app: App) -> None:
    async def thread_for(tournament: Tournament, pairing: Pairing) -> Place:
        plan, say = tournament.plan, app.transport.languages.of_server(tournament.plan.guild_id)
        ids = {"tournament": tournament.id, "round": pairing.round, "table": pairing.number}
        name = say("{name} #{tournament} · round {round} · table {table}", name=plain(plan.name), **ids)
        return await app.transport.place_for_game(
            app.registry.directory, plan.guild_id, plan.channel_id, name
        )

    app.services[Duplicates] = duplicates = Duplicates(app.scheduler)
    steps = partial(tournament_steps, Director(app.registry, thread_for), duplicates, app.transport.has_left)
    app.scheduler.add(steps, store.SERVERS_WITH_STEPS)


def _outline(db: Connection, set_id: int) -> Tournament:
    """The duplicate that has these deals. It may be another server's, as an attempt works anywhere."""
    if (tournament := store.of_set(db, set_id)) is None:
        raise Refusal(WhyNot.CLOSED)
    return tournament


def _view_of_set(db: Connection, say: Words, set_id: int) -> TournamentView:
    outline = _outline(db, set_id)
    return TournamentView(say, entries.get(db, outline.plan.guild_id, outline.id))


async def _closed_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    view = await ctx.database.read(_view_of_set, ctx.say, deals.id)
    at_home = view.tournament.plan.guild_id == ctx.place.guild_id and may_see(ctx, view.tournament)
    if view.tournament.closed is not Close.PLAYED or not (own or at_home):
        raise Refusal(WhyNot.NOT_YOURS)
    results = Results(view, deals, ctx.user_id, own)
    return await ctx.database.read(results.deal_page, number) if number else results.overview()


KINDS[KIND] = SetKind(
    Sentence("Single hands, the same for every entrant. Beat them on as many as you can."),
    title=lambda db, say, attempt, as_text: as_text(_outline(db, attempt.set.id).plan.name),
    last_screen=lambda db, seen: last_screen(seen, _view_of_set(db, seen.names.say, seen.attempt.set.id)),
    closed_page=_closed_page,
    reminder=deals_left,
)
