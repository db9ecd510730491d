"""What the public table and a player's hand have in common."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.engine.rules import MAX_PLAYERS
from bot.store.skill import Skill
from bot.tables.clock import PAUSES_A_GAME
from bot.tables.table import Ending, Presence, Table
from bot.ui.screen import Button, action
from bot.ui.story import side_name
from bot.ui.text import counted, lines, listed, moment, signed

ENDINGS = {
    Ending.ABANDONED: "Everyone was away, so the game was closed without a result.",
    Ending.MODERATOR: "A moderator ended the game without a result.",
    Ending.CHANNEL_GONE: "The game was closed without a result: its channel was deleted, or I was removed.",
    Ending.CANCELLED: "The lobby was cancelled.",
    Ending.EXPIRED: "The lobby closed because nobody started the game.",
    Ending.DAMAGED: "The game could not be loaded, and was closed without a result.",
}


def fine_print(table: Table) -> str:
    seed = f"-# Seed {table.revealed_seed}" if table.revealed_seed else None
    return lines(f"-# Game {table.id} · seed SHA-256 {table.seed_hash}", seed)


def absences(table: Table, names: Sequence[str]) -> str:
    """Who has left, and who wants a pause."""
    told = [
        f"{name} {'resigned' if seat.presence is Presence.RESIGNED else 'ran out of time twice'}, "
        "and a computer is playing that seat."
        for seat, name in zip(table.seats, names, strict=True)
        if seat.presence is not Presence.HERE
    ]
    if table.pause_votes:
        asking = listed(names[seat] for seat in sorted(table.pause_votes))
        told.append(f"{asking} asked to pause. The clock runs until everyone agrees.")
    return lines(*told)


def deadline(table: Table) -> str:
    if table.due_at is None:
        return ""
    return f" · {'resumes' if table.paused else 'due'} {moment(table.due_at)}"


def pause_button(table: Table, seat: int | None) -> Button | None:
    if table.paused:
        return Button("Resume", action("resume", table.id), ButtonStyle.success)
    if seat in table.pause_votes:
        return Button("Don't pause", action("resume", table.id))
    if table.pause_votes:
        return Button("Agree to pause", action("pause", table.id), ButtonStyle.primary)
    return Button("Pause", action("pause", table.id)) if table.pauses < PAUSES_A_GAME else None


def back_button(table: Table) -> Button:
    return Button("I'm back", action("back", table.id), ButtonStyle.success)


def afterwards(table: Table) -> list[Button]:
    return [Button(name.title(), action(name, table.id)) for name in ("review", "replay", "record")]


def rating(skill: Skill) -> str:
    return f"{skill.rating}{'?' * skill.provisional}"


def outcome(table: Table, names: Sequence[str]) -> str:
    """How the game ended, and what each person takes from it."""
    result = table.result
    if result is None or table.ending in ENDINGS:
        return lines("## Game over" if result else None, ENDINGS[table.ending or Ending.CANCELLED])
    if result.winner is None:
        told = ["## Game over"]
    else:
        winners = side_name(names, result.winner)
        verb = "win" if winners == "You" or len(names) == MAX_PLAYERS else "wins"
        told = [f"## 🏆 {winners} {verb}"]
    told.append(" · ".join(f"{side_name(names, side)} **{n}**" for side, n in enumerate(result.scores)))
    for placing in sorted(result.placings, key=lambda placing: placing.place):
        gone = {Presence.RESIGNED: " resigned", Presence.AWAY: " timed out"}.get(
            table.seats[placing.seat].presence, ""
        )
        board = "practice board" if result.practice else "leaderboard"
        line = f"- {names[placing.seat]}{gone}: {counted(placing.points, 'point')} to the {board}"
        if change := result.skills.get(placing.seat):
            line += f" · rating {rating(change[1])} ({signed(change[1].rating - change[0].rating)})"
        told.append(line)
    return lines(*told, "A moderator has voided this result." if result.voided else None)
