"""A duplicate tournament, as its entrants and its organiser meet it."""

import csv
import io
import re

import pytest

from bot.engine.shuffle import seed_hash
from bot.features.deals import attempts, sets
from bot.features.deals.candidate import PLAYER, Candidate, Chosen
from bot.features.deals.rules import REMINDER_SECONDS
from bot.features.deals.sets import DealSet
from bot.features.tournaments import entries
from bot.features.tournaments import store as tournaments_store
from bot.features.tournaments.standings import by_matchpoints, percentages
from bot.store import people
from bot.store.files import StoreError
from bot.ui.delivery import posts
from tests.support.club import button, cards_in, controls, menu, text
from tests.support.daily import offered, play_deal, play_out
from tests.support.tournaments import confirmed, showing

pytestmark = pytest.mark.usefixtures("quick_daily")
DAY = 24 * 3600


def post(club):
    return showing(club, "Duplicate, ")[-1]


async def hold(club, **options):
    return await club.slash(
        club.mod, "fives-admin tournament", **{"format": "duplicate", "name": "Cup", "deals": 5, **options}
    )


async def sit(club, member):
    await club.players.prefer(member.id, pictures=False, auto_play=True)  # Both save time.
    return club.answer(await club.click(member, post(club), "Play"))


def spreadsheet(club):
    (podium,) = showing(club, "🏆")
    data = club.backend.cdn.get(podium.attachments[0]["url"])
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_deal_is_scored_by_whom_you_beat_and_not_by_how_much():
    assert percentages([30, 1, 1, -4, None]) == [100, 62.5, 62.5, 25, 0]
    assert percentages([None, None]) == [0, 0]
    table = by_matchpoints({1: (25, 0, 0), 2: (0, 1, 1), 3: (0, 1, 1)})
    assert [(line.place, line.entrant, round(line.points)) for line in table] == [
        (1, 2, 58),
        (1, 3, 58),
        (3, 1, 33),
    ]


def test_each_entrant_has_an_order_of_their_own_and_the_daily_has_one_for_all():
    chosen = tuple(Chosen(n, (), 0) for n in range(10))
    duplicate, daily = (DealSet(1, bytes(32), chosen, None, 0, False, shuffled) for shuffled in (True, False))
    orders = {duplicate.as_met_by(user).deals for user in range(20)}
    assert len(orders) == 20
    assert all(Candidate(bytes(32), order[0].candidate).after().turn == PLAYER for order in orders)
    assert {tuple(sorted(order)) for order in orders} == {chosen} == {daily.as_met_by(7).deals}


