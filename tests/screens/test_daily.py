from tests.support.club import controls
from tests.support.daily import challenge, day_posts, offered, play_daily, play_deal, play_out

DAY = 24 * 3600


async def test_a_day_and_the_morning_after(club, quick_daily, album, saved):
    ann = club.ann
    screen = await album.slash(ann, "daily")
    await album.click(ann, screen, "Rules")
    await album.click(ann, screen, offered(screen)[0])
    await play_deal(club, ann, screen)
    album.add("The deal is over", screen)
    await club.players.prefer(ann.id, pictures=False, auto_play=True)
    await album.click(ann, screen, "Next deal")
    album.add("The last screen", await play_out(club, ann, screen))
    review = await album.click(ann, screen, "Review")
    await album.click(ann, review, "Try again")
    for tried in [key for key, part in controls(review).items() if "try:" in key and not part["disabled"]][
        :2
    ]:
        await album.click(ann, review, tried)
    await album.click(ann, screen, "Share")
    await play_daily(club, club.bob, pick=-1)
    await album.slash_in_dm(ann, "daily")
    await album.slash(club.bob, "stats", player=ann)
    board = await album.slash(ann, "leaderboard", by="daily")
    await club.wait(DAY + 3600 + 1)  # The deals close an hour after midnight.
    await club.wait(7 * 3600)
    album.add("Each day's post, at 08:00 on the second", *day_posts(club))
    for label in ("Compare the lines", "🔔 Remind me"):
        await album.click(ann, day_posts(club)[-1], label)
    for label in ("Month", "Yesterday"):
        await album.click(ann, board, label)
    await album.click(ann, await album.click(ann, board, "See the deals"), "af:duplicate-deal:1", ["2"])
    assert str(album) == saved


async def test_a_challenge(club, quick_daily, album, saved):
    last = await play_daily(club, club.ann)
    await album.click(club.ann, last, "Challenge a friend")
    album.add("Ann has chosen Bob", sent := await challenge(club, club.ann, club.bob, last))
    album.add("The invitation", invitation := club.public()[-1])
    album.add("Ann is done", await play_out(club, club.ann, await album.click(club.ann, sent, "Play")))
    await club.players.prefer(club.bob.id, pictures=False, auto_play=True)
    screen = club.answer(await club.click(club.bob, invitation, "Play"))
    album.add("Accepted", invitation)
    await play_out(club, club.bob, screen, pick=-1)
    album.add("The channel", *club.public())
    await challenge(club, club.ann, club.cat, last)
    await album.click(club.cat, club.public()[-1], "Decline")
    album.add("Declined", club.public()[-1])
    assert str(album) == saved
