import socket
from types import SimpleNamespace

import psutil
import pytest

from club.server import networks


@pytest.fixture
def plug_in(monkeypatch):
    """Pretend that the machine has these adapters: name -> "address mask", or several."""

    def plug(adapters, down=()):
        addresses = {
            name: [entry(*each.split()) for each in text.split(",")]
            for name, text in {"lo": "127.0.0.1 255.0.0.0", **adapters}.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    def entry(address, netmask=None):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address, netmask=netmask)

    monkeypatch.setattr(networks, "adapters", networks.list_adapters)
    monkeypatch.setattr(networks, "local_name", networks.read_local_name)
    plug({})
    return plug


@pytest.fixture
def own_folder(settings, tmp_path):
    """Gives the code in this process a data folder that no other test has used."""
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    return tmp_path
