"""Nobody is left with a word about a tournament that is no longer true."""

from bot.features.tournaments import store as tournaments_store
from bot.ui.delivery import plan
from tests.features.tournaments.test_duplicate import hold, sit
from tests.support.club import text
from tests.support.daily import play_deal
from tests.support.tournaments import (
    announce,
    begin,
    confirmed,
    edit,
    letters,
    mover,
    open_form,
    post,
    showing,
    start_now,
    submit,
    thread_of,
)

EIGHT_TOMORROW = "<t:1767384000:F>"


async def role_is_called(club):
    role = club.guild.create_role("Players", mentionable=True)
    await club.slash(club.mod, "fives-admin club", role=role)
    await announce(club, club.ann, club.bob, club.cat, starts="in 2 hours")
    return lambda: [message.content for message in club.public() if f"<@&{role.id}>" in message.content]


async def test_the_roles_mention_follows_a_move_and_a_cancellation(club):
    calls = await role_is_called(club)
    await club.restart()
    await edit(club, starts="tomorrow 20:00")
    assert [EIGHT_TOMORROW in call for call in calls()] == [True]
    await confirmed(club, "Cancel")
    assert [("cancelled" in call, "Join" in call) for call in calls()] == [(True, False)]


async def test_the_roles_mention_stops_inviting_once_a_swiss_has_begun(club):
    calls = await role_is_called(club)
    await start_now(club)
    assert [("began" in call, "Join" in call) for call in calls()] == [(True, False)]


async def test_a_form_that_was_opened_earlier_does_not_undo_a_move(club):
    await announce(club, starts="in 2 hours")
    earlier = await open_form(club)
    await edit(club, starts="tomorrow 20:00")
    answer = await submit(club, earlier, name="Plate")
    assert all(part in answer for part in ("has changed", "Plate"))
    assert EIGHT_TOMORROW in text(post(club))


async def test_a_duplicates_entrants_are_told_when_its_close_moves(club, quick_daily):
    await hold(club, days=3, computers=1)
    await play_deal(club, club.ann, await sit(club, club.ann))
    (shown,) = showing(club, "Duplicate, ")
    await edit(club, shown, name="Plate")
    assert not letters(club, club.ann)
    await edit(club, shown, days="1")
    assert ["now closes <t:1767312000:F>" in letter for letter in letters(club, club.ann)] == [True]
    await confirmed(club, "Close now", shown)
    assert any("closed early" in letter for letter in letters(club, club.ann))


async def test_a_cancelled_swisss_games_go_on_as_ordinary_games(club):
    (live,) = await begin(club, club.ann, club.bob, club.cat)
    await confirmed(club, "Cancel")
    assert (live.table.last_hand_at, live.table.format.pauses) == (None, True)
    await club.restart()
    live = club.live(thread_of(club, live))
    assert live.table.last_hand_at is None
    assert "round" not in club.said(await club.slash(mover(club, live), "resign", thread_of(club, live)))
    await club.slash(club.mod, "fives-admin end", thread_of(club, live))
    assert not [note for note in club.privately(club.mod, thread_of(club, live)) if "point" in text(note)]


async def test_a_letter_that_is_still_on_its_way_follows_a_second_move(club, monkeypatch):
    await announce(club, club.ann, starts="in 2 hours")
    monkeypatch.setattr(plan, "BACKOFF", (10,))  # The retry waits for the simulated clock.
    club.env.inject_error("POST", "/channels/*/messages", status=500)
    for typed in ("tomorrow 08:00", "tomorrow 20:00"):
        await edit(club, starts=typed)
    await club.wait(30)
    assert [EIGHT_TOMORROW in letter for letter in letters(club, club.ann)] == [True]


async def test_the_work_of_telling_the_field_is_the_same_for_each_entrant_whatever_its_size(
    club, quick_daily, monkeypatch
):
    read, entrant = [], tournaments_store._entrant
    monkeypatch.setattr(tournaments_store, "_entrant", lambda row: read.append(row) or entrant(row))
    for number, size in ((1, 10), (2, 60)):
        await hold(club, starts="in 2 hours")
        crowd = [club.member(f"{number}-{n}") for n in range(size)]
        rows = ", ".join(f"({number}, {member.id}, '{member.name}', '')" for member in crowd)
        club.sql(f"INSERT INTO entrants (tournament_id, user_id, name, username) VALUES {rows}")
        read.clear()
        await edit(club, showing(club, "Duplicate, ")[-1], starts="tomorrow 20:00")
        assert [len(letters(club, member)) for member in crowd] == [1] * size
        assert size <= len(read) <= 8 * size
