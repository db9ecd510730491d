"""Finished games: the list of them, a replay, and the record."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.features.history.store import PAGE, PastGame
from bot.features.links import OpenReview, Record
from bot.features.play.screens.outcome import outcome, who
from bot.features.play.screens.parts import GAME
from bot.features.play.screens.story import Story
from bot.records.format import BadRecord, verify
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.tables.archive import Frame
from bot.tables.table import Seat, Table
from bot.ui.controls import Control
from bot.ui.names import Names, as_partners, in_a_list
from bot.ui.pictures.table import table_picture
from bot.ui.screen import GREY, Button, Download, Option, Screen, row
from bot.ui.text import chips, dotted, h2, h3, lines, moment, plain, small
from bot.ui.words import Words

Scope = Literal["mine", "here"]
Way = Literal[0, 1, 2, 3]  # an index of STEPS
STEPS = (Sentence("« Hand"), Sentence("‹ Trick"), Sentence("Trick ›"), Sentence("Hand »"))
ABOUT_THE_RECORD = Sentence(
    "The record of game {game}: its seed and every move. Verify deals the game again from it."
)
UNSOUND = Sentence("✗ Game {game} does not verify")
TELL_THE_HOST = Sentence("Please give its record to the bot's host: `all-fives verify` names the fault.")
CHECKED = Plural(
    "Its seed deals the cards that were played, its {count:,} move follow the rules, "
    "and they give its score. The seed's hash is the one that was on show before play:",
    "Its seed deals the cards that were played, its {count:,} moves follow the rules, "
    "and they give its score. The seed's hash is the one that was on show before play:",
)
INDEPENDENT = Sentence(
    "That was my own check. For one that does not rely on me, put the seed into any SHA-256 tool, as "
    "hexadecimal bytes, and compare the hash. The page `docs/records.md` in this bot's source, which "
    "its host can give you, shows how to deal the cards again in six lines of Python."
)


class History(Control, name="history"):
    """Changes the list's scope or page. The current scope and page are read from the message's marks."""

    to: Literal[Scope, "back", "on"]


class ChooseReplay(Control, name="replays", label=Sentence("Replay a game")):
    """A menu of games."""


class StepReplay(Control, name="wind"):
    """One of the four `STEPS`. The message's mark holds the index of the frame that it shows."""

    game: int
    way: Way


class Verify(Control, name="verify", label=Sentence("Verify")):
    game: int


def history_screen(
    say: Words, games: Sequence[PastGame], scope: Scope, page: int, in_dm: bool = False
) -> Screen:
    told, options, mine = [], [], scope == "mine"
    people = in_a_list(
        say, {s.user_id: Name(s.name, s.username) for game in games[:PAGE] for s in game.seats if s.user_id}
    )
    for game in games[:PAGE]:
        names = Names(say, [Seat(seat.user_id, people.get(seat.user_id or 0, "")) for seat in game.seats])
        result, title = game.result, say(GAME, game=game.id)
        notes = [who(placing, names) for placing in result.placings if placing.walked_off]
        if result.voided:
            notes.append(say("voided"))
        elif not (result.winners or any(placing.rivals for placing in result.placings)):
            notes.append(say("aborted") if result.placings else say("no result"))
        marked = ["🏆 " * (n in result.winners and not result.voided) + names[n] for n in range(len(names))]
        casual = say("casual") if result.casual else None
        line = dotted(
            f"**{title}**", moment(result.ended_at, "d"), _score(say, marked, result.scores), *notes, casual
        )
        # Forty long names, each escaped, could pass Discord's 4,000 characters.
        told.append(line if len(line) < 380 else f"**{title}**")
        options.append(Option(title, str(game.id), _score(say, [*map(plain, names.raw)], result.scores)[:50]))
    paging = [
        History("back").button(say, say("Newer"), disabled=page == 0),
        History("on").button(say, say("Older"), disabled=len(games) <= PAGE),
    ]
    other = History("mine").button(say, say("My games"))
    if mine:
        other = History("here").button(say, say("This channel's games"))
    return Screen.of(
        h2(say("Your finished games") if mine else say("Games finished in this channel")),
        lines(*told) or say("None yet. `/fives new` opens a table."),
        ChooseReplay().menu(say(ChooseReplay.label), options) if options else None,
        row(*(paging if page or len(games) > PAGE else ()), None if in_dm else other),
        marks=(not mine, page),
    )


