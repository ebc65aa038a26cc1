from django.urls import path

from club.members.views import asking, codes, first_admin, joining, signing_in

urlpatterns = [
    path("join/", joining.join, name="join"),
    path("login/", signing_in.sign_in, name="login"),
    path("login/desk/", asking.wait, name="at_the_desk"),
    path("login/desk/in/", asking.come_in, name="come_in"),
    path("logout/", signing_in.sign_out, name="logout"),
    path("code/", codes.enter_code, name="enter_code"),
    path("code/<slug:code>/", codes.use_code, name="use_code"),
    path("first-admin/<slug:token>/", first_admin.first_admin, name="first_admin"),
]
