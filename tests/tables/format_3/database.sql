-- A database as format 3 wrote it. Every later release must open it, so never edit it.
PRAGMA application_id = 1094010451;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id INTEGER NOT NULL REFERENCES deal_sets,
    user_id INTEGER NOT NULL,
    lines TEXT NOT NULL DEFAULT '[[]]',  -- JSON: both seats' moves, by deal
    scores TEXT NOT NULL DEFAULT '[]',
    total INTEGER,                  -- NULL until it is finished
    shared INTEGER NOT NULL DEFAULT 0, finished_early INTEGER NOT NULL DEFAULT 0,
    UNIQUE (user_id, set_id)
);
INSERT INTO "attempts" VALUES(1,1,2,'[["stand", "KS", "QS", "6S", "AS", "9D", "5S", "3C", "JC", "8H", "7H", "2C", "JH"], ["beg", "give", "7S"]]','[0]',NULL,0,0);
INSERT INTO "attempts" VALUES(2,3,1,'[["stand", "QS", "2S", "6H", "QH", "KC", "KD", "5C", "8D", "TD", "7D", "2D", "6D"], ["beg", "give", "8D", "KD", "4S", "3S", "TD", "QH", "5D", "6H", "4D", "AC", "2D", "KC"], ["stand", "2S", "TS", "9S", "7C", "3S", "5C", "JC", "2C", "5D", "4D", "3D", "2D"], ["stand", "9S", "TS", "6H", "TH", "2S", "AD", "8H", "QD", "2H", "9D", "TD", "3D"], ["stand", "TC", "JC", "3S", "TS", "7H", "9H", "2H", "5H", "5C", "7C", "AD", "9D"]]','[-8, -1, -5, 0, -10]',-24,0,1);
INSERT INTO "attempts" VALUES(3,3,3,'[["stand", "QS", "2S", "6H", "QH", "KC", "KD", "5C", "8D", "TD", "7D", "2D", "6D"]]','[-8]',NULL,0,0);
CREATE TABLE challenges (
    set_id INTEGER PRIMARY KEY REFERENCES deal_sets,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    from_id INTEGER NOT NULL,
    to_id INTEGER NOT NULL,
    declined INTEGER NOT NULL DEFAULT 0
, withdrawn INTEGER NOT NULL DEFAULT 0);
CREATE TABLE clubs (
    guild_id INTEGER PRIMARY KEY,
    channel_id INTEGER,
    panel INTEGER NOT NULL,
    podium INTEGER NOT NULL,
    month INTEGER,
    role_id INTEGER,
    role_called_at REAL NOT NULL
);
CREATE TABLE deal_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret BLOB NOT NULL,
    deals TEXT NOT NULL,            -- JSON: each one's candidate, the computer's line, and par
    par INTEGER NOT NULL,
    day TEXT UNIQUE,                -- an ISO date; NULL for a challenge or a spare
    ends_at REAL,                   -- NULL for a spare
    closed INTEGER NOT NULL DEFAULT 0
