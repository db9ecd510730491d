"""Messages that are meant to notify, and other short notes about a game."""

from collections.abc import Sequence

from bot.sentences import Sentence
from bot.store.people import Name
from bot.tables.table import Table
from bot.ui.layout.screen import Button, Screen, note
from bot.ui.layout.text import channel
from bot.ui.screens.names import Names, alone
from bot.ui.screens.parts import MyHand
from bot.ui.words import Words

# {news} is one of the sentences below, or the game's result.
IN_CHANNEL = Sentence("All Fives in {channel}: {news}")


def told(say: Words, table: Table, sentence: Sentence, **blanks: object) -> str:
    return say(sentence, channel=channel(table.place.channel_id), **blanks)


def push(say: Words, table: Table, news: str) -> str:
    return told(say, table, Sentence("All Fives: {news}") if table.place.is_dm else IN_CHANNEL, news=news)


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
