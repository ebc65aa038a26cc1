from django.urls import path

from club.account import large_text, views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/language/", views.choose_language, name="choose_language"),
    path("account/large-text/", large_text.choose, name="choose_large_text"),
    path("account/password/", views.change_password, name="change_password"),
    path("account/devices/sign-out/", views.sign_device_out, name="sign_device_out"),
    path("account/devices/seen/", views.note_sign_ins_seen, name="sign_ins_seen"),
    path("account/erase/", views.erase, name="erase_account"),
    path("account/data.json", views.download_own_data, name="own_data"),
    path("personal-bar/", views.personal_bar, name="personal_bar"),
]
