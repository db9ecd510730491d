"""Reviewing a finished game or set of deals, and trying its mistakes again. None of it changes a result."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.ai.review import Review
from bot.club.daily.deals import Candidate
from bot.club.daily.refusal import WhyNot
from bot.engine import Move, View
from bot.store import people, reviews
from bot.store.attempts import Attempt
from bot.store.reviews import Reviewed
from bot.tables.refusal import Refusal, Why
from bot.ui.actions.deals import closed_deals, own_attempt
from bot.ui.actions.past import finished_game
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.incoming.limits import REVIEWS
from bot.ui.screens import outcome
from bot.ui.screens.deals import ReviewDaily, names_for
from bot.ui.screens.names import Names
from bot.ui.screens.past import replay_screen
from bot.ui.screens.review import (
    AtMistake,
    BackToReview,
    InReview,
    SeeMove,
    Subject,
    TryAgain,
    TryMove,
    review_screen,
    try_screen,
)

Decisions = Sequence[tuple[View, Move]]


@on(outcome.Review, ReviewDaily)
async def open_review(ctx: Context, control: outcome.Review | ReviewDaily) -> None:
    of = (
        InReview("deals", control.attempt)
        if isinstance(control, ReviewDaily)
        else InReview("game", control.game)
    )
    await ctx.reply.private(review_screen(*await _reviewed(ctx, of, in_place=False)))


@on(BackToReview, TryAgain, TryMove)
async def turn_review(ctx: Context, control: BackToReview | TryAgain | TryMove) -> None:
    subject, review = await _reviewed(ctx, control, in_place=True)
    decision = control.decision if isinstance(control, AtMistake) else None
    mistake = next((each for each in review.mistakes if each.index == decision), None)
    if mistake is None:
        await ctx.reply.page(review_screen(subject, review))
        return
    tried = control.move if isinstance(control, TryMove) else None
    if tried and tried not in mistake.view.legal:
        raise Refusal(Why.STALE)
    pictured = (await ctx.database.read(people.preferences, ctx.user_id)).pictures
    await ctx.reply.page(try_screen(subject, review, mistake, tried, pictured))


@on(SeeMove)
async def see_move(ctx: Context, control: SeeMove) -> None:
    decisions = await asyncio.to_thread((await _subject(ctx, control))[1])
    if not 0 <= control.decision < len(decisions):
        raise Refusal(Why.STALE)
    view, _ = decisions[control.decision]
    if control.source == "deals":
        deals = (await own_attempt(ctx, ReviewDaily(control.subject))).set
        await ctx.reply.private(await closed_deals(ctx, deals.id, view.hand_number))
        return
    game = await finished_game(ctx, control.subject)
    frames = await asyncio.to_thread(game.frames)
    step = max(n for n, frame in enumerate(frames) if frame.views[0].move_number <= view.move_number)
    await ctx.reply.private(replay_screen(ctx.say, game.table, frames, step))


async def _reviewed(ctx: Context, of: InReview, in_place: bool) -> tuple[Subject, Review]:
    """A review is worked out again if it has been forgotten, and comes out the same."""
    (subject, decisions), thinker = await _subject(ctx, of), ctx.registry.thinker

    async def search() -> Review:
        with ctx.limits.spending(ctx.user_id, REVIEWS):
            await ctx.reply.wait(thinking=not in_place)
            review = await thinker.review(await asyncio.to_thread(decisions))
        found, now = Reviewed(review.judged, review.given_away), ctx.club.now().timestamp()
        await ctx.database.write(reviews.keep, ctx.user_id, of.source, of.subject, found, now)
        return review

    return subject, await thinker.answer(ctx.user_id, (of.source, of.subject), search)


async def _subject(ctx: Context, of: InReview) -> tuple[Subject, Callable[[], Decisions]]:
    """What the caller may have reviewed, and how to list their decisions in it."""
    say = ctx.say
    if of.source == "deals":
        attempt = await own_attempt(ctx, ReviewDaily(of.subject))
        if not attempt.finished:
            raise Refusal(WhyNot.UNFINISHED)
        names = names_for(say, ctx.user_id, ctx.name)
        subject = Subject(of.source, of.subject, say("Review of your deals"), names, attempt.set.closed)
        return subject, partial(_decisions_in, attempt)
    game = await finished_game(ctx, of.subject)
    if (seat := game.table.seat_of(ctx.user_id)) is None:
        raise Refusal("A review is of your own decisions, and you did not play in that game. Try Replay.")
    names = Names(say, game.table.seats, seat)
    return Subject(of.source, of.subject, say("Review of game {game}", game=of.subject), names), partial(
        game.decisions, seat
    )


def _decisions_in(attempt: Attempt) -> Decisions:
    return [
        (replace(view, hand_number=number + 1), move)
        for number, line in enumerate(attempt.lines)
        for view, move in Candidate.of(attempt.set, number).decisions(line)
    ]
