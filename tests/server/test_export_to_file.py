import pytest
from django.core.management import CommandError, call_command

from club.members.models import Player


def test_the_file_gets_the_bytes_that_would_have_been_printed(db, tmp_path, capfdbinary):
    Player.objects.create_user("Čeněk")
    call_command("export", "players", "--output", tmp_path / "hráči.csv")
    call_command("export", "players")
    assert "Čeněk".encode() in (printed := capfdbinary.readouterr().out)
    assert (tmp_path / "hráči.csv").read_bytes() == printed
    with pytest.raises(CommandError, match="cannot be written: No such file"):
        call_command("export", "players", "--output", tmp_path / "missing" / "players.csv")
