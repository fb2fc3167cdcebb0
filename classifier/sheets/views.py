from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_GET

from classifier.engine.reading import read_number
from classifier.engine.refusal import Refusal


@login_not_required
@require_GET
def echo(request: HttpRequest) -> JsonResponse:
    """How a blank's text is read. It knows no question and no person, so it costs no query."""
    try:
        reading = read_number(request.GET.get("text", ""), request.GET.get("arithmetic") != "no")
    except Refusal as refusal:
        return JsonResponse({"readable": False, "echo": str(refusal)})
    return JsonResponse({"readable": True, "echo": reading.echo})
