import discord

from bot.engine import Rules
from tests.support.club import has_picture, menu, text
from tests.support.daily import open_daily
from tests.support.simulated import as_the_bot

SAVED = "SELECT timezone, language, rules FROM servers"


async def settings(club):
    return club.answer(await club.slash(club.mod, "fives-admin settings"))


async def set_up(club, **values):
    """Returns what the moderator is then shown."""
    screen = await settings(club)
    form = await club.click(club.mod, screen, "Set up")
    await club.mod.submit_modal(form, values)
    await club.settle()
    return [message for message in club.privately(club.mod) if message.id > screen.id]


async def test_one_form_sets_the_zone_the_language_and_the_club_and_then_each_check_passes(club):
    home = club.guild.create_text_channel("club")
    report, last = await set_up(club, zone="Mumbai", language=["es"], channel=[home])
    assert club.sql(SAVED) == [("Asia/Kolkata", "es", "{}")]
    assert "Clasificación" in str(club.public(home)[0].components)
    assert ("✓" in text(report), "⚠" in text(report)) == (True, False)
    assert len(club.dms(club.mod)) == 1
    await club.click(club.mod, last, "Try a click")
    assert ("Clicks work" in text(last), has_picture(last)) == (True, True)

    form = (await club.click(club.mod, await settings(club), "Set up")).modal
    zone, language, channel = (part["component"] for part in form["components"])
    assert zone["value"] == "Asia/Kolkata"
    assert [option["value"] for option in language["options"] if option["default"]] == ["es"]
    assert [int(each["id"]) for each in channel["default_values"]] == [home.id]


async def test_a_bad_zone_or_a_channel_that_the_bot_cannot_post_in_saves_nothing(club):
    silent = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed = club.guild.create_text_channel("news", overwrites=silent)
    assert "which time zone" in text(*await set_up(club, zone="Narnia", language=["es"]))
    assert "Send Messages" in text(*await set_up(club, zone="Madrid", channel=[closed]))
    assert club.sql(SAVED) == club.dms(club.mod) == []


async def test_a_new_bot_chooses_its_first_daily_before_anyone_asks(club, quick_daily):
    as_the_bot(club.env, club.env.bot.warm_up)
    await club.settle()
    await open_daily(club, club.ann)
    assert "Shuffling" not in str([request.json for request in club.env.http_requests])


async def test_lively_deals_go_with_any_house_rules_and_the_clock_and_language_store_no_rules(club):
    screen = await settings(club)
    await club.click(club.mod, screen, "Slow clock")
    await club.click(club.mod, screen, menu(screen, "set-language"), ["es"])
    assert club.sql(SAVED) == [("", "es", "{}")]
    await club.click(club.mod, screen, "Lively deals")
    await club.click(club.mod, screen, menu(screen, "set-rules"), ["peg"])
    await club.slash(club.ann, "new")
    assert club.live().table.rules == Rules(lively=True, peg=True)
    await club.click(club.mod, screen, "✓ Lively deals")
    assert '"lively": false' in club.sql(SAVED)[0][2]
