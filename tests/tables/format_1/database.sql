-- A database as format 1 wrote it. Every later release must open it, so never edit it.
PRAGMA application_id = 1094010451;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "games" VALUES(1,100,300,NULL,1,'{"target": 31, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'FD3FEB3C9250B7974A9B528B69636321A461B55EF55B7BEAFD809A9A9E925B79',1,NULL,NULL,'played');
INSERT INTO "games" VALUES(2,100,300,NULL,1,'{"target": 11, "trump_anytime": true, "discard_to_six": true, "gift_to_all": true, "turned_jack": true, "game_point": true, "peg": true}',1,'live','normal',0,X'D7A56D3CFCF9A44DC716691ACDABA1B8A912646543C6977A5A43AC2753CF1017',1,NULL,NULL,'played');
INSERT INTO "games" VALUES(3,100,300,NULL,1,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'457C769F39D8644199C0E5BDBCFBC85B37CE91CBDE1FC1B0EA6B44F130436DD7',1,NULL,NULL,'resigned');
INSERT INTO "games" VALUES(4,100,300,NULL,1,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'FE5518CBE8DFE59296946BD26935A014BE3A2B7C73A420C339A0F94237376D09',1,NULL,NULL,'resigned');
INSERT INTO "games" VALUES(5,100,300,NULL,1,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'38B4E652E44DA7F2370D9E260E27136550A4A3A6D07F5C0C332F8B1224083FD2',1,NULL,NULL,'abandoned');
INSERT INTO "games" VALUES(6,100,300,NULL,1,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'3365093AE54FD35EA7F758F66C361860D1385720A6177031DAE16EB4B010350B',1,1113.0,1068.0,NULL);
INSERT INTO "games" VALUES(7,100,301,NULL,2,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": false}',1,'live','normal',0,X'000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F',0,1900.0,NULL,NULL);
CREATE TABLE log (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    seat INTEGER NOT NULL,
    author TEXT NOT NULL,
    entry TEXT NOT NULL,            -- a move's notation, or an event such as resign
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
INSERT INTO "log" VALUES(1,0,1000.0,1,'person','stand');
INSERT INTO "log" VALUES(1,1,1001.0,1,'person','TD');
INSERT INTO "log" VALUES(1,2,1002.0,0,'person','3D');
INSERT INTO "log" VALUES(1,3,1003.0,1,'person','5H');
INSERT INTO "log" VALUES(1,4,1004.0,0,'person','9H');
INSERT INTO "log" VALUES(1,5,1005.0,0,'person','5C');
INSERT INTO "log" VALUES(1,6,1006.0,1,'person','2D');
INSERT INTO "log" VALUES(1,7,1007.0,0,'person','QS');
INSERT INTO "log" VALUES(1,8,1008.0,1,'person','JS');
INSERT INTO "log" VALUES(1,9,1009.0,0,'person','AS');
INSERT INTO "log" VALUES(1,10,1010.0,1,'person','JH');
INSERT INTO "log" VALUES(1,11,1010.0,0,'automatic','4S');
INSERT INTO "log" VALUES(1,12,1010.0,1,'automatic','3H');
INSERT INTO "log" VALUES(1,13,1011.0,0,'person','beg');
INSERT INTO "log" VALUES(1,14,1012.0,1,'person','give');
INSERT INTO "log" VALUES(1,15,1013.0,0,'person','TC');
INSERT INTO "log" VALUES(1,16,1014.0,1,'person','6H');
INSERT INTO "log" VALUES(1,17,1015.0,0,'person','2D');
INSERT INTO "log" VALUES(1,18,1016.0,1,'person','4D');
INSERT INTO "log" VALUES(1,19,1017.0,1,'person','4H');
INSERT INTO "log" VALUES(1,20,1018.0,0,'person','AH');
INSERT INTO "log" VALUES(1,21,1019.0,0,'person','7D');
INSERT INTO "log" VALUES(1,22,1020.0,1,'person','3S');
INSERT INTO "log" VALUES(1,23,1021.0,1,'person','QH');
INSERT INTO "log" VALUES(1,24,1022.0,0,'person','8S');
INSERT INTO "log" VALUES(1,25,1022.0,0,'automatic','AS');
INSERT INTO "log" VALUES(1,26,1022.0,1,'automatic','7H');
INSERT INTO "log" VALUES(1,27,1023.0,1,'person','stand');
INSERT INTO "log" VALUES(1,28,1024.0,1,'person','3S');
INSERT INTO "log" VALUES(1,29,1025.0,0,'person','9S');
INSERT INTO "log" VALUES(1,30,1026.0,0,'person','7D');
INSERT INTO "log" VALUES(1,31,1027.0,1,'person','QD');
INSERT INTO "log" VALUES(1,32,1028.0,1,'person','8C');
INSERT INTO "log" VALUES(1,33,1029.0,0,'person','2C');
INSERT INTO "log" VALUES(1,34,1030.0,1,'person','KC');
INSERT INTO "log" VALUES(1,35,1031.0,0,'person','9D');
INSERT INTO "log" VALUES(1,36,1032.0,1,'person','AC');
INSERT INTO "log" VALUES(1,37,1033.0,0,'person','8S');
INSERT INTO "log" VALUES(1,38,1033.0,1,'automatic','JC');
INSERT INTO "log" VALUES(1,39,1033.0,0,'automatic','6H');
INSERT INTO "log" VALUES(1,40,1034.0,0,'person','beg');
INSERT INTO "log" VALUES(1,41,1035.0,1,'person','run');
INSERT INTO "log" VALUES(1,42,1036.0,0,'person','2D');
INSERT INTO "log" VALUES(1,43,1037.0,1,'person','7D');
INSERT INTO "log" VALUES(1,44,1038.0,1,'person','JC');
INSERT INTO "log" VALUES(1,45,1039.0,0,'person','KC');
INSERT INTO "log" VALUES(1,46,1040.0,0,'person','3C');
INSERT INTO "log" VALUES(1,47,1041.0,1,'person','5C');
INSERT INTO "log" VALUES(1,48,1042.0,1,'person','3H');
INSERT INTO "log" VALUES(1,49,1043.0,0,'person','8H');
INSERT INTO "log" VALUES(1,50,1044.0,0,'person','AS');
INSERT INTO "log" VALUES(1,51,1045.0,1,'person','7S');
INSERT INTO "log" VALUES(1,52,1046.0,0,'person','8S');
INSERT INTO "log" VALUES(1,53,1047.0,1,'person','6H');
INSERT INTO "log" VALUES(1,54,1048.0,0,'person','JD');
INSERT INTO "log" VALUES(1,55,1049.0,1,'person','3D');
INSERT INTO "log" VALUES(1,56,1050.0,0,'person','4S');
INSERT INTO "log" VALUES(1,57,1051.0,1,'person','2H');
INSERT INTO "log" VALUES(1,58,1051.0,0,'automatic','9C');
INSERT INTO "log" VALUES(1,59,1051.0,1,'automatic','7H');
INSERT INTO "log" VALUES(1,60,1052.0,1,'person','beg');
INSERT INTO "log" VALUES(1,61,1053.0,0,'person','give');
INSERT INTO "log" VALUES(1,62,1054.0,1,'person','8H');
INSERT INTO "log" VALUES(1,63,1055.0,0,'person','5H');
INSERT INTO "log" VALUES(1,64,1056.0,1,'person','4D');
INSERT INTO "log" VALUES(1,65,1057.0,0,'person','TD');
INSERT INTO "log" VALUES(1,66,1058.0,0,'person','5C');
INSERT INTO "log" VALUES(1,67,1059.0,1,'person','2C');
INSERT INTO "log" VALUES(1,68,1060.0,0,'person','7H');
INSERT INTO "log" VALUES(1,69,1061.0,1,'person','QS');
INSERT INTO "log" VALUES(1,70,1062.0,1,'person','AD');
INSERT INTO "log" VALUES(1,71,1063.0,0,'person','4H');
INSERT INTO "log" VALUES(1,72,1063.0,1,'automatic','TS');
INSERT INTO "log" VALUES(1,73,1063.0,0,'automatic','AH');
INSERT INTO "log" VALUES(1,74,1064.0,0,'person','stand');
INSERT INTO "log" VALUES(1,75,1065.0,0,'person','6H');
INSERT INTO "log" VALUES(1,76,1066.0,1,'person','TC');
INSERT INTO "log" VALUES(1,77,1067.0,0,'person','JC');
INSERT INTO "log" VALUES(1,78,1068.0,1,'person','AC');
INSERT INTO "log" VALUES(1,79,1069.0,1,'person','6C');
INSERT INTO "log" VALUES(1,80,1070.0,0,'person','QS');
INSERT INTO "log" VALUES(1,81,1071.0,1,'person','AS');
INSERT INTO "log" VALUES(1,82,1072.0,0,'person','3S');
INSERT INTO "log" VALUES(1,83,1073.0,1,'person','QC');
INSERT INTO "log" VALUES(1,84,1074.0,0,'person','3D');
INSERT INTO "log" VALUES(1,85,1074.0,0,'automatic','KD');
INSERT INTO "log" VALUES(1,86,1074.0,1,'automatic','TS');
INSERT INTO "log" VALUES(1,87,1075.0,1,'person','stand');
INSERT INTO "log" VALUES(1,88,1076.0,1,'person','7H');
INSERT INTO "log" VALUES(1,89,1077.0,0,'person','AS');
INSERT INTO "log" VALUES(1,90,1078.0,0,'person','KC');
INSERT INTO "log" VALUES(1,91,1079.0,1,'person','2C');
INSERT INTO "log" VALUES(1,92,1080.0,0,'person','2S');
INSERT INTO "log" VALUES(1,93,1081.0,1,'person','TS');
INSERT INTO "log" VALUES(1,94,1082.0,1,'person','8D');
INSERT INTO "log" VALUES(1,95,1083.0,0,'person','JD');
INSERT INTO "log" VALUES(1,96,1084.0,0,'person','6S');
INSERT INTO "log" VALUES(1,97,1085.0,1,'person','8S');
INSERT INTO "log" VALUES(1,98,1085.0,1,'automatic','JH');
INSERT INTO "log" VALUES(1,99,1085.0,0,'automatic','8C');
INSERT INTO "log" VALUES(1,100,1086.0,0,'person','stand');
INSERT INTO "log" VALUES(1,101,1087.0,0,'person','JD');
INSERT INTO "log" VALUES(1,102,1088.0,1,'person','TD');
INSERT INTO "log" VALUES(1,103,1089.0,0,'person','8D');
INSERT INTO "log" VALUES(1,104,1090.0,1,'person','JC');
INSERT INTO "log" VALUES(1,105,1091.0,1,'person','3C');
INSERT INTO "log" VALUES(1,106,1092.0,0,'person','2C');
INSERT INTO "log" VALUES(1,107,1093.0,1,'person','9C');
INSERT INTO "log" VALUES(1,108,1094.0,0,'person','9D');
INSERT INTO "log" VALUES(1,109,1095.0,1,'person','TS');
INSERT INTO "log" VALUES(1,110,1096.0,0,'person','2S');
INSERT INTO "log" VALUES(1,111,1096.0,1,'automatic','AC');
INSERT INTO "log" VALUES(1,112,1096.0,0,'automatic','8S');
INSERT INTO "log" VALUES(2,0,1000.0,3,'person','resign');
INSERT INTO "log" VALUES(2,1,1001.0,3,'computer','stand');
INSERT INTO "log" VALUES(2,2,1002.0,3,'computer','KS');
INSERT INTO "log" VALUES(2,3,1003.0,0,'person','QH');
INSERT INTO "log" VALUES(2,4,1004.0,1,'person','8C');
INSERT INTO "log" VALUES(2,5,1005.0,2,'person','7S');
INSERT INTO "log" VALUES(2,6,1006.0,1,'person','5C');
INSERT INTO "log" VALUES(2,7,1007.0,2,'person','QC');
INSERT INTO "log" VALUES(2,8,1008.0,3,'computer','KC');
INSERT INTO "log" VALUES(2,9,1009.0,0,'person','4C');
INSERT INTO "log" VALUES(2,10,1010.0,3,'computer','KH');
INSERT INTO "log" VALUES(2,11,1011.0,0,'person','7H');
INSERT INTO "log" VALUES(2,12,1012.0,1,'person','3C');
INSERT INTO "log" VALUES(2,13,1013.0,2,'person','9H');
INSERT INTO "log" VALUES(2,14,1014.0,1,'person','8D');
INSERT INTO "log" VALUES(2,15,1015.0,2,'person','6D');
INSERT INTO "log" VALUES(2,16,1016.0,3,'computer','AD');
INSERT INTO "log" VALUES(2,17,1017.0,0,'person','2D');
INSERT INTO "log" VALUES(2,18,1018.0,3,'computer','4H');
INSERT INTO "log" VALUES(2,19,1019.0,0,'person','8H');
INSERT INTO "log" VALUES(2,20,1020.0,1,'person','TH');
INSERT INTO "log" VALUES(2,21,1021.0,2,'person','7D');
INSERT INTO "log" VALUES(2,22,1021.0,1,'automatic','TC');
INSERT INTO "log" VALUES(2,23,1021.0,2,'automatic','JD');
INSERT INTO "log" VALUES(2,24,1021.0,3,'automatic','5S');
INSERT INTO "log" VALUES(2,25,1021.0,0,'automatic','6H');
INSERT INTO "log" VALUES(3,0,1000.0,0,'person','stand');
INSERT INTO "log" VALUES(3,1,1001.0,0,'person','7H');
INSERT INTO "log" VALUES(3,2,1002.0,1,'computer','QH');
INSERT INTO "log" VALUES(3,3,1003.0,1,'computer','3D');
INSERT INTO "log" VALUES(3,4,1004.0,0,'person','5C');
INSERT INTO "log" VALUES(3,5,1005.0,0,'person','9H');
INSERT INTO "log" VALUES(3,6,1006.0,1,'computer','5S');
INSERT INTO "log" VALUES(3,7,1007.0,0,'person','TH');
INSERT INTO "log" VALUES(3,8,1008.0,1,'computer','8D');
INSERT INTO "log" VALUES(3,9,1009.0,0,'person','KS');
INSERT INTO "log" VALUES(3,10,1010.0,1,'computer','4C');
INSERT INTO "log" VALUES(3,11,1010.0,1,'automatic','8C');
INSERT INTO "log" VALUES(3,12,1010.0,0,'automatic','KC');
INSERT INTO "log" VALUES(3,13,1011.0,0,'person','resign');
INSERT INTO "log" VALUES(4,0,1000.0,0,'person','beg');
INSERT INTO "log" VALUES(4,1,1001.0,1,'person','give');
INSERT INTO "log" VALUES(4,2,1002.0,0,'person','3D');
INSERT INTO "log" VALUES(4,3,1003.0,1,'person','2H');
INSERT INTO "log" VALUES(4,4,1004.0,0,'person','8S');
INSERT INTO "log" VALUES(4,5,1005.0,1,'person','3S');
INSERT INTO "log" VALUES(4,6,1006.0,0,'person','8D');
INSERT INTO "log" VALUES(4,7,1007.0,1,'person','QH');
INSERT INTO "log" VALUES(4,8,1008.0,0,'person','9D');
INSERT INTO "log" VALUES(4,9,1009.0,1,'person','6C');
INSERT INTO "log" VALUES(4,10,1010.0,1,'person','JC');
INSERT INTO "log" VALUES(4,11,1011.0,0,'person','JS');
INSERT INTO "log" VALUES(4,12,1011.0,1,'automatic','QC');
INSERT INTO "log" VALUES(4,13,1011.0,0,'automatic','QD');
INSERT INTO "log" VALUES(4,14,1012.0,0,'person','resign');
INSERT INTO "log" VALUES(5,0,1000.0,1,'clock','stand');
INSERT INTO "log" VALUES(5,1,1001.0,1,'clock','5S');
INSERT INTO "log" VALUES(5,2,1001.0,1,'clock','away');
INSERT INTO "log" VALUES(5,3,1002.0,0,'clock','8S');
INSERT INTO "log" VALUES(5,4,1003.0,0,'clock','2C');
INSERT INTO "log" VALUES(5,5,1003.0,0,'clock','away');
INSERT INTO "log" VALUES(6,0,1000.0,0,'person','stand');
INSERT INTO "log" VALUES(6,1,1001.0,0,'person','3S');
INSERT INTO "log" VALUES(6,2,1002.0,1,'person','2S');
INSERT INTO "log" VALUES(6,3,1003.0,2,'clock','9S');
INSERT INTO "log" VALUES(6,4,1004.0,2,'clock','2D');
INSERT INTO "log" VALUES(6,5,1004.0,2,'clock','away');
INSERT INTO "log" VALUES(6,6,1005.0,0,'person','8D');
INSERT INTO "log" VALUES(6,7,1006.0,1,'person','JD');
INSERT INTO "log" VALUES(6,8,1007.0,1,'person','4C');
INSERT INTO "log" VALUES(6,9,1008.0,2,'computer','9C');
INSERT INTO "log" VALUES(6,10,1009.0,0,'person','TH');
INSERT INTO "log" VALUES(6,11,1010.0,0,'person','TS');
INSERT INTO "log" VALUES(6,12,1011.0,1,'person','JS');
INSERT INTO "log" VALUES(6,13,1012.0,2,'computer','JC');
INSERT INTO "log" VALUES(6,14,1013.0,1,'person','AS');
INSERT INTO "log" VALUES(6,15,1014.0,2,'computer','3H');
INSERT INTO "log" VALUES(6,16,1015.0,0,'person','KS');
INSERT INTO "log" VALUES(6,17,1015.0,2,'automatic','4H');
INSERT INTO "log" VALUES(6,18,1015.0,0,'automatic','KH');
INSERT INTO "log" VALUES(6,19,1015.0,1,'automatic','QH');
INSERT INTO "log" VALUES(6,20,1016.0,1,'person','beg');
INSERT INTO "log" VALUES(6,21,1017.0,0,'person','give');
INSERT INTO "log" VALUES(6,22,1018.0,1,'person','3S');
INSERT INTO "log" VALUES(6,23,1019.0,2,'computer','5S');
INSERT INTO "log" VALUES(6,24,1020.0,0,'person','4S');
INSERT INTO "log" VALUES(6,25,1021.0,2,'computer','5C');
INSERT INTO "log" VALUES(6,26,1022.0,1,'person','ask_pause');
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
INSERT INTO "messages" VALUES(6,'table',-1,300,9001,1000.0,1,NULL,0);
CREATE TABLE people (
    user_id INTEGER PRIMARY KEY,
    dms INTEGER NOT NULL DEFAULT 1,
    auto_play INTEGER NOT NULL DEFAULT 0,
    dm_channel_id INTEGER
);
INSERT INTO "people" VALUES(2,0,1,NULL);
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
INSERT INTO "placings" VALUES(1,0,1,0,21,2,0,2,4,2,-2,0,1,2.23646105068595026912e+01,8.06590141354368,1);
INSERT INTO "placings" VALUES(1,1,2,1,33,1,0,1,13,3,1,2,1,2.76353894931404973087e+01,8.06590141354368,1);
INSERT INTO "placings" VALUES(2,0,1,0,0,2,0,0,0,0,0,0,0,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(2,1,2,1,20,1,0,0,0,0,0,1,0,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(2,2,3,0,0,2,0,0,0,0,0,0,0,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(2,3,-1,1,0,2,1,0,0,0,0,0,0,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(3,0,1,0,8,2,1,0,0,1,8,0,1,NULL,NULL,NULL);
INSERT INTO "placings" VALUES(4,0,1,0,1,2,1,1,-2,0,0,0,0,2.01162908327123020053e+01,7.82480499106735560843e+00,2);
INSERT INTO "placings" VALUES(4,1,3,1,3,1,0,0,0,0,0,0,0,2.73998650579216622706e+01,8.05812813545915,1);
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(100,1,2.23646105068595026912e+01,8.06590141354368,1);
INSERT INTO "ratings" VALUES(100,2,2.76353894931404973087e+01,8.06590141354368,1);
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
INSERT INTO "results" VALUES(1,1,100,1,1097.0,0,1,'[21, 33]',1,0);
INSERT INTO "results" VALUES(2,2,100,2,1022.0,0,0,'[0, 20]',1,0);
INSERT INTO "results" VALUES(3,3,100,2,1012.0,1,0,'[8, 0]',1,0);
INSERT INTO "results" VALUES(4,4,100,2,1013.0,0,1,'[1, 3]',1,1);
INSERT INTO "results" VALUES(5,5,100,2,1004.0,0,0,'[0, 0]',NULL,0);
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    user_id INTEGER,                -- NULL for a computer
    name TEXT NOT NULL,
    invited INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1,'Ada',0);
INSERT INTO "seats" VALUES(1,1,2,'Zoë',0);
INSERT INTO "seats" VALUES(2,0,1,'Ada',0);
INSERT INTO "seats" VALUES(2,1,2,'Zoë',0);
INSERT INTO "seats" VALUES(2,2,3,'Cy',0);
INSERT INTO "seats" VALUES(2,3,-1,'Former player',0);
INSERT INTO "seats" VALUES(3,0,1,'Ada',0);
INSERT INTO "seats" VALUES(3,1,NULL,'',0);
INSERT INTO "seats" VALUES(4,0,1,'Ada',0);
INSERT INTO "seats" VALUES(4,1,3,'Cy',0);
INSERT INTO "seats" VALUES(5,0,1,'Ada',0);
INSERT INTO "seats" VALUES(5,1,2,'Zoë',0);
INSERT INTO "seats" VALUES(6,0,1,'Ada',0);
INSERT INTO "seats" VALUES(6,1,2,'Zoë',0);
INSERT INTO "seats" VALUES(6,2,3,'Cy',0);
INSERT INTO "seats" VALUES(7,0,2,'Zoë',0);
INSERT INTO "seats" VALUES(7,1,1,'Ada',1);
INSERT INTO "seats" VALUES(7,2,NULL,'',0);
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL DEFAULT 1,
    rules TEXT NOT NULL DEFAULT '{}',
    clock TEXT NOT NULL DEFAULT 'live'
);
INSERT INTO "servers" VALUES(100,2,'{"target": 61, "trump_anytime": false, "discard_to_six": false, "gift_to_all": false, "turned_jack": false, "game_point": false, "peg": true}','slow');
CREATE TABLE stale_ratings (
    guild_id INTEGER PRIMARY KEY,
    result_id INTEGER NOT NULL      -- the first that has yet to be rated again after a void
);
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
INSERT INTO "totals" VALUES(100,0,0,-1,0,1,0);
INSERT INTO "totals" VALUES(100,0,0,1,21,2,0);
INSERT INTO "totals" VALUES(100,0,0,2,53,2,2);
INSERT INTO "totals" VALUES(100,0,0,3,0,1,0);
INSERT INTO "totals" VALUES(100,0,1,1,8,1,0);
INSERT INTO "totals" VALUES(100,1,0,1,21,1,0);
INSERT INTO "totals" VALUES(100,1,0,2,33,1,1);
INSERT INTO "totals" VALUES(100,2,0,-1,0,1,0);
INSERT INTO "totals" VALUES(100,2,0,1,0,1,0);
INSERT INTO "totals" VALUES(100,2,0,2,20,1,1);
INSERT INTO "totals" VALUES(100,2,0,3,0,1,0);
INSERT INTO "totals" VALUES(100,2,1,1,8,1,0);
CREATE TABLE upkeep (erased INTEGER NOT NULL);
INSERT INTO "upkeep" VALUES(0);
CREATE TABLE uptime (alive_at REAL);
INSERT INTO "uptime" VALUES(1000.0);
CREATE UNIQUE INDEX open_games ON games (channel_id) WHERE ending IS NULL;
CREATE INDEX games_by_channel ON games (channel_id);
CREATE INDEX seats_by_user ON seats (user_id, game_id);
CREATE INDEX results_by_guild ON results (guild_id);
CREATE INDEX placings_by_user ON placings (user_id, result_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',7);
COMMIT;
