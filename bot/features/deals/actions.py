"""Playing a set of deals of any kind, and looking at its deals once it has closed."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.engine import IllegalMove, Move
from bot.features.deals import attempts, screens, sets
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import REMINDER, DealService, WhyNot, settled_in, view_of
from bot.features.deals.screens import FinishDeal, InAttempt, MakeMove, NextDeal, OpenAttempt, Page
from bot.features.deals.sets import DealSet
from bot.features.play.actions.which_game import SOURCES
from bot.features.play.screens.games import Playable
from bot.features.play.screens.story import Story
from bot.sentences import Sentence
from bot.store import Connection, people
from bot.store.posts import Post
from bot.tables.refusal import Refusal, Why
from bot.ui.controls import Control
from bot.ui.delivery.posts import Draft, Drawer, draws
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import App, Context, setup
from bot.ui.names import Names
from bot.ui.screen import Screen, Secret
from bot.ui.text import dotted, escaped, plain
from bot.ui.words import Words

AsText = Callable[[str], str]  # makes a name safe where it is shown


class SetKind(NamedTuple):
    """What differs between the daily, a challenge and a duplicate tournament."""

    pitch: Sentence  # shown before the first move
    title: Callable[[Connection, Words, Attempt, AsText], str]
    last_screen: Callable[[Connection, screens.AttemptView], Secret]
    # Builds a page of a closed set from the caller's attempt and a page number, or refuses the caller.
    closed_page: Callable[[Context, DealSet, Attempt | None, int], Awaitable[Page]]
    reminder: Drawer | None = None  # draws the notification that time is running out


KINDS: dict[str, SetKind] = {}  # by `DealSet.kind`. Each feature adds its own.


@setup.add
def _setup(app: App) -> None:
    app.services[DealService] = DealService(app.scheduler)


@draws(REMINDER)
def _reminder(say: Words, db: Connection, post: Post) -> Draft:
    deals = sets.find(db, post.subject)
    draw = KINDS[deals.kind].reminder if deals and deals.kind in KINDS else None
    return draw(say, db, post) if draw else Draft(None)


async def _playable(ctx: Context, attempt: Attempt) -> Playable:
    def mover(move: Move | None) -> Control:
        if attempt.between_deals:  # No move is due, so the answer is the screen with Next deal.
            return OpenAttempt(attempt.id)
        at = attempt.id, attempt.move_number
        return MakeMove(*at, move) if move else FinishDeal(*at)

    progress = screens.which_deal(ctx.say, attempt), screens.closing(ctx.say, attempt.set)
    line, label = dotted(f"- **{await _title(ctx, attempt)}**", *progress), await _title(ctx, attempt, plain)
    view = None if attempt.between_deals else view_of(attempt)
    return Playable(line, label, OpenAttempt(attempt.id), mover, view, bool(settled_in(attempt)))


async def _under_way(ctx: Context) -> list[Playable]:
    begun = await ctx.database.read(attempts.under_way, ctx.user_id, ctx.scheduler.now().timestamp())
    return [await _playable(ctx, attempt) for attempt in begun if attempt.set.kind in KINDS]


SOURCES.append(_under_way)


async def _title(ctx: Context, attempt: Attempt, as_text: AsText = escaped) -> str:
    return await ctx.database.read(KINDS[attempt.set.kind].title, ctx.say, attempt, as_text)


@on(OpenAttempt)
async def open_attempt(ctx: Context, control: OpenAttempt) -> None:
    await ctx.reply.private(await screen_of(ctx, await own_attempt(ctx, control)))


async def screen_of(ctx: Context, attempt: Attempt) -> Secret:
    """The attempt as it stands: a deal in play, a deal's score, or the last screen."""
    kind, title = KINDS[attempt.set.kind], await _title(ctx, attempt)
    when, where = ctx.scheduler.now(), ctx.place.guild_id
    shown = screens.AttemptView(attempt, view_of(attempt), names_of(ctx), title, when, where)
    if attempt.finished:
        return await ctx.database.read(kind.last_screen, shown)
    if attempt.between_deals:
        return screens.score_screen(shown)
    pictures = (await ctx.database.read(people.preferences, ctx.user_id)).pictures
    return screens.deal_screen(shown, ctx.say(kind.pitch), pictures, settled_in(attempt))


