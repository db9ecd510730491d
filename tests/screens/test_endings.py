from tests.support.club import menu, text


def ending(club, album, title):
    album.add(title, club.table(), club.dms(club.ann)[-1], club.dms(club.bob)[-1])


async def play_a_hand(club):
    for move in ("stand", *[None] * 10):
        await club.move(move)


async def test_played_out_and_looked_back_on(club, album, saved):
    ann, mod = club.ann, club.mod
    await club.start()
    await club.finish()
    ending(club, album, "Played out")
    board = await album.slash(ann, "leaderboard")
    for label in ("Wins", "Show the channel", "Practice board", "Rating"):
        await album.click(ann, board, label)
    await album.slash(ann, "stats")
    await album.slash(ann, "stats", player=club.bob)
    await album.slash(club.cat, "history")
    history = await album.slash(ann, "history")
    replay = await album.click(ann, history, menu(history, "replays"), ["1"])
    for label in ("Trick ›", "Trick ›", "Hand »"):
        await album.click(ann, replay, label)
    record = await album.slash(ann, "record")
    album.write("The file", club.backend.cdn.get(record.attachments[0]["url"]).decode())
    await album.click(ann, record, "Verify")
    await album.click(club.cat, club.table(), "Review")

    question = await album.slash(mod, "fives-admin season")
    await club.click(mod, question, "Start season")
    album.add("Season closed", question, club.public()[-1])
    await album.click(mod, question, "af:season:1")
    await album.slash(ann, "leaderboard")
    await album.slash(ann, "leaderboard", season=1)
    await album.slash(ann, "leaderboard", season=0)
    await album.click(mod, await album.slash(mod, "fives-admin void", game=1), "Void")
    album.add("Voided", club.table(), club.public()[-1])
    await album.slash(ann, "history")
    assert str(album) == saved


async def test_left_early(club, album, saved):
    await club.start()
    await album.click(club.ann, await album.slash(club.ann, "resign"), "Keep playing")
    await album.click(club.ann, club.answer(await club.slash(club.ann, "resign")), "Abort")
    ending(club, album, "Aborted")
    for _ in range(2):
        await club.start()
        await club.leave(club.ann)
    await club.start()
    await club.click(club.ann, await album.slash(club.ann, "resign"), "Resign")
    ending(club, album, "A fourth abort")
    await club.start()
    player = club.to_move()
    await club.move("stand")
    await album.click(player, club.table(), "af:abort:5")
    await club.click(player, await album.slash(player, "resign"), "Resign")
    ending(club, album, "Resigned after a move")
    await album.slash(club.ann, "history")
    assert str(album) == saved


async def test_left_after_a_hand(club, album, saved):
    await club.start(target=61)
    await play_a_hand(club)
    await album.slash(club.ann, "resign")
    for _ in range(8):
        if "You are away" not in text(club.hand(club.bob)):
            await (club.wait(90) if club.to_move() is club.bob else club.move())
    album.add("A win to claim", club.hand(club.ann))
    await club.click(club.ann, club.hand(club.ann), "Claim the win")
    ending(club, album, "Claimed")
    for title, player in (("Resigned", club.ann), ("Left again within a day", club.bob)):
        await club.start(target=61)
        await play_a_hand(club)
        await club.click(player, await album.slash(player, "resign"), "Resign")
        ending(club, album, title)
    assert str(album) == saved


async def test_no_result(club, album, saved):
    await club.start(club.ann, club.bob, casual=True)
    await club.move()
    await club.move()
    await club.click(club.ann, await album.slash(club.ann, "resign"), "Resign")
    ending(club, album, "Casual")
    await club.start()
    await album.slash(club.mod, "fives-admin end")
    ending(club, album, "Ended by a moderator")
    await album.click(club.ann, club.table(), "af:open:2")
    await club.start(target=61)
    for _ in range(6):
        await club.wait(90)
    ending(club, album, "Abandoned")
    await club.start()
    club.backend.delete_channel(club.channel.id)
    await club.settle()
    album.add("Channel gone", club.dms(club.ann)[-1])
    assert str(album) == saved


async def test_practice(club, album, saved, deal, open_hands):
    deal(lambda game: game.turn == 0)
    await club.start(club.ann, computers=1)
    album.add("Against a computer", club.table(), club.hand(club.ann))
    await album.slash(club.ann, "hint")
    await club.move("stand")
    await album.click(club.ann, club.hand(club.ann), "Hint")
    await club.move()
    await club.click(club.ann, await album.slash(club.ann, "resign"), "Resign")
    album.add("Resigned", club.table(), club.dms(club.ann)[-1])
    await album.click(club.ann, club.table(), "Review")
    await club.start(club.ann, computers=2, level="easy")
    await club.finish()
    album.add("Played out", club.table(), club.dms(club.ann)[-1])
    await album.slash(club.ann, "leaderboard")
    await album.slash(club.ann, "stats")
    assert str(album) == saved
