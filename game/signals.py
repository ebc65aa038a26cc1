"""How the apps above hear from `game`."""

from django.dispatch import Signal

# Sent with `match` and its placed `seats` inside the transaction that stores a result, so what a
# receiver writes is stored exactly once. Other tables wait meanwhile: keep receivers short.
match_finishing = Signal()

# Sent on a background thread in one process of the club: at start-up, every few seconds, and
# soon after a seat becomes free. Receivers look in the database for what is due, so that work
# which a crash interrupted is simply found again.
housekeeping = Signal()
