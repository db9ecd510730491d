"""Finished games: the list of them, a replay, and the record."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records.checking import BadRecord, verify
from bot.store.history import PAGE, PastGame
from bot.store.people import Name
from bot.tables.archive import Frame
from bot.tables.table import Seat, Table
from bot.ui.pictures.table import table_picture
from bot.ui.screen import GREY, Button, Download, Option, Screen, Select, action, row
from bot.ui.screens import parts
from bot.ui.story import Story, drawn_names, raw_names, seat_names, side_name
from bot.ui.text import chips, counted, lines, moment, plain, told_apart
from bot.ui.words import ENGLISH

MINE, HERE = "mine", "here"


def history_screen(games: Sequence[PastGame], scope: str, page: int) -> Screen:
    told, options = [], []
    people = {s.user_id: Name(s.name, s.username) for game in games[:PAGE] for s in game.seats if s.user_id}
    apart = dict(zip(people, told_apart([*people.values()]), strict=True))
    for game in games[:PAGE]:
        seats, result = [Seat(s.user_id, apart.get(s.user_id or 0, "")) for s in game.seats], game.result
        names = seat_names(seats)
        notes = [names[p.seat] + parts.departure(p) for p in result.placings if p.walked_off]
        if result.voided:
            notes.append("voided")
        elif not any(placing.rivals for placing in result.placings):
            notes.append("aborted" if result.placings else "no result")
        notes += ["casual"] * result.casual
        marked = [
            f"{'🏆 ' * (n in result.winners and not result.voided)}{name}" for n, name in enumerate(names)
        ]
        told.append(
            " · ".join([f"**Game {game.id}**", moment(result.ended_at, "d"), _score(game, marked), *notes])
        )
        summary = _score(game, [plain(name) for name in raw_names(seats)])
        options.append(Option(f"Game {game.id}", str(game.id), summary[:50]))
    paging = [
        Button("Newer", action("older", "back"), disabled=page == 0),
        Button("Older", action("older", "on"), disabled=len(games) <= PAGE),
    ]
    other = ("This channel's games", HERE) if scope == MINE else ("My games", MINE)
    # Forty long names, each escaped, could pass Discord's 4,000 characters.
    listing = lines(*(line if len(line) < 380 else line.partition(" · ")[0] for line in told))
    return Screen.of(
        "## Your finished games" if scope == MINE else "## Games finished in this channel",
        listing or "None yet. `/fives new` opens a table.",
        Select(action("replays"), "Replay a game", tuple(options)) if options else None,
        row(*(paging if page or len(games) > PAGE else ()), Button(other[0], action("history", other[1], 0))),
        marks=(scope == HERE, page),
    )


def _score(game: PastGame, names: Sequence[str]) -> str:
    return ", ".join(f"{side_name(names, side)} {total}" for side, total in enumerate(game.result.scores))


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

    steps = zip(("« Hand", "‹ Trick", "Trick ›", "Hand »"), steps_from(frames, step), strict=True)
    return Screen.of(
        lines(f"### Game {table.id} · hand {view.hand_number}, {moment_told}", story.scores()),
        table_picture(ENGLISH, view, drawn_names(table.seats)),
        lines(f"{story.trumps()}. {story.deal()}", *hands, trick),
        parts.outcome(table, names) if step == len(frames) - 1 else None,
        row(
            *(
                Button(text, action("wind", table.id, n), disabled=to == step)
                for n, (text, to) in enumerate(steps)
            )
        ),
        row(Button("Review", action("review", table.id)), Button("Record", action("record", table.id))),
        marks=[step],
    )


def record_screen(table: Table, data: bytes) -> Screen:
    return Screen.of(
        f"The record of game {table.id}: its seed and every move. Verify deals the game again from it.",
        Download(f"all-fives-{table.id}.json", data),
        row(Button("Verify", action("verify", table.id))),
        colour=None,
    )


def verdict_screen(table: Table, data: bytes) -> Screen:
    try:
        moves = len(verify(data, table.seed_hash).moves)
    except BadRecord as fault:
        return Screen.of(
            f"### ✗ Game {table.id} does not verify\n{fault} Please tell the bot's host.", colour=GREY
        )
    return Screen.of(
        lines(
            f"### ✓ Game {table.id} verifies",
            f"Its seed deals the cards that were played, its {counted(moves, 'move')} follow the rules, "
            "and they give its score. The seed's hash is the one that the lobby showed:",
            f"`{table.seed_hash}`",
        ),
        "That was my own check. For one that does not rely on me, put the seed into any SHA-256 tool, as "
        "hexadecimal bytes, and compare the hash. The page `docs/records.md` in this bot's source, which "
        "its host can give you, shows how to deal the cards again in six lines of Python.",
    )
