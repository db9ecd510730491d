"""What holds for every message: its buttons keep their ids, and it mentions only whom it means to."""

import re

from tests.support.club import button, controls, text
from tests.support.scenes import bob_beats_ann, look, step, without_pictures


class Ids:
    """The id under each label of each message, from one drawing to the next."""

    def __init__(self):
        self.known = {}

    def check(self, *messages):
        for message in messages:
            for key, part in controls(message).items():
                if key.split(":")[1] not in ("move", "finish", "discard", "teach", "gap"):
                    label = part.get("label") or part["placeholder"]
                    assert self.known.setdefault((message.id, label), key) == key, label


async def test_a_whole_game_changes_no_id_but_those_of_moves(club):
    ids = Ids()

    def check():
        ids.check(*club.messages(), *club.dms(club.ann), *club.dms(club.bob))

    await without_pictures(club)
    await club.slash(club.ann, "new", target=11)
    for player, label in ((club.bob, "Join"), (club.ann, "Start"), (club.ann, "My hand")):
        check()
        await club.click(player, club.table(), label)
    for player, name in ((club.ann, "pause"), (club.bob, "pause"), (club.ann, "resume")):
        check()
        await club.click(player, club.table(), f"af:{name}:1")
    while club.live():
        check()
        await step(club)
    check()
    assert (club.table().id, "My hand") in ids.known


async def test_paging_a_replay_and_the_lesson_change_no_id(club):
    ids = Ids()

    async def turn(message, *labels):
        for label in labels:
            ids.check(message)
            before = text(message)
            await club.click(club.ann, message, label)
            assert text(message) != before, label
        ids.check(message)

    await bob_beats_ann(club)
    replay = club.answer(await club.click(club.ann, club.table(), "af:replay:1"))
    await turn(replay, "Trick ›", "Trick ›", "‹ Trick", "Hand »", "« Hand")

    for n in range(1, 24):
        club.sql("INSERT INTO totals VALUES (?, 1, 0, ?, ?, 30, ?)", club.guild.id, n, 1000 + n, 30 - n)
    club.sql("INSERT OR REPLACE INTO servers (guild_id, season) VALUES (?, 2)", club.guild.id)
    board = await look(club, club.ann, "leaderboard", season=1)
    await turn(board, "Next", "Next", "Previous", "Wins", "Next", "Rating", "Points", "Practice board")

    for table, key in (("games", "id"), ("seats", "game_id"), ("results", "game_id")):
        names = [name for _, name, *_ in club.sql(f"PRAGMA table_info({table})")]
        copied = ", ".join("n" if name in ("id", "game_id") else name for name in names)
        numbers = "WITH copies(n) AS (SELECT 2 UNION SELECT n + 1 FROM copies WHERE n < 25)"
        club.sql(f"{numbers} INSERT INTO {table} SELECT {copied} FROM {table}, copies WHERE {key} = 1")
    history = await look(club, club.cat, "history")
    await turn(history, "Older", "Older", "Newer")

    lesson = club.answer(await club.click(club.ann, await look(club, club.ann, "rules"), "Teach me"))
    await turn(lesson, "Next", "Back", "Next", "Next", "Beg", "Back", "Back")
    assert button(lesson, "Next")


async def test_no_message_allows_a_mention_but_those_it_is_meant_to_make(club):
    await without_pictures(club)
    role = club.guild.roles["Moderators"]
    for member, nick in ((club.ann, f"@everyone <@{club.cat.id}>"), (club.bob, role.mention)):
        club.backend.edit_member(club.guild.id, member.id, {"nick": nick})
    await club.slash(club.ann, "new", opponent=club.bob, thread=True)
    await club.click(club.bob, club.table(club.channel.threads[0]), "Leave")
    await club.slash(club.ann, "preferences", dms=False)
    await club.start()
    await club.restart()
    await club.click(club.bob, club.table(), "af:pause:2")
    await club.wait(46)
    await club.slash(club.ann, "preferences", dms=True)
    await club.wait(46)
    await club.click(club.ann, club.table(), "My hand")
    await club.finish()
    await club.click(club.ann, await look(club, club.ann, "leaderboard"), "Show the channel")
    await look(club, club.ann, "stats")
    await club.click(club.mod, await look(club, club.mod, "fives-admin void", game=2), "Void")
    await club.click(club.mod, await look(club, club.mod, "fives-admin season"), "Start season")

    routes, called = set(), set()
    for request in club.backend.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        body = body.get("data") or body
        if not (body.get("content") or body.get("components")):
            continue
        allowed = body["allowed_mentions"]
        assert not any(allowed.get(kind) for kind in ("parse", "roles", "replied_user")), request
        # A call is a new message that begins with the people whom it is for.
        opening = re.match(r"(<@\d+> ?)*", body.get("content") or "")[0] * (request.method == "POST")
        users = {int(user) for user in allowed.get("users", ())}
        assert users == {int(user) for user in re.findall(r"\d+", opening)}, request
        called |= users
        routes.add((request.method, request.path.split("/")[1]))
    assert called == {club.ann.id, club.bob.id}
    assert routes == {
        *((method, place) for method in ("POST", "PATCH") for place in ("channels", "webhooks")),
        ("POST", "interactions"),
    }
