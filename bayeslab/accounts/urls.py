from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from bayeslab.accounts import views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("register/", views.register, name="register"),
    path("password/", views.password, name="password"),
    path("password/forgotten/", views.forgotten, name="forgotten"),
    path("set-up/<str:token>/", views.set_up, name="set_up"),
    path("first-admin/<str:token>/", views.first_admin, name="first_admin"),
    path("admin/login/", views.admin_sign_in),
    path("admin/password_change/", views.password),
]
