"""Commands that do what a button does, in whichever game they are meant for."""

from functools import cache

from discord import app_commands

from bot.engine import Bid, Card, Move
from bot.engine.cards import MOVES, in_order
from bot.engine.reading import LONGEST, cards_starting, read_card, spellings, squeeze
from bot.features.play.actions import which_game
from bot.features.play.actions.which_game import FINISH, PlayThere, games_meant, one_of, one_table
from bot.features.play.screens.games import Playable, games_screen
from bot.features.play.screens.hand import FinishHand
from bot.sentences import Sentence
from bot.tables.refusal import Refusal
from bot.ui import permissions
from bot.ui.controls import AtTable, Control
from bot.ui.incoming.boundary import on, press
from bot.ui.incoming.context import UNKNOWN_BUTTON, Context
from bot.ui.incoming.limits import POSTS
from bot.ui.text import BIDS, channel, chip, label
from bot.ui.words import ENGLISH, Words, every_language

# The card words that `/fives play` accepts. Commas separate the groups, and spaces separate synonyms.
TYPED_WORDS = (
    Sentence("two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace"),
    Sentence("spades spade s, hearts heart h, diamonds diamond d, clubs club c"),
    Sentence("the, of"),
)
MOST_SUGGESTIONS = 25


def cards_named(text: str) -> list[Card]:
    """The cards that a text names: several if the languages disagree. An English spelling has just one."""
    if card := read_card(text):
        return [card]
    return [*in_order(_translated().get(squeeze(text), ()))] if len(text) <= LONGEST else []


def cards_begun(text: str) -> set[Card]:
    """The cards that someone who has typed this much may mean."""
    found = cards_starting(text)
    if read_card(text) or len(text) > LONGEST:
        return found
    start = squeeze(text)
    return found.union(*(meant for spelling, meant in _translated().items() if spelling.startswith(start)))


@cache
def _translated() -> dict[str, set[Card]]:
    found: dict[str, set[Card]] = {}
    for say in every_language():
        if say is not ENGLISH:
            ranks, suits, (articles, joints) = (
                [group.split() for group in say(each).split(",")] for each in TYPED_WORDS
            )
            for spelling, card in spellings(ranks, suits, articles, joints):
                found.setdefault(spelling, set()).add(card)
    return found


async def as_if_pressed(ctx: Context, control: type[AtTable]) -> None:
    tables = await which_game.tables_meant(ctx)
    if not tables and await games_meant(ctx):
        raise Refusal("These deals have no hints and no resigning. `/fives hand` shows yours.")
    await _press(ctx, await one_table(ctx, tables, control))


async def _press(ctx: Context, control: Control | None) -> None:
    if control:
        await press(ctx, control)


async def show_hand(ctx: Context) -> None:
    await _press(ctx, await one_of(ctx, [(game, game.opener) for game in await games_meant(ctx)]))


async def show_table(ctx: Context) -> None:
    """Post the channel's table again, or show the caller's hand if the channel has no table."""
    live = None if ctx.in_dm else await ctx.registry.owner(ctx.place.channel_id)
    if live is None:
        await show_hand(ctx)
        return
    ctx.attend(live)
    permissions.require_may_post(ctx.interaction)
    with ctx.limits.spending(ctx.user_id, POSTS):
        await ctx.delivery.show_table(ctx.reply, live)


async def list_games(ctx: Context) -> None:
    tables = [(live.table, live.turn) for live in await which_game.own_tables(ctx)]
    await ctx.reply.private(games_screen(ctx.say, tables, await which_game.other_games(ctx), ctx.user_id))


def typed_card(say: Words, text: str) -> Card | None:
    """The card that was typed, or None for the word that finishes a hand."""
    if squeeze(text[: LONGEST + 1]) in _words_for_finish():
        return None
    if meant := cards_named(text):
        if meant[1:]:
            raise Refusal("That could be {cards}. Type the suit in full.", cards=say.one_of(map(chip, meant)))
        return meant[0]
    if len(text) > LONGEST:
        raise Refusal(
            "That is too long to be a card. Type a rank and a suit, such as `10h`, `Q♠` or `five of clubs`."
        )
    if (bid := squeeze(text)) in list(Bid):
        raise Refusal("That is a bid, not a card. Use `/fives {bid}`.", bid=bid)
    raise Refusal(
        "That is not a card I know. Type a rank and a suit, such as `10h`, `Q♠` or `five of clubs`."
    )


async def suggestions(ctx: Context, typed: str) -> list[app_commands.Choice[str]]:
    games = await games_meant(ctx)
    views, meant = [game.view for game in games if game.view], cards_begun(typed)
    found: dict[str, str] = {}
    may_finish = any(_fits(game, None) for game in games)
    if may_finish and any(word.startswith(squeeze(typed)) for word in _words_for_finish()):
        found[FINISH] = ctx.say(FinishHand.label)
    for view in views:
        for move in view.legal:
            if isinstance(move, Card) and move in meant:
                found[move] = label(move, view.trumps if len(views) == 1 else None)
    choices = [app_commands.Choice(name=name, value=str(move)) for move, name in found.items()]
    return choices[:MOST_SUGGESTIONS]


async def typed_move(ctx: Context, move: Move | None) -> None:
    """Make a move, or with None finish a settled hand."""
    games = await games_meant(ctx)
    meant = [game for game in games if not game.patient or _fits(game, move)] or games
    await _press(ctx, await one_of(ctx, [(game, game.mover(move)) for game in meant if game.mover]))


@on(PlayThere)
async def play_there(ctx: Context, control: PlayThere) -> None:
    number, _, code = control.choice.partition("-")
    if code not in (*MOVES, FINISH) or not number.isdecimal():
        raise Refusal(UNKNOWN_BUTTON)
    live, move, seen = ctx.live, MOVES.get(code), int(number)
    await (live.move(ctx.user_id, [move], seen) if move else live.finish(ctx.user_id, seen))
    if ctx.reply.clicked:
        await ctx.reply.update(_made(ctx, move))
    elif ctx.in_dm and (live.table.place.is_dm or live.preferences[ctx.user_id].dms):
        await ctx.delivery.show_aside(ctx.reply, live, _made(ctx, move), until=None)
    else:
        await ctx.delivery.show_hand(ctx.reply, live)


def _fits(game: Playable, move: Move | None) -> bool:
    """Whether the caller is to move and `move` is legal or held. For None, whether they may finish."""
    view = game.view
    return bool(view and view.legal and (move in (*view.legal, *view.hand) if move else game.settled))


def _words_for_finish() -> set[str]:
    """The word "finish" in every language, and the button's label, which a phone may submit instead."""
    return {squeeze(say(word)) for say in every_language() for word in (Sentence("finish"), FinishHand.label)}


def _made(ctx: Context, move: Move | None) -> str:
    place = ctx.live.table.place
    made = chip(move) if isinstance(move, Card) else ctx.say(BIDS[move] if move else FinishHand.label)
    return ctx.say(
        Sentence("Done: {move}.") if place.is_dm else Sentence("Done: {move} in {channel}."),
        move=made,
        channel=channel(place.channel_id),
    )
