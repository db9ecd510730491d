SQL = """
ALTER TABLE deal_sets ADD kind TEXT NOT NULL DEFAULT '';        -- what it is for; empty for a spare
UPDATE deal_sets SET kind = iif(day IS NOT NULL, 'daily', iif(shuffled, 'duplicate', 'challenge'))
WHERE ends_at IS NOT NULL;
CREATE INDEX attempts_by_set ON attempts (set_id);
"""
