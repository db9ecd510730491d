"""The schema, as numbered steps. A released step is never edited: add another."""

import json
import sqlite3
from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial

from bot.engine import Card, Game, Rules
from bot.engine.cards import MOVES
from bot.engine.deal import Phase

APPLICATION_ID = 0x41354653  # "A5FS", so that another program's file is never migrated

# Times are seconds since the Unix epoch. A negative user_id is a stand-in for someone who was erased.
_FIRST = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    parent_id INTEGER,              -- the channel that holds the thread, if it is one
    host_id INTEGER NOT NULL,
    rules TEXT NOT NULL,            -- JSON
    rules_version INTEGER NOT NULL,
    clock TEXT NOT NULL,
    level TEXT NOT NULL,            -- of the computers
    rematch INTEGER NOT NULL,
    seed BLOB NOT NULL,
    started INTEGER NOT NULL,
    due_at REAL,                    -- when the lobby, the turn or the pause runs out
    remind_at REAL,
    ending TEXT                     -- NULL while the table is open
);
CREATE UNIQUE INDEX open_games ON games (channel_id) WHERE ending IS NULL;
CREATE INDEX games_by_channel ON games (channel_id);

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    invited INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id, game_id);

CREATE TABLE log (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    seat INTEGER NOT NULL,
    author TEXT NOT NULL,
    entry TEXT NOT NULL,            -- a move's notation, or an event such as resign
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE results (
    id INTEGER PRIMARY KEY,         -- the order in which games ended
    game_id INTEGER NOT NULL UNIQUE REFERENCES games,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    practice INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    scores TEXT NOT NULL,           -- JSON, by side
    winner INTEGER,
    voided INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX results_by_guild ON results (guild_id);

CREATE TABLE placings (
    result_id INTEGER NOT NULL REFERENCES results,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    side INTEGER NOT NULL,
    points INTEGER NOT NULL,
    place INTEGER NOT NULL,
    walked_off INTEGER NOT NULL,
    begs INTEGER NOT NULL,
    beg_margin INTEGER NOT NULL,
    stands INTEGER NOT NULL,
    stand_margin INTEGER NOT NULL,
    tens INTEGER NOT NULL,
    fives INTEGER NOT NULL,
    mu REAL,                        -- the rating after this game, if it counts for one
    sigma REAL,
    games INTEGER,
    PRIMARY KEY (result_id, seat)
) WITHOUT ROWID;
CREATE INDEX placings_by_user ON placings (user_id, result_id);

CREATE TABLE totals (
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,        -- 0 is all time
    practice INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    points INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, practice, user_id)
) WITHOUT ROWID;

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE stale_ratings (
    guild_id INTEGER PRIMARY KEY,
    result_id INTEGER NOT NULL      -- the first that has yet to be rated again after a void
);

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL DEFAULT 1,
    rules TEXT NOT NULL DEFAULT '{}',
    clock TEXT NOT NULL DEFAULT 'live'
);

CREATE TABLE people (
    user_id INTEGER PRIMARY KEY,
    dms INTEGER NOT NULL DEFAULT 1,
    auto_play INTEGER NOT NULL DEFAULT 0,
    dm_channel_id INTEGER
);

CREATE TABLE messages (
    game_id INTEGER NOT NULL REFERENCES games,
    kind TEXT NOT NULL,
    seat INTEGER NOT NULL,          -- -1 for a message to everyone
    channel_id INTEGER,
    message_id INTEGER,
    posted_at REAL NOT NULL,
    posts INTEGER NOT NULL,
    occasion INTEGER,
    refused INTEGER NOT NULL,
    PRIMARY KEY (game_id, kind, seat)
) WITHOUT ROWID;

CREATE TABLE uptime (alive_at REAL);
INSERT INTO uptime VALUES (NULL);

CREATE TABLE upkeep (erased INTEGER NOT NULL);  -- 1 from an erasure until the file is next rewritten
INSERT INTO upkeep VALUES (0);
"""

_SECOND = """
ALTER TABLE games ADD kind TEXT NOT NULL DEFAULT 'ranked';
ALTER TABLE games ADD rematch_of INTEGER;
ALTER TABLE games ADD stopped_at REAL;          -- since when its server has been unavailable
ALTER TABLE games ADD final_message_id INTEGER; -- its last table, which a void must redraw
ALTER TABLE games ADD shown_due_at REAL;        -- the deadline in its messages, if all are up to date
ALTER TABLE games ADD series TEXT NOT NULL DEFAULT '[]';  -- JSON: each seat's wins in the games before it
ALTER TABLE seats ADD username TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD final_message_id INTEGER; -- the same for its last DM

