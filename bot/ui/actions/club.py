"""The club's panel and settings, and finding an opponent."""

import discord

from bot.club import calendar, finding
from bot.sentences import Sentence
from bot.store import clubs, seeks, servers
from bot.store.seasons import PodiumBy
from bot.store.seeks import Seek, Seeker
from bot.tables.refusal import Refusal
from bot.ui.actions.boards import leaderboard
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.incoming.limits import POSTS
from bot.ui.layout.screen import note
from bot.ui.platform import permissions
from bot.ui.platform.failures import UNDELIVERED
from bot.ui.screens.boards import Champions
from bot.ui.screens.club import (
    ClubSettings,
    SetClub,
    SetPodiumBy,
    ShowBoard,
    ToggleRole,
    champions_screen,
    club_settings_screen,
)
from bot.ui.screens.finding import Accept, Confirm, FindGame, StopWaiting, progress_screen

ROLE_NAME = "All Fives"
ROLE_OUT_OF_REACH = Sentence("I can't give or take the club's role. Ask a moderator.")


async def open_club(ctx: Context, role: discord.Role | None) -> None:
    guild_id = ctx.moderated()
    await permissions.require_table_here(ctx.say, ctx.interaction)
    if role and (
        role.is_default() or not (role.mentionable or ctx.interaction.app_permissions.mention_everyone)
    ):
        raise Refusal(
            "Choose a role other than everyone, and turn on **Allow anyone to @mention this role** for it."
        )
    await ctx.reply.wait()  # The answer takes its place first, so that the panel is the newest message.
    await ctx.club.write(calendar.open_club, guild_id, ctx.place.channel_id, role.id if role else None)
    await settings(ctx)


@on(ClubSettings)
async def settings(ctx: Context, _: object = None) -> None:
    club = await ctx.database.read(clubs.get, ctx.moderated())
    zone = str((await ctx.club.local_now(ctx.guild_id)).tzinfo)
    podium_by = (await ctx.database.read(servers.settings, ctx.guild_id)).podium_by
    await ctx.reply.page(club_settings_screen(ctx.say, club, zone, podium_by, bool(_offered_role(ctx, club))))


@on(SetPodiumBy)
async def choose_podium(ctx: Context, _: SetPodiumBy) -> None:
    await ctx.club.write(servers.choose, ctx.moderated(), podium_by=ctx.chosen(PodiumBy)[0])
    await settings(ctx)


def _offered_role(ctx: Context, club: clubs.Club) -> discord.Role | None:
    return permissions.may_give(ctx.interaction.client, club.guild_id, club.role_id, club.made_role_id)


async def _make_role(ctx: Context) -> None:
    """Give the club a role of the bot's own making: the last one if it will still do, or else a new one."""
    club, guild = await ctx.database.read(clubs.get, ctx.moderated()), ctx.interaction.guild
    permissions.require_membership(ctx.interaction)
    assert guild is not None
    try:
        role = _offered_role(ctx, club._replace(role_id=club.made_role_id)) or await guild.create_role(
            name=ROLE_NAME, permissions=discord.Permissions.none(), mentionable=True
        )
    except UNDELIVERED:
        raise Refusal("I couldn't make a role. Check that I have **Manage Roles**, and try again.") from None
    await ctx.club.write(clubs.change, guild.id, role_id=role.id, made_role_id=role.id)
    await ctx.reply.page(
        note(
            ctx.say(
                "The club's role is now {role}. Members take it from the panel, so let it grant nothing.",
                role=role.mention,
            ),
            ClubSettings().button(ctx.say),
        )
    )


