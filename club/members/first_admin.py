"""The link that makes the first admin. It works only while the club has none."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from club.members.models import Player


def first_admin_path() -> str | None:
    return (
        None
        if Player.objects.admins().exists()
        else reverse("first_admin", args=[first_admin_token()])
    )


def opens_first_admin(token: str) -> bool:
    return (
        constant_time_compare(token, first_admin_token()) and not Player.objects.admins().exists()
    )


def first_admin_token() -> str:
    # Derived from the secret key, so that every process and every restart prints the same link.
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:24]