@on(MakeMove, FinishDeal, NextDeal)
async def play(ctx: Context, control: MakeMove | FinishDeal | NextDeal) -> None:
    attempt, move = await own_attempt(ctx, control), control.move if isinstance(control, MakeMove) else None
    try:
        if isinstance(control, NextDeal):
            attempt = await ctx.app.service(DealService).next_deal(attempt)
        else:
            attempt = await ctx.app.service(DealService).move(attempt, control.number, move)
    except IllegalMove as illegal:
        raise Refusal(illegal.fault, move=move, story=Story(view_of(attempt), names_of(ctx))) from None
    except Refusal as refusal:
        if refusal.why is Why.STALE:
            await _redraw(ctx, control, await own_attempt(ctx, control))
        raise
    for guild_id in await ctx.database.read(attempts.servers_showing, attempt) if attempt.finished else ():
        ctx.scheduler.changed(guild_id)
    await _redraw(ctx, control, attempt)


async def _redraw(ctx: Context, control: InAttempt, attempt: Attempt) -> None:
    """Show the attempt on the clicked message, or after a typed move in a new one."""
    await (ctx.reply.update if ctx.reply.clicked else ctx.reply.private)(await screen_of(ctx, attempt))
    # A quicker tap may have been answered meanwhile, and its screen just written over.
    while ctx.reply.clicked and (latest := await own_attempt(ctx, control)) != attempt:
        await ctx.reply.update(await screen_of(ctx, attempt := latest))


@on(screens.ShowRules)
async def rules(ctx: Context, _: screens.ShowRules) -> None:
    await ctx.reply.private(screens.how_screen(ctx.say))


@on(screens.ShowMore)
async def more(ctx: Context, control: screens.ShowMore) -> None:
    attempt = await own_attempt(ctx, control)
    chosen = await ctx.database.read(people.preferences, ctx.user_id)
    await ctx.reply.private(screens.more_screen(attempt, names_of(ctx), chosen))


async def own_attempt(ctx: Context, control: InAttempt) -> Attempt:
    """The attempt that a button names. It is refused to others, and on a public message."""
    attempt = await ctx.database.read(attempts.find, control.attempt)
    in_public = ctx.reply.clicked is not None and ctx.reply.clicked_audience != ctx.reply.caller
    if attempt is None or attempt.user_id != ctx.user_id or attempt.set.kind not in KINDS:
        raise Refusal(WhyNot.NOT_YOURS)
    if in_public and not isinstance(control, OpenAttempt):
        raise Refusal(WhyNot.NOT_YOURS)
    return attempt


@on(screens.ShowDeals)
async def open_closed_deals(ctx: Context, control: screens.ShowDeals) -> None:
    await ctx.reply.private(await closed_deals(ctx, control.set, 0))


@on(screens.TurnDeals, screens.ChooseDeal)
async def turn_closed_deals(ctx: Context, control: screens.TurnDeals | screens.ChooseDeal) -> None:
    number = control.deal if isinstance(control, screens.TurnDeals) else ctx.chosen(int)[0]
    await ctx.reply.page(await closed_deals(ctx, control.set, number))


async def closed_deals(ctx: Context, set_id: int, number: int) -> Screen:
    """A page of a closed set. Page 0 has all the scores, and each page after it has one deal."""
    deals = await ctx.database.read(sets.find, set_id)
    if deals is None or not deals.closed or not deals.deals or deals.kind not in KINDS:
        raise Refusal(
            "Deals stay secret while anyone may play them: a day's until it has ended in every server."
        )
    own = await ctx.database.read(attempts.of_person, deals.id, ctx.user_id)
    number = min(max(number, 0), len(deals.deals))
    page = await KINDS[deals.kind].closed_page(ctx, deals, own, number)
    return screens.closed_deals_screen(names_of(ctx), own.set if own else deals, own, number, page)


def names_of(ctx: Context) -> Names:
    """The two seats of the caller's deals: their own and the computer's."""
    return screens.names_for(ctx.say, ctx.user_id, ctx.name)