@on(ToggleRole)
async def toggle_role(ctx: Context, _: ToggleRole) -> None:
    club, member = await ctx.database.read(clubs.get, ctx.guild_id), ctx.interaction.user
    role = _offered_role(ctx, club)
    if role is None or not isinstance(member, discord.Member):
        raise Refusal(ROLE_OUT_OF_REACH)
    has_it = member.get_role(role.id) is not None
    with ctx.limits.spending(ctx.user_id, POSTS):
        try:
            await (member.remove_roles if has_it else member.add_roles)(role)
        except UNDELIVERED:
            raise Refusal(ROLE_OUT_OF_REACH) from None
    await ctx.reply.private(
        ctx.say(
            Sentence("You no longer have {role}.")
            if has_it
            else Sentence(
                "You have {role}, so I will mention you for games and tournaments. Press again to stop."
            ),
            role=role.mention,
        )
    )


@on(SetClub)
async def change(ctx: Context, control: SetClub) -> None:
    if control == SetClub("role", True):
        await _make_role(ctx)
        return
    column, value = {
        "podium": ("podium", control.on),
        "monthly": (
            "month",
            calendar.month_of(await ctx.club.local_now(ctx.moderated())) if control.on else None,
        ),
        "role": ("role_id", None),
        "channel": ("channel_id", None),
    }[control.what]
    await ctx.club.write(clubs.change, ctx.moderated(), **{column: value})
    await settings(ctx)


@on(ShowBoard)
async def show_board(ctx: Context, _: ShowBoard) -> None:
    await leaderboard(ctx, "points")


@on(Champions)
async def champions(ctx: Context, _: Champions) -> None:
    await ctx.reply.private(
        champions_screen(ctx.say, await ctx.database.read(calendar.champions, ctx.guild_id))
    )


@on(FindGame)
async def find(ctx: Context, control: FindGame) -> None:
    guild_id, here, member = ctx.guild_id, ctx.place.channel_id, ctx.interaction.user
    await permissions.require_table_here(ctx.say, ctx.interaction, or_in_thread=await _in_club_channel(ctx))
    assert isinstance(member, discord.Member)
    waiting = await ctx.database.read(seeks.in_server, guild_id)
    seen = {here, *(seek.channel_id for seek in waiting if permissions.sees(member, seek.channel_id))}
    who, now = Seeker(ctx.user_id, ctx.name), ctx.club.now().timestamp()
    with ctx.limits.opening(ctx.user_id):
        seek = await ctx.club.write(
            finding.find, guild_id, here, who, control.clock, now, seen, _full(ctx, waiting)
        )
    await ctx.reply.page(progress_screen(ctx.say, seek))


@on(Accept, Confirm)
async def agree(ctx: Context, control: Accept | Confirm) -> None:
    permissions.require_may_post(ctx.interaction, or_in_thread=await _in_club_channel(ctx))
    await ctx.reply.wait(thinking=True)  # The write takes down the message that was clicked.
    with ctx.limits.sitting_down(ctx.user_id):
        if isinstance(control, Accept):
            full = _full(ctx, await ctx.database.read(seeks.in_server, ctx.guild_id))
            who, now = Seeker(ctx.user_id, ctx.name), ctx.club.now().timestamp()
            seek = await ctx.club.write(finding.accept, ctx.guild_id, control.seek, who, now, full)
        else:
            seek = await ctx.club.write(finding.confirm, ctx.guild_id, control.seek, ctx.user_id)
    await ctx.reply.private(progress_screen(ctx.say, seek))


async def _in_club_channel(ctx: Context) -> bool:
    """Whether this is the panel's channel, which may be read-only, with its games in threads."""
    return (await ctx.database.read(clubs.get, ctx.guild_id)).channel_id == ctx.place.channel_id


def _full(ctx: Context, waiting: list[Seek]) -> set[int]:
    """The waiters who may sit at no more tables."""
    return {seek.owner.user_id for seek in waiting if ctx.limits.is_full(seek.owner.user_id)}


@on(StopWaiting)
async def stop_waiting(ctx: Context, control: StopWaiting) -> None:
    if ctx.reply.clicked_audience != ctx.reply.caller:
        await ctx.reply.wait(thinking=True)  # The write takes down the message that was clicked.
    await ctx.club.write(finding.stop, ctx.guild_id, control.seek, ctx.user_id, ctx.club.now().timestamp())
    await ctx.reply.page(note(ctx.say("You are off the waiting list.")))
