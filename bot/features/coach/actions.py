"""Hints, reviews, and trying a mistake again. None of it changes a result."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.ai.review import Review
from bot.engine import Move, View
from bot.features import links
from bot.features.coach import screens, store
from bot.features.coach.hints import hint_screen
from bot.features.coach.screens import AtMistake, BackToReview, InReview, SeeMove, Subject, TryAgain, TryMove
from bot.features.coach.store import Reviewed
from bot.features.deals.actions import closed_deals, names_of, own_attempt
from bot.features.deals.attempts import Attempt
from bot.features.deals.rules import WhyNot
from bot.features.deals.screens import ReviewAttempt
from bot.features.history.actions import finished_game
from bot.features.history.screens import replay_screen
from bot.features.links import Hint, OpenReview
from bot.features.play.screens.more import COST_OF_A_HINT
from bot.store import ladder, people
from bot.tables.refusal import Refusal, Why
from bot.tables.table import Seat
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.incoming.limits import REVIEWS
from bot.ui.names import Names
from bot.ui.screen import Screen
from bot.ui.text import lines, small

Decisions = Sequence[tuple[View, Move]]


@on(OpenReview, ReviewAttempt)
async def open_review(ctx: Context, control: OpenReview | ReviewAttempt) -> None:
    if isinstance(control, OpenReview):
        of = InReview("game", control.game)
    else:
        of = InReview("deals", control.attempt)
    await ctx.reply.private(screens.review_screen(*await _reviewed(ctx, of, in_place=False)))


@on(BackToReview, TryAgain, TryMove)
async def turn_review(ctx: Context, control: BackToReview | TryAgain | TryMove) -> None:
    subject, review = await _reviewed(ctx, control, in_place=True)
    decision = control.decision if isinstance(control, AtMistake) else None
    mistake = next((each for each in review.mistakes if each.index == decision), None)
    if mistake is None:
        await ctx.reply.page(screens.review_screen(subject, review))
        return
    tried = control.move if isinstance(control, TryMove) else None
    if tried and tried not in mistake.view.legal:
        raise Refusal(Why.STALE)
    pictured = (await ctx.database.read(people.preferences, ctx.user_id)).pictures
    await ctx.reply.page(screens.try_screen(subject, review, mistake, tried, pictured))


@on(SeeMove)
async def see_move(ctx: Context, control: SeeMove) -> None:
    decisions = await asyncio.to_thread((await _subject(ctx, control))[1])
    if not 0 <= control.decision < len(decisions):
        raise Refusal(Why.STALE)
    view, _ = decisions[control.decision]
    if control.source == "deals":
        deals = (await own_attempt(ctx, ReviewAttempt(control.subject))).set
        await ctx.reply.private(await closed_deals(ctx, deals.id, view.hand_number))
        return
    game = await finished_game(ctx, control.subject)
    frames = await asyncio.to_thread(game.frames)
    step = max(n for n, frame in enumerate(frames) if frame.views[0].move_number <= view.move_number)
    await ctx.reply.private(replay_screen(ctx.say, game.table, frames, step))


async def _reviewed(ctx: Context, of: InReview, in_place: bool) -> tuple[Subject, Review]:
    """The caller's review. One that is no longer cached is worked out again, and comes out the same."""
    (subject, decisions), thinker = await _subject(ctx, of), ctx.registry.thinker

    async def search() -> Review:
        with ctx.limits.spending(ctx.user_id, REVIEWS):
            await ctx.reply.wait(thinking=not in_place)
            review = await thinker.review(await asyncio.to_thread(decisions))
        found, now = Reviewed(review.judged, review.given_away), ctx.scheduler.now().timestamp()
        await ctx.database.write(store.keep, ctx.user_id, of.source, of.subject, found, now)
        return review

    return subject, await thinker.answer(ctx.user_id, (of.source, of.subject), search)


async def _subject(ctx: Context, of: InReview) -> tuple[Subject, Callable[[], Decisions]]:
    """What a control asks to review, if the caller played it, and a function that lists their decisions."""
    say = ctx.say
    if of.source == "deals":
        attempt = await own_attempt(ctx, ReviewAttempt(of.subject))
        if not attempt.finished:
            raise Refusal(WhyNot.UNFINISHED)
        subject = Subject(
            of.source, of.subject, say("Review of your deals"), names_of(ctx), attempt.set.closed
        )
        return subject, partial(_decisions_in, attempt)
    game = await finished_game(ctx, of.subject)
    if (seat := game.table.seat_of(ctx.user_id)) is None:
        raise Refusal("A review is of your own decisions, and you did not play in that game. Try Replay.")
    # The table's seats say who made the game's last moves, which is not true of an earlier position.
    seats = [Seat(each.user_id, each.name, username=each.username) for each in game.table.seats]
    title, names = say("Review of game {game}", game=of.subject), Names(say, seats, seat)
    return Subject(of.source, of.subject, title, names), partial(game.decisions, seat)


def _decisions_in(attempt: Attempt) -> Decisions:
    return [
        (replace(view, hand_number=number + 1), move)
        for number, line in enumerate(attempt.lines)
        for view, move in attempt.set.candidate(number).decisions(line)
    ]


@links.stats_sections.add
async def _stats(ctx: Context, user_id: int) -> str | None:
    """The ladder, and for its owner alone the trend of their reviews."""
    own, read = user_id == ctx.user_id, ctx.database.read
    rungs = screens.ladder(ctx.say, await read(ladder.record, user_id, None if own else ctx.guild_id))
    reviewed = await read(store.latest, user_id, screens.REVIEWS_SHOWN)
    return lines(rungs, screens.trend(ctx.say, reviewed) if own else None)


@on(Hint)
async def hint(ctx: Context, _: Hint) -> None:
    view, advice = await ctx.live.hint(ctx.user_id)
    screen = Screen.of(*hint_screen(ctx.say, view, advice).blocks, small(ctx.say(COST_OF_A_HINT)))
    await ctx.delivery.show_aside(ctx.reply, ctx.live, screen, until=view.move_number)
