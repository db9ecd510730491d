"""The pictures in words, for someone who cannot see them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate

from bot.engine import Card, Suit
from bot.engine.scoring import Source
from bot.engine.trick import Trick
from bot.ui.pictures.scene import Scene, Scored, seats_of
from bot.ui.words import Words
from bot.ui.words import pictures as words
from bot.ui.words.cards import SUITS

LONGEST_ALT = 1024


def within_limit(passages: Iterable[str]) -> str:
    """As many whole passages as Discord allows, so the least needed must come last."""
    return [text for text in accumulate(passages, "{} {}".format) if len(text) <= LONGEST_ALT][-1]


def side_named(say: Words, side: int, names: Sequence[str]) -> str:
    return say.all_of(names[seat] for seat in seats_of(side, names))


@lru_cache(maxsize=64)
def table_alt(scene: Scene, whole_names: tuple[str, ...]) -> str:
    """Names are cut as the picture cuts them only if that leaves room for more facts."""
    whole = " ".join(_told(scene._replace(names=whole_names)))
    return whole if len(whole) <= LONGEST_ALT else within_limit(_told(scene))


def _told(scene: Scene) -> Iterator[str]:
    say, names = scene.say, scene.names
    trumps = words.ALT_TRUMPS if scene.settled else words.ALT_PROPOSED
    yield say(trumps, suit=say(SUITS[scene.trumps]), card=spoken_card(say, scene.turned))
    for side, total in enumerate(scene.totals):
        sentence = words.ALT_TOTAL if scene.target else words.ALT_POINTS
        yield say(sentence, names=side_named(say, side, names), total=total, target=scene.target)
    yield say(words.ALT_REDEALT if scene.redealt else words.ALT_DEALER, name=names[scene.dealer])
    for seat, bid in scene.bids:
        yield say(words.ALT_BIDS[bid], name=names[seat])
    yield from _trick(scene, scene.trick, scene.trumps)
    if scene.turn is not None:
        yield say(words.ALT_TURN, name=names[scene.turn])
    if scene.previous:
        yield " ".join([say(words.ALT_LAST_TRICK), *_trick(scene, scene.previous, scene.trumps)])
    if scene.scored:
        yield from _scored(scene, scene.scored)


def _scored(scene: Scene, hand: Scored) -> Iterator[str]:
    say = scene.say
    yield say(words.ALT_HAND, number=hand.number, suit=say(SUITS[hand.trumps]))
    if not hand.tricks:
        yield say(words.ALT_EARLY)
    for side in range(len(scene.totals)):
        names, won = side_named(say, side, scene.names), [a for a in hand.awards if a.side == side]
        told = [
            spoken_card(say, a.card)
            if a.card and a.source is Source.TRUMP
            else say(words.ALT_EXTRAS[a.source])
            for a in won
        ]
        if won:
            yield say(
                words.ALT_GAINED, names=names, total=sum(a.points for a in won), awards=say.all_of(told)
            )
        else:
            yield say(words.ALT_GAINED_NOTHING, names=names)
    for heading, trick in zip(
        (words.ALT_LAST_TRICK, words.ALT_TRICK_BEFORE), hand.tricks[::-1], strict=False
    ):
        yield " ".join([say(heading), *_trick(scene, trick, hand.trumps)])


def _trick(scene: Scene, trick: Trick, trumps: Suit) -> Iterator[str]:
    say, names = scene.say, scene.names
    for n, (seat, card) in enumerate(trick.plays):
        spoken = spoken_card(say, card, card.points(trumps))
        yield say(words.ALT_PLAYED if n else words.ALT_LED, name=names[seat], card=spoken)
    if len(trick.plays) == len(names):
        yield say(words.ALT_TOOK, name=names[trick.taker(trumps)], count=trick.points(trumps))
    elif len(trick.plays) > 1:
        yield say(words.ALT_WINNING, name=names[trick.taker(trumps)])


@cache
def spoken_card(say: Words, card: Card, points: int = 0) -> str:
    rank = say(words.COURT[card.rank]) if card.rank in words.COURT else card.face
    sentence = words.SCORING_CARD if points else words.CARD
    return say(sentence, rank=rank, suit=say(SUITS[card.suit]), points=points)