CREATE TABLE lobby_changes (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    what TEXT NOT NULL,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

ALTER TABLE results ADD casual INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD winners TEXT NOT NULL DEFAULT '[]';  -- JSON, seats
UPDATE results SET winners = (
    SELECT json_group_array(s.seat) FROM seats s
    LEFT JOIN placings p ON p.result_id = results.id AND p.seat = s.seat
    WHERE s.game_id = results.game_id AND (
        p.place = 1 OR s.user_id IS NULL AND s.seat % json_array_length(results.scores) = results.winner
        AND NOT EXISTS (
            SELECT 1 FROM placings WHERE result_id = results.id AND side = results.winner AND walked_off
        )
    )
) WHERE winner IS NOT NULL;

-- A bit for each seat that this result counts against. With none, it reaches no board and no rating.
ALTER TABLE placings ADD rivals INTEGER NOT NULL DEFAULT 15;
ALTER TABLE placings ADD played INTEGER NOT NULL DEFAULT 2;  -- 0 no move, 1 a move, 2 a whole hand
ALTER TABLE placings ADD resigned INTEGER NOT NULL DEFAULT 0;
UPDATE placings SET resigned = EXISTS (
    SELECT 1 FROM results r JOIN log l ON l.game_id = r.game_id
    WHERE r.id = placings.result_id AND l.seat = placings.seat AND l.entry = 'resign'
) WHERE walked_off;

ALTER TABLE people ADD listed INTEGER NOT NULL DEFAULT 1;
ALTER TABLE people ADD pictures INTEGER NOT NULL DEFAULT 1;
ALTER TABLE people ADD notices TEXT NOT NULL DEFAULT 'turns';
CREATE INDEX unlisted ON people (user_id) WHERE NOT listed;

-- `language` was chosen. While it is empty, `locale` holds: the language of what Discord last reported.
ALTER TABLE people ADD language TEXT NOT NULL DEFAULT '';
ALTER TABLE people ADD locale TEXT NOT NULL DEFAULT 'en';
ALTER TABLE servers ADD language TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD locale TEXT NOT NULL DEFAULT 'en';

CREATE TABLE deal_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret BLOB NOT NULL,
    deals TEXT NOT NULL,            -- JSON: each one's candidate, the computer's line, and par
    par INTEGER NOT NULL,
    day TEXT UNIQUE,                -- an ISO date; NULL for a challenge or a spare
    ends_at REAL,                   -- NULL for a spare
    closed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unclosed_sets ON deal_sets (ends_at) WHERE NOT closed;

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id INTEGER NOT NULL REFERENCES deal_sets,
    user_id INTEGER NOT NULL,
    lines TEXT NOT NULL DEFAULT '[[]]',  -- JSON: both seats' moves, by deal
    scores TEXT NOT NULL DEFAULT '[]',
    total INTEGER,                  -- NULL until it is finished
    shared INTEGER NOT NULL DEFAULT 0,
    UNIQUE (user_id, set_id)
);

CREATE TABLE spent_attempts (set_id INTEGER NOT NULL REFERENCES deal_sets, mark BLOB NOT NULL);

CREATE TABLE entrants (             -- who opened a set in which server
    guild_id INTEGER NOT NULL,
    set_id INTEGER NOT NULL REFERENCES deal_sets,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (guild_id, set_id, user_id)
) WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user_id, guild_id);

CREATE TABLE challenges (
    set_id INTEGER PRIMARY KEY REFERENCES deal_sets,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    from_id INTEGER NOT NULL,
    to_id INTEGER NOT NULL,
    declined INTEGER NOT NULL DEFAULT 0
);

