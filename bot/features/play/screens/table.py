"""A game's messages in its channel: the public table, and the mentions that notify its players."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import View
from bot.features.play.screens import parts
from bot.features.play.screens.lobby import lobby_screen
from bot.features.play.screens.outcome import outcome, result_screen
from bot.features.play.screens.parts import Back, MyHand, TableRules
from bot.features.play.screens.story import Story, Task
from bot.records.endings import Presence
from bot.sentences import Plural, Sentence
from bot.store.people import Name
from bot.tables.table import Table
from bot.ui.names import Names, alone
from bot.ui.screen import GREY, Button, Screen, note, row
from bot.ui.text import channel, dotted, lines, small
from bot.ui.words import Words

TO_MOVE = {
    Task.STAND_OR_BEG: Sentence("**{name}** to stand or beg"),
    Task.GIVE_OR_RUN: Sentence("**{name}** to give a point or run the cards"),
    Task.DISCARD: Plural("**{name}** to discard {count} card", "**{name}** to discard {count} cards"),
    Task.LEAD: Sentence("**{name}** to lead"),
    Task.PLAY: Sentence("**{name}** to play"),
}
OPEN_ANOTHER = Sentence("`/fives new` opens another.")


def table_screen(
    say: Words, table: Table, view: View | None, pictured: bool = True, remarks: bool = True
) -> Screen:
    """`remarks` says that all its players have them on."""
    names = Names(say, table.seats)
    if view is None:
        if table.ending:
            return Screen.of(f"{outcome(table, names)} {say(OPEN_ANOTHER)}", colour=GREY)
        return lobby_screen(say, table)
    if view.seat is not None:
        raise ValueError("the table is drawn from the public's view")
    if table.ending:
        result = result_screen(table, view, names, pictured)
        return replace(result, blocks=(*result.blocks, small(say(parts.GAME, game=table.id)) or ""))
    # A catch or a remark stays until each player has moved.
    present = [seat for seat in table.seats if seat.attended]
    catch = next((seat.new_catch for seat in present if seat.new_catch), None)
    remark = next((seat.new_remark for seat in present if seat.new_remark and remarks), None)
    story = Story(view, names, finished_early=table.finished_early, catch=catch)
    turn = say("⏸ **Paused**") if table.paused else f"{story.news()} {story.task(TO_MOVE)}".strip()
    return Screen.of(
        story.picture() if pictured else story.position(),
        lines(
            story.caught(),
            story.early_finish(),
            parts.absences(table, names),
            parts.said(names, remark),
            dotted(turn, parts.deadline(say, table)),
        ),
        row(
            MyHand(table.id).button(say),
            Back(table.id).button(say) if Presence.AWAY in table.presences else None,
            parts.pause_answer(say, table, None),
            TableRules(table.id).button(say),
        ),
        marks=[view.move_number],
    )


def told(say: Words, table: Table, sentence: Sentence, **blanks: object) -> str:
    return say(sentence, channel=channel(table.place.channel_id), **blanks)


def push(say: Words, table: Table, news: str) -> str:
    return told(
        say,
        table,
        Sentence("All Fives: {news}") if table.place.is_dm else Sentence("All Fives in {channel}: {news}"),
        news=news,
    )


def mention(say: Words, table: Table, users: Sequence[int], text: str) -> Screen:
    return _addressed(users, text) if table.ending else _addressed(users, text, MyHand(table.id).button(say))


def invitation(say: Words, table: Table) -> Screen:
    host = Names(say, table.seats)[table.seat_of(table.host_id) or 0]
    text = told(
        say,
        table,
        Sentence("{name} invites you to a rematch of All Fives in {channel}. Press Join in its lobby.")
        if table.rematch_of
        else Sentence("{name} invites you to a game of All Fives in {channel}. Press Join in its lobby."),
        name=host,
    )
    return _addressed([seat.user_id for seat in table.seats if seat.invited and seat.user_id], text)


def asked_again(say: Words, table: Table) -> Screen:
    invited = [seat.user_id for seat in table.seats if seat.invited and seat.user_id]
    return _addressed(
        invited,
        told(
            say,
            table,
            Sentence(
                "The terms of the rematch in {channel} have changed. Press Join in its lobby to accept."
            ),
        ),
    )


def declined(say: Words, table: Table, name: str) -> Screen:
    sentence = (
        Sentence("{name} declined a rematch of All Fives in {channel}.")
        if table.rematch_of
        else Sentence("{name} declined a game of All Fives in {channel}.")
    )
    return _addressed([table.host_id], told(say, table, sentence, name=alone(say, Name(name))))


def voided(say: Words, table: Table) -> Screen:
    names = Names(say, table.seats)
    return note(
        say(
            "A moderator voided game {game} of All Fives ({names}). It no longer counts.",
            game=table.id,
            names=say.all_of(names[n] for n in range(len(names))),
        )
    )


def dms_off(say: Words, table: Table) -> Screen:
    return note(told(say, table, Sentence("Your DMs are off. Press My hand in {channel} to see your cards.")))


def _addressed(users: Sequence[int], text: str, *buttons: Button) -> Screen:
    return note(f"{' '.join(f'<@{user}>' for user in users)}, {text}", *buttons, mentions=users)
