"""Results that leave the room: a picture, text, a web page and diplomas."""
