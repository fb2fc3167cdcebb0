import secrets

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import include, path
from django.utils import timezone

from bayeslab.accounts.models import Counter


@login_required
def floor(request):
    Counter.objects.create(key=secrets.token_hex(16), expires=timezone.now())
    return HttpResponse("stored")


urlpatterns = [path("", floor), path("", include("bayeslab.accounts.urls"))]