ALTER TABLE games ADD last_hand_at REAL;        -- from when the hand in play is its last
-- Games that have no thread of their own share a channel, and name it as their parent too.
DROP INDEX open_games;
CREATE UNIQUE INDEX open_games ON games (channel_id) WHERE ending IS NULL AND channel_id IS NOT parent_id;
CREATE INDEX open_games_by_server ON games (guild_id) WHERE ending IS NULL;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,            -- JSON
    starts_at REAL NOT NULL,
    rounds INTEGER,                 -- as asked for
    computers INTEGER NOT NULL,
    weekly TEXT,                    -- its local date and time, if it repeats
    length INTEGER NOT NULL DEFAULT 0,   -- in rounds, once it has started
    closed TEXT,
    changes INTEGER NOT NULL DEFAULT 0,  -- to its results since it closed
    placed INTEGER NOT NULL DEFAULT 0    -- how many of those its places follow
);
CREATE INDEX tournaments_by_server ON tournaments (guild_id, starts_at);
CREATE INDEX unfinished_tournaments ON tournaments (id) WHERE closed IS NULL OR changes > placed;

CREATE TABLE competitors (          -- a tournament's entrants
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'in',
    place INTEGER                   -- at the end, with any points
);
CREATE INDEX competitors_by_tournament ON competitors (tournament_id);
CREATE INDEX competitors_by_user ON competitors (user_id);

CREATE TABLE pairings (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    first INTEGER NOT NULL REFERENCES competitors,
    second INTEGER REFERENCES competitors,  -- NULL for a bye
    game_id INTEGER UNIQUE REFERENCES games,
    outcome TEXT,
    margin INTEGER NOT NULL DEFAULT 0,
    ruled INTEGER NOT NULL DEFAULT 0,  -- by a moderator
    ended_at REAL,
    UNIQUE (tournament_id, round, number)
);

CREATE TABLE seeks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    clock TEXT NOT NULL,
    since REAL NOT NULL,
    until REAL NOT NULL,
    role_id INTEGER,
    agreed INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    taker_id INTEGER,
    taker_name TEXT,
    taker_username TEXT
);

CREATE TABLE clubs (
    guild_id INTEGER PRIMARY KEY,
    channel_id INTEGER,
    panel INTEGER NOT NULL,
    podium INTEGER NOT NULL,
    month INTEGER,
    role_id INTEGER,
    role_called_at REAL NOT NULL
);

