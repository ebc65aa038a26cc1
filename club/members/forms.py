from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from club.members import passwords

_MEMBER_HELP = _("At least eight characters. Do not use a password that you use elsewhere.")
_STRONG_HELP = _("At least ten characters. A few unrelated words are best.")
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    @property
    def status(self) -> int:
        throttled = any(self.has_error(field, "throttled") for field in self.errors)
        return 429 if throttled else 200


def name_field() -> forms.CharField:
    # Longer than a name may be, because spaces and accents are tidied before it is measured.
    attributes = {"autocomplete": "username", **_AS_TYPED, "autocapitalize": "words"}
    return forms.CharField(label=_("Name"), max_length=200, widget=forms.TextInput(attributes))


def password_field(label: Any, *, new: bool, **options: Any) -> forms.CharField:
    attributes = {"autocomplete": "new-password" if new else "current-password"}
    return forms.CharField(
        label=label,
        strip=False,
        max_length=passwords.MAX_LENGTH,
        # A new one is kept when the form comes back with a question about the name.
        widget=forms.PasswordInput(attributes, render_value=new),
        **options,
    )


class SignInForm(Form):
    username = name_field()
    username.widget.attrs["data-names"] = True
    password = password_field(_("Password, if you have one"), new=False, required=False)


class JoinForm(Form):
    username = name_field()
    password = password_field(_("Password"), new=True, required=False, help_text=_MEMBER_HELP)
    # Not required here, because a member who takes the wrong door needs none.
    club_code = forms.CharField(
        label=_("Club code"),
        help_text=_("The organiser knows it."),
        required=False,
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off", **_AS_TYPED}),
    )


class FirstAdminForm(Form):
    username = name_field()
    password = password_field(_("Password"), new=True, help_text=_STRONG_HELP)
    current_password = password_field(
        _("Current password"),
        new=False,
        required=False,
        help_text=_("Only if you have already joined under this name."),
    )


class CodeForm(Form):
    code = forms.CharField(
        label=_("Code"),
        help_text=_("It looks like 17-K7QM-2XPD."),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "off", **_AS_TYPED, "autocapitalize": "characters"}
        ),
    )


class SlipForm(Form):
    password = password_field(_("Password"), new=True, required=False, help_text=_MEMBER_HELP)


class NewPasswordForm(Form):
    password = password_field(_("New password"), new=True)

    def __init__(self, *args: Any, strong: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].help_text = _STRONG_HELP if strong else _MEMBER_HELP


class ChangePasswordForm(NewPasswordForm):
    current_password = password_field(_("Current password"), new=False)
    field_order = ["current_password", "password"]


class NameForm(Form):
    username = name_field()


class LanguageForm(Form):
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("The same as the browser")), *settings.LANGUAGES],
    )


class EraseForm(Form):
    password = password_field(_("Your password"), new=False)


class EraseByNameForm(Form):
    username = forms.CharField(
        label=_("Type your name to confirm"),
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off", **_AS_TYPED}),
    )
