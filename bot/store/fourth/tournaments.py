SQL = """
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
"""
