"""Tournaments in two formats: a Swiss is played in rounds, and a duplicate is the same deals for everyone.

Each file imports only from those listed after it.

actions/planning.py       `/fives-admin tournament`, and the Edit form
actions/organising.py     a moderator's other buttons
actions/playing.py        an entrant's buttons, and the wiring to the scheduler and the deals feature
screens/duplicate.py      a duplicate's finished attempt, and its results deal by deal
screens/notifications.py  what one person, or the club's role, is told
screens/organising.py     a moderator's menus and questions
screens/tournament.py     the post, and the reader's next step
screens/standings.py      `TournamentView`, which every screen draws from; the standings and the podium
steps.py                  lists the scheduler's steps for a server
director.py               a Swiss's steps: pairing, opening tables, results and outages
duplicate.py              a duplicate's steps: choosing deals, opening and closing
entries.py                the limits, and each change that a person makes; closing; the weekly series
times.py                  reads a typed time
standings.py              places in either format
swiss.py                  Swiss pairing and tie-breaks
store.py                  the types, of which `Plan` holds the organiser's options, and all the SQL
"""
