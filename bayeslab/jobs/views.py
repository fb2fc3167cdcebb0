from io import BytesIO

from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from bayeslab.jobs.models import Job


def _own_jobs(request: HttpRequest) -> QuerySet[Job]:
    return Job.objects.filter(owner_id=request.user.pk)


def progress(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(_own_jobs(request).defer("upload", "content"), pk=job_id)
    template = "jobs/status.html" if "HX-Request" in request.headers else "jobs/progress.html"
    return render(request, template, {"job": job})


def download(request: HttpRequest, job_id: int) -> FileResponse:
    job = get_object_or_404(_own_jobs(request).exclude(filename=""), pk=job_id)
    return FileResponse(BytesIO(job.content), as_attachment=True, filename=job.filename)
