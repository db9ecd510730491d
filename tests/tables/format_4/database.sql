-- A database as format 4 wrote it. Every later release must open it, so never edit it.
PRAGMA application_id = 1094010451;
PRAGMA user_version = 4;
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
INSERT INTO "attempts" VALUES(1,1,1456074443980800010,'[["stand", "2S", "TS", "9S", "7C", "3S", "5C", "JC", "2C", "5D", "4D", "3D", "2D"], ["stand", "TC", "JC", "3S", "TS", "7H", "9H", "2H", "5H", "5C", "7C", "AD", "9D"], ["stand", "QS", "2S", "6H", "QH", "KC", "KD", "5C", "8D", "TD", "7D", "2D", "6D"], ["beg", "give", "8D", "KD", "4S", "3S", "TD", "QH", "5D", "6H", "4D", "AC", "2D", "KC"], ["stand", "9S", "TS", "6H", "TH", "2S", "AD", "8H", "QD", "2H", "9D", "TD", "3D"]]','[-5, -10, -8, -1, 0]',-24,0,1);
INSERT INTO "attempts" VALUES(2,1,1456074443980800009,'[["stand", "2S", "TS", "3D", "4D", "7C", "JC", "3S", "5C", "9S", "2C", "5D", "2D"], ["stand", "TC", "JC"]]','[-5]',NULL,0,0);
INSERT INTO "attempts" VALUES(3,3,1456074443980800008,'[["stand", "KS", "QS", "9S", "JC", "5H", "7H", "9D", "5D", "3C", "7C", "5C", "9C"], ["stand", "5S", "8H", "7H", "JH", "8S", "4H", "5C", "JC", "5D", "9D", "4D", "9H"], ["stand", "4C", "7C", "AH", "JH", "7H", "5H", "AD", "QC", "JD", "QS", "7D", "7S"], ["stand", "9S", "8S", "5S", "4H", "JH", "2H", "5H", "8D", "QD", "4D", "KD", "QC"], ["stand", "KS", "9S", "5S", "5D", "4H", "JH", "9C", "8C", "3D", "JC", "2D", "5C"]]','[5, -1, 10, -5, -5]',4,0,0);
INSERT INTO "attempts" VALUES(4,3,1456074443980800010,'[["stand", "KS", "9S", "5S", "4H", "JH", "JC", "9C", "8C", "3D", "5D", "5C", "2D"]]','[-5]',NULL,0,1);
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
    daily_post INTEGER NOT NULL,
    month INTEGER,
    role_id INTEGER,
    role_called_at REAL NOT NULL
