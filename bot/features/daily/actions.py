"""Opening the daily, its board and its closed days, and making and answering a challenge."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.features import links
from bot.features.daily import challenge_screens, rules, screens, store
from bot.features.daily.challenge_screens import (
    AskWhom,
    ChallengeFriend,
    Decline,
    PlayChallenge,
    WithdrawChallenge,
)
from bot.features.daily.rules import Daily, sit_down
from bot.features.daily.screens import (
    MONTHS,
    SPANS,
    Afterwards,
    BoardOfDay,
    ChooseDay,
    PlayToday,
    Share,
    Span,
    daily_board_screen,
    share_line,
    stats_line,
)
from bot.features.daily.store import SERVERS_WITH_STEPS, Side
from bot.features.deals import attempts, sets
from bot.features.deals.actions import KINDS, AsText, SetKind, closed_deals, own_attempt, screen_of
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import WhyNot
from bot.features.deals.screens import AttemptView, Page
from bot.features.deals.sets import DealSet
from bot.features.links import DailyBoard, OpenDaily
from bot.features.play.actions.which_game import SOURCES
from bot.features.play.screens.games import Playable
from bot.features.ranking.actions import leaderboard
from bot.scheduler import WHOLE_BOT
from bot.sentences import Sentence
from bot.store import Connection, people
from bot.store.people import Name
from bot.store.posts import Post
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.delivery.posts import GONE, Draft, draws
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import NEEDS_SERVER, App, Context, setup
from bot.ui.incoming.limits import POSTS
from bot.ui.reply import UNDELIVERED, Token
from bot.ui.screen import Option, Screen, Secret
from bot.ui.text import lines
from bot.ui.words import Words

SHUFFLING = Sentence("Shuffling, to find five deals worth playing. This starts by itself in a few seconds.")
DAYS_OFFERED = 25
NOT_A_FRIEND = Sentence("Choose another person who can see this channel.")


@on(OpenDaily, PlayToday)
async def open_daily(ctx: Context, control: object = None) -> None:
    notice: list[Token] = []

    async def shuffling() -> None:
        notice.append(await ctx.reply.private(ctx.say(SHUFFLING)))

    only_today = isinstance(control, PlayToday)
    work = partial(
        sit_down, user_id=ctx.user_id, name=ctx.name, guild_id=ctx.place.guild_id, only_today=only_today
    )
    screen = await screen_of(ctx, await ctx.app.service(Daily).with_deals(WHOLE_BOT, work, shuffling))
    await (ctx.reply.rewrite(notice[0], screen) if notice else ctx.reply.private(screen))


@on(Share)
async def share(ctx: Context, control: Share) -> None:
    if not (attempt := await own_attempt(ctx, control)).finished:
        raise Refusal(WhyNot.UNFINISHED)
    if attempt.set.kind != store.KIND:
        raise Refusal(WhyNot.NOT_YOURS)
    line = share_line(ctx.say_aloud, attempt, ctx.name)
    if ctx.in_dm:  # Here it is only something to copy, so the one post is kept for a server.
        await ctx.reply.private(line)
        return
    permissions.require_may_post(ctx.interaction)
    if not await ctx.database.write(attempts.share, attempt.id):
        raise Refusal("You have shared this day already.")
    try:
        await ctx.reply.wait()
        await ctx.reply.announce(line)
    except UNDELIVERED:
        await ctx.database.write(attempts.share, attempt.id, shared=False)
        raise Refusal(
            "Discord did not take the post, so nothing was shared. Try again, or in another channel."
        ) from None
    await ctx.reply.update(await screen_of(ctx, replace(attempt, shared=True)))


@setup.add
def _setup(app: App) -> None:
    app.services[Daily] = service = Daily(app.scheduler)
    app.on_close.append(service.close)
    app.scheduler.add(service.steps, SERVERS_WITH_STEPS)
    app.scheduler.add(rules.challenge_steps)


@links.stats_sections.add
async def _stats(ctx: Context, user_id: int) -> str | None:
    """The daily spans servers, so others see someone's figures only where that person has opened it."""
    own, read = user_id == ctx.user_id, ctx.database.read
    if not (own or await read(store.has_entered, ctx.guild_id, user_id)):
        return None
    return stats_line(ctx.say, await read(store.stats_of, user_id, with_open_days=own))


