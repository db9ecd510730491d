"""What several screens have in common."""

from discord import ButtonStyle

from bot.records.endings import Presence
from bot.sentences import About, Sentence
from bot.store.ratings import Skill
from bot.tables.table import Remark, Table
from bot.ui.controls import AtTable, Control, OnGameMessage
from bot.ui.names import Names
from bot.ui.screen import Button
from bot.ui.text import channel, lines, moment, small
from bot.ui.words import Words

ASKS_TO_PAUSE = About(
    Sentence("{name} asks to pause. The clock runs until everyone agrees."),
    Sentence("You asked to pause. The clock runs until everyone agrees."),
)
YOU_ARE_AWAY = Sentence("**You are away**, and a computer is playing for you. Press **I'm back** to play on.")
YOU_RESIGNED = Sentence("You resigned. A computer is playing your seat.")
LEFT = {
    Presence.RESIGNED: Sentence("{name} resigned: a computer has that seat."),
    Presence.AWAY: Sentence("{name} is away: a computer has that seat."),
}
GAME = Sentence("Game {game}")


class Dismiss(Control, name="dismiss"):
    """Answers no to a question that asks for confirmation."""


class MyHand(OnGameMessage, name="open", label=Sentence("My hand"), style=ButtonStyle.primary):
    """Shows the caller their cards."""

    works_in_any_channel = True  # `/fives find` posts this button outside the game's channel.


class TableRules(AtTable, name="rules", label=Sentence("Rules")):
    """Explains the rules in force at a table."""


class Pause(OnGameMessage, name="pause", label=Sentence("Pause")):
    """Asks for a pause, or agrees to one."""


class Resume(OnGameMessage, name="resume", label=Sentence("Resume"), style=ButtonStyle.success):
    """Ends a pause, or takes back a request for one."""


class Back(OnGameMessage, name="back", label=Sentence("I'm back"), style=ButtonStyle.success):
    """Takes a seat back from the computer."""


def place(say: Words, table: Table, in_dm: bool) -> str | None:
    """A line that says which game a message is about, or None where no other game could be meant."""
    where = channel(table.place.channel_id)
    if table.place.is_guest:
        return small(say("Game {game} in {channel}", game=table.id, channel=where))
    return small(say("All Fives in {channel}", channel=where)) if in_dm and not table.place.is_dm else None


def fine_print(say: Words, table: Table) -> str | None:
    return small(say("Game {game} · seed SHA-256 {hash}", game=table.id, hash=table.seed_hash))


def absences(table: Table, names: Names) -> str:
    """Who else has left, and who wants a pause."""
    gone = [n for n, seat in enumerate(table.presences) if seat.left and n != names.reader]
    told = [names.say(LEFT[table.seats[n].presence], name=names[n]) for n in gone]
    if table.pause_votes:
        asker = names.reader if names.reader in table.pause_votes else min(table.pause_votes)
        told.append(names.tell(ASKS_TO_PAUSE, asker))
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
    if table.pause_votes:
        return Pause(table.id).button(say, say("Agree to pause"), ButtonStyle.primary)
    return None


def link(table: Table, label: str) -> Button:
    url = f"https://discord.com/channels/{table.place.guild_id}/{table.place.channel_id}"
    return Button(label, url, ButtonStyle.link)


def rating(skill: Skill) -> str:
    return f"{skill.rating}{'?' * skill.provisional}"
