"""People are shown under their newest name, and never as someone or something else."""

import re

import pytest

from tests.support.club import seen, text
from tests.support.scenes import aborted, bob_beats_ann, leave, look, picture_says, record, until_moved


def rename(club, member, nick):
    club.backend.edit_member(club.guild.id, member.id, {"nick": nick})


async def test_a_new_nickname_replaces_the_old_one(club):
    await bob_beats_ann(club)
    await club.start()
    rename(club, club.ann, "Annie")
    stats = await look(club, club.ann, "stats")
    await club.click(club.ann, stats, "Practice games")
    others = [await look(club, club.bob, command) for command in ("leaderboard", "history")]
    for message in (stats, club.table(), club.hand(club.bob), *others):
        assert set(re.findall(r"Ann\w*", seen(message))) == {"Annie"}


@pytest.mark.parametrize("nick", ["You", "Computer"])
async def test_a_player_is_not_taken_for_the_reader_or_a_computer(club, nick):
    def check(words):
        assert nick in words
        assert not re.search(rf"{nick}(?! \((@\u200b?Ann|member)\))", words), words

    rename(club, club.ann, nick)
    await club.slash(club.bob, "new", opponent=club.ann)
    await club.click(club.ann, club.table(), "Leave")
    for message in (club.table(), club.pings(club.bob)[-1]):
        check(next(line for line in text(message).splitlines() if "declined" in line))
    await club.click(club.bob, club.table(), "af:cancel:1")
    await club.start(target=61)
    check(seen(club.table()))
    assert "Ann" in seen(club.hand(club.bob))
    await until_moved(club, club.ann)
    await leave(club, club.ann)
    check(text(club.table()))
    assert "Ann" in picture_says(club.table())
    for command in ("leaderboard", "history", "stats"):
        assert "Ann" in text(await look(club, club.ann, command))
    await club.slash(club.ann, "new", thread=True)
    check(text(club.public()[-1]))


async def test_two_people_with_one_name_are_told_apart(club):
    for member in (club.ann, club.bob):
        rename(club, member, "Sam")
    await club.slash(club.ann, "new")
    await club.click(club.bob, club.table(), "Join")
    told = [text(club.table())]
    await club.click(club.ann, club.table(), "af:cancel:1")
    await bob_beats_ann(club)
    told += [text(club.table()), picture_says(club.table()), str((await record(club, club.ann))["players"])]
    told += [text(await look(club, club.ann, command)) for command in ("leaderboard", "history")]
    told.append(text(club.answer(await club.click(club.ann, club.table(), "af:replay:2"))))
    for words in told:
        assert ("Sam" in words, "Ann" in words, "Bob" in words) == (True, True, True), words


async def test_history_tells_apart_two_people_with_one_name_in_different_games(club):
    for member in (club.ann, club.bob):
        rename(club, member, "Sam")
        await aborted(club, club.cat, member)
    history = text(await look(club, club.cat, "history"))
    assert ("Ann" in history, "Bob" in history) == (True, True)
