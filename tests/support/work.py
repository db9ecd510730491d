"""The work that SQLite does, counted so that no test need time it."""


class Work:
    """Each statement that some connections run, with the turns of its loops: about one for each row read."""

    def __init__(self):
        self.statements = []

    def watch(self, db):
        def begin(statement):
            nonlocal current
            self.statements.append(current := [statement, 0])

        def turn():
            current[1] += 1

        current = ["", 0]
        db.set_trace_callback(begin)
        db.set_progress_handler(turn, 1)

    @property
    def total(self):
        return sum(turns for _, turns in self.statements)
