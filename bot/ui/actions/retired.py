"""Controls that no screen shows any more, but that messages posted by an earlier release still have."""

from bot.store.tournaments import Decision
from bot.ui.actions import boards, organising, past, playing
from bot.ui.incoming.boundary import on
from bot.ui.incoming.context import Context
from bot.ui.layout.controls import Control, OnGameMessage
from bot.ui.screens.boards import Order
from bot.ui.screens.organising import RemoveEntrant, RuleResult
from bot.ui.screens.standings import OfTournament


class HandAtMove(OnGameMessage, name="hand"):
    number: int


class BoardPage(Control, name="board"):
    purpose: str
    by: Order
    practice: bool
    season: int
    page: int


class BoardSeason(Control, name="seasons"):
    by: Order
    practice: bool


class ReplayStep(Control, name="step"):
    game: int
    step: int
    position: int  # in its row


class NameResult(OfTournament, name="name-result"):
    pairing: int
    outcome: Decision


class Expel(OfTournament, name="expel"):
    entrant: int


on(HandAtMove)(playing.show_hand)


@on(BoardPage)
async def board_page(ctx: Context, old: BoardPage) -> None:
    await boards.leaderboard(ctx, old.by, old.practice, old.season, old.page, share=old.purpose == "share")


@on(BoardSeason)
async def board_season(ctx: Context, old: BoardSeason) -> None:
    await boards.leaderboard(ctx, old.by, None, ctx.chosen(int)[0], rather=old.practice)


@on(ReplayStep)
async def replay_step(ctx: Context, old: ReplayStep) -> None:
    await past.replay(ctx, old.game, old.step)


@on(NameResult)
async def name_result(ctx: Context, old: NameResult) -> None:
    await organising.decide(ctx, RuleResult(old.tournament, old.pairing, old.outcome, 0), stamped=False)


@on(Expel)
async def expel(ctx: Context, old: Expel) -> None:
    await organising.decide(ctx, RemoveEntrant(old.tournament, old.entrant, 0), stamped=False)
