from django.urls import path

from club.members.views import codes, first_admin, joining, signing_in

urlpatterns = [
    path("join/", joining.join, name="join"),
    path("join/claim/", joining.claim, name="claim"),
    path("login/", signing_in.sign_in, name="login"),
    path("logout/", signing_in.sign_out, name="logout"),
    path("code/", codes.enter_code, name="enter_code"),
    path("code/<slug:code>/", codes.use_code, name="use_code"),
    path("first-admin/<slug:token>/", first_admin.first_admin, name="first_admin"),
]
