"""The table as a picture: trumps at the left, a column for each seat in order of play, and the past at its
foot. A catch is a banner above it, and the reader's cards are a row below it.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from PIL import Image

from bot.engine import Bid, Card, Suit, View
from bot.engine.rules import side_count, side_of
from bot.engine.scoring import Award, Source
from bot.engine.trick import Trick
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.ui.pictures import palette, sprites
from bot.ui.pictures.palette import DARK_FELT, FELT, GOLD, GREY, INK, PALE_FELT, WHITE, Band, Canvas, png
from bot.ui.pictures.scene import Caught, Held, Scene, Scored, scene_of, table_alt, told_hand, told_trumps
from bot.ui.pictures.sprites import HEIGHT, NAME_SIZE, SMALL, WIDTH, chip, face_on, lettering, plate
from bot.ui.screen import Picture
from bot.ui.words import Words

PARTNERSHIP_SEATS = 4
SIDEBAR, GAP = 132, 10
ROW = 52  # of the foot
CARDS_TOP = 112
CARD, SMALL_CARD = (116, 162), (90, 126)
BIDDING_HEIGHT = 196  # of the felt in a player's own picture, which has no trick to show yet
CATCHES = {  # by the points caught
    5: Sentence("{name} caught the five!"),
    10: Sentence("{name} caught the ten!"),
    15: Sentence("{name} caught the ten and the five!"),
}
BIDS = {
    Bid.STAND: Sentence("stood"),
    Bid.BEG: Sentence("begged"),
    Bid.GIVE: Sentence("gave a point"),
    Bid.RUN: Sentence("ran the cards"),
}
EXTRAS = {
    Source.GIFT: Sentence("gift"),
    Source.TURNED_JACK: Sentence("jack"),
    Source.GAME_POINT: Sentence("game"),
}


def table_picture(
    say: Words,
    view: View,
    names: Sequence[Name],
    one_hand: bool = False,
    early: bool = False,
    *,
    hand: Sequence[Card] = (),
    caught: tuple[Trick, Suit] | None = None,
) -> Picture:
    """The table's picture. With a `hand`, it belongs in a `Secret`."""
    seats, players = tuple(names), view.players
    short = sprites.labels(say, seats, _name_room(players), _name_size(players))
    scene = scene_of(say, view, short, early, hand=hand, caught=caught)
    scene = scene._replace(target=None) if one_hand else scene
    return Picture(draw, scene, table_alt(scene, sprites.labels(say, seats, WIDTH)))


def cards_picture(hand: Held) -> Picture:
    return Picture(draw_cards, hand, f"{told_trumps(hand)}. {told_hand(hand)}")


def draw(scene: Scene) -> bytes:
    return png(
        *([_banner(scene, scene.caught)] if scene.caught else []),
        _table(scene._replace(hand=None, caught=None), bidding=bool(scene.hand) and not scene.settled),
        *([_old_hand(scene.say, len(scene.names), scene.scored)] if scene.scored else []),
        *([_held_cards(scene.hand)] if scene.hand else []),
    )


def draw_cards(hand: Held) -> bytes:
    heading = Canvas((WIDTH, 52), DARK_FELT)
    heading.stamp(sprites.token(hand.trumps, 44), (12, 29), 0)
    heading.stamp(lettering(told_trumps(hand), NAME_SIZE, WHITE), (66, 29), 0)
    return png(heading.band(), _held_cards(hand))