, made_role_id INTEGER);
CREATE TABLE daily_players (
    user_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,      -- where they last opened the daily
    remind INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "daily_players" VALUES(1456074443980800009,1456074443980800004,1);
INSERT INTO "daily_players" VALUES(1456074443980800010,1456074443980800004,0);
CREATE TABLE daily_servers (        -- where the daily is played. Server 0 is for DMs that follow the host.
    guild_id INTEGER PRIMARY KEY,
    day TEXT NOT NULL,              -- the last date that was opened there
    zone TEXT NOT NULL DEFAULT '',  -- that its dates follow; empty for the host's, as before this format
    channel_id INTEGER NOT NULL DEFAULT 0  -- where members last opened it
);
INSERT INTO "daily_servers" VALUES(1456074443980800004,'2025-12-31','America/Port_of_Spain',1456074443980800007);
CREATE TABLE deal_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret BLOB NOT NULL,
    deals TEXT NOT NULL,            -- JSON: each one's candidate, the computer's line, and par
    par INTEGER NOT NULL,
    day TEXT UNIQUE,                -- an ISO date; NULL for a challenge or a spare
    ends_at REAL,                   -- NULL for a spare
    closed INTEGER NOT NULL DEFAULT 0
, shuffled INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL DEFAULT '');
INSERT INTO "deal_sets" VALUES(1,X'438E6D223DB7C3DDA53D2984F80EA9A8DC63F1562CD765C2D8AC39EEBAD4C67C','[[0, ["beg", "give", "2S", "3S", "9S", "2C", "TS", "5C", "JC", "7C", "3D", "2D", "5D", "4D"], -4], [1, ["stand", "5H", "2H", "5C", "7C", "9H", "7H", "JC", "TC", "AD", "9D", "3S", "TS"], -10], [2, ["beg", "give", "6H", "QH", "2S", "QS", "6D", "2D", "7D", "TD", "KC", "8D", "5C", "KD"], -7], [3, ["beg", "run", "AC", "2D", "KC", "3H", "2H", "4S", "3S", "5S", "4D", "8D", "6H", "5D", "TS", "TD", "QH", "KD", "9C", "AD"], -7], [4, ["beg", "run", "2S", "TS", "AD", "TD", "6H", "2H", "8C", "3C", "KH", "8H", "KC", "JC", "3D", "9S", "9D", "9H", "QD", "TH"], -16]]',-44,'2025-12-31',1767240000.0,0,0,'daily');
INSERT INTO "deal_sets" VALUES(2,X'2508B69DCDBBBE7A33AEE7C86DAEF652DA6393C6F246516291A5D400E25053D3','[[0, ["beg", "run", "2D", "4D", "AH", "2H", "2C", "4C", "7S", "4S", "9D", "5D", "TD", "6D", "JD", "3C", "JC", "5C", "AS", "9S", "AD", "8C", "8H", "6H", "TH", "9C"], 6], [1, ["beg", "run", "2C", "4C", "AH", "7H", "5D", "6S", "5C", "7C", "KH", "6H", "8S", "7S", "8C", "6C", "9C", "5H", "6D", "TS", "8D", "TC", "KS", "QS", "JH", "QC"], 7], [2, ["stand", "3H", "6H", "AC", "2C", "8D", "6D", "TS", "4H", "KH", "TH", "5C", "JC"], 2], [3, ["beg", "give", "6S", "4S", "6D", "4D", "7H", "9H", "AC", "2C", "5S", "JH", "6C", "KD"], 3], [4, ["stand", "2H", "3H", "6H", "9H", "7C", "KC", "7D", "TS", "8S", "9D", "JS", "KD"], 11]]',29,NULL,NULL,0,0,'');
INSERT INTO "deal_sets" VALUES(3,X'E2E8C0B1405347F8AC870C997E3C9B7C23A702D7916B7F8639B40D096FABE94C','[[0, ["beg", "give", "5S", "9S", "4H", "JH", "9C", "5C", "KS", "5D", "8C", "2D", "3D", "JC"], -4], [1, ["stand", "4C", "7C", "AH", "JH", "7D", "5H", "7S", "JD", "QS", "AD", "QC", "7H"], 0], [2, ["stand", "5H", "7H", "3C", "5C", "5D", "9D", "9C", "7C", "JC", "9S", "KS", "QS"], 5], [3, ["stand", "5S", "4D", "5D", "9D", "5C", "JC", "8S", "4H", "7H", "9H", "JH", "8H"], -1], [4, ["beg", "give", "5S", "8S", "2H", "5H", "9S", "4H", "JH", "8D", "QD", "4D", "KD", "QC"], -4]]',-4,NULL,1.76731200000000405309e+09,0,1,'duplicate');
CREATE TABLE "entrants" (          -- a tournament's entrants
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'in',
    place INTEGER                   -- at the end, with any points
, stays INTEGER NOT NULL DEFAULT 0, lines TEXT, scores TEXT);
INSERT INTO "entrants" VALUES(1,1,1456074443980800008,'Ann','Ann','in',NULL,0,NULL,NULL);
INSERT INTO "entrants" VALUES(2,1,1456074443980800010,'Cat','Cat','in',NULL,0,NULL,NULL);
INSERT INTO "entrants" VALUES(3,2,1456074443980800010,'Cat','Cat','in',NULL,0,NULL,NULL);
INSERT INTO "entrants" VALUES(4,2,1456074443980800011,'Dan','Dan','in',NULL,0,NULL,NULL);
INSERT INTO "entrants" VALUES(5,2,1456074443980800013,'Mod','Mod','in',NULL,0,NULL,NULL);
CREATE TABLE erased_exclusions (    -- excluded members who have erased their data
    guild_id INTEGER NOT NULL,
    secret BLOB NOT NULL,
    mark BLOB NOT NULL              -- a hash of the member's id, keyed with the secret
);
CREATE TABLE erasures_done (ticket BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE exclusions (           -- whom a server's moderators keep off its boards and tournaments
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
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
, kind TEXT NOT NULL DEFAULT 'ranked', rematch_of INTEGER, stopped_at REAL, final_message_id INTEGER, shown_due_at REAL, last_hand_at REAL, place TEXT NOT NULL DEFAULT 'channel', first_rules TEXT, hinted INTEGER NOT NULL DEFAULT 0, partners INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,1456074443980800004,1456074443980800007,NULL,1456074443980800008,'{"target": 31, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false, "lively": true}',1,'live','normal',0,X'D2D9CE67381B197630BE6D54CDCD60F9D810E72A00E2AB557475BDA10F319E01',1,NULL,NULL,'played','ranked',NULL,NULL,1456074443980800017,NULL,NULL,'channel',NULL,0,0);
INSERT INTO "games" VALUES(2,1456074443980800004,1456074443980800007,NULL,1456074443980800008,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false, "lively": true}',1,'slow','normal',0,X'713380B66AB76E9DCBB13E421651656B589B5F687AA8E13BCB386621FD05422E',1,1.76731200000000405309e+09,1.76731200000000405309e+09,NULL,'ranked',NULL,NULL,NULL,1.76731200000000405309e+09,NULL,'channel',NULL,0,1);
INSERT INTO "games" VALUES(3,1456074443980800004,1456074443980800570,NULL,1456074443980800010,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false, "lively": false}',1,'live','normal',0,X'3F8A3A99938D78A5E6F6CB27CC505024CEFD1C5FBF6E901B8C7BC8203DE26C2B',0,1.76731200000000405309e+09,NULL,NULL,'ranked',NULL,NULL,NULL,NULL,NULL,'channel',NULL,0,1);
INSERT INTO "games" VALUES(4,1456074443980800004,1456074443980800694,1456074443980800007,1456074443980800010,'{"target": 11, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false, "lively": false}',1,'live','normal',0,X'131B6F3F70BCE63DCA411BE83B0948FF2B28F36B979817E6779CD9BA2862C8A2',1,1.76722569000000405306e+09,1.76722564500000405311e+09,NULL,'tournament',NULL,NULL,NULL,NULL,1.76722620000000405307e+09,'thread',NULL,0,0);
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
INSERT INTO "log" VALUES(1,1,1767225600.0,0,'person','JD');
INSERT INTO "log" VALUES(1,2,1767225600.0,1,'person','8D');
INSERT INTO "log" VALUES(1,3,1767225600.0,0,'person','9C');
INSERT INTO "log" VALUES(1,4,1767225600.0,1,'person','7C');
INSERT INTO "log" VALUES(1,5,1767225600.0,0,'person','QC');
INSERT INTO "log" VALUES(1,6,1767225600.0,1,'person','6D');
INSERT INTO "log" VALUES(1,7,1767225600.0,0,'person','JC');
INSERT INTO "log" VALUES(1,8,1767225600.0,1,'person','3S');
INSERT INTO "log" VALUES(1,9,1767225600.0,0,'person','2S');
INSERT INTO "log" VALUES(1,10,1767225600.0,1,'person','QS');
INSERT INTO "log" VALUES(1,11,1767225600.0,1,'automatic','9D');
INSERT INTO "log" VALUES(1,12,1767225600.0,0,'automatic','8C');
INSERT INTO "log" VALUES(1,13,1767225600.0,1,'person','stand');
INSERT INTO "log" VALUES(1,14,1767225600.0,1,'person','4S');
INSERT INTO "log" VALUES(1,15,1767225600.0,0,'person','KS');
INSERT INTO "log" VALUES(1,16,1767225600.0,0,'person','4C');
INSERT INTO "log" VALUES(1,17,1767225600.0,1,'person','QC');
INSERT INTO "log" VALUES(1,18,1767225600.0,1,'person','2D');
INSERT INTO "log" VALUES(1,19,1767225600.0,0,'person','5S');
INSERT INTO "log" VALUES(1,20,1767225600.0,1,'person','2S');
INSERT INTO "log" VALUES(1,21,1767225600.0,0,'person','TC');
INSERT INTO "log" VALUES(1,22,1767225600.0,0,'person','3C');
INSERT INTO "log" VALUES(1,23,1767225600.0,1,'person','JC');
INSERT INTO "log" VALUES(1,24,1767225600.0,1,'automatic','AH');
INSERT INTO "log" VALUES(1,25,1767225600.0,0,'automatic','8C');
INSERT INTO "log" VALUES(1,26,1767225600.0,0,'person','stand');
INSERT INTO "log" VALUES(1,27,1767225600.0,0,'person','JH');
INSERT INTO "log" VALUES(1,28,1767225600.0,1,'person','8H');
INSERT INTO "log" VALUES(1,29,1767225600.0,0,'person','KS');
INSERT INTO "log" VALUES(1,30,1767225600.0,1,'person','8C');
INSERT INTO "log" VALUES(1,31,1767225600.0,1,'person','3C');
INSERT INTO "log" VALUES(1,32,1767225600.0,0,'person','5C');
INSERT INTO "log" VALUES(1,33,1767225600.0,0,'person','TH');
INSERT INTO "log" VALUES(1,34,1767225600.0,1,'person','AD');
INSERT INTO "log" VALUES(1,35,1767225600.0,0,'person','KH');
INSERT INTO "log" VALUES(1,36,1767225600.0,1,'person','8D');
INSERT INTO "log" VALUES(1,37,1767225600.0,0,'automatic','4D');
INSERT INTO "log" VALUES(1,38,1767225600.0,1,'automatic','9C');
INSERT INTO "log" VALUES(1,39,1767225600.0,1,'person','stand');
INSERT INTO "log" VALUES(1,40,1767225600.0,1,'person','4H');
INSERT INTO "log" VALUES(1,41,1767225600.0,0,'person','6H');
INSERT INTO "log" VALUES(1,42,1767225600.0,0,'person','2D');
INSERT INTO "log" VALUES(1,43,1767225600.0,1,'person','6D');
INSERT INTO "log" VALUES(1,44,1767225600.0,1,'person','5S');
INSERT INTO "log" VALUES(1,45,1767225600.0,0,'person','4S');
INSERT INTO "log" VALUES(1,46,1767225600.0,1,'person','3D');
INSERT INTO "log" VALUES(1,47,1767225600.0,0,'person','7D');
INSERT INTO "log" VALUES(1,48,1767225600.0,0,'person','9S');
INSERT INTO "log" VALUES(1,49,1767225600.0,1,'person','8D');
INSERT INTO "log" VALUES(1,50,1767225600.0,0,'automatic','6C');
INSERT INTO "log" VALUES(1,51,1767225600.0,1,'automatic','TD');
INSERT INTO "log" VALUES(1,52,1767225600.0,0,'person','stand');
INSERT INTO "log" VALUES(1,53,1767225600.0,0,'person','KS');
INSERT INTO "log" VALUES(1,54,1767225600.0,1,'person','JS');
INSERT INTO "log" VALUES(1,55,1767225600.0,0,'person','8H');
INSERT INTO "log" VALUES(1,56,1767225600.0,1,'person','6S');
INSERT INTO "log" VALUES(1,57,1767225600.0,0,'person','AD');
INSERT INTO "log" VALUES(1,58,1767225600.0,1,'person','8D');
INSERT INTO "log" VALUES(1,59,1767225600.0,0,'person','KH');
INSERT INTO "log" VALUES(1,60,1767225600.0,1,'person','5S');
INSERT INTO "log" VALUES(1,61,1767225600.0,0,'person','QH');
INSERT INTO "log" VALUES(1,62,1767225600.0,1,'person','TD');
INSERT INTO "log" VALUES(1,63,1767225600.0,1,'automatic','7D');
INSERT INTO "log" VALUES(1,64,1767225600.0,0,'automatic','7C');
INSERT INTO "log" VALUES(1,65,1767225600.0,1,'person','stand');
INSERT INTO "log" VALUES(1,66,1767225600.0,1,'person','8D');
INSERT INTO "log" VALUES(1,67,1767225600.0,0,'person','5D');
INSERT INTO "log" VALUES(1,68,1767225600.0,1,'person','QH');
INSERT INTO "log" VALUES(1,69,1767225600.0,0,'person','AH');
INSERT INTO "log" VALUES(1,70,1767225600.0,0,'person','KS');
INSERT INTO "log" VALUES(1,71,1767225600.0,1,'person','TC');
INSERT INTO "log" VALUES(1,72,1767225600.0,0,'person','QS');
INSERT INTO "log" VALUES(1,73,1767225600.0,1,'person','TH');
INSERT INTO "log" VALUES(1,74,1767225600.0,1,'person','7C');
INSERT INTO "log" VALUES(1,75,1767225600.0,0,'person','9D');
INSERT INTO "log" VALUES(1,76,1767225600.0,1,'automatic','JC');
INSERT INTO "log" VALUES(1,77,1767225600.0,0,'automatic','7D');
INSERT INTO "log" VALUES(1,78,1767225600.0,0,'person','stand');
INSERT INTO "log" VALUES(1,79,1767225600.0,0,'person','5H');
INSERT INTO "log" VALUES(1,80,1767225600.0,1,'person','JH');
INSERT INTO "log" VALUES(1,81,1767225600.0,1,'person','JC');
INSERT INTO "log" VALUES(1,82,1767225600.0,0,'person','QC');
INSERT INTO "log" VALUES(1,83,1767225600.0,0,'person','KH');
INSERT INTO "log" VALUES(1,84,1767225600.0,1,'person','TC');
INSERT INTO "log" VALUES(1,85,1767225600.0,0,'person','9S');
INSERT INTO "log" VALUES(1,86,1767225600.0,1,'person','TS');
INSERT INTO "log" VALUES(1,87,1767225600.0,1,'person','6D');
INSERT INTO "log" VALUES(1,88,1767225600.0,0,'person','AH');
INSERT INTO "log" VALUES(1,89,1767225600.0,1,'automatic','6C');
INSERT INTO "log" VALUES(1,90,1767225600.0,0,'automatic','AS');
INSERT INTO "log" VALUES(1,91,1767225600.0,1,'person','stand');
INSERT INTO "log" VALUES(1,92,1767225600.0,1,'person','5D');
INSERT INTO "log" VALUES(1,93,1767225600.0,0,'person','8D');
INSERT INTO "log" VALUES(1,94,1767225600.0,0,'person','3H');
INSERT INTO "log" VALUES(1,95,1767225600.0,1,'person','QH');
INSERT INTO "log" VALUES(1,96,1767225600.0,1,'person','TS');
INSERT INTO "log" VALUES(1,97,1767225600.0,0,'person','9S');
INSERT INTO "log" VALUES(1,98,1767225600.0,1,'person','QD');
INSERT INTO "log" VALUES(1,99,1767225600.0,0,'person','AS');
INSERT INTO "log" VALUES(1,100,1767225600.0,1,'person','KS');
INSERT INTO "log" VALUES(1,101,1767225600.0,0,'person','KH');
INSERT INTO "log" VALUES(1,102,1767225600.0,1,'automatic','6D');
INSERT INTO "log" VALUES(1,103,1767225600.0,0,'automatic','4H');
INSERT INTO "log" VALUES(1,104,1767225600.0,0,'person','stand');
INSERT INTO "log" VALUES(1,105,1767225600.0,0,'person','JH');
INSERT INTO "log" VALUES(1,106,1767225600.0,1,'person','2H');
INSERT INTO "log" VALUES(1,107,1767225600.0,0,'person','9H');
INSERT INTO "log" VALUES(1,108,1767225600.0,1,'person','5H');
INSERT INTO "log" VALUES(1,109,1767225600.0,0,'person','6D');
INSERT INTO "log" VALUES(1,110,1767225600.0,1,'person','QD');
INSERT INTO "log" VALUES(1,111,1767225600.0,1,'person','2C');
INSERT INTO "log" VALUES(1,112,1767225600.0,0,'person','KC');
INSERT INTO "log" VALUES(1,113,1767225600.0,0,'person','8H');
INSERT INTO "log" VALUES(1,114,1767225600.0,1,'person','9S');
INSERT INTO "log" VALUES(1,115,1767225600.0,0,'automatic','3D');
INSERT INTO "log" VALUES(1,116,1767225600.0,1,'automatic','5C');
INSERT INTO "log" VALUES(2,0,1767225600.0,1,'person','stand');
INSERT INTO "log" VALUES(2,1,1767225600.0,1,'person','7S');
INSERT INTO "log" VALUES(2,2,1.76722560000000095364e+09,2,'computer','TH');
INSERT INTO "log" VALUES(2,3,1.76722560000000190731e+09,3,'computer','6S');
INSERT INTO "log" VALUES(2,4,1.76722560000000190731e+09,0,'person','TS');
INSERT INTO "log" VALUES(2,5,1.76722560000000309936e+09,2,'computer','6D');
INSERT INTO "log" VALUES(2,6,1.76722560000000405316e+09,3,'computer','5D');
INSERT INTO "log" VALUES(4,0,1.76722560000000405316e+09,1,'person','stand');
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
INSERT INTO "messages" VALUES(2,'dm',0,1456074443980800023,1456074443980800537,1,NULL,0);
INSERT INTO "messages" VALUES(2,'dm',1,1456074443980800024,1456074443980800535,1,NULL,0);
INSERT INTO "messages" VALUES(2,'table',-1,1456074443980800007,1456074443980800528,1,NULL,0);
INSERT INTO "messages" VALUES(3,'call',-1,1456074443980800570,1456074443980800575,1,-1,0);
INSERT INTO "messages" VALUES(3,'table',-1,1456074443980800570,1456074443980800574,1,NULL,0);
INSERT INTO "messages" VALUES(4,'dm',0,1456074443980800681,1456074443980800700,1,0,0);
INSERT INTO "messages" VALUES(4,'dm',1,1456074443980800689,1456074443980800699,1,0,0);
INSERT INTO "messages" VALUES(4,'table',-1,1456074443980800694,1456074443980800697,1,NULL,0);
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
INSERT INTO "pairings" VALUES(1,2,1,1,3,5,4,NULL,0,0,NULL,0);
INSERT INTO "pairings" VALUES(2,2,1,2,4,NULL,NULL,'first',0,0,1.76722560000000405316e+09,0);
CREATE TABLE people (
    user_id INTEGER PRIMARY KEY,
    dms INTEGER NOT NULL DEFAULT 1,
    auto_play INTEGER NOT NULL DEFAULT 0,
    dm_channel_id INTEGER
, listed INTEGER NOT NULL DEFAULT 1, pictures INTEGER NOT NULL DEFAULT 1, notices TEXT NOT NULL DEFAULT 'turns', language TEXT NOT NULL DEFAULT '', locale TEXT NOT NULL DEFAULT 'en', remarks INTEGER NOT NULL DEFAULT 1);
INSERT INTO "people" VALUES(1456074443980800008,1,0,1456074443980800023,1,1,'turns','','en',1);
INSERT INTO "people" VALUES(1456074443980800009,1,0,1456074443980800024,1,1,'turns','','en',0);
INSERT INTO "people" VALUES(1456074443980800010,1,1,1456074443980800681,1,0,'turns','','en',1);
INSERT INTO "people" VALUES(1456074443980800011,1,0,1456074443980800685,1,1,'turns','','en',1);
INSERT INTO "people" VALUES(1456074443980800013,1,0,1456074443980800689,1,1,'turns','','en',1);
CREATE TABLE placings (
    result_id INTEGER NOT NULL REFERENCES results,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    side INTEGER NOT NULL,
    points INTEGER NOT NULL,
    place INTEGER NOT NULL,
    walked_off INTEGER NOT NULL,
    tens INTEGER NOT NULL,
    fives INTEGER NOT NULL,
    mu REAL,                        -- the rating after this game, if it counts for one
    sigma REAL,
    games INTEGER, rivals INTEGER NOT NULL DEFAULT 15, played INTEGER NOT NULL DEFAULT 2, resigned INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (result_id, seat)
) WITHOUT ROWID;
INSERT INTO "placings" VALUES(1,0,1456074443980800008,0,36,1,0,0,2,2.76353894931404973087e+01,8.06590141354368,1,2,2,0);
INSERT INTO "placings" VALUES(1,1,1456074443980800009,1,30,2,0,0,0,2.23646105068595026912e+01,8.06590141354368,1,1,2,0);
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
INSERT INTO "posts" VALUES('daily',1456074443980800004,739616,0,1456074443980800007,1456074443980800579,1,1);
INSERT INTO "posts" VALUES('role call',1456074443980800004,1,0,1456074443980800007,NULL,0,0);
INSERT INTO "posts" VALUES('role call',1456074443980800004,2,0,1456074443980800007,NULL,0,0);
INSERT INTO "posts" VALUES('tournament',1456074443980800004,1,0,1456074443980800007,1456074443980800610,1,1);
INSERT INTO "posts" VALUES('tournament',1456074443980800004,2,0,1456074443980800007,1456074443980800678,1,1);
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(1456074443980800004,1456074443980800008,2.76353894931404973087e+01,8.06590141354368,1);
INSERT INTO "ratings" VALUES(1456074443980800004,1456074443980800009,2.23646105068595026912e+01,8.06590141354368,1);
CREATE TABLE results (
    id INTEGER PRIMARY KEY,         -- the order in which games ended
    game_id INTEGER NOT NULL UNIQUE REFERENCES games,
    guild_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    practice INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    scores TEXT NOT NULL,           -- JSON, by side
    voided INTEGER NOT NULL DEFAULT 0
, casual INTEGER NOT NULL DEFAULT 0, winners TEXT NOT NULL DEFAULT '[]');
INSERT INTO "results" VALUES(1,1,1456074443980800004,1,1767225600.0,0,1,'[36, 30]',0,0,'[0]');
CREATE TABLE reviews (
    user_id INTEGER NOT NULL,
    source TEXT NOT NULL,           -- 'game' or 'deals'
    subject INTEGER NOT NULL,       -- the game's id, or the attempt's
    played_at REAL NOT NULL,
    judged INTEGER NOT NULL,        -- decisions
    given_away REAL NOT NULL,       -- points
    PRIMARY KEY (user_id, source, subject)
) WITHOUT ROWID;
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
INSERT INTO "seats" VALUES(1,0,1456074443980800008,'Ann',0,'Ann',1456074443980800025);
INSERT INTO "seats" VALUES(1,1,1456074443980800009,'Bob',0,'Bob',1456074443980800027);
INSERT INTO "seats" VALUES(2,0,1456074443980800008,'Ann',0,'Ann',NULL);
INSERT INTO "seats" VALUES(2,1,1456074443980800009,'Bob',0,'Bob',NULL);
INSERT INTO "seats" VALUES(2,2,NULL,'',0,'',NULL);
INSERT INTO "seats" VALUES(2,3,NULL,'',0,'',NULL);
INSERT INTO "seats" VALUES(3,0,1456074443980800010,'Cat',0,'Cat',NULL);
INSERT INTO "seats" VALUES(3,1,1456074443980800013,'Mod',1,'Mod',NULL);
INSERT INTO "seats" VALUES(3,2,NULL,'',0,'',NULL);
INSERT INTO "seats" VALUES(3,3,NULL,'',0,'',NULL);
INSERT INTO "seats" VALUES(4,0,1456074443980800010,'Cat',0,'Cat',NULL);
INSERT INTO "seats" VALUES(4,1,1456074443980800013,'Mod',0,'Mod',NULL);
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
INSERT INTO "servers" VALUES(1456074443980800004,1,'{}','live','','en','America/Port_of_Spain','points');
CREATE TABLE "set_players" (             -- who opened a set in which server
    guild_id INTEGER NOT NULL,
    set_id INTEGER NOT NULL REFERENCES deal_sets,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (guild_id, set_id, user_id)
) WITHOUT ROWID;
INSERT INTO "set_players" VALUES(1456074443980800004,1,1456074443980800009,'Bob','Bob');
INSERT INTO "set_players" VALUES(1456074443980800004,1,1456074443980800010,'Cat','Cat');
CREATE TABLE skipped_days (guild_id INTEGER NOT NULL, first TEXT NOT NULL, last TEXT NOT NULL);
CREATE TABLE spent_attempts (set_id INTEGER NOT NULL REFERENCES deal_sets, mark BLOB NOT NULL);
CREATE TABLE stale_ratings (
    guild_id INTEGER PRIMARY KEY,
    result_id INTEGER NOT NULL      -- the first that has yet to be rated again after a void
);
CREATE TABLE steps (key TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "steps" VALUES('daily:evening:1456074443980800004:2025-12-31');
INSERT INTO "steps" VALUES('daily:post:1456074443980800004:2025-12-31');
INSERT INTO "steps" VALUES('tournament:1:leavers:0');
INSERT INTO "steps" VALUES('tournament:1:leavers:1767221700.000004');
INSERT INTO "steps" VALUES('tournament:1:open');
INSERT INTO "steps" VALUES('tournament:2:after:0');
INSERT INTO "steps" VALUES('tournament:2:leavers:0');
INSERT INTO "steps" VALUES('tournament:2:leavers:1767221700.000004');
INSERT INTO "steps" VALUES('tournament:2:leavers:1767222600.000004');
INSERT INTO "steps" VALUES('tournament:2:table:1:1767225600.000004');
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
INSERT INTO "totals" VALUES(1456074443980800004,0,0,1456074443980800008,36,1,1);
INSERT INTO "totals" VALUES(1456074443980800004,0,0,1456074443980800009,30,1,0);
INSERT INTO "totals" VALUES(1456074443980800004,1,0,1456074443980800008,36,1,1);
INSERT INTO "totals" VALUES(1456074443980800004,1,0,1456074443980800009,30,1,0);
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
, put_off INTEGER NOT NULL DEFAULT 0, format TEXT NOT NULL DEFAULT 'swiss', deals INTEGER NOT NULL DEFAULT 0, days INTEGER NOT NULL DEFAULT 0, set_id INTEGER REFERENCES deal_sets, organiser_id INTEGER, season INTEGER, zone TEXT, follows_empty_week INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tournaments" VALUES(1,1456074443980800004,1456074443980800007,'All Fives tournament','{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false, "lively": false}',1.76722560000000405316e+09,NULL,0,NULL,1,NULL,0,0,0,'duplicate',5,1,3,1456074443980800013,NULL,NULL,0);
INSERT INTO "tournaments" VALUES(2,1456074443980800004,1456074443980800007,'Cup','{"target": 11, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false, "lively": false}',1.76722560000000405316e+09,NULL,0,NULL,3,NULL,0,0,0,'swiss',0,0,NULL,1456074443980800013,NULL,NULL,0);
CREATE TABLE upkeep (erased INTEGER NOT NULL);
INSERT INTO "upkeep" VALUES(0);
CREATE TABLE uptime (alive_at REAL);
INSERT INTO "uptime" VALUES(1.76722560000000405316e+09);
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
CREATE INDEX attempts_by_set ON attempts (set_id);
CREATE INDEX erased_exclusions_by_server ON erased_exclusions (guild_id);
CREATE INDEX daily_players_by_server ON daily_players (guild_id, remind);
CREATE INDEX skipped_days_by_server ON skipped_days (guild_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('attempts',4);
INSERT INTO "sqlite_sequence" VALUES('games',4);
INSERT INTO "sqlite_sequence" VALUES('deal_sets',3);
INSERT INTO "sqlite_sequence" VALUES('tournaments',2);
INSERT INTO "sqlite_sequence" VALUES('entrants',5);
COMMIT;
