"""Finished games: the list of them, a replay, and the record."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import side_count
from bot.store.history import PAGE, PastGame
from bot.tables.archive import Frame
from bot.tables.table import Ending, Seat, Table
from bot.ui.pictures.table import table_picture
from bot.ui.screen import Button, Download, Option, Screen, Select, action, row
from bot.ui.screens import parts
from bot.ui.story import Story, raw_names, seat_names, side_name
from bot.ui.text import chips, lines, moment, plain

MINE, HERE = "mine", "here"


def history_screen(games: Sequence[PastGame], scope: str, page: int) -> Screen:
    told, options = [], []
    for game in games[:PAGE]:
        seats = [Seat(seat.user_id, seat.name) for seat in game.seats]
        mark = (
            " · voided"
            if game.voided
            else {Ending.PLAYED: "", Ending.RESIGNED: " · resigned"}.get(Ending(game.ending), " · no result")
        )
        score = _score(game, seat_names(seats), "🏆 ")
        told.append(f"**Game {game.id}** · {moment(game.ended_at, 'd')} · {score}{mark}")
        summary = _score(game, [plain(name) for name in raw_names(seats)], "")
        options.append(Option(f"Game {game.id}", str(game.id), summary[:50]))
    paging = [
        Button("Newer", action("history", scope, page - 1), disabled=page == 0),
        Button("Older", action("history", scope, page + 1), disabled=len(games) <= PAGE),
    ]
    other = ("This channel's games", HERE) if scope == MINE else ("My games", MINE)
    # Forty long names, each escaped, could pass Discord's 4,000 characters.
    listing = lines(*(line if len(line) < 380 else line.partition(" · ")[0] for line in told))
    return Screen.of(
        "## Your finished games" if scope == MINE else "## Games finished in this channel",
        listing or "None yet. `/fives new` opens a table.",
        Select(action("replays"), "Replay a game", tuple(options)) if options else None,
        row(*(paging if page or len(games) > PAGE else ()), Button(other[0], action("history", other[1], 0))),
    )


def _score(game: PastGame, names: Sequence[str], trophy: str) -> str:
    return ", ".join(
        f"{trophy * (side == game.winner)}{side_name(names, side)} {game.scores[side]}"
        for side in range(side_count(len(names)))
    )


def replay_screen(table: Table, frames: Sequence[Frame], step: int) -> Screen:
    step = min(max(step, 0), len(frames) - 1)
    frame, names = frames[step], seat_names(table.seats)
    # The seats' own views are all read here, which is why only a finished game can be replayed.
    view = replace(frame.views[0], scores=frame.scores, trick=frame.trick or frame.views[0].trick)
    story = Story(view, names)
    hands = [
        f"{name}: {chips(own.hand)}{f' · discarded {chips(own.discards)}' * bool(own.discards)}"
        for name, own in zip(names, frame.views, strict=True)
    ]
    moment_told = "the deal" if not view.bids else "after the bidding"
    trick = None
    if frame.trick:
        moment_told = f"trick {len(view.tricks) + 1}"
        whole = len(frame.trick.plays) == view.players
        trick = story.taken(frame.trick, view.trumps) if whole else story.plays(frame.trick)
        view = replace(view, turn=None)

    deals = [n for n in range(len(frames)) if n == 0 or frames[n].deal != frames[n - 1].deal]
    last = len(frames) - 1
    steps = {
        "« Hand": max((n for n in deals if n < step), default=0),
        "‹ Trick": max(step - 1, 0),
        "Trick ›": min(step + 1, last),
        "Hand »": min((n for n in deals if n > step), default=last),
    }
    return Screen.of(
        lines(f"### Game {table.id} · hand {view.hand_number}, {moment_told}", story.scores()),
        table_picture(view, raw_names(table.seats)),
        lines(f"{story.trumps()}. {story.deal()}", *hands, trick),
        parts.outcome(table, names) if step == last else None,
        row(
            *(
                Button(text, action("step", table.id, to, n), disabled=to == step)
                for n, (text, to) in enumerate(steps.items())
            )
        ),
        row(Button("Review", action("review", table.id)), Button("Record", action("record", table.id))),
    )


def record_screen(table: Table, data: bytes) -> Screen:
    name = f"all-fives-{table.id}.json"
    return Screen.of(
        lines(
            f"The record of game {table.id}. To check that its deals were fixed before play, "
            "run this with the hash that the table showed:",
            f"`python bot.py verify {name} --hash {table.seed_hash}`",
        ),
        Download(name, data),
        colour=None,
    )