async def test_from_one_command_to_the_podium_and_where_the_points_were_lost(club):
    await hold(club, computers=3)
    shown_hash = re.search("[0-9a-f]{64}", text(post(club)))[0]
    assert "not rated" in text(post(club))
    last = await play_out(club, club.ann, await sit(club, club.ann))
    half_done = await sit(club, club.bob)
    await play_deal(club, club.bob, half_done)
    await sit(club, club.cat)
    await club.crash()
    assert "**4 have finished:** Computer 1, Computer 2, Computer 3 and Ann" in text(post(club))
    for secret in ("af:standings:1", "af:daily-deals:1", "af:tournament"):
        assert not re.search(
            r"[1-9][\d.]*%(?! beats)|♠|♥", club.said(await club.click(club.bob, last, secret))
        )
    assert "Cup" in club.said(await club.slash(club.bob, "games"))

    assert "2 entrants have deals left" in club.said(await club.click(club.mod, post(club), "Close now"))
    await confirmed(club, "Close now", post(club))
    header, *rows = spreadsheet(club)
    assert header[:6] == ["Place", "Name", "Username", "Percentage", "Total", "Deal 1"]
    by_name = {row[1]: row for row in rows}
    assert (by_name["Cat"][0], sum(map(bool, by_name["Bob"][5:]))) == ("", 1)
    ((scores,),) = club.sql("SELECT scores FROM attempts WHERE user_id = ?", club.ann.id)
    assert sorted(map(int, by_name["Ann"][5:])) == sorted(map(int, re.findall(r"-?\d+", scores)))
    assert club.sql("SELECT count(*) FROM results") == [(0,)]
    assert "no longer" in club.said(await club.click(club.bob, half_done, "Next deal"))

    results = club.answer(await club.click(club.ann, showing(club, "🏆")[0], "See the deals"))
    assert f"{float(by_name['Ann'][3]):.1f}%" in text(results)
    own = [int(score.replace("−", "-")) for score in re.findall(r"you (\S+)", text(results))[:5]]
    assert str(own) == scores
    assert seed_hash(bytes.fromhex(re.search("Secret ([0-9a-f]{64})", text(results))[1])) == shown_hash
    await club.click(club.ann, results, menu(results, "duplicate-deal"), ["2"])
    assert re.search(r"You +Best", text(results))
    assert f"= {own[1]:+}".replace("-", "−").replace("+0", "0") in text(results)
    assert all(name in text(results) for name in ("Ann", "Computer 1", "Computer 2", "Computer 3"))
    assert len(cards_in(results)) >= 13

    before = text(showing(club, "🏆")[0])
    assert (await club.registry.database.read(people.export, club.ann.id))["tournaments"][0]["scores"]
    await club.click(club.ann, club.answer(await club.slash(club.ann, "privacy")), "af:erase-confirmed")
    standings = club.said(await club.click(club.bob, post(club), "af:standings:1"))
    assert re.findall(r"[\d.]+%", standings) == re.findall(r"[\d.]+%", before)[-7:]
    assert "Ann" not in standings


async def test_it_closes_by_itself_reminds_once_and_crowns_its_champion(club):
    await hold(club, days=1)
    await play_out(club, club.ann, await sit(club, club.ann))
    await play_deal(club, club.bob, await sit(club, club.bob))
    await club.wait(DAY - REMINDER_SECONDS + 1)
    await club.crash()
    (reminder,) = club.dms(club.bob)
    assert "Cup" in reminder.content
    assert button(club.answer(await club.click(club.bob, reminder, "Play")), "Next deal")
    await club.wait(REMINDER_SECONDS)
    assert "Ann wins Cup" in text(showing(club, "🏆")[0])
    assert ["champion" in letter.content for letter in club.dms(club.ann)] == [True]
    assert "1 tournament title" in club.said(await club.slash(club.ann, "stats"))
    assert club.dms(club.bob) == [reminder]


async def test_a_weekly_one_keeps_those_who_asked_and_played(club):
    await hold(club, days=7, weekly=True)
    await play_deal(club, club.ann, await sit(club, club.ann))
    await sit(club, club.bob)
    for member in (club.ann, club.bob):
        await club.click(member, club.answer(await club.slash(member, "tournament")), "Enter me every week")
    await club.wait(7 * DAY + 1)
    assert "**1 yet to finish:** Ann" in text(post(club))
    assert any("is open" in letter.content for letter in club.dms(club.ann))
    assert offered(await sit(club, club.ann))


async def test_one_that_opens_later_takes_entries_and_erasing_earns_no_second_attempt(club):
    await hold(club, starts="in 2 hours")
    assert "The deals open" in text(await sit(club, club.ann))
    assert not club.sql("SELECT * FROM attempts")
    await club.wait(7201)
    assert offered(await sit(club, club.ann))
    await club.click(club.ann, club.answer(await club.slash(club.ann, "privacy")), "af:erase-confirmed")
    assert "there is only one" in text(await sit(club, club.ann))


@pytest.mark.parametrize(
    ("module", "write"), [(sets, "add"), (tournaments_store, "save_deals"), (attempts, "begin")]
)
async def test_a_crash_in_the_middle_of_a_write_changes_nothing(club, monkeypatch, module, write):
    real = getattr(module, write)

    def fail(*arguments, **named):
        real(*arguments, **named)
        monkeypatch.setattr(module, write, real)
        raise StoreError("killed")

    monkeypatch.setattr(module, write, fail)
    await hold(club, computers=1)
    await club.crash()
    await sit(club, club.ann)
    await club.crash()
    await play_deal(club, club.ann, await sit(club, club.ann))
    await confirmed(club, "Close now", post(club))
    assert "killed" in "".join(club.log.lines)
    assert (len(spreadsheet(club)), club.sql("SELECT count(*) FROM deal_sets")) == (3, [(1,)])


