SQL = """
CREATE TABLE erasures_done (ticket BLOB PRIMARY KEY) WITHOUT ROWID;  -- entries of the erasure log
CREATE TABLE erased_exclusions (    -- excluded members who have erased their data
    guild_id INTEGER NOT NULL,
    secret BLOB NOT NULL,
    mark BLOB NOT NULL              -- a hash of the member's id, keyed with the secret
);
CREATE INDEX erased_exclusions_by_server ON erased_exclusions (guild_id);
"""
