"""Imported once by the process that the victims are forked from, so that each starts at once."""

from swtracker.app.campaign import blank
from swtracker.app.session import Session
from tests.app.random_lines import CAST
from tests.kills import victim
from tests.playing import Player

player = Player(Session(blank("Warm")))
player(*CAST, "deal", "undo")
victim.fingerprint(player.session.campaign)
