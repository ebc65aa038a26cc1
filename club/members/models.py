from collections.abc import Iterable
from datetime import timedelta
from typing import Any, ClassVar, Self

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.members.names import (
    MAX_KEY_LENGTH,
    MAX_NAME_LENGTH,
    name_key,
    plain_key,
    tidy_name,
    typed_key,
)
from game.runtime import wall_time

_LONGEST_SEARCH = 100


class _ByCodePoint(models.Func):
    """Compares text as Python and SQLite do. PostgreSQL would follow its server's language."""

    template = "%(expressions)s"

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template='%(expressions)s COLLATE "C"')


def name_order(player: str = "") -> list[models.Func]:
    """Sort as `names.sort_key` does, in `order_by`, given the path to a player."""
    return [
        _ByCodePoint(f"{player}__{key}" if player else key) for key in ("plain_key", "name_key")
    ]


class PlayerQuerySet(models.QuerySet["Player"]):
    """The one way to sort and find players. The stored keys ignore case in every script."""

    def by_name(self) -> Self:
        return self.order_by(*name_order())

    def matching(self, text: str) -> Self:
        """Those whose names contain every word, whatever the case, accents and punctuation."""
        words = plain_key(text[:_LONGEST_SEARCH]).split()
        return self.filter(*(models.Q(plain_key__contains=word) for word in words))

    def alike(self, name: str) -> Self:
        """Those whose whole names differ from this one only in case, accents and punctuation."""
        return self.filter(plain_key=plain_key(name)).by_name()

    def named(self, name: str) -> "Player | None":
        """Whose name this is. O’Neil is O'Neil, unless an older club has an account for each."""
        return self.filter(name_key=name_key(name)).first() or next(
            (each for each in self.alike(name) if typed_key(each.username) == typed_key(name)), None
        )

    def meant(self, name: str) -> "Player | None":
        """Whom somebody means, who may leave out accents as long as only one player fits."""
        alike = list(self.alike(name)[:2]) if plain_key(name) else []
        return alike[0] if len(alike) == 1 else self.named(name)

    def admins(self) -> Self:
        return self.filter(is_superuser=True, is_active=True)

    def guests(self) -> Self:
        return self.filter(membership=Player.Membership.GUEST)

    def current(self) -> Self:
        """Those who may turn up on an evening: not the suspended, and no former member."""
        return self.filter(is_active=True).exclude(membership=Player.Membership.FORMER)

    def unclaimed(self) -> Self:
        return self.filter(
            is_active=True, last_login=None, password__startswith=UNUSABLE_PASSWORD_PREFIX
        )

    def without_phones(self) -> Self:
        return self.filter(without_phone=True) | self.unclaimed()


class _Accounts(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        """Add a player. Without a password or a `last_login`, the name is unclaimed."""
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True)

    def bulk_create(self, objs: Iterable["Player"], *args: Any, **kwargs: Any) -> list["Player"]:
        players = list(objs)
        for player in players:
            player.derive_keys()
        return super().bulk_create(players, *args, **kwargs)


PlayerManager = _Accounts.from_queryset(PlayerQuerySet)


