from tests.support import daily
from tests.support.club import controls, menu
from tests.support.tournaments import games, people, play_out, post, posted, showing


async def test_tournament(club, album, saved):
    ann, mod = club.ann, club.mod
    await album.slash(ann, "tournament")
    for typed in ("soon", "yesterday 8pm", "7:30", "sat"):
        await album.slash(mod, "fives-admin tournament", starts=typed)
    await album.slash(mod, "fives-admin tournament", name="Friday Cup", target=11, rounds=2, weekly=True)
    await album.click(ann, post(club), "Join")
    await album.click(mod, post(club), "Start now")
    album.add("Waiting", post(club))
    for player in (club.bob, club.cat):
        await club.click(player, post(club), "Join")
    await club.click(mod, await album.click(mod, first := post(club), "Start now"), "Start now")
    album.add("Round 1", first)
    for player in (ann, club.bob, club.cat, mod):
        await album.slash(player, "tournament")
    await album.click(mod, first, "Cancel")
    for name in ("choose-game", "choose-entrant"):
        manage = await album.click(mod, first, "Manage")
        await album.click(
            mod, manage, menu(manage, name), [controls(manage)[menu(manage, name)]["options"][0]["value"]]
        )
    (live,) = games(club)
    await club.click(absent := people(club, live)[0], club.dms(absent)[-1], f"af:abort:{live.table.id}")
    album.add("Between rounds", *posted(club))
    await club.wait(61)
    await play_out(club, games(club)[0])
    album.add("Over", first, *showing(club, "🏆"), post(club))
    assert str(album) == saved


async def test_duplicate(club, album, saved, quick_daily):
    ann, bob, mod = club.ann, club.bob, club.mod
    await album.slash(mod, "fives-admin tournament", format="duplicate", name="Cup", deals=5, computers=2)
    (first,) = posted(club)
    for member in (ann, bob):
        await club.players.prefer(member.id, pictures=False, auto_play=True)
    album.add("All played", await daily.play_out(club, ann, await album.click(ann, first, "Play")))
    await daily.play_deal(club, bob, club.answer(await club.click(bob, first, "Play")))
    album.add("Open", first)
    await club.click(mod, await album.click(mod, first, "Close now"), "Close now")
    album.add("Closed", *posted(club), *club.dms(ann))
    results = await album.click(ann, first, "See the deals")
    await album.click(ann, results, menu(results, "duplicate-deal"), ["1"])
    assert str(album) == saved


async def test_panel_finding_and_seasons(club, album, saved):
    settings = await album.slash(
        club.mod, "fives-admin club", role=club.guild.create_role("Cards", mentionable=True)
    )
    album.add("Empty", panel := posted(club)[0])
    await album.click(club.mod, settings, "New season")
    await album.click(club.ann, panel, "Find a game")
    album.add("Waiting", *posted(club))
    await club.wait(121)
    await album.click(club.bob, posted(club)[-1], "Accept")
    album.add("Asked", *posted(club)[1:])
    await album.click(club.ann, posted(club)[-1], "I'm ready")
    album.add("Matched", *posted(club))
    await club.slash(club.mod, "fives-admin end", club.channel.threads[0])
    await club.start(club.cat, club.dan)
    await club.finish()
    album.add("With a top three", panel)
    await club.restart(down_for=31 * 24 * 3600)
    await album.click(club.ann, podium := posted(club)[-1], "Past champions")
    album.add("A month later", podium)
    await album.click(club.mod, settings, "Close the club")
    assert str(album) == saved
