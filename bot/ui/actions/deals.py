"""Playing a set of deals of any kind, and looking at its deals once it has closed."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.club.daily.deals import settled_in, view_of
from bot.club.daily.refusal import WhyNot
from bot.engine import IllegalMove, Move
from bot.sentences import Sentence
from bot.store import Connection, attempts, deal_sets, people
from bot.store.attempts import Attempt
from bot.store.deal_sets import DealSet
from bot.tables.refusal import Refusal, Why
from bot.ui.actions.which_game import SOURCES
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.audience import Secret
from bot.ui.layout.controls import Control
from bot.ui.layout.screen import Screen
from bot.ui.layout.text import dotted, escaped, plain
from bot.ui.screens import deals as screens
from bot.ui.screens.deals import FinishDaily, InAttempt, NextDeal, OpenAttempt, PlayDaily, Unveil
from bot.ui.screens.games import Playable
from bot.ui.screens.names import Names
from bot.ui.screens.story import Story
from bot.ui.screens.unveiled import ChooseDeal, Page, TurnUnveiled, unveiled_screen
from bot.ui.words import Words

AsText = Callable[[str], str]  # makes a name safe where it is shown


class SetKind(NamedTuple):
    """All that is particular to one use of deal sets."""

    pitch: Sentence
    title: Callable[[Connection, Words, Attempt, AsText], str]
    server: Callable[[Connection, int], int | None]  # by a set's id: whose posts a finished attempt changes
    last_screen: Callable[[Context, screens.Sitting], Awaitable[Secret]]
    # Given the caller's attempt and the page's number. It refuses a caller who may not see these deals.
    closed_page: Callable[[Context, DealSet, Attempt | None, int], Awaitable[Page]]


KINDS: dict[str, SetKind] = {}  # by `DealSet.kind`. Each feature adds its own.


async def _playable(ctx: Context, attempt: Attempt) -> Playable:
    def mover(move: Move | None) -> Control:
        if attempt.between_deals:  # No move is due, so the answer is the screen with Next deal.
            return OpenAttempt(attempt.id)
        at = attempt.id, attempt.move_number
        return PlayDaily(*at, move) if move else FinishDaily(*at)

    progress = screens.which_deal(ctx.say, attempt), screens.closing(ctx.say, attempt.set)
    line, label = dotted(f"- **{await _title(ctx, attempt)}**", *progress), await _title(ctx, attempt, plain)
    view = None if attempt.between_deals else view_of(attempt)
    return Playable(line, label, OpenAttempt(attempt.id), mover, view, bool(settled_in(attempt)))


async def _under_way(ctx: Context) -> list[Playable]:
    begun = await ctx.database.read(attempts.under_way, ctx.user_id, ctx.club.now().timestamp())
    return [await _playable(ctx, attempt) for attempt in begun if attempt.set.kind in KINDS]


SOURCES.append(_under_way)


async def _title(ctx: Context, attempt: Attempt, as_text: AsText = escaped) -> str:
    return await ctx.database.read(KINDS[attempt.set.kind].title, ctx.say, attempt, as_text)


@on(OpenAttempt)
async def open_attempt(ctx: Context, control: OpenAttempt) -> None:
    await ctx.reply.private(await screen_of(ctx, await own_attempt(ctx, control)))


async def screen_of(ctx: Context, attempt: Attempt) -> Secret:
    kind, title, now = KINDS[attempt.set.kind], await _title(ctx, attempt), ctx.club.now().timestamp()
    sitting = screens.Sitting(attempt, view_of(attempt), _names(ctx), title, now, ctx.say(kind.pitch))
    if attempt.between_deals:
        return await kind.last_screen(ctx, sitting) if attempt.finished else screens.score_screen(sitting)
    pictures = (await ctx.database.read(people.preferences, ctx.user_id)).pictures
    return screens.deal_screen(sitting, pictures, settled_in(attempt))


@on(PlayDaily, FinishDaily, NextDeal)
async def play(ctx: Context, control: PlayDaily | FinishDaily | NextDeal) -> None:
    attempt, move = await own_attempt(ctx, control), control.move if isinstance(control, PlayDaily) else None
    try:
        if isinstance(control, NextDeal):
            attempt = await ctx.club.daily.next_deal(attempt)
        else:
            attempt = await ctx.club.daily.move(attempt, control.number, move)
    except IllegalMove as illegal:
        raise Refusal(illegal.fault, move=move, story=Story(view_of(attempt), _names(ctx))) from None
    except Refusal as refusal:
        if refusal.why is Why.STALE:
            await _redraw(ctx, control, await own_attempt(ctx, control))
        raise
    server = KINDS[attempt.set.kind].server
    if attempt.finished and (guild_id := await ctx.database.read(server, attempt.set.id)):
        ctx.club.daily.changed(guild_id)
    await _redraw(ctx, control, attempt)


async def _redraw(ctx: Context, control: InAttempt, attempt: Attempt) -> None:
    """Show the attempt on the clicked message, or after a typed move in a new one."""
    await (ctx.reply.update if ctx.reply.clicked else ctx.reply.private)(await screen_of(ctx, attempt))
    # A quicker tap may have been answered meanwhile, and its screen just written over.
    while ctx.reply.clicked and (latest := await own_attempt(ctx, control)) != attempt:
        await ctx.reply.update(await screen_of(ctx, attempt := latest))


@on(screens.DailyRules)
async def rules(ctx: Context, _: screens.DailyRules) -> None:
    await ctx.reply.private(screens.how_screen(ctx.say))


@on(screens.DailyMore)
async def more(ctx: Context, control: screens.DailyMore) -> None:
    attempt = await own_attempt(ctx, control)
    chosen = await ctx.database.read(people.preferences, ctx.user_id)
    await ctx.reply.private(screens.more_screen(attempt, _names(ctx), chosen))


async def own_attempt(ctx: Context, control: InAttempt) -> Attempt:
    attempt = await ctx.database.read(attempts.find, control.attempt)
    in_public = ctx.reply.clicked is not None and ctx.reply.clicked_audience != ctx.reply.caller
    if attempt is None or attempt.user_id != ctx.user_id or attempt.set.kind not in KINDS:
        raise Refusal(WhyNot.NOT_YOURS)
    if in_public and not isinstance(control, OpenAttempt):
        raise Refusal(WhyNot.NOT_YOURS)
    return attempt


@on(Unveil, TurnUnveiled, ChooseDeal)
async def unveil(ctx: Context, control: Unveil | TurnUnveiled | ChooseDeal) -> None:
    if isinstance(control, Unveil):
        await ctx.reply.private(await closed_deals(ctx, control.set, 0))
    else:
        number = control.deal if isinstance(control, TurnUnveiled) else ctx.chosen(int)[0]
        await ctx.reply.page(await closed_deals(ctx, control.set, number))


async def closed_deals(ctx: Context, set_id: int, number: int) -> Screen:
    """A page of a closed set. Page 0 has all the scores, and each page after it has one deal."""
    deals = await ctx.database.read(deal_sets.find, set_id)
    if deals is None or not deals.closed or not deals.deals or deals.kind not in KINDS:
        raise Refusal(WhyNot.STILL_SECRET)
    own = await ctx.database.read(attempts.of_person, deals.id, ctx.user_id)
    number = min(max(number, 0), len(deals.deals))
    page = await KINDS[deals.kind].closed_page(ctx, deals, own, number)
    return unveiled_screen(_names(ctx), own.set if own else deals, own, number, page)


def _names(ctx: Context) -> Names:
    return screens.names_for(ctx.say, ctx.user_id, ctx.name)
