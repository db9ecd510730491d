SQL = """
ALTER TABLE tournaments ADD zone TEXT;  -- that its time was typed in, if that is not the server's
"""
