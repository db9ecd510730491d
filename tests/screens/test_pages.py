import discord

from tests.support.club import controls, menu, moves, text


async def test_rules_and_lesson(club, album, saved):
    await album.slash(club.ann, "rules")
    await club.slash(club.ann, "new", rules="hoyle")
    await album.click(club.ann, await club.options(club.ann), "Rules")
    page = await album.slash_in_dm(club.ann, "rules")
    for label in ("Teach me", "Next", "Next", "Stand", "Beg"):
        await album.click(club.ann, page, label)
    for card in ("2C", "9D", "5H", "AH", *[""] * 5):
        if "That's All Fives" not in text(page):
            offered = (key for key, part in controls(page).items() if not part.get("disabled"))
            await album.click(club.ann, page, next(k for k in offered if "teach" in k and k.endswith(card)))
    assert "That's All Fives" in text(page)
    assert str(album) == saved


async def test_settings_preferences_and_privacy(club, album, saved):
    panel = await album.slash(club.mod, "fives-admin settings")
    for label in ("Use Hoyle", "Slow clock"):
        await club.click(club.mod, panel, label)
    await album.click(club.mod, panel, menu(panel, "set-target"), ["31"])
    panel = await album.slash(club.ann, "preferences")
    for key in list(controls(panel)):
        await club.click(club.ann, panel, key)
    album.add("Every preference changed", panel)
    await album.slash(club.bob, "stats", player=club.ann)
    panel = await album.slash(club.ann, "privacy")
    for label in ("Export", "Erase me", "Erase me for good"):
        await album.click(club.ann, panel, label)
    assert str(album) == saved


async def test_refusals_with_no_game(club, album, saved):
    ann = club.ann
    for name in ("join", "stand", "leaderboard", "stats", "history", "record"):
        await album.slash(ann, name)
    for name in ("new", "join", "hand", "stats"):
        await album.slash_in_dm(ann, name)
    for name in ("end", "settings", "season"):
        await album.slash(ann, f"fives-admin {name}")
    await album.slash(club.mod, "fives-admin void", game=9)
    await album.slash(ann, "record", game=9)
    await album.slash(ann, "leaderboard", season=9)
    await album.slash(ann, "new", opponent=ann)
    await album.slash(ann, "new", opponent=club.bob, computers=3)
    hidden = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    secret = club.guild.create_text_channel("secret", overwrites=hidden)
    await album.slash(ann, "new", secret, opponent=club.cat)
    club.deny(send_messages=True, create_public_threads=True, attach_files=True)
    await album.slash(ann, "new")
    await album.slash(ann, "new", thread=True)
    await album.click(ann, club.answer(await club.slash(ann, "privacy")), "Export")
    assert str(album) == saved


def must_follow(game):
    led = game.play("stand")
    return game.turn == 0 and 1 < len(led.play(min(led.legal_moves())).legal_moves()) < 6


async def test_refusals_in_a_game(club, album, saved, deal):
    ann, bob, cat = club.ann, club.bob, club.cat
    deal(must_follow)
    await club.start()
    for player, name in ((ann, "run"), (bob, "stand"), (cat, "hand"), (cat, "join"), (ann, "hint")):
        await album.slash(player, name)
    for card in ("beg", "eleven of cups", "x" * 101):
        await album.slash(ann, "play", card=card)
    stand = moves(club.hand(ann))["stand"]
    await club.move("stand")
    await album.click(ann, club.hand(ann), stand)
    await club.move(led := min(moves(club.hand(ann))))
    await album.slash(bob, "play", card=led)
    barred = next(key for key, part in controls(club.hand(bob)).items() if part.get("disabled"))
    await album.slash(bob, "play", card=barred[-2:])
    for target in ("af:nonsense", "af:join:99"):
        await album.click(ann, club.table(), target)
    await club.restart()
    club.deny(view_channel=True)
    await club.move()
    album.add("The table cannot be reached", club.hand(ann))
    assert str(album) == saved
