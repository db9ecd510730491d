"""Looking at a tournament, entering it and playing in it."""

import discord

from bot.club import duplicate, entries
from bot.club.entries import Barred
from bot.store import people
from bot.store.tournaments import Tournament
from bot.tables.refusal import Refusal, Why
from bot.tables.worker import Unavailable
from bot.ui.actions.deals import screen_of
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.text import channel
from bot.ui.platform import permissions
from bot.ui.screens.parts import ShowTournament
from bot.ui.screens.standings import Field, OfTournament, Standings, standings_screen
from bot.ui.screens.tournament import (
    Enter,
    MyGame,
    OpenTournament,
    PlayDeals,
    Stay,
    Withdraw,
    own_screen,
    own_step,
)


@on(ShowTournament, OpenTournament)
async def show(ctx: Context, control: object = None) -> None:
    """Show a tournament, and list the other open ones. One that the caller is playing in comes first."""
    found = [each for each in await ctx.database.read(entries.candidates, ctx.guild_id) if may_see(ctx, each)]
    if isinstance(control, OpenTournament):
        field = await field_of(ctx, control)
    elif found:
        own = (each for each in found if each.round and not each.closed and each.entrant_of(ctx.user_id))
        field = Field(ctx.say, next(own, found[0]))
    else:
        raise Refusal(
            "This server has no tournament yet. A moderator can make one with `/fives-admin tournament`."
        )
    others = [each for each in found if not each.closed and each.id != field.tournament.id]
    screen = own_screen(field, ctx.user_id, ctx.interaction.permissions.manage_guild, others)
    await (ctx.reply.page if isinstance(control, OpenTournament) else ctx.reply.private)(screen)


@on(Enter)
async def enter(ctx: Context, control: Enter) -> None:
    field = await field_of(ctx, control)
    await ctx.club.write(entries.join, ctx.guild_id, control.tournament, ctx.user_id, ctx.name)
    await _show_own_step(ctx, control)
    if (await ctx.database.read(people.preferences, ctx.user_id)).dms:
        where = channel(field.tournament.plan.channel_id)
        text = ctx.say(
            "You are in **{tournament}** in {channel}. Your hands will come here.",
            tournament=field.title,
            channel=where,
        )
        if (await ctx.delivery.transport.try_dm(ctx.user_id, text, str(ctx.interaction.id))).failure:
            await ctx.reply.private(
                ctx.say(
                    "⚠ I could not send you a DM. Allow DMs from this server, or be here when it starts: "
                    "I will mention you, "
                    "and **My game** shows your hand."
                )
            )


@on(PlayDeals)
async def play_deals(ctx: Context, control: PlayDeals) -> None:
    tournament = (await field_of(ctx, control)).tournament
    if not tournament.is_duplicate:
        raise Refusal(Barred.UNKNOWN)
    if tournament.deals is None and tournament.plan.starts_at <= ctx.club.now().timestamp():
        await ctx.reply.wait(thinking=True)
        try:
            await ctx.club.duplicates.choose(tournament)
        except Unavailable:
            raise Refusal(Why.THINKER_BUSY) from None
    now = await ctx.club.local_now(ctx.guild_id)
    attempt = await ctx.club.write(
        duplicate.sit_down, ctx.guild_id, tournament.id, ctx.user_id, ctx.name, now
    )
    await ctx.reply.private(
        await screen_of(ctx, attempt) if attempt else own_step(await field_of(ctx, control), ctx.user_id)
    )


@on(Withdraw)
async def withdraw(ctx: Context, control: Withdraw) -> None:
    await ctx.club.write(entries.leave, ctx.guild_id, control.tournament, ctx.user_id)
    await _show_own_step(ctx, control)


@on(Stay)
async def stay(ctx: Context, control: Stay) -> None:
    await ctx.club.write(entries.stay, ctx.guild_id, control.tournament, ctx.user_id, control.on)
    await _show_own_step(ctx, control)


@on(MyGame)
async def my_game(ctx: Context, control: MyGame) -> None:
    games = {pairing.game_id for pairing in (await field_of(ctx, control)).tournament.current}
    live = next((live for live in await ctx.registry.of_player(ctx.user_id) if live.table.id in games), None)
    if live:
        ctx.attend(live)
        await ctx.delivery.show_hand(ctx.reply, live)
    else:
        await _show_own_step(ctx, control)


@on(Standings)
async def standings(ctx: Context, control: Standings) -> None:
    await ctx.reply.page(standings_screen(await field_of(ctx, control), chosen_page(ctx)))


async def field_of(ctx: Context, control: OfTournament) -> Field:
    tournament = await ctx.database.read(entries.get, ctx.guild_id, control.tournament)
    if not may_see(ctx, tournament):
        raise Refusal(Barred.UNKNOWN)
    return Field(ctx.say, tournament)


def may_see(ctx: Context, tournament: Tournament) -> bool:
    """Whether the caller may see a tournament. One in a private channel is for that channel's members."""
    member, home = ctx.interaction.user, tournament.plan.channel_id
    if (
        home == ctx.place.channel_id
        or ctx.interaction.permissions.manage_guild
        or tournament.entrant_of(member.id)
    ):
        return True
    held = permissions.in_channel(member, home) if isinstance(member, discord.Member) else None
    return held is None or held.view_channel


def chosen_page(ctx: Context) -> int:
    return max([0, *ctx.chosen(int, least=0)])


async def _show_own_step(ctx: Context, control: OfTournament) -> None:
    await ctx.reply.page(own_step(await field_of(ctx, control), ctx.user_id))