async def board(ctx: Context, span: Span = "today", page: int = 0) -> None:
    days = await ctx.database.read(sets.days, 2)
    # Just after midnight or a start, the new day may still be waiting for its deals.
    today = days.pop(0) if days and ctx.scheduler.now().timestamp() < days[0].ends_at else None
    yesterday = days[0] if days else None
    deals = {"today": today, "yesterday": yesterday}.get(span, today or yesterday)
    if span == "last_month" and deals and deals.day:
        deals = await ctx.database.read(sets.day_before, deals.day.replace(day=1))
    await ctx.reply.page(await _board_screen(ctx, span, deals, page))


@on(BoardOfDay)
async def board_of_day(ctx: Context, control: BoardOfDay) -> None:
    deals = await ctx.database.read(sets.find, control.set)
    span: Span = "today" if deals and ctx.scheduler.now().timestamp() < deals.ends_at else "yesterday"
    await ctx.reply.private(await _board_screen(ctx, span, deals if deals and deals.day else None, 0))


async def _board_screen(ctx: Context, span: Span, deals: DealSet | None, page: int) -> Screen:
    read, guild_id = ctx.database.read, ctx.guild_id
    ranked = store.of_month if span in MONTHS else store.of_day
    standings = await read(ranked, guild_id, deals.day) if deals and deals.day else []
    own = await read(attempts.of_person, deals.id, ctx.user_id) if deals and span == "yesterday" else None
    return daily_board_screen(ctx.say, span, deals, standings, ctx.user_id, page, own)


@on(DailyBoard)
async def turn_board(ctx: Context, control: DailyBoard) -> None:
    if control.to == "games":
        await leaderboard(ctx, "points")
    elif control.to == "back" or control.to == "on":
        span, page = ctx.marks(2)
        await board(ctx, SPANS[span], page + (1 if control.to == "on" else -1))
    else:
        await board(ctx, control.to)


@on(ChooseDay)
async def choose_day(ctx: Context, _: ChooseDay) -> None:
    await ctx.reply.page(await closed_deals(ctx, ctx.chosen(int)[0], 0))


