import json
from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django_htmx.http import replace_url

from bayeslab.courses.access import Access
from bayeslab.courses.views.pages import leave, posted
from classifier.engine.refusal import Refusal
from classifier.models import Dataset
from classifier.models.dataset import DatasetContent

from . import permission
from .address import RULES, Address
from .bench import Bench
from .forms import PasteForm
from .panels import PANELS, TOOLS


def index(request: HttpRequest, course_id: int) -> HttpResponse:
    here = permission.enter(request, course_id)
    form = PasteForm(posted(request))
    if form.is_valid():
        address = replace(Address.read(QueryDict()), pasted=form.cleaned_data["text"])
        permission.check_own_data(here, address)
        return redirect(_link(here, address.sealed(course_id) if here.is_staff else address))
    datasets = list(Dataset.objects.filter(bank=here.course.bank_id).order_by("name", "pk"))
    closed = permission.closed_datasets(here, datasets)
    context = {
        "access": here,
        "datasets": [dataset for dataset in datasets if here.is_staff or dataset.pk not in closed],
        "closed": closed,
        "form": form if permission.may_enter_data(here) else None,
    }
    return render(request, "lab/index.html", context, status=422 if form.errors else 200)


@never_cache
def explore(request: HttpRequest, course_id: int) -> HttpResponse:
    """The page is its address. Its form is posted only because a page of cells would not fit in one."""
    here, post = permission.enter(request, course_id), posted(request)
    try:
        bench = Bench.open(here, request.GET if post is None else post)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return leave(request, reverse("lab:index", args=[course_id]))
    if post and "question" in post and bench.experiment:
        return leave(request, _as_question(here, bench))
    link, is_htmx = _link(here, bench.address), bool(post) and "HX-Request" in request.headers
    if post and not is_htmx and bench.address.fits:
        return redirect(link)
    context = {"access": here, "bench": bench, "link": link, "PANELS": PANELS, "RULES": RULES, **TOOLS}
    if not is_htmx:
        return render(request, "lab/bench.html", context)
    response = render(request, "lab/update.html", context | {"source": request.headers.get("HX-Trigger")})
    return replace_url(response, link) if bench.address.fits else response


def _link(here: Access, address: Address) -> str:
    return f"{reverse('lab:bench', args=[here.course.pk])}?{address.query_string}"


def _as_question(here: Access, bench: Bench) -> str:
    """The address of a new question on this data, which is stored first if it was pasted or edited."""
    if not here.is_instructor:
        raise PermissionDenied("Only the course's instructors can do this.")
    dataset = bench.dataset
    if dataset is None or bench.address.edits:
        name = f"{bench.name[:190]}, edited" if dataset else bench.name
        about = dataset.description if dataset else ""
        stored = here.course.bank.datasets.filter(content=DatasetContent.of(bench.data).digest).first()
        dataset = stored or Dataset.store(
            here.course.bank, name, bench.data, target=bench.address.target, description=about
        )
    query = urlencode({"dataset": str(dataset.pk), "settings": json.dumps(bench.address.settings)})
    return f"{reverse('authoring:new', args=[here.course.pk])}?{query}"
