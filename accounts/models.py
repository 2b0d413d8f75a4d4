from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts import names

SETTINGS = ("autoplay", "auto_complete", "winnable", "face_up")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=names.match_key(username or ""))

    def known_as(self, name_or_email: str) -> models.QuerySet["User"]:
        key = names.match_key(name_or_email)
        return self.filter(Q(email_key=key) if "@" in key else Q(username_key=key))

    def create_user(self, username: str, email: str = "", password: str | None = None, **fields: Any) -> "User":
        user = self.model(**fields)
        user.set_username(username)
        user.set_email(email)
        user.set_password(password)
        if clash := user.clashing_field():
            raise ValidationError(f"That {clash} is taken.")
        user.save()
        return user

    def create_superuser(self, username: str, email: str = "", password: str | None = None) -> "User":
        return self.create_user(username, email, password, is_staff=True, is_superuser=True)


class User(AbstractBaseUser, PermissionsMixin):
    """A guest or a registered player. The settings are columns here so that a move needs no query for them."""

    username = models.CharField(max_length=names.MAX_LENGTH, unique=True, validators=[names.validate_username])
    username_key = models.TextField(unique=True, editable=False)
    username_skeleton = models.TextField(unique=True, editable=False)
    email = models.EmailField(blank=True)
    email_key = models.TextField(blank=True, editable=False, db_index=True)
    is_guest = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True, help_text="False while the account is banned.")
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    autoplay = models.BooleanField(default=True)
    auto_complete = models.BooleanField(default=True)
    winnable = models.BooleanField(default=False)
    face_up = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS: ClassVar[list[str]] = ["email"]

    class Meta:
        constraints = [models.UniqueConstraint("email_key", condition=~Q(email_key=""), name="user_email_once")]
        indexes = [models.Index(fields=["created_at"], condition=Q(is_guest=True), name="guests_by_age")]

    def set_username(self, username: str) -> None:
        self.username = names.tidy(username)
        self.username_key = names.match_key(username)
        self.username_skeleton = names.skeleton(username)

    def set_email(self, email: str) -> None:
        self.email = email.strip()
        self.email_key = names.match_key(email)

    def clashing_field(self) -> str | None:
        """`username` or `email`, if another account has this one's."""
        others = User.objects.exclude(pk=self.pk)
        if others.filter(Q(username_key=self.username_key) | Q(username_skeleton=self.username_skeleton)).exists():
            return "username"
        return "email" if self.email_key and others.filter(email_key=self.email_key).exists() else None


class Token(models.Model):
    """A sign-in on one device. Only the SHA-256 of its secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.BinaryField(unique=True)
    device = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token {self.pk}"


class ResetRequest(models.Model):
    """A reset mail that is owed if the address has an account. It is kept here so that a lost task loses no mail."""

    email_key = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Reset request {self.pk}"


class RateWindow(models.Model):
    """The count of one rate limit that must hold while Redis is away."""

    key = models.TextField(primary_key=True)
    count = models.IntegerField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
