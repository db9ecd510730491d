SQL = """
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
"""
