"""Commands that do what a button does, in whichever game they are meant for."""

from discord import app_commands

from bot.club.daily.deals import settled_in, view_of
from bot.engine import Bid, Card, Move, View
from bot.engine.cards import MOVES
from bot.engine.reading import LONGEST, squeeze
from bot.store import challenges
from bot.store.attempts import Attempt
from bot.tables.live import LiveTable
from bot.tables.refusal import Refusal
from bot.ui.actions import daily
from bot.ui.actions.which_game import (
    AnyGame,
    games_meant,
    one_of,
    one_table,
    own_attempts,
    own_tables,
    tables_meant,
)
from bot.ui.incoming.boundary import HANDLERS, on
from bot.ui.incoming.context import Context
from bot.ui.incoming.limits import POSTS
from bot.ui.incoming.typed import cards_begun, cards_named
from bot.ui.layout.controls import AtTable, Control
from bot.ui.layout.text import channel, chip, label, plain
from bot.ui.platform import permissions
from bot.ui.screens.daily import FinishDaily, OpenAttempt, PlayDaily
from bot.ui.screens.games import games_screen
from bot.ui.screens.hand import Finish
from bot.ui.screens.parts import MyHand
from bot.ui.words import Words, every_language, refusals
from bot.ui.words import game as words
from bot.ui.words.daily import BIDS, NOT_IN_THESE_DEALS

MOST_SUGGESTIONS = 25
FINISH = "finish"


class PlayThere(AtTable, name="there"):
    """A typed move, at the table that its player then chose."""

    choice: str  # the move's number, a dash and the move


async def as_if_pressed(ctx: Context, control: type[AtTable]) -> None:
    tables = await tables_meant(ctx)
    if not tables and await own_attempts(ctx):
        raise Refusal(NOT_IN_THESE_DEALS)
    if await one_table(ctx, tables, control):
        await HANDLERS[control](ctx, control(ctx.live.table.id))


async def show_hand(ctx: Context) -> None:
    def opener(game: AnyGame) -> Control:
        return MyHand(game.table.id) if isinstance(game, LiveTable) else OpenAttempt(game.id)

    if game := await one_of(ctx, await games_meant(ctx), opener):
        await HANDLERS[type(opener(game))](ctx, opener(game))


async def show_table(ctx: Context) -> None:
    """Post the channel's table again. Where there is none, a hand holds all that it would show."""
    live = None if ctx.in_dm else await ctx.registry.owner(ctx.place.channel_id)
    if live is None:
        await show_hand(ctx)
        return
    ctx.attend(live)
    permissions.require_may_post(ctx.interaction)
    with ctx.limits.spending(ctx.user_id, POSTS):
        await ctx.delivery.show_table(ctx.reply, live)


async def list_games(ctx: Context) -> None:
    tables = [(live.table, live.turn) for live in await own_tables(ctx)]
    begun = [
        (attempt, await daily.title_of(ctx, attempt), await daily.title_of(ctx, attempt, plain))
        for attempt in await own_attempts(ctx)
    ]
    asked = await ctx.database.read(challenges.awaiting, ctx.user_id, ctx.club.now().timestamp())
    await ctx.reply.private(games_screen(ctx.say, tables, begun, asked, ctx.user_id))


def typed_card(say: Words, text: str) -> Card | None:
    """The card that was typed, or None for the word that finishes a hand."""
    if squeeze(text[: LONGEST + 1]) in _words_for_finish():
        return None
    if meant := cards_named(text):
        if meant[1:]:
            raise Refusal(refusals.TWO_CARDS, cards=say.one_of(map(chip, meant)))
        return meant[0]
    if len(text) > LONGEST:
        raise Refusal(refusals.CARD_TOO_LONG)
    raise Refusal(refusals.A_BID if squeeze(text) in list(Bid) else refusals.NOT_A_CARD, bid=squeeze(text))


async def suggestions(ctx: Context, typed: str) -> list[app_commands.Choice[str]]:
    games = await games_meant(ctx)
    views, meant = [view for game in games if (view := _view(ctx, game))], cards_begun(typed)
    found: dict[str, str] = {}
    if any(_may_finish(ctx, game) for game in games) and any(
        word.startswith(squeeze(typed)) for word in _words_for_finish()
    ):
        found[FINISH] = ctx.say(Finish.label)
    for view in views:
        for move in view.legal:
            if isinstance(move, Card) and move in meant:
                found[move] = label(move, view.trumps if len(views) == 1 else None)
    return [app_commands.Choice(name=name, value=str(move)) for move, name in found.items()][
        :MOST_SUGGESTIONS
    ]


async def typed_move(ctx: Context, move: Move | None) -> None:
    """Make a move, or with None finish a settled hand."""

    def there(game: AnyGame) -> Control:
        if isinstance(game, LiveTable):
            return PlayThere(game.table.id, f"{game.move_number}-{move or FINISH}")
        return PlayDaily(game.id, game.move_number, move) if move else FinishDaily(game.id, game.move_number)

    games = await games_meant(ctx)
    # An attempt waits for days, so it is meant beside other games only if it could take this move.
    fitting = [game for game in games if isinstance(game, LiveTable) or _fits(ctx, game, move)]
    game = await one_of(ctx, fitting or games, there)
    if isinstance(game, Attempt):
        await daily.typed_move(ctx, game, move)
    elif game:
        await _make(ctx, move, game.move_number)
        if ctx.in_dm and (game.table.place.is_dm or game.preferences[ctx.user_id].dms):
            await ctx.delivery.show_aside(ctx.reply, game, _made(ctx, move), until=None)
        else:
            await ctx.delivery.show_hand(ctx.reply, game)


@on(PlayThere)
async def play_there(ctx: Context, control: PlayThere) -> None:
    number, _, move = control.choice.partition("-")
    if move not in (*MOVES, FINISH) or not number.isdecimal():
        raise Refusal(refusals.UNKNOWN_BUTTON)
    await _make(ctx, MOVES.get(move), int(number))
    await ctx.reply.update(_made(ctx, MOVES.get(move)))


async def _make(ctx: Context, move: Move | None, number: int) -> None:
    await (ctx.live.move(ctx.user_id, [move], number) if move else ctx.live.finish(ctx.user_id, number))


def _words_for_finish() -> set[str]:
    """In every language: the word, and the button's label, which phones may submit in its place."""
    return {squeeze(say(word)) for say in every_language() for word in (words.TYPED_FINISH, Finish.label)}


def _may_finish(ctx: Context, game: AnyGame) -> bool:
    view = _view(ctx, game)
    return bool(view and view.legal and (game.settled if isinstance(game, LiveTable) else settled_in(game)))


def _view(ctx: Context, game: AnyGame) -> View | None:
    """What the caller sees of a game in which a move can be made."""
    if isinstance(game, LiveTable):
        return None if game.table.paused else game.view(ctx.user_id)
    return None if game.between_deals else view_of(game)


def _fits(ctx: Context, attempt: Attempt, move: Move | None) -> bool:
    view = _view(ctx, attempt)
    return bool(view and move in (*view.legal, *view.hand)) if move else _may_finish(ctx, attempt)


def _made(ctx: Context, move: Move | None) -> str:
    place = ctx.live.table.place
    made = chip(move) if isinstance(move, Card) else ctx.say(BIDS[move] if move else Finish.label)
    return ctx.say(
        words.DONE_HERE if place.is_dm else words.DONE, move=made, channel=channel(place.channel_id)
    )
