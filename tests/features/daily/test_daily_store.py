import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.features.daily import rules as daily_rules
from bot.features.daily import store as daily_store
from bot.features.deals import attempts, sets
from bot.features.deals.attempts import Attempt
from bot.features.deals.candidate import Chosen
from bot.store import exclusions, migrations, people
from bot.store.people import Name
from tests.store.made_up import ADA, BO, CY, GUILD, OTHER_GUILD
from tests.tables.test_format_3 import DUMP

PAR = 10


def open_day(db, now):
    if sets.spare(db) is None:
        sets.add(db, bytes(32), [Chosen(0, (), PAR)])
    return daily_rules.open_day(db, daily_rules.today(db, now), now.tzinfo)


def play_day(db, day, totals, closed=True):
    deals = open_day(db, datetime(day.year, day.month, day.day, tzinfo=UTC))
    for user, total in totals.items():
        old = attempts.begin(db, deals, user)
        attempts.save(db, old, Attempt(old.id, deals, user, (("stand",),), (total,), False))
        daily_store.enter(db, GUILD, deals.id, user, Name(str(user)))
    if closed:
        sets.reveal(db, deals.id)


def each_hour(db, start, hours, zone):
    moments = (start + timedelta(hours=hour) for hour in range(hours))
    return {(d := open_day(db, now.astimezone(ZoneInfo(zone)))).day: d.ends_at for now in moments}


@pytest.mark.parametrize(("month", "day", "hours"), [(3, 28, 23), (10, 24, 25)])
def test_a_day_follows_a_change_of_daylight_time(db, month, day, hours):
    ends = each_hour(db, datetime(2026, month, day, 12, tzinfo=UTC), 48, "Europe/Dublin")
    assert [(after - before) / 3600 for before, after in pairwise(ends.values())] == [hours, 24]


def test_a_month_counts_the_best_twenty_days_and_a_bad_day_never_costs(db):
    play_day(db, date(2026, 2, 28), {CY: PAR})
    for n in range(1, 23):
        play_day(db, date(2026, 3, n), {ADA: PAR + n} | {1: {BO: PAR}, 2: {BO: -90}}.get(n, {}))
    month = [(one.user_id, one.score, one.days) for one in daily_store.of_month(db, GUILD, date(2026, 3, 22))]
    assert month == [(ADA, 20 * 50 + sum(range(3, 23)), 20), (BO, 50, 2)]


def test_a_days_board_shares_places_and_is_one_servers(db):
    play_day(db, day := date(2026, 3, 1), {1: 9, 2: 5, 3: 4, 4: 4, 5: 3})
    assert [(one.place, one.user_id) for one in daily_store.of_day(db, GUILD, day)] == [
        (1, 1),
        (2, 2),
        (3, 3),
        (3, 4),
        (5, 5),
    ]
    assert not daily_store.of_day(db, OTHER_GUILD, day)
    people.rename(db, GUILD, 1, Name("New", "new"))
    assert daily_store.of_day(db, GUILD, day)[0].name == ("New", "new")


def test_a_streak_is_broken_by_a_missed_day_but_not_by_downtime_or_by_today(db):
    for n, totals in {1: {ADA: PAR + 6}, 2: {}, 3: {ADA: PAR}, 9: {ADA: PAR}}.items():
        play_day(db, date(2026, 3, n), totals)
    play_day(db, date(2026, 3, 10), {}, closed=False)
    assert daily_store.streak_of(db, ADA, date(2026, 3, 10), UTC) == 2
    assert sorted(daily_store.against_par(db, ADA, True)) == [0, 0, 6]


def test_an_excluded_member_is_on_no_board_of_the_daily(db):
    play_day(db, day := date(2026, 3, 1), {ADA: 9, BO: 5})
    exclusions.change(db, GUILD, ADA, excluded=True)
    for board in (daily_store.of_day, daily_store.of_month):
        assert [(one.place, one.user_id) for one in board(db, GUILD, day)] == [(1, BO)]


def test_a_move_that_was_under_way_as_its_deals_closed_is_not_saved(db):
    deals = open_day(db, datetime(2026, 3, 1, tzinfo=UTC))
    old = attempts.begin(db, deals, ADA)
    sets.reveal(db, deals.id)
    assert not attempts.save(db, old, replace(old, lines=(("stand",),)))
    assert attempts.find(db, old.id).lines == ((),)


def test_each_set_of_an_earlier_release_is_given_its_kind():
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(
            f"{DUMP} INSERT INTO deal_sets (secret, deals, par, ends_at) VALUES ('', '', 0, 1);"
        )
        migrations.migrate(old)
        kinds = [kind for (kind,) in old.execute("SELECT kind FROM deal_sets ORDER BY id")]
    assert kinds == ["daily", "", "duplicate", "challenge"]
