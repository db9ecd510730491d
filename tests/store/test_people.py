import json
import random

from bot.features.club import store as club_store
from bot.features.club.store import Seek, Seeker
from bot.features.history import store as history_store
from bot.features.ranking import store as ranking_store
from bot.store import database as database_module
from bot.store import games, messages, people, posts, ratings
from bot.store.games import Entry
from bot.store.messages import EVERYONE, Posted
from bot.store.people import FORMER_PLAYER, Name
from tests.store.made_up import ADA, BO, CY, GUILD, OTHER_GUILD, finish, finish_at_random, name, opened

DM_CHANNEL = 922_222_222_222_222_222
CLUB = range(ADA, ADA + 12)


def busy_club(db):
    """Enough games for pages to split, which is what leaves stray copies of rows."""
    rng = random.Random(0)
    for _ in range(400):
        finish_at_random(db, rng, CLUB, rng.choice((GUILD, OTHER_GUILD)))
    people.remember_dm_channel(db, ADA, DM_CHANNEL)
    messages.save(db, opened(db, [ADA, BO]), "hand", 0, Posted(DM_CHANNEL, 5))


def traces(path, user):
    """Which of the person's id, name and DM channel are in the database or any file beside it."""
    data = b"".join(file.read_bytes() for file in path.parent.iterdir())
    signs = (user.to_bytes(8, "big"), name(user).encode(), DM_CHANNEL.to_bytes(8, "big"))
    return [sign in data for sign in signs]


def test_changing_one_preference_keeps_the_others(db):
    assert people.preferences(db, ADA) == people.Preferences(True, False, True)
    people.prefer(db, ADA, dms=False)
    assert people.prefer(db, ADA, auto_play=True) == people.Preferences(False, True, True)
    people.prefer(db, ADA, listed=False)
    assert people.preferences(db, ADA) == people.Preferences(False, True, False)


def test_an_export_holds_the_persons_own_data_and_no_hidden_card(db):
    finish(db, [ADA, BO])
    live = games.load(db, opened(db, [ADA, BO])).row
    games.update(db, live, [Entry(0, 1.5, 0, "person", "2C"), Entry(1, 2.5, 1, "person", "KD")], 3)
    people.prefer(db, ADA, dms=False)
    export = people.export(db, ADA)
    assert [len(export[part]) for part in ("preferences", "totals", "ratings", "results")] == [1, 2, 1, 1]
    assert [seat["moves"] for seat in export["seats"]] == [None, "2C@1"]
    text = json.dumps(export)
    assert not any(secret in text for secret in ("KD", "seed", str(BO), name(BO)))


async def test_erasure_leaves_no_trace_in_the_file(database, path):
    await database.write(busy_club)
    assert traces(path, ADA) == [True] * 3
    for user in CLUB[:-1]:
        await database.write(people.erase, user, 0)
    await database.scrub()
    assert [traces(path, user) for user in CLUB[:-1]] == [[False] * 3] * 11
    assert traces(path, CLUB[-1]) == [True, True, False]


async def test_an_erased_row_is_wiped_at_once_even_from_a_file_too_large_to_rewrite(
    database, path, monkeypatch
):
    monkeypatch.setattr(database_module, "SWEEP_LIVE_BYTES", 0)
    await database.write(finish, [ADA, BO])
    await database.write(people.remember_dm_channel, ADA, DM_CHANNEL)
    assert traces(path, ADA) == [True] * 3
    await database.write(people.erase, ADA, 0)
    await database.scrub()
    assert traces(path, ADA) == [False] * 3


async def test_a_scrub_removes_the_copies_that_deleting_a_row_leaves(database, path):
    def leave_a_copy(db):
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("CREATE TABLE moved AS SELECT * FROM seats")
        db.execute("DROP TABLE moved")
        db.execute("PRAGMA secure_delete = ON")

    await database.write(finish, [ADA, BO])
    await database.write(leave_a_copy)
    await database.write(people.erase, ADA, 0)
    await database.scrub()
    assert traces(path, ADA) == [False] * 3


async def test_a_file_too_large_to_rewrite_during_play_is_rewritten_when_it_is_closed(
    database, path, monkeypatch
):
    monkeypatch.setattr(database_module, "SWEEP_LIVE_BYTES", 0)
    await database.write(busy_club)
    for user in CLUB:
        await database.write(people.erase, user, 0)
    await database.scrub()
    assert await database.read(lambda db: db.execute("SELECT erased FROM upkeep").fetchone()[0])
    await database.close()
    assert [traces(path, user) for user in CLUB] == [[False] * 3] * 12


def test_erasure_leaves_nothing_to_export(db):
    busy_club(db)
    people.erase(db, ADA, 0)
    assert [part for part, found in people.export(db, ADA).items() if found] == ["user_id"]


def test_erasure_leaves_other_peoples_figures_and_games_whole(db):
    finish(db, [ADA, BO])
    finish(db, [BO, CY])
    before = people.export(db, BO), ranking_store.leaderboard(db, GUILD, BO).own
    stand_in = people.erase(db, ADA, 0)
    assert (people.export(db, BO), ranking_store.leaderboard(db, GUILD, BO).own) == before
    assert history_store.of_player(db, GUILD, BO)[-1].seats[0][:2] == (stand_in, FORMER_PLAYER)
    assert ranking_store.leaderboard(db, GUILD, stand_in).own.name == FORMER_PLAYER


def test_each_erasure_has_a_stand_in_of_its_own_and_the_person_starts_afresh(db):
    finish(db, [ADA, BO])
    stand_ins = [people.erase(db, ADA, 0), people.erase(db, BO, 0)]
    finish(db, [ADA, BO])
    assert ratings.current(db, GUILD, ADA).games == 1
    stand_ins.append(people.erase(db, ADA, 0))
    assert stand_ins == [-1, -2, -3]


def test_erasure_leaves_no_offer_that_the_person_made_or_accepted_and_no_letter_to_them(db):
    def offer(owner):
        return club_store.add_seek(
            db, Seek(0, GUILD, 1, "live", 0, 9, None, False, Seeker(owner, Name("")), None)
        )

    offer(ADA)
    club_store.take_seek(db, offer(BO), Seeker(ADA, Name("")), 9, agreed=False)
    offer(CY)
    for reader in (ADA, CY):
        posts.add(db, "letter", GUILD, 1, 1, to=reader)
    people.erase(db, ADA, 0)
    assert [(seek.owner.user_id, seek.taker.user_id) for seek in club_store.seeks_in(db, GUILD)] == [(CY, BO)]
    assert [post.user_id for post in posts.kept(db, GUILD) if post.kind == "letter"] == [CY]


def test_a_late_reply_from_discord_does_not_undo_an_erasure(db):
    game_id = opened(db, [ADA, BO])
    people.erase(db, ADA, 0)
    people.remember_dm_channel(db, ADA, DM_CHANNEL)
    messages.save(db, game_id, "hand", 0, Posted(DM_CHANNEL, 5))
    messages.save(db, game_id, "table", EVERYONE, Posted(7, 8))
    assert people.dm_channel(db, ADA) is None
    assert messages.load(db, game_id) == {("table", EVERYONE): Posted(7, 8)}


def test_an_ended_game_is_unfinished_business_until_its_messages_are_forgotten(db):
    game_id = finish(db, [ADA, BO])
    messages.save(db, game_id, "table", EVERYONE, Posted(7, 8))
    assert [row.id for row in games.unfinished_business(db)] == [game_id]
    messages.forget(db, game_id)
    assert games.unfinished_business(db) == []
