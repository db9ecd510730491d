"""The club's panel and settings, and finding an opponent."""

from functools import partial

import discord

from bot.features import links
from bot.features.club import rules, screens, store
from bot.features.club.rules import Matchmaker
from bot.features.club.screens import Accept, Confirm, FindGame, SetClub, SetPodiumBy, StopWaiting, ToggleRole
from bot.features.club.store import PodiumBy, Seek, Seeker
from bot.features.links import Champions, ClubSettings
from bot.sentences import Sentence
from bot.store import servers
from bot.store.servers import Club
from bot.tables.place import Place
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import App, Context, setup
from bot.ui.incoming.limits import POSTS
from bot.ui.reply import UNDELIVERED
from bot.ui.screen import note
from bot.ui.text import plain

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
    await ctx.reply.wait()  # Defer the reply first, so that the panel is the newest message.
    await ctx.scheduler.write(rules.open_club, guild_id, ctx.place.channel_id, role.id if role else None)
    await settings(ctx)


@on(ClubSettings)
async def settings(ctx: Context, _: object = None) -> None:
    club = await ctx.database.read(servers.club, ctx.moderated())
    zone = str((await ctx.scheduler.local_now(ctx.guild_id)).tzinfo)
    podium_by = (await ctx.database.read(servers.settings, ctx.guild_id)).podium_by
    offers_role = bool(_offered_role(ctx, club))
    await ctx.reply.page(screens.club_settings_screen(ctx.say, club, zone, podium_by, offers_role))


@on(SetPodiumBy)
async def choose_podium(ctx: Context, _: SetPodiumBy) -> None:
    await ctx.scheduler.write(servers.choose, ctx.moderated(), podium_by=ctx.chosen(PodiumBy)[0])
    await settings(ctx)


def _offered_role(ctx: Context, club: Club) -> discord.Role | None:
    return permissions.may_give(ctx.interaction.client, club.guild_id, club.role_id, club.made_role_id)


async def _make_role(ctx: Context) -> None:
    """Give the club a role made by the bot: the previous one if it can still be given, or else a new one."""
    club, guild = await ctx.database.read(servers.club, ctx.moderated()), ctx.interaction.guild
    permissions.require_membership(ctx.interaction)
    assert guild is not None
    try:
        role = _offered_role(ctx, club._replace(role_id=club.made_role_id)) or await guild.create_role(
            name=ROLE_NAME, permissions=discord.Permissions.none(), mentionable=True
        )
    except UNDELIVERED:
        raise Refusal("I couldn't make a role. Check that I have **Manage Roles**, and try again.") from None
    await ctx.scheduler.write(servers.change_club, guild.id, role_id=role.id, made_role_id=role.id)
    told = Sentence("The club's role is now {role}. Members take it from the panel, so let it grant nothing.")
    await ctx.reply.page(note(ctx.say(told, role=role.mention), ClubSettings().button(ctx.say)))


@on(ToggleRole)
async def toggle_role(ctx: Context, _: ToggleRole) -> None:
    club, member = await ctx.database.read(servers.club, ctx.guild_id), ctx.interaction.user
    role = _offered_role(ctx, club)
    if role is None or not isinstance(member, discord.Member):
        raise Refusal(ROLE_OUT_OF_REACH)
    has_it = member.get_role(role.id) is not None
    with ctx.limits.spending(ctx.user_id, POSTS):
        try:
            await (member.remove_roles if has_it else member.add_roles)(role)
        except UNDELIVERED:
            raise Refusal(ROLE_OUT_OF_REACH) from None
    given = Sentence("You have {role}, so I will mention you for games and tournaments. Press again to stop.")
    taken = Sentence("You no longer have {role}.")
    await ctx.reply.private(ctx.say(taken if has_it else given, role=role.mention))


@on(SetClub)
async def change(ctx: Context, control: SetClub) -> None:
    if control == SetClub("role", True):
        await _make_role(ctx)
        return
    month = rules.month_of(await ctx.scheduler.local_now(ctx.moderated()))
    column, value = {
        "daily": ("daily_post", control.on),
        "monthly": ("month", month if control.on else None),
        "role": ("role_id", None),
        "channel": ("channel_id", None),
    }[control.what]
    await ctx.scheduler.write(servers.change_club, ctx.moderated(), **{column: value})
    await settings(ctx)


