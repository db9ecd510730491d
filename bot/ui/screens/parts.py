"""What several screens have in common."""

from discord import ButtonStyle

from bot.records.endings import Presence
from bot.store.skill import Skill
from bot.tables.clock import PAUSES_A_GAME
from bot.tables.table import Table
from bot.ui.controls import AtTable, Control, OnGameMessage
from bot.ui.names import Names
from bot.ui.screen import Button
from bot.ui.text import lines, moment, small
from bot.ui.words import Words
from bot.ui.words import game as words


class Dismiss(Control, name="dismiss"):
    """The no of any question."""


class MyHand(OnGameMessage, name="open", label="My hand", style=ButtonStyle.primary):
    """Shows the caller their cards."""


class TableRules(AtTable, name="rules", label="Rules"):
    """Explains the rules in force at a table."""


class Pause(OnGameMessage, name="pause", label="Pause"):
    """Asks for a pause, or agrees to one."""


class Resume(OnGameMessage, name="resume", label="Resume", style=ButtonStyle.success):
    """Ends a pause, or takes back a request for one."""


class Back(OnGameMessage, name="back", label="I'm back", style=ButtonStyle.success):
    """Takes a seat back from the computer."""


def fine_print(say: Words, table: Table) -> str:
    seed = table.revealed_seed and say(words.SEED, seed=table.revealed_seed)
    return lines(small(say(words.HASH, game=table.id, hash=table.seed_hash)), small(seed))


def absences(table: Table, names: Names) -> str:
    """Who has left, and who wants a pause."""
    seats = enumerate(table.seats)
    told = [
        names.tell(words.LEFT[seat.presence], n) for n, seat in seats if seat.presence is not Presence.HERE
    ]
    if table.pause_votes:
        told.append(
            names.say(words.PAUSE_ASKED, names=names.say.all_of(names[n] for n in sorted(table.pause_votes)))
        )
    return lines(*told)


def deadline(say: Words, table: Table) -> str | None:
    return (
        say(words.RESUMES if table.paused else words.DUE, when=moment(table.due_at)) if table.due_at else None
    )


def pause_button(say: Words, table: Table, seat: int | None) -> Button | None:
    if table.paused:
        return Resume(table.id).button(say)
    if seat in table.pause_votes:
        return Resume(table.id).button(say, say(words.DONT_PAUSE), ButtonStyle.secondary)
    if table.pause_votes:
        return Pause(table.id).button(say, say(words.AGREE_TO_PAUSE), ButtonStyle.primary)
    return Pause(table.id).button(say) if table.pauses < PAUSES_A_GAME else None


def rating(skill: Skill) -> str:
    return f"{skill.rating}{'?' * skill.provisional}"