CREATE TABLE steps (key TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE posts (                -- messages that belong to no game
    kind TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    subject INTEGER NOT NULL,       -- which one of its kind, such as a tournament's number
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    posts INTEGER NOT NULL DEFAULT 0,
    kept INTEGER NOT NULL DEFAULT 1,  -- 0 once it needs no more work
    PRIMARY KEY (kind, guild_id, subject)
) WITHOUT ROWID;
CREATE INDEX kept_posts ON posts (guild_id) WHERE kept;
"""

_THIRD = """
ALTER TABLE games ADD place TEXT NOT NULL DEFAULT 'channel';
UPDATE games SET place = 'dm' WHERE NOT guild_id;
UPDATE games SET place = iif(channel_id = parent_id, 'guest', 'thread') WHERE parent_id;
DROP INDEX open_games;
UPDATE games SET parent_id = NULL WHERE place = 'guest';
CREATE UNIQUE INDEX open_games ON games (channel_id) WHERE ending IS NULL AND place != 'guest';
ALTER TABLE games ADD first_rules TEXT;         -- JSON: what its lobby opened with, if that has been changed
-- One person against computers has a week for each move, and no reminder.
UPDATE games SET due_at = due_at + 604800, remind_at = due_at + 604800, shown_due_at = NULL
WHERE ending IS NULL AND started AND kind != 'tournament'
AND (SELECT count(user_id) FROM seats WHERE game_id = id) = 1;
ALTER TABLE attempts ADD finished_early INTEGER NOT NULL DEFAULT 0;  -- its latest deal was
ALTER TABLE messages DROP posted_at;

ALTER TABLE entrants RENAME TO set_players;
ALTER TABLE competitors RENAME TO entrants;
ALTER TABLE tournaments ADD put_off INTEGER NOT NULL DEFAULT 0;  -- interrupted, until starts_at
ALTER TABLE pairings ADD forfeit INTEGER NOT NULL DEFAULT 0;  -- it was decided without play
UPDATE pairings SET forfeit = outcome IS NOT NULL AND second IS NOT NULL AND NOT ruled AND iif(
    game_id IS NULL,
    EXISTS (SELECT 1 FROM entrants WHERE id IN (first, second) AND user_id IS NOT NULL),
    EXISTS (
        SELECT 1 FROM log WHERE game_id = pairings.game_id GROUP BY seat
        HAVING max(entry IN ('away', 'resign'))
        AND NOT max(author = 'person' AND entry NOT IN ('resign', 'back'))
    )
);

CREATE TABLE new_posts (            -- messages that belong to no game
    kind TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    subject INTEGER NOT NULL,       -- which one of its kind, such as a tournament's number
    user_id INTEGER NOT NULL DEFAULT 0,  -- whom a letter is for; 0 for a post to the channel
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    posts INTEGER NOT NULL DEFAULT 0,
    kept INTEGER NOT NULL DEFAULT 1,     -- 0 once it needs no more work
    PRIMARY KEY (kind, guild_id, subject, user_id)
) WITHOUT ROWID;
INSERT INTO new_posts SELECT kind, guild_id, subject, 0, channel_id, message_id, posts, kept FROM posts;
DROP TABLE posts;
ALTER TABLE new_posts RENAME TO posts;
CREATE INDEX kept_posts ON posts (guild_id) WHERE kept;

ALTER TABLE challenges ADD withdrawn INTEGER NOT NULL DEFAULT 0;
INSERT OR IGNORE INTO attempts (set_id, user_id)  -- A challenger has an attempt from the start.
SELECT set_id, from_id FROM challenges JOIN deal_sets ON id = set_id WHERE NOT closed;
ALTER TABLE tournaments ADD format TEXT NOT NULL DEFAULT 'swiss';
ALTER TABLE tournaments ADD deals INTEGER NOT NULL DEFAULT 0;  -- of a duplicate, open for so many days
ALTER TABLE tournaments ADD days INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD set_id INTEGER REFERENCES deal_sets;
ALTER TABLE tournaments ADD organiser_id INTEGER;
ALTER TABLE tournaments ADD season INTEGER;     -- in which it closed
UPDATE tournaments SET season = (
    SELECT max(r.season) FROM pairings p JOIN results r USING (game_id) WHERE tournament_id = tournaments.id
) WHERE closed = 'played';
CREATE INDEX tournaments_by_set ON tournaments (set_id) WHERE set_id IS NOT NULL;
CREATE INDEX tournament_games ON games (parent_id) WHERE kind = 'tournament';
ALTER TABLE entrants ADD stays INTEGER NOT NULL DEFAULT 0;  -- in next week's too
ALTER TABLE entrants ADD lines TEXT;            -- JSON, by deal of a duplicate; null for one not played
ALTER TABLE entrants ADD scores TEXT;
ALTER TABLE deal_sets ADD shuffled INTEGER NOT NULL DEFAULT 0;  -- each person has their own order

ALTER TABLE servers ADD timezone TEXT NOT NULL DEFAULT '';      -- empty for the host's
ALTER TABLE servers ADD podium_by TEXT NOT NULL DEFAULT 'points';
CREATE TABLE seasons (              -- what each closed season's podium ranks. With no row, points.
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    podium_by TEXT NOT NULL,
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;
CREATE TABLE exclusions (           -- whom a server's moderators keep off its boards and tournaments
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

ALTER TABLE games ADD hinted INTEGER NOT NULL DEFAULT 0;
CREATE TABLE reviews (
    user_id INTEGER NOT NULL,
    source TEXT NOT NULL,           -- 'game' or 'deals'
    subject INTEGER NOT NULL,       -- the game's id, or the attempt's
    played_at REAL NOT NULL,
    judged INTEGER NOT NULL,        -- decisions
    given_away REAL NOT NULL,       -- points
    PRIMARY KEY (user_id, source, subject)
) WITHOUT ROWID;

CREATE TABLE outages (began REAL NOT NULL, ended REAL NOT NULL);

-- So that a request about one server or one person reads no other server's club.
CREATE INDEX seeks_by_server ON seeks (guild_id);
CREATE INDEX seeks_by_owner ON seeks (user_id);
CREATE INDEX seeks_by_taker ON seeks (taker_id);
CREATE INDEX challenges_by_server ON challenges (guild_id);
CREATE INDEX challenges_by_challenger ON challenges (from_id);
CREATE INDEX challenges_by_friend ON challenges (to_id);
CREATE INDEX unclosed_days ON deal_sets (day) WHERE NOT closed AND day IS NOT NULL;
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id);
CREATE INDEX letters ON posts (user_id) WHERE user_id;
CREATE INDEX results_by_season ON results (guild_id, season);
"""

_FOURTH = """
ALTER TABLE results DROP winner;
ALTER TABLE placings DROP begs;
ALTER TABLE placings DROP beg_margin;
ALTER TABLE placings DROP stands;
ALTER TABLE placings DROP stand_margin;
-- These counted a player's own tens and fives too.
UPDATE placings SET (tens, fives) = (
    SELECT catches(game_id, placings.seat, 'T'), catches(game_id, placings.seat, '5')
    FROM results WHERE id = result_id
) WHERE tens OR fives;

-- A forfeited game of a tournament names its winner.
UPDATE results SET winners = (
    SELECT json_group_array(s.seat) FROM seats s
    LEFT JOIN placings p ON p.result_id = results.id AND p.seat = s.seat
    WHERE s.game_id = results.game_id AND NOT coalesce(p.walked_off, 0)
) WHERE winners = '[]' AND game_id IN (
    SELECT id FROM games WHERE kind = 'tournament' AND ending IN ('resigned', 'claimed')
);

-- Hints have been noted since format 3, which also brought each of these signs. 2 is for not known.
UPDATE games SET hinted = 2 WHERE started AND id < coalesce((
    SELECT min(id) FROM games g WHERE hinted OR level = 'expert'
    OR EXISTS (SELECT 1 FROM log WHERE game_id = g.id AND entry = 'finish')
), 9e999);

-- Every open rematch names the game before it, and every closed season has a row.
UPDATE games SET rematch_of = (
    SELECT max(id) FROM games g WHERE g.channel_id = games.channel_id AND g.id < games.id AND g.started
) WHERE rematch AND rematch_of IS NULL AND ending IS NULL;
WITH RECURSIVE closed (guild_id, season) AS (
    SELECT guild_id, season - 1 FROM servers WHERE season > 1
    UNION ALL SELECT guild_id, season - 1 FROM closed WHERE season > 1
)
INSERT OR IGNORE INTO seasons SELECT guild_id, season, 'points' FROM closed;

ALTER TABLE deal_sets ADD kind TEXT NOT NULL DEFAULT '';        -- what it is for; empty for a spare
UPDATE deal_sets SET kind = iif(day IS NOT NULL, 'daily', iif(shuffled, 'duplicate', 'challenge'))
WHERE ends_at IS NOT NULL;
CREATE INDEX attempts_by_set ON attempts (set_id);

ALTER TABLE tournaments ADD zone TEXT;  -- that its time was typed in, if that is not the server's
ALTER TABLE tournaments ADD follows_empty_week INTEGER NOT NULL DEFAULT 0;
-- Cancelling one week used to end its series, and left its games under the round's time limit.
UPDATE games SET kind = 'ranked', last_hand_at = NULL WHERE ending IS NULL AND id IN (
    SELECT game_id FROM pairings p JOIN tournaments t ON t.id = p.tournament_id WHERE closed = 'cancelled'
);
UPDATE tournaments SET closed = 'series_cancelled' WHERE closed = 'cancelled' AND weekly IS NOT NULL;
-- Places are given again where taking an entrant out may have cost another theirs.
UPDATE tournaments SET changes = changes + 1 WHERE closed = 'played' AND id IN (
    SELECT tournament_id FROM entrants e
    WHERE e.status = 'removed' OR e.user_id IN (SELECT user_id FROM exclusions)
    UNION SELECT tournament_id FROM pairings WHERE ruled
);
-- The role's mention of an open tournament is kept up to date.
UPDATE posts SET kept = 1 WHERE kind IN ('role call', 'last call') AND message_id IS NOT NULL
AND subject IN (SELECT id FROM tournaments WHERE closed IS NULL);

ALTER TABLE clubs ADD made_role_id INTEGER;
ALTER TABLE people ADD remarks INTEGER NOT NULL DEFAULT 1;  -- whether they see other players' remarks
ALTER TABLE games ADD partners INTEGER NOT NULL DEFAULT 0;  -- whether computers fill its lobby up to four
ALTER TABLE games DROP series;  -- It can be counted from the results.
-- Any change to a server's settings used to store the standard rules, as if a moderator had chosen them.
UPDATE servers SET rules = '{}'
WHERE json_valid(rules) AND rules NOT LIKE '%true%' AND json_extract(rules, '$.target') = 61;

CREATE TABLE erasures_done (ticket BLOB PRIMARY KEY) WITHOUT ROWID;  -- entries of the erasure log
CREATE TABLE erased_exclusions (    -- excluded members who have erased their data
    guild_id INTEGER NOT NULL,
    secret BLOB NOT NULL,
    mark BLOB NOT NULL              -- a hash of the member's id, keyed with the secret
);
CREATE INDEX erased_exclusions_by_server ON erased_exclusions (guild_id);

-- The daily's post replaces the morning podium, and is on unless a moderator turns it off.
ALTER TABLE clubs RENAME podium TO daily_post;
UPDATE clubs SET daily_post = 1;
DELETE FROM posts WHERE kind = 'morning';
CREATE TABLE daily_servers (        -- where the daily is played. Server 0 is for DMs that follow the host.
    guild_id INTEGER PRIMARY KEY,
    day TEXT NOT NULL,              -- the last date that was opened there
    zone TEXT NOT NULL DEFAULT '',  -- that its dates follow; empty for the host's, as before this format
    channel_id INTEGER NOT NULL DEFAULT 0  -- where members last opened it
);
CREATE TABLE daily_players (
    user_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,      -- where they last opened the daily
    remind INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX daily_players_by_server ON daily_players (guild_id, remind);
-- The dates that a change of zone cut short or skipped. Missing them breaks no streak.
CREATE TABLE skipped_days (guild_id INTEGER NOT NULL, first TEXT NOT NULL, last TEXT NOT NULL);
CREATE INDEX skipped_days_by_server ON skipped_days (guild_id);
INSERT INTO daily_servers (guild_id, day)
SELECT guild_id, max(day) FROM set_players JOIN deal_sets ON id = set_id WHERE day NOTNULL GROUP BY guild_id;
INSERT OR IGNORE INTO daily_players (user_id, guild_id)
SELECT user_id, guild_id FROM set_players JOIN deal_sets ON id = set_id WHERE day NOTNULL ORDER BY day DESC;
"""

MIGRATIONS = [_FIRST, _SECOND, _THIRD, _FOURTH]


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Apply the missing steps, each together with its number or not at all."""
    done, catches = version_of(db), lru_cache(1)(partial(_catches, db))
    db.create_function("catches", 3, lambda game_id, seat, rank: catches(game_id)[seat, rank])
    for number, step in enumerate(MIGRATIONS[done:], done + 1):
        try:
            db.executescript(
                f"BEGIN IMMEDIATE; {step};"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
            )
        finally:
            db.rollback()


def _catches(db: sqlite3.Connection, game_id: int) -> Counter[tuple[int, str]]:
    """For the fourth step: the trumps that each seat's person caught in a stored game, by seat and rank."""
    query = "SELECT seed, rules, (SELECT count(*) FROM seats WHERE game_id = id) FROM games WHERE id = ?"
    seed, rules, players = db.execute(query, (game_id,)).fetchone()
    log = db.execute("SELECT seat, entry FROM log WHERE game_id = ? ORDER BY number", (game_id,)).fetchall()
    found, absent = Counter[tuple[int, str]](), set()
    with suppress(ValueError, TypeError):  # A damaged game must not stop the upgrade.
        game = Game.new(players, seed=seed, rules=Rules(**json.loads(rules)))
        for seat, entry in log:
            deal = game.deal
            if entry in ("away", "resign"):
                absent.add(seat)
            elif entry == "back":
                absent.discard(seat)
            elif entry in MOVES:
                game = game.play(entry)
                if deal.phase is Phase.PLAY and len(deal.trick.plays) == players - 1:
                    trick = deal.trick.plus(seat, Card(entry))
                    if (taker := trick.taker(deal.trumps)) not in absent:
                        found.update((taker, card.rank) for card in trick.caught(deal.trumps))
    return found
