from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.members.names import MAX_NAME_LENGTH, name_key, tidy_name


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        """Without a password the player cannot sign in until they claim the name."""
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser):
    username = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True)
    # The same for all spellings that count as one name.
    name_key = models.CharField(max_length=255, unique=True, editable=False)
    is_active = models.BooleanField(default=True)  # False when suspended or erased.
    is_staff = models.BooleanField(default=False)  # A steward or an admin.
    is_superuser = models.BooleanField(default=False)  # An admin.
    erased = models.BooleanField(default=False)  # Only an anonymous seat in others' history.
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = tidy_name(self.username)
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_superuser

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_superuser