def _score(say: Words, names: Sequence[str], scores: Sequence[int]) -> str:
    return ", ".join(
        f"{as_partners(say, names[side :: len(scores)])} {total}" for side, total in enumerate(scores)
    )


def steps_from(frames: Sequence[Frame], step: int) -> list[int]:
    """Where each of a replay's four buttons leads."""
    deals = [n for n in range(len(frames)) if n == 0 or frames[n].deal != frames[n - 1].deal]
    last = len(frames) - 1
    return [
        max((n for n in deals if n < step), default=0),
        max(step - 1, 0),
        min(step + 1, last),
        min((n for n in deals if n > step), default=last),
    ]


def replay_screen(say: Words, table: Table, frames: Sequence[Frame], step: int) -> Screen:
    step = min(max(step, 0), len(frames) - 1)
    frame, names = frames[step], Names(say, frames[step].seats)
    # The seats' own views are all read here, which is why only a finished game can be replayed.
    view = replace(frame.views[0], scores=frame.scores, trick=frame.trick or frame.views[0].trick)
    story = Story(view, names)
    hands = [
        dotted(
            f"{names[n]}: {chips(own.hand)}",
            say("discarded {cards}", cards=chips(own.discards)) if own.discards else None,
        )
        for n, own in enumerate(frame.views)
    ]
    title, trick = Sentence("Game {game} · hand {hand}, the deal"), None
    if frame.trick:
        whole = len(frame.trick.plays) == view.players
        trick = story.taken(frame.trick, view.trumps) if whole else story.plays(frame.trick)
        title, view = Sentence("Game {game} · hand {hand}, trick {trick}"), replace(view, turn=None)
    elif frame.finished:
        title, trick = Sentence("Game {game} · hand {hand}, finished early"), story.points(frame.finished)
        view = replace(view, turn=None)
    elif view.bids:
        title = Sentence("Game {game} · hand {hand}, after the bidding")
    heading = h3(say(title, game=table.id, hand=view.hand_number, trick=len(view.tricks) + 1))
    early = bool(view.last_hand) and any(each.finished == view.last_hand for each in frames)
    steps = steps_from(frames, step)

    def button(way: Way) -> Button:
        return StepReplay(table.id, way).button(say, say(STEPS[way]), disabled=steps[way] == step)

    return Screen.of(
        lines(heading, story.scores()),
        table_picture(say, view, names.drawn, early=early),
        lines(f"{story.trumps()}. {story.deal()}", *hands, trick),
        outcome(table, names) if step == len(frames) - 1 else None,
        row(button(1), button(2)),  # All four in a row would wrap on a phone.
        row(button(0), button(3)),
        row(OpenReview(table.id).button(say), Record(table.id).button(say)),
        marks=[step],
    )


def record_screen(say: Words, table: Table, data: bytes) -> Screen:
    return Screen.of(
        lines(say(ABOUT_THE_RECORD, game=table.id), seed_and_hash(say, table)),
        Download(f"all-fives-{table.id}.json", data),
        row(Verify(table.id).button(say)),
        colour=None,
    )


def seed_and_hash(say: Words, table: Table) -> str:
    return lines(
        small(say("Game {game} · seed SHA-256 {hash}", game=table.id, hash=table.seed_hash)),
        small(table.revealed_seed and say("Seed {seed}", seed=table.revealed_seed)),
    )


def verdict_screen(say: Words, table: Table, data: bytes) -> Screen:
    try:
        checked = say(CHECKED, count=len(verify(data, table.seed_hash).moves))
    except BadRecord:
        return Screen.of(f"### {say(UNSOUND, game=table.id)}\n{say(TELL_THE_HOST)}", colour=GREY)
    return Screen.of(
        lines(h3(say("✓ Game {game} verifies", game=table.id)), checked, f"`{table.seed_hash}`"),
        say(INDEPENDENT),
    )
