"""A game's messages in its channel: the public table, and the mentions that notify its players."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import View
from bot.features.play.screens import parts
from bot.features.play.screens.lobby import lobby_screen
from bot.features.play.screens.outcome import outcome, result_screen
from bot.features.play.screens.parts import Back, MyHand, TableRules
from bot.features.play.screens.story import Story
from bot.records.endings import Presence
from bot.sentences import Sentence
from bot.store.games import LobbyChange
from bot.store.people import Name
from bot.tables.table import Changed, Stage, Table
from bot.ui.names import Names, alone
from bot.ui.screen import GREY, Screen, note, row
from bot.ui.text import channel, dotted, lines, small
from bot.ui.words import Words


def table_screen(
    say: Words, table: Table, view: View | None, pictured: bool = True, remarks: bool = True
) -> Screen:
    """The public table: a lobby, a game or a result. `remarks` is False if any player has them off."""
    names = Names(say, table.seats)
    if view is None:
        if table.ending:
            another = say("`/fives new` opens another.")
            return Screen.of(f"{outcome(table, names)} {another}", colour=GREY)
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
    turn = say("⏸ **Paused**") if table.paused else f"{story.news()} {story.waiting(in_bold=True)}".strip()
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


def push(say: Words, table: Table, news: str) -> str:
    """The text of a notification."""
    if table.place.is_dm:
        return say("All Fives: {news}", news=news)
    return say("All Fives in {channel}: {news}", channel=channel(table.place.channel_id), news=news)


def mention(say: Words, table: Table, users: Sequence[int], text: str) -> Screen:
    """A message that mentions `users` in the channel. During play it has a My hand button."""
    buttons = [MyHand(table.id).button(say)] if table.stage is Stage.PLAYING else []
    return note(f"{' '.join(f'<@{user}>' for user in users)}, {text}", *buttons, mentions=users)


def invitation(say: Words, table: Table, again: bool = False) -> Screen:
    """Mentions whoever is invited. `again` is for those who had accepted a rematch on other terms."""
    if again:
        sentence = Sentence(
            "The terms of the rematch in {channel} have changed. Press Join in its lobby to accept."
        )
    elif table.rematch_of:
        sentence = Sentence(
            "{name} invites you to a rematch of All Fives in {channel}. Press Join in its lobby."
        )
    else:
        sentence = Sentence(
            "{name} invites you to a game of All Fives in {channel}. Press Join in its lobby."
        )
    host = Names(say, table.seats)[table.seat_of(table.host_id) or 0]
    text = say(sentence, name=host, channel=channel(table.place.channel_id))
    return mention(say, table, [seat.user_id for seat in table.seats if seat.invited and seat.user_id], text)


def answered(say: Words, table: Table, answer: LobbyChange) -> Screen:
    """Tells the host that an invitation has been accepted or declined."""
    sentence = (
        Sentence("{name} accepted a game of All Fives in {channel}. Press Start in its lobby.")
        if answer.what == Changed.ACCEPTED
        else Sentence("{name} declined a game of All Fives in {channel}.")
    )
    text = say(sentence, name=alone(say, Name(answer.name)), channel=channel(table.place.channel_id))
    return mention(say, table, [table.host_id], text)


def voided(say: Words, table: Table) -> Screen:
    names = say.all_of(Names(say, table.seats).each(range(len(table.seats))))
    sentence = Sentence("A moderator voided game {game} of All Fives ({names}). It no longer counts.")
    return note(say(sentence, game=table.id, names=names))


def dms_off(say: Words, table: Table) -> Screen:
    where = channel(table.place.channel_id)
    return note(say("Your DMs are off. Press My hand in {channel} to see your cards.", channel=where))