, shuffled INTEGER NOT NULL DEFAULT 0);
INSERT INTO "deal_sets" VALUES(1,X'713380B66AB76E9DCBB13E421651656B589B5F687AA8E13BCB386621FD05422E','[[0, ["beg", "run", "2C", "3C", "2D", "5D", "5S", "QS", "7D", "6S", "9D", "8S", "AS", "JS", "7H", "8H", "JC", "JH", "QH", "KS"], -3], [1, ["beg", "run", "2S", "8S", "3C", "2C", "4C", "5C", "7S", "9S", "9C", "TC", "8H", "5D", "JS", "TH", "KS", "AH", "AS", "3D", "6D", "8D", "9D", "7D", "KD", "JD"], 9], [2, ["beg", "give", "3H", "TH", "2D", "7D", "9H", "KH", "2C", "AC", "JD", "TS", "6S", "2S"], -9], [3, ["stand", "TD", "8D", "KS", "3S", "KH", "7H", "2C", "5C", "5S", "8C", "KC", "6C"], 2], [4, ["stand", "6S", "7S", "AC", "3C", "2H", "TS", "JH", "KS", "AD", "7C", "JC", "4C"], -3]]',-4,'2026-01-01',1767312000.0,0,0);
INSERT INTO "deal_sets" VALUES(2,X'3F8A3A99938D78A5E6F6CB27CC505024CEFD1C5FBF6E901B8C7BC8203DE26C2B','[[0, ["beg", "give", "2D", "3D", "3H", "3S", "6H", "7S", "9D", "8D", "KD", "6C", "7C", "TC"], -9], [1, ["stand", "4C", "4H", "7H", "8H", "9H", "AH", "7C", "9D", "TD", "KD", "JH", "TS"], -10], [2, ["stand", "AC", "5C", "7S", "AS", "4H", "9D", "7D", "TD", "6C", "TC", "QD", "8C"], -1], [3, ["beg", "run", "AD", "4H", "KD", "5S", "4S", "8S", "5C", "4C", "8H", "QH", "6S", "TS", "8C", "6C", "TH", "AH", "9S", "JS", "TC", "QC", "2D", "JC", "6D", "QS"], -7], [4, ["stand", "AD", "9D", "2S", "3S", "2C", "6C", "6S", "KS", "AH", "5D", "QC", "AC"], 9]]',-18,NULL,NULL,0,0);
INSERT INTO "deal_sets" VALUES(3,X'438E6D223DB7C3DDA53D2984F80EA9A8DC63F1562CD765C2D8AC39EEBAD4C67C','[[0, ["beg", "give", "2S", "3S", "9S", "2C", "TS", "5C", "JC", "7C", "3D", "2D", "5D", "4D"], -4], [1, ["stand", "5H", "2H", "5C", "7C", "9H", "7H", "JC", "TC", "AD", "9D", "3S", "TS"], -10], [2, ["beg", "give", "6H", "QH", "2S", "QS", "6D", "2D", "7D", "TD", "KC", "8D", "5C", "KD"], -7], [3, ["beg", "run", "AC", "2D", "KC", "3H", "2H", "4S", "3S", "5S", "4D", "8D", "6H", "5D", "TS", "TD", "QH", "KD", "9C", "AD"], -7], [4, ["beg", "run", "2S", "TS", "AD", "TD", "6H", "2H", "8C", "3C", "KH", "8H", "KC", "JC", "3D", "9S", "9D", "9H", "QD", "TH"], -16]]',-44,NULL,1.76748480000000309942e+09,0,1);
CREATE TABLE "entrants" (          -- a tournament's entrants
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'in',
    place INTEGER                   -- at the end, with any points
, stays INTEGER NOT NULL DEFAULT 0, lines TEXT, scores TEXT);
INSERT INTO "entrants" VALUES(1,1,NULL,'1','','in',NULL,0,'[["beg", "give", "2S", "TS", "3D", "2D", "JC", "2C", "3S", "5C", "9S", "7C", "5D", "4D"], ["stand", "TC", "7C", "9D", "AD", "2H", "7H", "5H", "9H", "JC", "5C", "3S", "TS"], ["beg", "give", "6H", "QH", "2D", "6D", "7D", "TD", "2S", "QS", "8D", "5C", "KC", "KD"], ["beg", "run", "8D", "2D", "2H", "3H", "4S", "3S", "4D", "TS", "5S", "QH", "5D", "6H", "TD", "9C", "AC", "KD", "KC", "AD"], ["beg", "run", "2S", "TS", "QD", "TD", "9D", "2H", "6H", "8H", "3C", "KC", "KH", "9H", "8C", "JC", "9S", "3D", "AD", "TH"]]','[-4, -10, -7, -7, -16]');
INSERT INTO "entrants" VALUES(2,1,1,'Ann','Ann','in',NULL,0,NULL,NULL);
INSERT INTO "entrants" VALUES(3,1,3,'Cat','Cat','in',NULL,0,NULL,NULL);
INSERT INTO "entrants" VALUES(4,2,2,'Bob','Bob','in',NULL,0,NULL,NULL);
INSERT INTO "entrants" VALUES(5,2,3,'Cat','Cat','in',NULL,0,NULL,NULL);
INSERT INTO "entrants" VALUES(6,2,4,'Dan','Dan','in',NULL,0,NULL,NULL);
CREATE TABLE exclusions (           -- whom a server's moderators keep off its boards and tournaments
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
INSERT INTO "exclusions" VALUES(100,1456074443980800135);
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
, kind TEXT NOT NULL DEFAULT 'ranked', rematch_of INTEGER, stopped_at REAL, final_message_id INTEGER, shown_due_at REAL, series TEXT NOT NULL DEFAULT '[]', last_hand_at REAL, place TEXT NOT NULL DEFAULT 'channel', first_rules TEXT, hinted INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,100,300,NULL,1,'{"target": 11, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','easy',0,X'0000000000000000000000000000000000000000000000000000000000000095',1,NULL,NULL,'played','ranked',NULL,NULL,1456074443980800017,NULL,'[]',NULL,'channel',NULL,0);
INSERT INTO "games" VALUES(2,100,300,NULL,1,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','expert',0,X'D2D9CE67381B197630BE6D54CDCD60F9D810E72A00E2AB557475BDA10F319E01',1,1.76783040000000309945e+09,1.76783040000000309945e+09,NULL,'ranked',NULL,NULL,NULL,9e999,'[]',NULL,'channel',NULL,1);
INSERT INTO "games" VALUES(3,100,1456074443980800119,300,4,'{"target": 11, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'E2E8C0B1405347F8AC870C997E3C9B7C23A702D7916B7F8639B40D096FABE94C',1,1.76722569000000309939e+09,1.76722569000000309939e+09,NULL,'tournament',NULL,NULL,NULL,NULL,'[]',1.7672262000000030994e+09,'thread',NULL,0);
CREATE TABLE lobby_changes (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    what TEXT NOT NULL,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE TABLE log (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    seat INTEGER NOT NULL,
    author TEXT NOT NULL,
    entry TEXT NOT NULL,            -- a move's notation, or an event such as resign
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
INSERT INTO "log" VALUES(1,0,1767225600.0,0,'person','stand');
INSERT INTO "log" VALUES(1,1,1.76722560000000095364e+09,0,'automatic','finish');
INSERT INTO "log" VALUES(1,2,1.76722560000000095364e+09,0,'automatic','2S');
INSERT INTO "log" VALUES(1,3,1.76722560000000095364e+09,1,'automatic','TS');
INSERT INTO "log" VALUES(1,4,1.76722560000000095364e+09,1,'automatic','9S');
INSERT INTO "log" VALUES(1,5,1.76722560000000095364e+09,0,'automatic','AH');
INSERT INTO "log" VALUES(1,6,1.76722560000000095364e+09,0,'automatic','KH');
INSERT INTO "log" VALUES(1,7,1.76722560000000095364e+09,1,'automatic','4H');
INSERT INTO "log" VALUES(1,8,1.76722560000000095364e+09,0,'automatic','TH');
INSERT INTO "log" VALUES(1,9,1.76722560000000095364e+09,1,'automatic','JC');
INSERT INTO "log" VALUES(1,10,1.76722560000000095364e+09,0,'automatic','5H');
INSERT INTO "log" VALUES(1,11,1.76722560000000095364e+09,1,'automatic','TD');
INSERT INTO "log" VALUES(1,12,1.76722560000000095364e+09,0,'automatic','4C');
INSERT INTO "log" VALUES(1,13,1.76722560000000095364e+09,1,'automatic','9D');
INSERT INTO "log" VALUES(2,0,1.76722560000000095364e+09,0,'person','stand');
INSERT INTO "log" VALUES(2,1,1.76722560000000190731e+09,0,'automatic','finish');
INSERT INTO "log" VALUES(2,2,1.76722560000000190731e+09,0,'automatic','KS');
INSERT INTO "log" VALUES(2,3,1.76722560000000190731e+09,1,'automatic','9H');
INSERT INTO "log" VALUES(2,4,1.76722560000000190731e+09,0,'automatic','8S');
INSERT INTO "log" VALUES(2,5,1.76722560000000190731e+09,1,'automatic','2H');
INSERT INTO "log" VALUES(2,6,1.76722560000000190731e+09,0,'automatic','7S');
INSERT INTO "log" VALUES(2,7,1.76722560000000190731e+09,1,'automatic','KC');
INSERT INTO "log" VALUES(2,8,1.76722560000000190731e+09,0,'automatic','4S');
INSERT INTO "log" VALUES(2,9,1.76722560000000190731e+09,1,'automatic','4C');
INSERT INTO "log" VALUES(2,10,1.76722560000000190731e+09,0,'automatic','AC');
INSERT INTO "log" VALUES(2,11,1.76722560000000190731e+09,1,'automatic','AD');
INSERT INTO "log" VALUES(2,12,1.76722560000000190731e+09,1,'automatic','TD');
INSERT INTO "log" VALUES(2,13,1.76722560000000190731e+09,0,'automatic','TC');
INSERT INTO "log" VALUES(2,14,1.76722560000000309936e+09,1,'computer','beg');
INSERT INTO "log" VALUES(3,0,1.76722560000000309936e+09,1,'person','stand');
CREATE TABLE messages (
    game_id INTEGER NOT NULL REFERENCES games,
    kind TEXT NOT NULL,
    seat INTEGER NOT NULL,          -- -1 for a message to everyone
    channel_id INTEGER,
    message_id INTEGER,
    posts INTEGER NOT NULL,
    occasion INTEGER,
    refused INTEGER NOT NULL,
    PRIMARY KEY (game_id, kind, seat)
) WITHOUT ROWID;
INSERT INTO "messages" VALUES(2,'dm',0,1456074443980800020,1456074443980800038,1,NULL,0);
INSERT INTO "messages" VALUES(2,'table',-1,300,1456074443980800034,1,NULL,0);
INSERT INTO "messages" VALUES(3,'dm',0,1456074443980800114,1456074443980800124,1,0,0);
INSERT INTO "messages" VALUES(3,'dm',1,1456074443980800106,1456074443980800125,1,0,0);
INSERT INTO "messages" VALUES(3,'table',-1,1456074443980800119,1456074443980800122,1,NULL,0);
CREATE TABLE outages (began REAL NOT NULL, ended REAL NOT NULL);
CREATE TABLE pairings (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    first INTEGER NOT NULL REFERENCES "entrants",
    second INTEGER REFERENCES "entrants",  -- NULL for a bye
    game_id INTEGER UNIQUE REFERENCES games,
    outcome TEXT,
    margin INTEGER NOT NULL DEFAULT 0,
    ruled INTEGER NOT NULL DEFAULT 0,  -- by a moderator
    ended_at REAL, forfeit INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, round, number)
);
INSERT INTO "pairings" VALUES(1,2,1,1,6,4,3,NULL,0,0,NULL,0);
INSERT INTO "pairings" VALUES(2,2,1,2,5,NULL,NULL,'first',0,0,1.76722560000000309936e+09,0);
CREATE TABLE people (
    user_id INTEGER PRIMARY KEY,
    dms INTEGER NOT NULL DEFAULT 1,
    auto_play INTEGER NOT NULL DEFAULT 0,
    dm_channel_id INTEGER
, listed INTEGER NOT NULL DEFAULT 1, pictures INTEGER NOT NULL DEFAULT 1, notices TEXT NOT NULL DEFAULT 'turns', language TEXT NOT NULL DEFAULT '', locale TEXT NOT NULL DEFAULT 'en');
INSERT INTO "people" VALUES(1,1,1,1456074443980800020,1,1,'turns','','en');
INSERT INTO "people" VALUES(2,1,0,1456074443980800106,1,1,'turns','','en');
INSERT INTO "people" VALUES(3,1,0,1456074443980800110,1,1,'turns','','en');
INSERT INTO "people" VALUES(4,1,0,1456074443980800114,1,1,'turns','','en');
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
    games INTEGER, rivals INTEGER NOT NULL DEFAULT 15, played INTEGER NOT NULL DEFAULT 2, resigned INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (result_id, seat)
) WITHOUT ROWID;
INSERT INTO "placings" VALUES(1,0,1,0,22,1,0,0,0,1,22,1,1,NULL,NULL,NULL,2,2,0);
CREATE TABLE "posts" (            -- messages that belong to no game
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
INSERT INTO "posts" VALUES('role call',100,1,0,300,NULL,0,0);
INSERT INTO "posts" VALUES('role call',100,2,0,300,NULL,0,0);
INSERT INTO "posts" VALUES('tournament',100,1,0,300,1456074443980800072,1,1);
INSERT INTO "posts" VALUES('tournament',100,2,0,300,1456074443980800103,1,1);
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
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
, casual INTEGER NOT NULL DEFAULT 0, winners TEXT NOT NULL DEFAULT '[]');
INSERT INTO "results" VALUES(1,1,100,1,1.76722560000000095364e+09,1,0,'[22, 0]',0,0,0,'[0]');
CREATE TABLE reviews (
    user_id INTEGER NOT NULL,
    source TEXT NOT NULL,           -- 'game' or 'deals'
    subject INTEGER NOT NULL,       -- the game's id, or the attempt's
    played_at REAL NOT NULL,
    judged INTEGER NOT NULL,        -- decisions
    given_away REAL NOT NULL,       -- points
    PRIMARY KEY (user_id, source, subject)
) WITHOUT ROWID;
INSERT INTO "reviews" VALUES(1,'game',1,1.76722560000000095364e+09,1,0.0);
CREATE TABLE seasons (              -- what each closed season's podium ranks. With no row, points.
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    podium_by TEXT NOT NULL,
    PRIMARY KEY (guild_id, season)
) WITHOUT ROWID;
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    invited INTEGER NOT NULL, username TEXT NOT NULL DEFAULT '', final_message_id INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1,'Ann',0,'Ann',1456074443980800022);
INSERT INTO "seats" VALUES(1,1,NULL,'',0,'',NULL);
INSERT INTO "seats" VALUES(2,0,1,'Ann',0,'Ann',NULL);
INSERT INTO "seats" VALUES(2,1,NULL,'',0,'',NULL);
INSERT INTO "seats" VALUES(3,0,4,'Dan',0,'Dan',NULL);
INSERT INTO "seats" VALUES(3,1,2,'Bob',0,'Bob',NULL);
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
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL DEFAULT 1,
    rules TEXT NOT NULL DEFAULT '{}',
    clock TEXT NOT NULL DEFAULT 'live'
, language TEXT NOT NULL DEFAULT '', locale TEXT NOT NULL DEFAULT 'en', timezone TEXT NOT NULL DEFAULT '', podium_by TEXT NOT NULL DEFAULT 'points');
INSERT INTO "servers" VALUES(100,1,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}','live','','en','Europe/Madrid','points');
CREATE TABLE "set_players" (             -- who opened a set in which server
    guild_id INTEGER NOT NULL,
    set_id INTEGER NOT NULL REFERENCES deal_sets,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (guild_id, set_id, user_id)
) WITHOUT ROWID;
INSERT INTO "set_players" VALUES(100,1,2,'Bob','Bob');
CREATE TABLE spent_attempts (set_id INTEGER NOT NULL REFERENCES deal_sets, mark BLOB NOT NULL);
CREATE TABLE stale_ratings (
    guild_id INTEGER PRIMARY KEY,
    result_id INTEGER NOT NULL      -- the first that has yet to be rated again after a void
);
CREATE TABLE steps (key TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "steps" VALUES('daily:shuffle:1');
INSERT INTO "steps" VALUES('tournament:1:open');
INSERT INTO "steps" VALUES('tournament:2:after:0');
INSERT INTO "steps" VALUES('tournament:2:table:1:1767225600.000003');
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
INSERT INTO "totals" VALUES(100,0,1,1,22,1,1);
INSERT INTO "totals" VALUES(100,1,1,1,22,1,1);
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
, put_off INTEGER NOT NULL DEFAULT 0, format TEXT NOT NULL DEFAULT 'swiss', deals INTEGER NOT NULL DEFAULT 0, days INTEGER NOT NULL DEFAULT 0, set_id INTEGER REFERENCES deal_sets, organiser_id INTEGER, season INTEGER);
INSERT INTO "tournaments" VALUES(1,100,300,'Winter','{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1.76722560000000309936e+09,NULL,1,NULL,1,NULL,0,0,0,'duplicate',5,3,3,1456074443980800013,NULL);
INSERT INTO "tournaments" VALUES(2,100,300,'Cup','{"target": 11, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1.76722560000000309936e+09,2,0,NULL,2,NULL,0,0,0,'swiss',0,0,NULL,1456074443980800013,NULL);
CREATE TABLE upkeep (erased INTEGER NOT NULL);
INSERT INTO "upkeep" VALUES(0);
CREATE TABLE uptime (alive_at REAL);
INSERT INTO "uptime" VALUES(1.76722560000000309936e+09);
CREATE INDEX games_by_channel ON games (channel_id);
CREATE INDEX seats_by_user ON seats (user_id, game_id);
CREATE INDEX results_by_guild ON results (guild_id);
CREATE INDEX placings_by_user ON placings (user_id, result_id);
CREATE INDEX unlisted ON people (user_id) WHERE NOT listed;
CREATE INDEX unclosed_sets ON deal_sets (ends_at) WHERE NOT closed;
CREATE INDEX entrants_by_user ON "set_players" (user_id, guild_id);
CREATE INDEX open_games_by_server ON games (guild_id) WHERE ending IS NULL;
CREATE INDEX tournaments_by_server ON tournaments (guild_id, starts_at);
CREATE INDEX unfinished_tournaments ON tournaments (id) WHERE closed IS NULL OR changes > placed;
CREATE INDEX competitors_by_tournament ON "entrants" (tournament_id);
CREATE INDEX competitors_by_user ON "entrants" (user_id);
CREATE UNIQUE INDEX open_games ON games (channel_id) WHERE ending IS NULL AND place != 'guest';
CREATE INDEX kept_posts ON posts (guild_id) WHERE kept;
CREATE INDEX tournaments_by_set ON tournaments (set_id) WHERE set_id IS NOT NULL;
CREATE INDEX tournament_games ON games (parent_id) WHERE kind = 'tournament';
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('attempts',3);
INSERT INTO "sqlite_sequence" VALUES('games',3);
INSERT INTO "sqlite_sequence" VALUES('deal_sets',3);
INSERT INTO "sqlite_sequence" VALUES('tournaments',2);
INSERT INTO "sqlite_sequence" VALUES('entrants',6);
COMMIT;