@on(Champions)
async def champions(ctx: Context, _: Champions) -> None:
    await ctx.reply.private(await ctx.database.read(screens.champions_screen, ctx.say, ctx.guild_id))


@on(FindGame)
async def find(ctx: Context, control: FindGame) -> None:
    guild_id, here, member = ctx.guild_id, ctx.place.channel_id, ctx.interaction.user
    await permissions.require_table_here(ctx.say, ctx.interaction, or_in_thread=await _in_club_channel(ctx))
    assert isinstance(member, discord.Member)
    waiting = await ctx.database.read(store.seeks_in, guild_id)
    seen = {here, *(seek.channel_id for seek in waiting if permissions.sees(member, seek.channel_id))}
    who, now = Seeker(ctx.user_id, ctx.name), ctx.scheduler.now().timestamp()
    with ctx.limits.opening(ctx.user_id):
        seek = await ctx.scheduler.write(
            rules.find, guild_id, here, who, control.clock, now, seen, _full(ctx, waiting)
        )
    await ctx.reply.page(screens.progress_screen(ctx.say, seek))


@on(Accept, Confirm)
async def agree(ctx: Context, control: Accept | Confirm) -> None:
    permissions.require_may_post(ctx.interaction, or_in_thread=await _in_club_channel(ctx))
    await ctx.reply.wait(thinking=True)  # The write takes down the message that was clicked.
    with ctx.limits.sitting_down(ctx.user_id):
        if isinstance(control, Accept):
            full = _full(ctx, await ctx.database.read(store.seeks_in, ctx.guild_id))
            who, now = Seeker(ctx.user_id, ctx.name), ctx.scheduler.now().timestamp()
            seek = await ctx.scheduler.write(rules.accept, ctx.guild_id, control.seek, who, now, full)
        else:
            seek = await ctx.scheduler.write(rules.confirm, ctx.guild_id, control.seek, ctx.user_id)
    await ctx.reply.private(screens.progress_screen(ctx.say, seek))


async def _in_club_channel(ctx: Context) -> bool:
    """Whether this is the panel's channel, which may be read-only, with its games in threads."""
    return (await ctx.database.read(servers.club, ctx.guild_id)).channel_id == ctx.place.channel_id


def _full(ctx: Context, waiting: list[Seek]) -> set[int]:
    """The ids of those who are waiting and have reached their limit of tables."""
    return {seek.owner.user_id for seek in waiting if ctx.limits.is_full(seek.owner.user_id)}


@on(StopWaiting)
async def stop_waiting(ctx: Context, control: StopWaiting) -> None:
    if ctx.reply.clicked_audience != ctx.reply.caller:
        await ctx.reply.wait(thinking=True)  # The write takes down the message that was clicked.
    await ctx.scheduler.write(
        rules.stop_waiting, ctx.guild_id, control.seek, ctx.user_id, ctx.scheduler.now().timestamp()
    )
    await ctx.reply.page(note(ctx.say("You are off the waiting list.")))


links.club_channel_chosen.add(partial(rules.open_club, role_id=None))


@setup.add
def _setup(app: App) -> None:
    async def thread_for(seek: Seek) -> Place:
        owner, taker = (plain(who.name.shown) for who in (seek.owner, seek.taker) if who)
        say = app.transport.languages.of_server(seek.guild_id)
        name = say("{owner} v {taker} · match {number}", owner=owner, taker=taker, number=seek.id)
        return await app.transport.place_for_game(
            app.registry.directory, seek.guild_id, seek.channel_id, name
        )

    matchmaker = Matchmaker(app.registry, app.scheduler, thread_for)
    app.registry.on_change.append(matchmaker.table_changed)
    app.scheduler.add(matchmaker.steps, store.SERVERS_WITH_STEPS)
    app.scheduler.add(rules.season_steps)
    app.posts.drawers[rules.PANEL] = partial(screens.draw_panel, app.transport.client)
