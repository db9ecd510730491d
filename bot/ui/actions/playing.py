"""Moves, and the other things that a player does during a game."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle, app_commands

from bot.engine import Bid, Card, Move
from bot.engine.cards import MOVES
from bot.engine.reading import LONGEST, squeeze
from bot.records.endings import Presence
from bot.tables import play
from bot.tables.live import LiveTable
from bot.tables.refusal import Refusal
from bot.tables.state import State
from bot.tables.table import Stage
from bot.ui.boundary import HANDLERS, on
from bot.ui.context import Context
from bot.ui.controls import AtTable
from bot.ui.limits import POSTS
from bot.ui.screen import note
from bot.ui.screens.advice import hint_screen
from bot.ui.screens.games import games_screen
from bot.ui.screens.hand import Claim, Discard, Hint, More, Play, Refresh
from bot.ui.screens.leaving import Abort, AskToResign, Resign, leaving_screen
from bot.ui.screens.more import PauseFromMore, more_screen
from bot.ui.screens.parts import Back, MyHand, Pause, Resume
from bot.ui.text import channel, chip, label, lines
from bot.ui.typed import cards_begun, cards_named
from bot.ui.words import Words, refusals
from bot.ui.words import game as words
from bot.ui.words.daily import BIDS

_MOST_TABLES = 20
_DEEDS: dict[type[AtTable], Callable[[State, float, int], State]] = {
    Pause: play.ask_pause,
    Resume: play.resume,
    Back: play.come_back,
    Claim: play.claim,
}


class PlayThere(AtTable, name="there"):
    """A typed move, at the table that its player then chose."""

    choice: str  # the move's number, a dash and the move


def tables_meant(ctx: Context) -> list[LiveTable]:
    """In a channel, its table and never another. In a DM, every game that the person is playing."""
    if not ctx.in_dm:
        return [live] if (live := ctx.registry.find(ctx.place.channel_id)) else []
    return [live for live in _still_in(ctx) if live.table.stage is Stage.PLAYING]


def _still_in(ctx: Context) -> list[LiveTable]:
    tables = ctx.registry.of_player(ctx.user_id)
    return [
        t
        for t in tables
        if t.table.seats[t.table.seat_of(ctx.user_id) or 0].presence is not Presence.RESIGNED
    ]


async def find_table(ctx: Context, control: Callable[[LiveTable], AtTable]) -> bool:
    """Set the table that a command is for. If it could be several, each gets a button instead."""
    if ctx.place.is_dm and not ctx.in_dm:  # a group DM
        raise Refusal(refusals.NEEDS_SERVER)
    tables = (
        tables_meant(ctx)[:_MOST_TABLES] if ctx.in_dm else [ctx.registry.in_channel(ctx.place.channel_id)]
    )
    if not tables:
        raise Refusal(refusals.PLAYING_NOWHERE)
    if len(tables) == 1:
        ctx.attend(tables[0])
        return True
    say = ctx.say
    places = (
        f"- {say(words.GAME_IN, game=t.table.id, channel=channel(t.table.place.channel_id))}" for t in tables
    )
    choices = (control(t).button(say, say(words.GAME, game=t.table.id), ButtonStyle.primary) for t in tables)
    await ctx.reply.private(note(lines(say(words.WHICH_TABLE, tables=len(tables)), *places), *choices))
    return False


async def as_if_pressed(ctx: Context, control: type[AtTable]) -> None:
    if await find_table(ctx, lambda live: control(live.table.id)):
        await HANDLERS[control](ctx, control(ctx.live.table.id))


def typed_card(say: Words, text: str) -> Card:
    if meant := cards_named(text):
        if meant[1:]:
            raise Refusal(refusals.TWO_CARDS, cards=say.one_of(map(chip, meant)))
        return meant[0]
    if len(text) > LONGEST:
        raise Refusal(refusals.CARD_TOO_LONG)
    raise Refusal(refusals.A_BID if squeeze(text) in list(Bid) else refusals.NOT_A_CARD, bid=squeeze(text))


def suggestions(tables: Sequence[LiveTable], user_id: int, typed: str) -> list[app_commands.Choice[str]]:
    meant, found = cards_begun(typed), {}
    for live in tables:
        view = live.view(user_id)
        for move in view.legal if view and not live.table.paused else ():
            if view and isinstance(move, Card) and move in meant:
                found[move] = label(move, view.trumps if len(tables) == 1 else None)
    return [app_commands.Choice(name=name, value=str(card)) for card, name in found.items()][:25]


async def typed_move(ctx: Context, move: Move) -> None:
    if await find_table(ctx, lambda live: PlayThere(live.table.id, f"{live.move_number}-{move}")):
        await ctx.live.move(ctx.user_id, [move], ctx.live.move_number)
        if ctx.in_dm and (ctx.live.table.place.is_dm or ctx.live.preferences[ctx.user_id].dms):
            await ctx.delivery.show_aside(ctx.reply, ctx.live, _made(ctx, move), until=None)
        else:
            await ctx.delivery.show_hand(ctx.reply, ctx.live)


@on(PlayThere)
async def play_there(ctx: Context, control: PlayThere) -> None:
    number, _, move = control.choice.partition("-")
    if move not in MOVES or not number.isdecimal():
        raise Refusal(refusals.UNKNOWN_BUTTON)
    await ctx.live.move(ctx.user_id, [MOVES[move]], int(number))
    await ctx.reply.update(_made(ctx, MOVES[move]))


def _made(ctx: Context, move: Move) -> str:
    place, made = ctx.live.table.place, ctx.say(BIDS[move]) if isinstance(move, Bid) else chip(move)
    return ctx.say(
        words.DONE_HERE if place.is_dm else words.DONE, move=made, channel=channel(place.channel_id)
    )


@on(Play, Discard, Refresh, *_DEEDS)
async def change_and_redraw(ctx: Context, control: AtTable) -> None:
    if isinstance(control, Play | Discard):
        moves = [control.move] if isinstance(control, Play) else ctx.chosen(Move)
        await ctx.live.move(ctx.user_id, moves, control.number)
    elif deed := _DEEDS.get(type(control)):
        await ctx.live.act(ctx.user_id, deed)
    await ctx.delivery.redraw_clicked(ctx.reply, ctx.live)


@on(MyHand)
async def show_hand(ctx: Context, _: object = None) -> None:
    play.seat_in_play(ctx.live.table, ctx.user_id)
    await ctx.delivery.show_hand(ctx.reply, ctx.live)


async def show_table(ctx: Context) -> None:
    """A hand holds the whole table, so it is what a DM gets."""
    if not await find_table(ctx, lambda live: MyHand(live.table.id)):
        return
    if ctx.in_dm:
        await show_hand(ctx)
    else:
        with ctx.limits.spending(ctx.user_id, POSTS):
            await ctx.delivery.show_table(ctx.reply, ctx.live)


async def games(ctx: Context) -> None:
    mine = [(live.table, live.turn) for live in _still_in(ctx)]
    await ctx.reply.private(games_screen(ctx.say, mine, ctx.user_id))


@on(More)
async def more(ctx: Context, _: More) -> None:
    play.seat_in_play(ctx.live.table, ctx.user_id)
    view = ctx.live.view(ctx.user_id)
    assert view is not None
    screen = more_screen(ctx.say, ctx.live.table, view, ctx.live.preferences[ctx.user_id], ctx.in_dm)
    await ctx.delivery.show_aside(ctx.reply, ctx.live, screen, until=None)


@on(PauseFromMore)
async def pause_from_more(ctx: Context, _: PauseFromMore) -> None:
    await ctx.live.act(ctx.user_id, play.ask_pause)
    await ctx.reply.update(ctx.say(words.PAUSED if ctx.live.table.paused else words.PAUSE_ASKED.you))


@on(Hint)
async def hint(ctx: Context, _: Hint) -> None:
    view, advice = await ctx.live.hint(ctx.user_id)
    await ctx.delivery.show_aside(
        ctx.reply, ctx.live, hint_screen(ctx.say, view, advice), until=view.move_number
    )


@on(AskToResign)
async def ask_to_resign(ctx: Context, _: AskToResign) -> None:
    if ctx.live.table.stage is Stage.LOBBY and ctx.user_id in ctx.live.table.people:
        raise Refusal(refusals.LEAVE_THE_LOBBY)
    seat = play.seat_in_play(ctx.live.table, ctx.user_id)
    await ctx.live.recall_leavings()
    await ctx.reply.private(leaving_screen(ctx.say, ctx.live.table, seat))


@on(Resign, Abort)
async def resign(ctx: Context, control: AtTable) -> None:
    abort = isinstance(control, Abort)
    await ctx.live.recall_leavings()
    await ctx.live.act(ctx.user_id, play.abort if abort else play.resign)
    await ctx.reply.update(ctx.say(words.ABORTED if abort else words.RESIGNED))
