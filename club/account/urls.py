from django.urls import path

from club.account import views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/language/", views.choose_language, name="choose_language"),
    path("account/password/", views.change_password, name="change_password"),
    path("account/erase/", views.erase, name="erase_account"),
    path("account/data.json", views.download_own_data, name="own_data"),
    path("personal-bar/", views.personal_bar, name="personal_bar"),
]