class Player(AbstractBaseUser):
    class Role(models.TextChoices):
        MEMBER = "member", _("Member")
        STEWARD = "steward", _("Steward")
        ADMIN = "admin", _("Admin")

    class Membership(models.TextChoices):
        MEMBER = "member", _("Member")
        GUEST = "guest", _("Guest")  # Plays and is rated, but is in no season.
        FORMER = "former", _("Former member")

    username = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True)
    # The same for all spellings that count as one name.
    name_key = models.CharField(max_length=MAX_KEY_LENGTH, unique=True, editable=False)
    plain_key = models.CharField(max_length=MAX_KEY_LENGTH, db_index=True, editable=False)
    is_active = models.BooleanField(default=True)  # False when suspended or erased.
    is_staff = models.BooleanField(default=False)  # A steward or an admin.
    is_superuser = models.BooleanField(default=False)  # An admin.
    erased = models.BooleanField(default=False)  # Only an anonymous seat in others' history.
    # For an erased account that was merged. Itself, if the other account is not known.
    merged_into = models.ForeignKey(
        "self", models.PROTECT, "+", null=True, editable=False, db_index=False
    )
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)
    membership = models.CharField(
        _("status"), max_length=6, choices=Membership, default=Membership.MEMBER
    )
    # Only admins see it, and the player in their own data.
    note = models.CharField(_("private note"), max_length=500, blank=True)
    # Blank: the browser's.
    language = models.CharField(_("language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    # Noted when the password is chosen, because its hash cannot tell. It locks any role.
    weak_password = models.BooleanField(default=False, editable=False)
    # Set by a steward. Ask `plays_without_phone`, which covers unclaimed names too.
    without_phone = models.BooleanField(default=False, editable=False)
    # Set by a steward: their turn clock is longer at every table.
    more_time = models.BooleanField(default=False, editable=False)
    # Their own choice of large cards and text.
    large_text = models.BooleanField(default=False, editable=False)
    # When a device last got in through the desk, and so on a steward's word alone.
    let_in_at = models.DateTimeField(null=True, editable=False)
    # The code for a new password, if one was issued, and the role that it brings: see `codes`.
    code_expires_at = models.DateTimeField(null=True, editable=False)
    code_issued_by = models.ForeignKey("self", models.PROTECT, "+", null=True, editable=False)
    code_role = models.CharField(max_length=7, blank=True, editable=False)

    objects = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.derive_keys()
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key", "plain_key"}
        super().save(*args, **kwargs)

    def derive_keys(self) -> None:
        self.username = tidy_name(self.username)
        self.name_key, self.plain_key = name_key(self.username), plain_key(self.username)

    @property
    def role(self) -> Role:
        if self.is_superuser:
            return self.Role.ADMIN
        return self.Role.STEWARD if self.is_staff else self.Role.MEMBER

    @property
    def unclaimed(self) -> bool:
        """On the club's list, but nobody has been let in under the name yet."""
        return self.is_active and self.last_login is None and not self.has_usable_password()

    @property
    def is_guest(self) -> bool:
        return self.membership == self.Membership.GUEST

    @property
    def plays_without_phone(self) -> bool:
        return self.without_phone or self.unclaimed

    def holds(self, role: Role) -> bool:
        """Whether the player has the role. An admin has every role."""
        return self.is_active and self.role in (role, self.Role.ADMIN)

    def may_act_as(self, role: Role) -> bool:
        return self.holds(role) and not self.weak_password

    @property
    def may_steward(self) -> bool:
        return self.may_act_as(self.Role.STEWARD)

    def get_absolute_url(self) -> str:
        return f"/players/{self.pk}/"

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.may_act_as(self.Role.ADMIN)

    def has_module_perms(self, app_label: str) -> bool:
        return self.has_perm(app_label)


class DeskRequestManager(models.Manager["DeskRequest"]):
    def current(self) -> models.QuerySet["DeskRequest"]:
        lately = wall_time.within(DeskRequest.LIFETIME)
        recent = models.Q(at__range=lately) | models.Q(approved_at__range=lately)
        return self.filter(recent).select_related("player")

    def waiting(self) -> models.QuerySet["DeskRequest"]:
        return self.current().filter(approved_by=None).order_by("pk")


class DeskRequest(models.Model):
    """One device's request to be let in to an account: see `desk`."""

    LIFETIME = timedelta(hours=1)  # To be approved, and then again to be used.

    player = models.ForeignKey(Player, models.CASCADE, "desk_requests")
    # Shown on that device and to the steward, to tell two requests apart. No secret.
    number = models.PositiveIntegerField()
    device = models.CharField(max_length=40, blank=True)
    address = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField(default=timezone.now)
    approved_by = models.ForeignKey(Player, models.CASCADE, "+", null=True)
    approved_at = models.DateTimeField(null=True)

    objects: ClassVar[DeskRequestManager] = DeskRequestManager()

    def __str__(self) -> str:
        return str(self.number)


class Attempt(models.Model):
    """Something that counts towards a limit: see `throttle`."""

    kind = models.CharField(max_length=12)
    source = models.CharField(max_length=64)  # An address, or a known device.
    subject = models.BigIntegerField(default=0)  # The id of the player it was aimed at.
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["kind", "source", "subject"], name="attempt_by_source")]

    def __str__(self) -> str:
        return f"{self.kind} from {self.source}"