async def scores_here(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> str:
    """The scores of the deal on this page, or on page 0 of every deal."""
    found = await ctx.database.read(store.scores_found, ctx.place.guild_id, deals.id)
    shown = [number - 1] if number else range(len(deals.deals))
    return lines(*(screens.deal_scores(ctx.say, deals, n, own, found) for n in shown))


async def _closed_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    days = await ctx.database.read(sets.days, DAYS_OFFERED, only_closed=True)
    options = [Option(str(day.day), str(day.id), chosen=day.id == deals.id) for day in days]
    menu = ChooseDay().menu(ctx.say("Another day"), options) if days[1:] else None
    return Page(screens.title(ctx.say, deals), await scores_here(ctx, deals, own, number), menu=menu)


async def _last_screen(ctx: Context, seen: AttemptView) -> Secret:
    read, guild_id, day = ctx.database.read, ctx.place.guild_id, seen.attempt.set.day
    after = Afterwards(
        await read(store.of_day, guild_id, day) if guild_id and day else None,
        await read(store.stats_of, ctx.user_id),
        (await read(people.preferences, ctx.user_id)).listed,
        next(iter(await read(sets.days, 1, only_closed=True)), None),
        await read(store.challenges_awaiting, ctx.user_id, seen.now),
    )
    return screens.last_screen(seen, after)


@draws(rules.INVITATION)
def _invitation(say: Words, db: Connection, post: Post) -> Draft:
    """A challenge's invitation makes way for its result, and goes if either person is erased."""
    found = store.find_challenge(db, post.subject)
    if found is None or (found.set.closed and found.friend.attempt):
        return GONE
    return Draft(challenge_screens.invitation_screen(say, found), final=found.set.closed)


@draws(rules.RESULT)
def _challenge_result(say: Words, db: Connection, post: Post) -> Draft:
    found = store.find_challenge(db, post.subject)
    return Draft(found and challenge_screens.result_screen(say, found))


@draws(rules.DECLINED)
def challenge_news(say: Words, db: Connection, post: Post) -> Draft:
    found = store.find_challenge(db, post.subject)
    if found is None:
        return GONE
    only_invited = post.user_id == found.friend.user_id and not found.friend.attempt
    return Draft(challenge_screens.notification(say, found, post.user_id), unasked=only_invited)


KINDS[store.KIND] = SetKind(
    Sentence("Five hands, the same for everyone. Every point counts."),
    title=lambda db, say, attempt, as_text: screens.title(say, attempt.set),
    server=lambda db, set_id: None,
    last_screen=_last_screen,
    closed_page=_closed_page,
)


@on(AskWhom)
async def ask_whom(ctx: Context, _: AskWhom) -> None:
    await _require_channel(ctx)
    await ctx.reply.private(challenge_screens.whom_screen(ctx.say))


@on(ChallengeFriend)
async def challenge(ctx: Context, _: ChallengeFriend) -> None:
    await _require_channel(ctx)
    sides = Side(ctx.user_id, ctx.name, None), _friend(ctx)
    with ctx.limits.spending(ctx.user_id, POSTS):
        deals = await ctx.app.service(Daily).with_deals(
            ctx.guild_id,
            lambda db, now: rules.make_challenge(db, ctx.place, *sides, now.timestamp()),
            lambda: ctx.reply.update(ctx.say(SHUFFLING)),
        )
    await ctx.reply.update(challenge_screens.challenged_screen(ctx.say, deals.id, sides[1].name))


@on(PlayChallenge, Decline, WithdrawChallenge)
async def answer_challenge(ctx: Context, control: PlayChallenge | Decline | WithdrawChallenge) -> None:
    """These buttons also work in a DM, so the change is made in the challenge's own server."""
    if (guild_id := await ctx.database.read(_server, control.set)) is None:
        raise Refusal(WhyNot.CLOSED)
    request = guild_id, control.set, ctx.user_id, ctx.scheduler.now().timestamp()
    if isinstance(control, PlayChallenge):
        attempt = await ctx.scheduler.write(rules.accept_challenge, *request)
        await ctx.reply.private(await screen_of(ctx, attempt))
        return
    declines = isinstance(control, Decline)
    await ctx.scheduler.write(rules.call_off_challenge, *request, declines)
    done = Sentence("You declined the challenge.") if declines else Sentence("You withdrew the challenge.")
    await ctx.reply.private(ctx.say(done))


async def _require_channel(ctx: Context) -> None:
    if ctx.interaction.guild_id is None:
        raise Refusal(NEEDS_SERVER)
    await permissions.require_table_here(ctx.say, ctx.interaction)


def _friend(ctx: Context) -> Side:
    user_id = ctx.chosen(int)[0]
    data: dict[str, Any] = dict(ctx.interaction.data or {})
    user, member = (data.get("resolved", {}).get(kind, {}).get(str(user_id)) for kind in ("users", "members"))
    if not (user and member) or user.get("bot") or user_id == ctx.user_id:
        raise Refusal(NOT_A_FRIEND)
    if "permissions" in member and not discord.Permissions(int(member["permissions"])).view_channel:
        raise Refusal(NOT_A_FRIEND)
    name = Name(member.get("nick") or user.get("global_name") or user["username"], user["username"])
    return Side(user_id, name, None)


async def _not_in_play(ctx: Context) -> list[Playable]:
    """The caller's open challenges that they have yet to begin, or have finished."""
    return [
        challenge_screens.listing(ctx.say, one, ctx.user_id)
        for one in await ctx.database.read(
            store.challenges_awaiting, ctx.user_id, ctx.scheduler.now().timestamp()
        )
        if (attempt := one.seen_by(ctx.user_id)[0].attempt) is None or attempt.finished
    ]


def _title(db: Connection, say: Words, attempt: Attempt, as_text: AsText) -> str:
    if (found := store.find_challenge(db, attempt.set.id)) is None:  # The other person was erased.
        return say("Challenge")
    return say("Challenge: {name}", name=as_text(found.seen_by(attempt.user_id)[1].name.shown))


def _server(db: Connection, set_id: int) -> int | None:
    return found.guild_id if (found := store.find_challenge(db, set_id)) else None


async def _last_challenge_screen(ctx: Context, seen: AttemptView) -> Secret:
    return challenge_screens.side_done_screen(
        seen, await ctx.database.read(store.find_challenge, seen.attempt.set.id)
    )


async def _closed_challenge_page(ctx: Context, deals: DealSet, own: Attempt | None, number: int) -> Page:
    if not own and await ctx.database.read(_server, deals.id) != ctx.place.guild_id:
        raise Refusal(WhyNot.NOT_YOURS)
    return Page(ctx.say("Challenge"), await scores_here(ctx, deals, own, number))


SOURCES.append(_not_in_play)
KINDS[store.CHALLENGE_KIND] = SetKind(
    Sentence("Five hands, the same for you both. Every point counts."),
    _title,
    _server,
    _last_challenge_screen,
    _closed_challenge_page,
    reminder=challenge_news,
)
