SQL = """
ALTER TABLE clubs ADD COLUMN made_role_id INTEGER;
"""
