"""This machine's network addresses and name, as the system gives them. Nothing is sent."""

import ipaddress
import re
import socket
import subprocess
import sys
import time
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import psutil

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

REFRESH_SECONDS = 2
NAME_REFRESH_SECONDS = 60

# Not `is_private`, which also covers ranges for documentation and for tunnels to the internet.
LOCAL_NETWORKS = [
    *map(ipaddress.ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")),
    *map(ipaddress.ip_network, ("169.254.0.0/16", "fe80::/10", "127.0.0.0/8", "::1/128")),
]
# No phone can open these: no address yet, this machine's own translator to IPv6 (RFC 7335), the
# stand-ins that some VPNs hand out, and link-local IPv6, which browsers do not take.
_UNREACHABLE = [
    *map(ipaddress.ip_network, ("0.0.0.0/8", "192.0.0.0/29", "198.18.0.0/15", "fe80::/10"))
]


class Kind(IntEnum):
    """What an adapter is. The lower, the likelier that phones in the room can reach it."""

    HOTSPOT = 0  # The laptop's own. Its other address then leads to the internet, not the room.
    WIFI = 1
    ETHERNET = 2
    OTHER = 3
    VIRTUAL = 4
    LOOPBACK = 5


# Matched against "NAME ADDRESS", as Linux, macOS and Windows give them. The first match counts.
_KINDS = {
    # Mobile Hotspot, Internet Sharing (virtual machines use those bridges too), NetworkManager.
    Kind.HOTSPOT: r" 192\.168\.137\.1$|^bridge1\d\d 192\.168\.[2-9]\.1$|^wl.* 10\.42\.\d+\.1$",
    Kind.VIRTUAL: r"^(docker|br-|veth|virbr|lx[cd]|incus|cni|podman|flannel|tun|tap|utun|wg|zt|ppp"
    r"|ipsec|awdl|llw|vmnet|vbox|bridge\d)"
    r"|vpn|virtual|vmware|tailscale|zerotier|wireguard|nordlynx|hamachi|bluetooth|teredo"
    r"|^(?!wl|wi-?fi).* 192\.168\.56\.\d+$",  # Windows calls VirtualBox's adapter "Ethernet 2".
    Kind.WIFI: r"^(wl|ap\d|wi-?fi|en0 )|wireless",
    Kind.ETHERNET: r"^(en|eth)",
}


class Adapter(NamedTuple):
    """One address of a network adapter, with its subnet."""

    name: str
    interface: ipaddress.IPv4Interface | ipaddress.IPv6Interface

    @property
    def address(self) -> str:
        return str(self.interface.ip)

    @property
    def is_reachable(self) -> bool:
        """Whether another device could open this address."""
        ip = self.interface.ip
        return not ip.is_loopback and not any(ip in each for each in _UNREACHABLE)

    @property
    def is_public(self) -> bool:
        """Whether its subnet may hold strangers, as an internet provider's or a campus's does."""
        return not any(self.interface.ip in each for each in LOCAL_NETWORKS)

    @property
    def kind(self) -> Kind:
        if self.interface.ip.is_loopback:
            return Kind.LOOPBACK
        text = f"{self.name} {self.address}"
        matching = (kind for kind, pattern in _KINDS.items() if re.search(pattern, text, re.I))
        return next(matching, Kind.OTHER)


def adapters() -> list[Adapter]:
    """Every address of every adapter that is up, the best for phones first."""
    return _adapters_at(int(time.monotonic() / REFRESH_SECONDS))


@lru_cache(maxsize=1)
def _adapters_at(moment: int) -> list[Adapter]:
    return list_adapters()


def list_adapters() -> list[Adapter]:
    try:
        addresses, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except (OSError, RuntimeError):  # An adapter went away while it was being read.
        return []
    found = [
        Adapter(name, _interface(entry.address, entry.netmask))
        for name, entries in addresses.items()
        if name not in states or states[name].isup
        for entry in entries
        if entry.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return sorted(found, key=_preference)


def local_name() -> str:
    """The name that the system itself answers to on the wifi. Blank if phones cannot use it."""
    return _local_name_at(int(time.monotonic() / NAME_REFRESH_SECONDS))


@lru_cache(maxsize=1)
def _local_name_at(moment: int) -> str:
    return read_local_name()


def read_local_name() -> str:
    if sys.platform == "darwin":  # A router can change a Mac's host name, but not this one.
        command = ["/usr/sbin/scutil", "--get", "LocalHostName"]
        name = subprocess.run(command, capture_output=True, text=True).stdout.strip()
    else:
        name = socket.gethostname().partition(".")[0]
    is_usable = re.fullmatch(r"[A-Za-z0-9-]{1,63}", name) and name != "localhost"
    return f"{name.lower()}.local" if is_usable else ""


def _interface(
    address: str, netmask: str | None
) -> ipaddress.IPv4Interface | ipaddress.IPv6Interface:
    # Windows gives no mask for IPv6, where a subnet has 64 bits.
    usual = 64 if ":" in address else 32
    bits = int(ipaddress.ip_address(netmask)).bit_count() if netmask else usual
    return ipaddress.ip_interface(f"{address.partition('%')[0]}/{bits or usual}")


def _preference(adapter: Adapter) -> tuple[bool, bool, bool, int, int]:
    ip, kind = adapter.interface.ip, adapter.kind
    return kind is Kind.LOOPBACK, kind is Kind.VIRTUAL, ip.is_link_local, ip.version, kind
