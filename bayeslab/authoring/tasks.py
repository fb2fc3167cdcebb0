from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import Result, handler

from .models import PrintRun
from .printing import deal_papers


@handler("authoring.deal_papers")
def deal_many_papers(job: Job, run_id: int) -> Result:
    run = PrintRun.objects.get(pk=run_id)
    if not run.papers:
        deal_papers(run, job.progress)
    return Result("The papers are ready.", run.get_absolute_url(), "Open them")
