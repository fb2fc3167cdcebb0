from django.urls import path

from . import views

app_name = "sheets"
urlpatterns = [path("echo/", views.echo, name="echo")]
