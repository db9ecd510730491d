"""What several screens have in common."""

from discord import ButtonStyle

from bot.store.skill import Skill
from bot.tables.table import Table
from bot.ui.layout.controls import AtTable, Control, OnGameMessage
from bot.ui.layout.screen import Button
from bot.ui.layout.text import lines, moment, small
from bot.ui.screens.names import Names
from bot.ui.words import Words
from bot.ui.words import game as words


class Dismiss(Control, name="dismiss"):
    """The no of any question."""


class MyHand(OnGameMessage, name="open", label="My hand", style=ButtonStyle.primary):
    """Shows the caller their cards."""


class ShowTournament(Control, name="tournament", label="Tournament"):
    """The server's current or next one, with the caller's next step."""


class TableRules(AtTable, name="rules", label="Rules"):
    """Explains the rules in force at a table."""


class Pause(OnGameMessage, name="pause", label="Pause"):
    """Asks for a pause, or agrees to one."""


class Resume(OnGameMessage, name="resume", label="Resume", style=ButtonStyle.success):
    """Ends a pause, or takes back a request for one."""


class Back(OnGameMessage, name="back", label="I'm back", style=ButtonStyle.success):
    """Takes a seat back from the computer."""


def public_print(say: Words, table: Table) -> str | None:
    """The foot of a lobby or a final table. Only between people does it show the hash."""
    return fine_print(say, table) if table.format.timed else small(say(words.GAME, game=table.id))


def fine_print(say: Words, table: Table) -> str:
    seed = table.revealed_seed and say(words.SEED, seed=table.revealed_seed)
    return lines(small(say(words.HASH, game=table.id, hash=table.seed_hash)), small(seed))


def absences(table: Table, names: Names) -> str:
    """Who else has left, and who wants a pause."""
    gone = [n for n, seat in enumerate(table.presences) if seat.left and n != names.reader]
    told = [names.tell(words.LEFT[table.seats[n].presence], n) for n in gone]
    if table.pause_votes:
        told.append(
            names.tell(
                words.PAUSE_ASKED,
                names.reader if names.reader in table.pause_votes else min(table.pause_votes),
            )
        )
        waited_for = [n for n, seat in enumerate(table.seats) if seat.attended and n not in table.pause_votes]
        if len(table.people) > 2:
            told.append(names.say(words.YET_TO_AGREE, names=names.say.all_of(names.each(waited_for))))
    return lines(*told)


def deadline(say: Words, table: Table) -> str | None:
    if table.due_at is None or (table.started and not table.format.timed):
        return None
    return say(words.RESUMES, when=moment(table.due_at)) if table.paused else moment(table.due_at)


def pause_answer(say: Words, table: Table, seat: int | None) -> Button | None:
    """The button that answers a pause, or a request for one. None while there is neither."""
    if table.paused:
        return Resume(table.id).button(say)
    if seat in table.pause_votes:
        return Resume(table.id).button(say, say(words.DONT_PAUSE), ButtonStyle.secondary)
    return (
        Pause(table.id).button(say, say(words.AGREE_TO_PAUSE), ButtonStyle.primary)
        if table.pause_votes
        else None
    )


def link(table: Table, label: str) -> Button:
    place = table.place
    return Button(
        label, f"https://discord.com/channels/{place.guild_id}/{place.channel_id}", ButtonStyle.link
    )


def rating(skill: Skill) -> str:
    return f"{skill.rating}{'?' * skill.provisional}"
