"""What the public table and a player's hand have in common."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.records.endings import Ending, Presence, may_claim
from bot.store.results import Placing, Played, Result
from bot.store.skill import Skill
from bot.tables.clock import PAUSES_A_GAME
from bot.tables.outcome import rivals_of
from bot.tables.table import RATED_TARGET, Table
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


def claim_button(table: Table, seat: int) -> Button | None:
    if not table.seats[seat].attended or not may_claim(table.presences):
        return None
    label = "Claim the win" if rivals_of(table, seat) else "End the game"
    return Button(label, action("claim", table.id), ButtonStyle.success)


def afterwards(table: Table) -> list[Button]:
    return [Button(name.title(), action(name, table.id)) for name in ("review", "replay", "record")]


def rating(skill: Skill) -> str:
    return f"{skill.rating}{'?' * skill.provisional}"


def standing(table: Table) -> str | None:
    """Why the game is unrated, if it is."""
    if table.casual:
        return "Casual: this game reaches no board and is not rated."
    if table.practice:
        return "Practice: a game with a computer has its own board, and is not rated."
    return None if table.rated else f"Not rated: only a game to {RATED_TARGET} or more is."


def headline(result: Result, names: Sequence[str]) -> str:
    if not result.winners:
        aborted = result.placings and not any(placing.rivals for placing in result.placings)
        return "Game aborted" if aborted else "Game over"
    winners = [names[seat] for seat in result.winners]
    if len({seat % len(result.scores) for seat in result.winners}) > 1:
        return f"🏆 {listed(winners)} share the win"
    winners.sort(key=lambda name: name != "You")
    return f"🏆 {' & '.join(winners)} {'win' if len(winners) > 1 or winners == ['You'] else 'wins'}"


def departure(placing: Placing) -> str:
    return "" if not placing.walked_off else " resigned" if placing.resigned else " timed out"


def outcome(table: Table, names: Sequence[str]) -> str:
    """How the game ended, and what each person takes from it."""
    result = table.result
    if result is None or table.ending in ENDINGS:
        return lines("## Game over" if result else None, ENDINGS[table.ending or Ending.CANCELLED])
    scores = " · ".join(f"{side_name(names, side)} **{n}**" for side, n in enumerate(result.scores))
    if result.voided:
        return lines("## Result voided", scores, "A moderator has voided this result. It counts for nothing.")
    takings = (
        f"- {names[placing.seat]}{departure(placing)}: {_takings(result, placing, names)}"
        for placing in sorted(result.placings, key=lambda placing: placing.place)
        if not result.casual or placing.walked_off
    )
    why = standing(table)
    if not why and not result.rated and any(placing.rivals for placing in result.placings):
        why = "Not rated: no hand was finished."  # Only release 1.0.0 left such a game unrated.
    return lines(f"## {headline(result, names)}", scores, *takings, why and f"-# {why}")


def _takings(result: Result, placing: Placing, names: Sequence[str]) -> str:
    if placing.walked_off and not placing.rivals and not placing.played:
        return "no move made, so no result"
    if not placing.rivals:
        leavers = [other for other in result.placings if other.walked_off and other.side != placing.side]
        if again := [names[other.seat] for other in leavers if other.played is Played.A_HAND]:
            return f"no result, because leaving gives a win over {listed(again)} only once in 24 hours"
        return f"no result, because {listed(names[other.seat] for other in leavers)} played no whole hand"
    if result.casual:
        return "last place"
    told = (
        f"{counted(placing.points, 'point')} to the {'practice board' if result.practice else 'leaderboard'}"
    )
    if placing.walked_off:
        told = f"a loss, and {told}"
    if change := result.skills.get(placing.seat):
        told += f" · rating {rating(change[1])} ({signed(change[1].rating - change[0].rating)})"
    return told