@lru_cache(maxsize=256)  # A hand changes only when its owner moves.
def _held_cards(hand: Held) -> Band:
    """A row of cards, with trumps gold and raised. They are largest at the bid."""
    count = len(hand.cards)
    width, height = SMALL_CARD if hand.settled else (114, 172)
    # Cards narrow in steps of three, as they are dealt, so that there are few sizes of sprite to keep.
    pitch = min(width + 4, (WIDTH - 6) // (3 * math.ceil(count / 3)))
    size = min(width, pitch - 2), height
    canvas = Canvas((WIDTH, height + 28), DARK_FELT)
    for place, card in enumerate(hand.cards):
        fill, top = (GOLD, 8) if card.suit is hand.trumps else (WHITE, 20)
        x = WIDTH / 2 + (place - (count - 1) / 2) * pitch
        canvas.place(partial(face_on, card, card.points(hand.trumps), size, fill), (x, top + height / 2))
    return canvas.band()


def _banner(scene: Scene, caught: Caught) -> Band:
    say, canvas, left = scene.say, Canvas((WIDTH, 100), palette.RED), 12
    for _, card in caught.plays:
        canvas.place(partial(face_on, card, 0, (62, 86), WHITE), (left, 50), 0)
        left += 68
    points = sum(card.points(card.suit) for _, card in caught.plays)
    losers = say.all_of(scene.names[seat] for seat, _ in caught.plays)
    x, room = (left + WIDTH - 130) / 2, WIDTH - 146 - left
    headline, detail = say(CATCHES[points], name=scene.names[caught.taker]), say("from {names}", names=losers)
    for text, size, y in ((headline, 44, 32), (detail, 32, 76)):
        canvas.place(partial(sprites.name_stencil(text, size, room).painted, WHITE), (x, y))
    canvas.stamp(lettering(f"+{points}", 72, GOLD), (WIDTH - 14, 50), 1)
    return canvas.band()


@lru_cache(maxsize=8)  # After a move, the hands and the public message share this band.
def _table(scene: Scene, bidding: bool) -> Band:
    canvas = Canvas((WIDTH, BIDDING_HEIGHT if bidding else HEIGHT - 2 * ROW * bool(scene.scored)), FELT)
    _trumps(canvas, scene)
    if len(scene.names) == PARTNERSHIP_SEATS:
        _link_partners(canvas)
    for seat in range(len(scene.names)):
        _nameplate(canvas, scene, seat)
        if not bidding:
            _place(canvas, scene, seat)
        elif text := _caption(scene, seat) or (seat == scene.turn and scene.say("Turn")):
            colour, players = GOLD if seat == scene.turn else WHITE, len(scene.names)
            canvas.stamp(lettering(text, 36, colour, _seat_width(players)), (_seat_x(seat, players), 150))
    if scene.previous:
        _last_trick(canvas, scene, scene.previous)
    elif scene.taker is not None and scene.turn is not None:
        leads = scene.say("Next to lead: {name}", name=scene.names[scene.turn])
        line = sprites.name_stencil(leads, 30, WIDTH - SIDEBAR)
        canvas.place(partial(line.painted, WHITE), ((WIDTH + SIDEBAR) / 2, _foot(canvas)))
    return canvas.band()


def _side_width(players: int) -> int:
    return (WIDTH - SIDEBAR - GAP) // side_count(players) - GAP


def _seat_width(players: int) -> int:
    return (WIDTH - SIDEBAR - GAP) // players - GAP


def _name_room(players: int) -> int:
    return _seat_width(players) - 16


def _name_size(players: int) -> int:
    return SMALL if players == 4 else NAME_SIZE


def _side_x(side: int, players: int) -> float:
    return SIDEBAR + GAP / 2 + (side + 0.5) * (_side_width(players) + GAP)


def _seat_x(seat: int, players: int) -> float:
    return SIDEBAR + GAP / 2 + (seat + 0.5) * (_seat_width(players) + GAP)


def _label(text: str, colour: str = PALE_FELT) -> Image.Image:
    return lettering(text, SMALL, colour, SIDEBAR - 12)


def _trumps(canvas: Canvas, scene: Scene) -> None:
    say, x = scene.say, SIDEBAR / 2
    canvas.fill(DARK_FELT, (0, 0, SIDEBAR, HEIGHT))
    if scene.settled:
        canvas.stamp(lettering(say("Trumps"), NAME_SIZE, WHITE, SIDEBAR - 12), (x, 33))
        canvas.stamp(sprites.token(scene.trumps, 104), (x, 112))
        canvas.stamp(_label(say("turned")), (x, 199))
        canvas.stamp(chip((scene.turned,)), (x, 239))
    else:
        canvas.stamp(_label(say("Proposed"), WHITE), (x, 33))
        canvas.place(partial(face_on, scene.turned, 0, SMALL_CARD, WHITE), (x, 123))


def _link_partners(canvas: Canvas) -> None:
    """A bar joins each two partners' nameplates: over the top for one side, and underneath for the other."""
    for side, (y, colour) in enumerate(((1, palette.SKY), (99, palette.CORAL))):
        left, right = (round(_seat_x(seat, PARTNERSHIP_SEATS)) for seat in (side, side + 2))
        canvas.fill(colour, (left - 3, y + 6 * side, right + 3, y + 6 * side + 4))
        for x in (left, right):
            canvas.fill(colour, (x - 3, y, x + 3, y + 10))


def _nameplate(canvas: Canvas, scene: Scene, seat: int) -> None:
    """A seat's name over its side's total. Partners' plates are of one colour."""
    players, moving = len(scene.names), seat == scene.turn
    side, x, width = side_of(seat, players), _seat_x(seat, players), _seat_width(players)
    narrow, total = players == PARTNERSHIP_SEATS, scene.totals[side]
    canvas.stamp(plate(width, 94, 12, palette.TEAMS[side] if narrow else DARK_FELT), (x, 55))
    if moving:
        canvas.stamp(plate(width - 6, 44, 10, GOLD), (x, 33))
    name = sprites.name_stencil(scene.names[seat], _name_size(players), _name_room(players))
    canvas.place(partial(name.painted, INK if moving else WHITE), (x, 33))
    figure, end = lettering(str(total), 38 if narrow else 44, WHITE, width // 2 - 20), width / 2 - 22
    unit = scene.say(
        Sentence("of {target}") if scene.target else Plural("point", "points"),
        target=scene.target,
        count=total,
    )
    target = lettering(f"/{scene.target}" if narrow else unit, SMALL, PALE_FELT, width - 48 - figure.width)
    left = x - (figure.width + 6 + target.width) / 2
    if seat == scene.dealer:
        canvas.stamp(_dealer_button(scene.say), (x - end, 79))
        left = max(left, x - end + 20)
    canvas.stamp(figure, (left, 78), 0)
    canvas.stamp(target, (left + figure.width + (2 if narrow else 6), 83), 0)


@cache
def _dealer_button(say: Words) -> Image.Image:
    return sprites.backed(lettering(say("D"), SMALL, INK), 34, 34, 17, PALE_FELT)


def _place(canvas: Canvas, scene: Scene, seat: int) -> None:
    width, height = size = SMALL_CARD if scene.scored else CARD
    x, y = _seat_x(seat, len(scene.names)), CARDS_TOP + height / 2
    if seat == scene.winning:
        canvas.stamp(plate(width + 12, height + 12, width // 9 + 6, GOLD), (x, y))
    if card := dict(scene.trick.plays).get(seat):
        canvas.place(partial(face_on, card, card.points(scene.trumps), size, WHITE), (x, y))
    elif seat == scene.turn:
        canvas.stamp(plate(width, height, width // 9, None, GOLD, 4), (x, y))
        canvas.stamp(lettering(scene.say("Turn"), NAME_SIZE, GOLD, width - 16), (x, y))
    else:
        canvas.stamp(plate(width, height, width // 9, None, DARK_FELT, 3), (x, y))
    if text := _caption(scene, seat):
        room, y = _seat_width(len(scene.names)), CARDS_TOP + height + (20 if scene.scored else 29)
        canvas.stamp(lettering(text, 30, GOLD if seat == scene.winning else WHITE, room), (x, y))


def _caption(scene: Scene, seat: int) -> str | None:
    if seat == scene.taker:
        return _took(scene.say, scene.trick, scene.trumps)
    if seat == scene.winning:
        return scene.say("winning")
    if bid := dict(scene.bids).get(seat):
        return scene.say(BIDS[bid])
    if scene.redealt and seat == scene.dealer:
        return scene.say("dealt again")
    return scene.say("led") if scene.trick.plays and scene.trick.plays[0][0] == seat else None


def _took(say: Words, trick: Trick, trumps: Suit) -> str:
    points = trick.points(trumps)
    return say("took +{points}", points=points) if points else say("took it")


def _foot(canvas: Canvas) -> float:
    """Lays a band along the foot, and returns the height of its middle."""
    canvas.fill(DARK_FELT, (0, HEIGHT - ROW - 4, WIDTH, HEIGHT))
    return HEIGHT - ROW / 2 - 2


def _last_trick(canvas: Canvas, scene: Scene, trick: Trick) -> None:
    players, y = len(scene.names), _foot(canvas)
    canvas.stamp(_label(scene.say("Last trick")), (SIDEBAR / 2, y))
    for seat, card in trick.plays:
        x = _seat_x(seat, players)
        if seat == trick.taker(scene.trumps):
            # Four seats leave room for the points alone.
            note = f"+{trick.points(scene.trumps)}" if players == 4 else _took(scene.say, trick, scene.trumps)
            taker, label = chip((card,), GOLD), _label(note, GOLD)
            left = round(x - (taker.width + 8 + label.width) / 2)
            canvas.stamp(taker, (left + taker.width / 2, y))
            canvas.stamp(label, (left + taker.width + 8, y), 0)
        else:
            canvas.stamp(chip((card,)), (x, y))


@lru_cache(maxsize=256)
def _old_hand(say: Words, players: int, hand: Scored) -> Band:
    """Draw the previous hand in its own band, with its trumps, so it is not mistaken for the new hand."""
    canvas, upper, lower = Canvas((WIDTH, 2 * ROW), palette.SLATE), ROW / 2 + 2, ROW * 1.5 - 1
    title = lettering(say("Hand {number}", number=hand.number), SMALL, WHITE, SIDEBAR - 50)
    canvas.stamp(sprites.beside([title, sprites.token(hand.trumps, 38)], 4), (7, upper), 0)
    for side in range(side_count(players)):
        x, awards = _side_x(side, players), [award for award in hand.awards if award.side == side]
        if players == PARTNERSHIP_SEATS:
            canvas.stamp(plate(_side_width(players), ROW - 4, 8, palette.TEAMS[side]), (x, upper))
        canvas.stamp(_winnings(say, awards, _side_width(players) - 4), (x, upper))
        if side and players != PARTNERSHIP_SEATS:
            edge = round(x - (_side_width(players) + GAP) / 2)
            canvas.fill(PALE_FELT, (edge - 1, 10, edge + 1, 2 * ROW - 10 if hand.tricks else ROW))
    if not hand.tricks:
        canvas.stamp(lettering(say("finished early"), SMALL, PALE_FELT), ((WIDTH + SIDEBAR) / 2, lower))
        return canvas.band()
    canvas.stamp(_label(say("Last tricks")), (7, lower), 0)
    for seat in range(players):
        cards = [
            chip((dict(trick.plays)[seat],), GOLD if trick.taker(hand.trumps) == seat else GREY)
            for trick in hand.tricks
        ]
        canvas.stamp(sprites.beside(cards, 3), (_seat_x(seat, players), lower))
    return canvas.band()


def _winnings(say: Words, awards: Sequence[Award], room: int) -> Image.Image:
    """A side's points and what they were for, packed closer the more there are."""
    trumps = [a.card for a in awards if a.card and a.source is Source.TRUMP]
    cards = tuple(sorted(trumps, key=lambda card: -card.points(card.suit)))
    total = lettering(f"+{sum(a.points for a in awards)}", 34, GOLD if awards else PALE_FELT)
    extras = [_label(say(EXTRAS[a.source]), WHITE) for a in awards if a.source is not Source.TRUMP]
    row = sprites.beside([total, *(chip((card,)) for card in cards), *extras], 7)
    if row.width > room and cards:
        row = sprites.beside([total, chip(cards), *extras], 6)
        if row.width * 0.85 > room:
            row = sprites.beside([chip(cards), *extras], 6)
    return row.resize((min(row.width, room), row.height), Image.Resampling.LANCZOS)
