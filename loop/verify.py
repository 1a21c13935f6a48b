"""The gate on every case of a job. No git, no model, no edits."""

from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from fixui.loop.jobs.job import Case, Job
from fixui.loop.jobs.job_verdict import JobVerdict
from fixui.tools.base.errors import BUGS, BrowserLostError, RenderError, UndeterminedError, bug_report
from fixui.tools.base.secrets import redactor_for
from fixui.tools.browser.loading.obstacles import obstacle_in, replaced_root
from fixui.tools.browser.loading.remarks import remarks_on, unset_props
from fixui.tools.browser.renderer import Renderer
from fixui.tools.browser.view.view import PageScriptError, View
from fixui.tools.gate.check_table import Check
from fixui.tools.gate.verdict import Finding, Note, Verdict


async def judge_job(renderer: Renderer, job: Job, *, edited: bool = False) -> JobVerdict:
    """Code that can't be mounted is a set-up error, unless fixui has `edited` it: then it is a fail."""
    verdicts = {}
    loaded: set[Path] = set()
    for case in job.cases:
        try:
            verdict = await _judge_case(renderer, case, loaded)
        except UndeterminedError as error:
            verdict = Verdict("undetermined", reason=str(error))
        except RenderError as error:
            message = redactor_for(case.mount.checkout or case.mount.root)(str(error))
            if not edited:
                raise RenderError(message) from None
            finding = Finding(Check.RENDER, None, job.name, None, "render", "renders", "fails", message=message)
            verdict = Verdict("fail", (finding,))
        verdicts[case.name] = replace(
            verdict,
            findings=tuple(replace(finding, case=case.name) for finding in verdict.findings),
            notes=tuple(replace(note, case=case.name) for note in verdict.notes),
        )
    return JobVerdict(verdicts, loaded=frozenset(loaded))


def absent_target(job: Job) -> JobVerdict:
    message = f"{job.target} doesn't exist."
    finding = Finding(Check.RENDER, None, job.name, None, "render", "exists", "absent", message=message)
    return JobVerdict({case.name: Verdict("fail", (replace(finding, case=case.name),)) for case in job.cases[:1]})


async def _judge_case(renderer: Renderer, case: Case, loaded: set[Path]) -> Verdict:
    """A browser or server that died says nothing about the code, and the renderer starts it again."""
    with suppress(BrowserLostError):
        return await _judge_once(renderer, case, loaded)
    return await _judge_once(renderer, case, loaded)


async def _judge_once(renderer: Renderer, case: Case, loaded: set[Path]) -> Verdict:
    async with renderer.open(case.mount, case.reference.frame, case.state) as view:
        loaded.update(view.loaded_files)
        try:
            return await _judge_view(renderer, case, view)
        except PageScriptError:
            if obstacle := await replaced_root(view):
                raise UndeterminedError(obstacle) from None
            raise


async def _judge_view(renderer: Renderer, case: Case, view: View) -> Verdict:
    verdict = await case.reference.judge(view)
    if obstacle := await obstacle_in(view, passes=verdict.outcome == "pass"):
        return replace(verdict, outcome="undetermined", reason=obstacle, findings=())
    verdict = await _with_remarks(case, view, verdict)
    if not verdict.findings:
        return verdict
    from fixui.tools.source.locate import locate

    try:
        verdict = await _with_causes(renderer, case, view, verdict)
        # Some components don't survive a trial of their props.
        is_gone = await replaced_root(view)
        async with (
            renderer.open(case.mount, case.reference.frame, case.state) if is_gone else nullcontext(view) as whole
        ):
            return replace(verdict, findings=tuple(await locate(whole, verdict.findings)))
    except BUGS as error:
        return replace(verdict, notes=(*verdict.notes, Note("info", bug_report("Tracing to the source", error))))


async def _with_remarks(case: Case, view: View, verdict: Verdict) -> Verdict:
    remarks = await remarks_on(view)
    design = case.reference.design
    if design and any(finding.property == "missing" for finding in verdict.findings):
        texts = {layer.name: layer.text.characters for layer in design.layers.values() if layer.text}
        with suppress(PageScriptError):  # a component may not survive a sample, and its findings stand all the same
            remarks += await unset_props(view, texts)
    return replace(verdict, notes=(*(Note("info", remark) for remark in remarks), *verdict.notes))


async def _with_causes(renderer: Renderer, case: Case, judged: View, verdict: Verdict) -> Verdict:
    """A judged page can't be measured again. Another is loaded only if a prop or a state seems to matter."""
    from fixui.tools.source.tracer import Tracer
    from fixui.tools.source.uses.explain import explained, suspects

    tracer = Tracer(judged)
    try:
        if not (alternatives := await suspects(tracer, verdict.findings)):
            return verdict
        async with renderer.open(case.mount, case.reference.frame, case.state) as view:
            findings = await explained(Tracer(view, tracer.files), case.reference, verdict, alternatives)
        return replace(verdict, findings=findings)
    except BrowserLostError:
        raise
    except (RenderError, UndeterminedError, PageScriptError) as error:
        return replace(verdict, notes=(*verdict.notes, Note("info", f"Other props could not be tried: {error}")))
