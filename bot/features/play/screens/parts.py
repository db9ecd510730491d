"""What several screens have in common."""

from discord import ButtonStyle

from bot.records.endings import Presence
from bot.sentences import About, Sentence
from bot.store.ratings import Skill
from bot.tables.table import Remark, Table
from bot.ui.controls import AtTable, Control, OnGameMessage
from bot.ui.names import Names
from bot.ui.screen import Button
from bot.ui.text import lines, moment, small
from bot.ui.words import Words

YOU_ARE_AWAY = Sentence("**You are away**, and a computer is playing for you. Press **I'm back** to play on.")
YOU_RESIGNED = Sentence("You resigned. A computer is playing your seat.")
LEFT = {
    Presence.RESIGNED: About(Sentence("{name} resigned: a computer has that seat."), YOU_RESIGNED),
    Presence.AWAY: About(Sentence("{name} is away: a computer has that seat."), YOU_ARE_AWAY),
}
GAME = Sentence("Game {game}")


class Dismiss(Control, name="dismiss"):
    """The no of any question."""


class MyHand(OnGameMessage, name="open", label=Sentence("My hand"), style=ButtonStyle.primary):
    """Shows the caller their cards. A match is announced with it where it was sought, away from its table."""

    works_in_any_channel = True


class TableRules(AtTable, name="rules", label=Sentence("Rules")):
    """Explains the rules in force at a table."""


class Pause(OnGameMessage, name="pause", label=Sentence("Pause")):
    """Asks for a pause, or agrees to one."""


class Resume(OnGameMessage, name="resume", label=Sentence("Resume"), style=ButtonStyle.success):
    """Ends a pause, or takes back a request for one."""


class Back(OnGameMessage, name="back", label=Sentence("I'm back"), style=ButtonStyle.success):
    """Takes a seat back from the computer."""


def fine_print(say: Words, table: Table) -> str:
    seed = table.revealed_seed and say("Seed {seed}", seed=table.revealed_seed)
    return lines(
        small(say("Game {game} · seed SHA-256 {hash}", game=table.id, hash=table.seed_hash)), small(seed)
    )


def absences(table: Table, names: Names) -> str:
    """Who else has left, and who wants a pause."""
    gone = [n for n, seat in enumerate(table.presences) if seat.left and n != names.reader]
    told = [names.tell(LEFT[table.seats[n].presence], n) for n in gone]
    if table.pause_votes:
        told.append(
            names.tell(
                About(
                    Sentence("{name} asks to pause. The clock runs until everyone agrees."),
                    Sentence("You asked to pause. The clock runs until everyone agrees."),
                ),
                names.reader if names.reader in table.pause_votes else min(table.pause_votes),
            )
        )
        waited_for = [n for n, seat in enumerate(table.seats) if seat.attended and n not in table.pause_votes]
        if len(table.people) > 2:
            told.append(names.say("Yet to agree: {names}.", names=names.say.all_of(names.each(waited_for))))
    return lines(*told)


def said(names: Names, remark: Remark | None) -> str | None:
    return f"💬 **{names[remark.seat]}:** {names.say(remark.phrase)}" if remark else None


def deadline(say: Words, table: Table) -> str | None:
    if table.due_at is None or (table.started and not table.format.timed):
        return None
    return say("resumes {when}", when=moment(table.due_at)) if table.paused else moment(table.due_at)


def pause_answer(say: Words, table: Table, seat: int | None) -> Button | None:
    """The button that answers a pause, or a request for one. None while there is neither."""
    if table.paused:
        return Resume(table.id).button(say)
    if seat in table.pause_votes:
        return Resume(table.id).button(say, say("Don't pause"), ButtonStyle.secondary)
    return (
        Pause(table.id).button(say, say("Agree to pause"), ButtonStyle.primary) if table.pause_votes else None
    )


def link(table: Table, label: str) -> Button:
    place = table.place
    return Button(
        label, f"https://discord.com/channels/{place.guild_id}/{place.channel_id}", ButtonStyle.link
    )


def rating(skill: Skill) -> str:
    return f"{skill.rating}{'?' * skill.provisional}"