async def test_a_field_of_500_with_20_deals_fits_and_one_more_is_refused(club):
    await hold(club, deals=20)
    rows = (
        f"(1, {n}, '{'_*' * 14}{n}', '', '{[[]] * 20}', '{[(n * (d + 1)) % 41 - 20 for d in range(20)]}')"
        for n in range(1, 500)
    )
    columns = "tournament_id, user_id, name, username, lines, scores"
    club.sql(f"INSERT INTO entrants ({columns}) VALUES {','.join(rows)}")
    await play_deal(club, club.ann, await sit(club, club.ann))
    assert "full, with 500" in text(await sit(club, club.bob))
    club.sql("UPDATE entrants SET user_id = nullif(user_id, 1), status = 'withdrawn' WHERE user_id < 500")
    await confirmed(club, "Close now", post(club))
    results = club.answer(await club.click(club.ann, post(club), "See the deals"))
    for page in ("0", "20"):
        await club.click(club.ann, results, menu(results, "duplicate-deal"), [page])
        assert len(text(results)) < 4000
    standings = club.answer(await club.click(club.ann, post(club), "Standings"))
    assert len(controls(standings)["af:standings:1"]["options"]) == 25


async def test_an_option_of_the_other_format_is_refused_and_a_cancelled_one_shows_no_card(club):
    assert "only for `format:swiss`" in club.said(await hold(club, rounds=3))
    assert "only for `format:duplicate`" in club.said(await hold(club, format="swiss"))
    await hold(club)
    hand = await sit(club, club.ann)
    await confirmed(club, "Cancel", post(club))
    assert "cancelled" in club.dms(club.ann)[-1].content
    assert "no longer" in club.said(await club.click(club.ann, hand, offered(hand)[0]))
    assert "someone else" in club.said(await club.click(club.ann, hand, "af:daily-deals:1"))


async def test_letters_to_a_crowd_are_drawn_once_each_and_a_few_at_a_time(club, monkeypatch):
    drawn, real = [], posts.DRAWERS[entries.CALLED_OFF]
    monkeypatch.setattr(posts, "MOST_NOTIFICATIONS", 2)
    monkeypatch.setitem(posts.DRAWERS, entries.CALLED_OFF, lambda *given: drawn.append(1) or real(*given))
    await hold(club, starts="in 2 hours")
    for member in (crowd := (club.ann, club.bob, club.cat, club.dan)):
        await sit(club, member)
    await confirmed(club, "Cancel", post(club))
    assert [len(club.dms(member)) for member in crowd] == [1] * 4
    assert len(drawn) == 2 * 4  # as a DM, and as the mention that stands in for it


async def test_close_now_crowns_the_only_entrant_who_has_played(club):
    await hold(club)
    await play_deal(club, club.ann, await sit(club, club.ann))
    await sit(club, club.bob)
    assert "podium follows" in club.said(await confirmed(club, "Close now", post(club)))
    assert "Ann wins Cup" in text(showing(club, "🏆")[0])
    header, ann, bob = spreadsheet(club)
    assert (ann[3], len(ann), len(bob)) == ("20.0", len(header), len(header))


@pytest.mark.parametrize("alone", [True, False])
async def test_close_now_promises_no_podium_to_one_entrant_alone_or_if_nobody_has_played(club, alone):
    await hold(club, computers=0 if alone else 2)
    hand = await sit(club, club.ann)
    if alone:
        await play_deal(club, club.ann, hand)
    asked = club.answer(await club.click(club.mod, post(club), "Close now"))
    assert "calls it off" in text(asked)
    assert "podium" not in club.said(await club.click(club.mod, asked, "Close now"))
    assert "too few took part" in text(post(club))
