from django.conf import settings
from django.urls import path

from bayeslab.demo import links

app_name = "demo"
urlpatterns = [path("demo/<str:token>/", links.sign_in, name="sign_in")] if settings.DEMO else []
