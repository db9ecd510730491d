-- A database as format 2 wrote it. Every later release must open it, so never edit it.
PRAGMA application_id = 1094010451;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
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
INSERT INTO "attempts" VALUES(1,1,2,'[["stand", "7S", "TC", "3H", "3S", "6H", "7C", "6C", "KD", "8D", "3D", "2D", "9D"], ["stand", "TD", "KD"]]','[-10]',NULL,0);
CREATE TABLE challenges (
    set_id INTEGER PRIMARY KEY REFERENCES deal_sets,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    from_id INTEGER NOT NULL,
    to_id INTEGER NOT NULL,
    declined INTEGER NOT NULL DEFAULT 0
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
CREATE TABLE competitors (          -- a tournament's entrants
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'in',
    place INTEGER                   -- at the end, with any points
);
INSERT INTO "competitors" VALUES(1,1,1,'Ada','Ada','in',NULL);
INSERT INTO "competitors" VALUES(2,1,2,'Zoë','Zoë','in',NULL);
INSERT INTO "competitors" VALUES(3,1,3,'Cy','Cy','in',NULL);
INSERT INTO "competitors" VALUES(4,1,4,'Di','Di','in',NULL);
CREATE TABLE deal_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret BLOB NOT NULL,
    deals TEXT NOT NULL,            -- JSON: each one's candidate, the computer's line, and par
    par INTEGER NOT NULL,
    day TEXT UNIQUE,                -- an ISO date; NULL for a challenge or a spare
    ends_at REAL,                   -- NULL for a spare
    closed INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "deal_sets" VALUES(1,X'3F8A3A99938D78A5E6F6CB27CC505024CEFD1C5FBF6E901B8C7BC8203DE26C2B','[[0, ["beg", "give", "2D", "3D", "3H", "3S", "6H", "7S", "9D", "8D", "KD", "6C", "7C", "TC"], -9], [1, ["stand", "4C", "4H", "7H", "8H", "9H", "AH", "7C", "9D", "TD", "KD", "JH", "TS"], -10], [2, ["stand", "AC", "5C", "7S", "AS", "4H", "9D", "7D", "TD", "6C", "TC", "QD", "8C"], -1], [3, ["beg", "run", "AD", "4H", "KD", "5S", "4S", "8S", "5C", "4C", "8H", "QH", "6S", "TS", "8C", "6C", "TH", "AH", "9S", "JS", "TC", "QC", "2D", "JC", "6D", "QS"], -7], [4, ["stand", "AD", "9D", "2S", "3S", "2C", "6C", "6S", "KS", "AH", "5D", "QC", "AC"], 9]]',-18,'2026-01-01',1767312000.0,0);
INSERT INTO "deal_sets" VALUES(2,X'438E6D223DB7C3DDA53D2984F80EA9A8DC63F1562CD765C2D8AC39EEBAD4C67C','[[0, ["beg", "give", "2S", "3S", "9S", "2C", "TS", "5C", "JC", "7C", "3D", "2D", "5D", "4D"], -4], [1, ["stand", "5H", "2H", "5C", "7C", "9H", "7H", "JC", "TC", "AD", "9D", "3S", "TS"], -10], [2, ["beg", "give", "6H", "QH", "2S", "QS", "6D", "2D", "7D", "TD", "KC", "8D", "5C", "KD"], -7], [3, ["beg", "run", "AC", "2D", "KC", "3H", "2H", "4S", "3S", "5S", "4D", "8D", "6H", "5D", "TS", "TD", "QH", "KD", "9C", "AD"], -7], [4, ["beg", "run", "2S", "TS", "AD", "TD", "6H", "2H", "8C", "3C", "KH", "8H", "KC", "JC", "3D", "9S", "9D", "9H", "QD", "TH"], -16]]',-44,NULL,NULL,0);
CREATE TABLE entrants (             -- who opened a set in which server
    guild_id INTEGER NOT NULL,
    set_id INTEGER NOT NULL REFERENCES deal_sets,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (guild_id, set_id, user_id)
) WITHOUT ROWID;
INSERT INTO "entrants" VALUES(100,1,2,'Zoë','Zoë');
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
, kind TEXT NOT NULL DEFAULT 'ranked', rematch_of INTEGER, stopped_at REAL, final_message_id INTEGER, shown_due_at REAL, series TEXT NOT NULL DEFAULT '[]', last_hand_at REAL);
INSERT INTO "games" VALUES(1,100,300,NULL,1,'{"target": 31, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'D2D9CE67381B197630BE6D54CDCD60F9D810E72A00E2AB557475BDA10F319E01',1,NULL,NULL,'resigned','ranked',NULL,NULL,1456074443980800019,NULL,'[]',NULL);
INSERT INTO "games" VALUES(2,100,300,NULL,1,'{"target": 21, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'slow','normal',0,X'713380B66AB76E9DCBB13E421651656B589B5F687AA8E13BCB386621FD05422E',1,1767312000.0,1767268800.0,NULL,'ranked',NULL,NULL,NULL,1767312000.0,'[]',NULL);
INSERT INTO "games" VALUES(3,100,1456074443980800115,300,3,'{"target": 11, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'E2E8C0B1405347F8AC870C997E3C9B7C23A702D7916B7F8639B40D096FABE94C',1,NULL,NULL,'played','tournament',NULL,NULL,1456074443980800123,NULL,'[]',1767226200.0);
INSERT INTO "games" VALUES(4,100,1456074443980800117,300,2,'{"target": 11, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'131B6F3F70BCE63DCA411BE83B0948FF2B28F36B979817E6779CD9BA2862C8A2',1,1767225690.0,1767225645.0,NULL,'tournament',NULL,NULL,NULL,NULL,'[]',1767226200.0);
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
INSERT INTO "log" VALUES(1,1,1767225600.0,0,'person','TC');
INSERT INTO "log" VALUES(1,2,1767225600.0,1,'person','KC');
INSERT INTO "log" VALUES(1,3,1767225600.0,1,'person','TD');
INSERT INTO "log" VALUES(1,4,1767225600.0,0,'person','4S');
INSERT INTO "log" VALUES(1,5,1767225600.0,1,'person','AD');
INSERT INTO "log" VALUES(1,6,1767225600.0,0,'person','8S');
INSERT INTO "log" VALUES(1,7,1767225600.0,1,'person','9H');
INSERT INTO "log" VALUES(1,8,1767225600.0,0,'person','7S');
INSERT INTO "log" VALUES(1,9,1767225600.0,1,'person','2H');
INSERT INTO "log" VALUES(1,10,1767225600.0,0,'person','AC');
INSERT INTO "log" VALUES(1,11,1767225600.0,1,'automatic','4C');
INSERT INTO "log" VALUES(1,12,1767225600.0,0,'automatic','KS');
INSERT INTO "log" VALUES(1,13,1767225600.0,1,'person','resign');
INSERT INTO "log" VALUES(2,0,1767225600.0,1,'person','stand');
INSERT INTO "log" VALUES(2,1,1767225600.0,1,'person','5D');
INSERT INTO "log" VALUES(2,2,1767225600.0,0,'person','6D');
INSERT INTO "log" VALUES(2,3,1767225600.0,0,'person','9H');
INSERT INTO "log" VALUES(2,4,1767225600.0,1,'person','2H');
INSERT INTO "log" VALUES(2,5,1767225600.0,0,'person','5S');
INSERT INTO "log" VALUES(2,6,1767225600.0,1,'person','6S');
INSERT INTO "log" VALUES(2,7,1767225600.0,1,'person','KS');
INSERT INTO "log" VALUES(2,8,1767225600.0,0,'person','TS');
INSERT INTO "log" VALUES(2,9,1767225600.0,1,'person','5C');
INSERT INTO "log" VALUES(2,10,1767225600.0,0,'person','9C');
INSERT INTO "log" VALUES(2,11,1767225600.0,0,'automatic','3H');
INSERT INTO "log" VALUES(2,12,1767225600.0,1,'automatic','2D');
INSERT INTO "log" VALUES(2,13,1767225600.0,0,'person','beg');
INSERT INTO "log" VALUES(2,14,1767225600.0,1,'person','run');
INSERT INTO "log" VALUES(2,15,1767225600.0,0,'person','4C');
INSERT INTO "log" VALUES(3,0,1767225600.0,1,'person','stand');
INSERT INTO "log" VALUES(3,1,1767225600.0,1,'person','3D');
INSERT INTO "log" VALUES(3,2,1767225600.0,0,'person','AD');
INSERT INTO "log" VALUES(3,3,1767225600.0,0,'person','4C');
INSERT INTO "log" VALUES(3,4,1767225600.0,1,'person','7C');
INSERT INTO "log" VALUES(3,5,1767225600.0,1,'person','5S');
INSERT INTO "log" VALUES(3,6,1767225600.0,0,'person','TS');
INSERT INTO "log" VALUES(3,7,1767225600.0,0,'person','9C');
INSERT INTO "log" VALUES(3,8,1767225600.0,1,'person','8C');
INSERT INTO "log" VALUES(3,9,1767225600.0,0,'person','AH');
INSERT INTO "log" VALUES(3,10,1767225600.0,1,'person','9S');
INSERT INTO "log" VALUES(3,11,1767225600.0,0,'automatic','TD');
INSERT INTO "log" VALUES(3,12,1767225600.0,1,'automatic','AS');
INSERT INTO "log" VALUES(4,0,1767225600.0,1,'person','stand');
INSERT INTO "log" VALUES(4,1,1767225600.0,1,'person','4S');
INSERT INTO "log" VALUES(4,2,1767225600.0,0,'person','2S');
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
INSERT INTO "messages" VALUES(2,'dm',0,1456074443980800023,1456074443980800060,1767225600.0,1,NULL,0);
INSERT INTO "messages" VALUES(2,'dm',1,1456074443980800059,1456074443980800061,1767225600.0,1,NULL,0);
INSERT INTO "messages" VALUES(2,'table',-1,300,1456074443980800055,1767225600.0,1,NULL,0);
INSERT INTO "messages" VALUES(4,'dm',0,1456074443980800024,1456074443980800155,1767225600.0,2,4,0);
INSERT INTO "messages" VALUES(4,'dm',1,1456074443980800112,1456074443980800122,1767225600.0,1,0,0);
INSERT INTO "messages" VALUES(4,'table',-1,1456074443980800117,1456074443980800125,1767225600.0,1,NULL,0);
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
INSERT INTO "pairings" VALUES(1,1,1,1,3,1,3,'first',14,0,1767225600.0);
INSERT INTO "pairings" VALUES(2,1,1,2,2,4,4,NULL,0,0,NULL);
CREATE TABLE people (
    user_id INTEGER PRIMARY KEY,
    dms INTEGER NOT NULL DEFAULT 1,
    auto_play INTEGER NOT NULL DEFAULT 0,
    dm_channel_id INTEGER
, listed INTEGER NOT NULL DEFAULT 1, pictures INTEGER NOT NULL DEFAULT 1, notices TEXT NOT NULL DEFAULT 'turns', language TEXT NOT NULL DEFAULT '', locale TEXT NOT NULL DEFAULT 'en');
INSERT INTO "people" VALUES(1,1,0,1456074443980800023,1,0,'turns','','en');
INSERT INTO "people" VALUES(2,1,0,1456074443980800024,1,0,'turns','','en');
INSERT INTO "people" VALUES(3,1,0,1456074443980800059,1,0,'turns','','en');
INSERT INTO "people" VALUES(4,1,0,1456074443980800112,0,0,'turns','es','en');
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
INSERT INTO "placings" VALUES(1,0,1,0,0,1,0,0,0,1,-14,0,0,2.76353894931404973087e+01,8.06590141354368,1,2,2,0);
INSERT INTO "placings" VALUES(1,1,2,1,14,2,1,0,0,0,0,1,0,2.23646105068595026912e+01,8.06590141354368,1,1,2,1);
INSERT INTO "placings" VALUES(2,0,3,0,14,1,0,0,0,0,0,1,0,NULL,NULL,NULL,2,2,0);
INSERT INTO "placings" VALUES(2,1,1,1,0,2,0,0,0,1,-14,0,0,NULL,NULL,NULL,1,2,0);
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
INSERT INTO "posts" VALUES('tournament',100,1,300,1456074443980800103,1,1);
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(100,1,2.76353894931404973087e+01,8.06590141354368,1);
INSERT INTO "ratings" VALUES(100,2,2.23646105068595026912e+01,8.06590141354368,1);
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
INSERT INTO "results" VALUES(1,1,100,1,1767225600.0,0,1,'[0, 14]',0,0,0,'[0]');
INSERT INTO "results" VALUES(2,3,100,1,1767225600.0,0,0,'[14, 0]',0,0,0,'[0]');
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    invited INTEGER NOT NULL, username TEXT NOT NULL DEFAULT '', final_message_id INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1,'Ada',0,'Ada',1456074443980800025);
INSERT INTO "seats" VALUES(1,1,2,'Zoë',0,'Zoë',1456074443980800026);
INSERT INTO "seats" VALUES(2,0,1,'Ada',0,'Ada',NULL);
INSERT INTO "seats" VALUES(2,1,3,'Cy',0,'Cy',NULL);
INSERT INTO "seats" VALUES(3,0,3,'Cy',0,'Cy',1456074443980800132);
INSERT INTO "seats" VALUES(3,1,1,'Ada',0,'Ada',1456074443980800120);
INSERT INTO "seats" VALUES(4,0,2,'Zoë',0,'Zoë',NULL);
INSERT INTO "seats" VALUES(4,1,4,'Di',0,'Di',NULL);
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
, language TEXT NOT NULL DEFAULT '', locale TEXT NOT NULL DEFAULT 'en');
CREATE TABLE spent_attempts (set_id INTEGER NOT NULL REFERENCES deal_sets, mark BLOB NOT NULL);
CREATE TABLE stale_ratings (
    guild_id INTEGER PRIMARY KEY,
    result_id INTEGER NOT NULL      -- the first that has yet to be rated again after a void
);
CREATE TABLE steps (key TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "steps" VALUES('daily:shuffle:1');
INSERT INTO "steps" VALUES('tournament:1:after:0');
INSERT INTO "steps" VALUES('tournament:1:result:1');
INSERT INTO "steps" VALUES('tournament:1:table:1');
INSERT INTO "steps" VALUES('tournament:1:table:2');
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
INSERT INTO "totals" VALUES(100,0,0,1,0,2,1);
INSERT INTO "totals" VALUES(100,0,0,2,14,1,0);
INSERT INTO "totals" VALUES(100,0,0,3,14,1,1);
INSERT INTO "totals" VALUES(100,1,0,1,0,2,1);
INSERT INTO "totals" VALUES(100,1,0,2,14,1,0);
INSERT INTO "totals" VALUES(100,1,0,3,14,1,1);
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
INSERT INTO "tournaments" VALUES(1,100,300,'Cup','{"target": 11, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1767225600.0,2,0,NULL,2,NULL,0,0);
CREATE TABLE upkeep (erased INTEGER NOT NULL);
INSERT INTO "upkeep" VALUES(0);
CREATE TABLE uptime (alive_at REAL);
INSERT INTO "uptime" VALUES(1767225600.0);
CREATE INDEX games_by_channel ON games (channel_id);
CREATE INDEX seats_by_user ON seats (user_id, game_id);
CREATE INDEX results_by_guild ON results (guild_id);
CREATE INDEX placings_by_user ON placings (user_id, result_id);
CREATE INDEX unlisted ON people (user_id) WHERE NOT listed;
CREATE INDEX unclosed_sets ON deal_sets (ends_at) WHERE NOT closed;
CREATE INDEX entrants_by_user ON entrants (user_id, guild_id);
CREATE UNIQUE INDEX open_games ON games (channel_id) WHERE ending IS NULL AND channel_id IS NOT parent_id;
CREATE INDEX open_games_by_server ON games (guild_id) WHERE ending IS NULL;
CREATE INDEX tournaments_by_server ON tournaments (guild_id, starts_at);
CREATE INDEX unfinished_tournaments ON tournaments (id) WHERE closed IS NULL OR changes > placed;
CREATE INDEX competitors_by_tournament ON competitors (tournament_id);
CREATE INDEX competitors_by_user ON competitors (user_id);
CREATE INDEX kept_posts ON posts (guild_id) WHERE kept;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',4);
INSERT INTO "sqlite_sequence" VALUES('deal_sets',2);
INSERT INTO "sqlite_sequence" VALUES('attempts',1);
INSERT INTO "sqlite_sequence" VALUES('tournaments',1);
INSERT INTO "sqlite_sequence" VALUES('competitors',4);
COMMIT;
