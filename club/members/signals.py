"""How the apps above hear from `members`. Each is sent inside the transaction of the change."""

from django.dispatch import Signal

# With `player`, who was suspended or erased: they leave whatever they have signed up for.
player_withdrawn = Signal()

# With `player`, who is about to be renamed or erased: receivers drop their copies of the name.
name_leaving = Signal()
