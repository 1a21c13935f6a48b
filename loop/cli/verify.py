"""`fixui verify`: the gate alone."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from fixui.loop.cli import options
from fixui.loop.cli.running import print_json, shown_progress
from fixui.loop.cli.startup import open_session, preload_for
from fixui.loop.jobs.request import Request

if TYPE_CHECKING:
    from fixui.loop.jobs.job import Job
    from fixui.loop.jobs.job_verdict import JobVerdict


async def command(
    context: typer.Context,
    node: options.Node = None,
    target: options.Target = None,
    file: options.File = None,
    url: options.Url = None,
    story: options.Story = None,
    selector: options.Selector = None,
    css: options.Css = None,
    rules: options.Rules = None,
    content: options.Content = None,
    image: options.Image = None,
    as_json: options.Json = False,
) -> int:
    """Judge a component against its design, or against rules. No git, no model, no edits."""
    request = Request(
        node, target, file, selector, url, story, tuple(css or ()), rules, content=content and content.value
    )
    with shown_progress() as progress:
        session = await open_session(request, context.obj, progress)
        session.start_server_for(request)
        job = await session.plan(request)
        preload_for(job)
        judgement = await session.verify(job)
    _report(session.project, job, judgement, _save_picture(job, judgement, image), as_json)
    return options.EXIT_STATUS[judgement.outcome]


def _report(project: Path, job: "Job", judgement: "JobVerdict", picture: Path | None, as_json: bool) -> None:
    from fixui.loop.output.json_result import result_of
    from fixui.loop.records.runs import describe, without_secrets
    from fixui.tools.base.secrets import redactor_for
    from fixui.tools.gate.verdict import Note

    record = describe(judgement)
    record.notes += [Note("info", text) for text in job.notes]
    record.image = str(picture) if picture else None
    redact = redactor_for(project)
    if as_json:
        print_json(without_secrets(result_of(record), redact))
        return
    from fixui.loop.output.terminal import Terminal, shown

    terminal = Terminal(redact, project)
    terminal.findings(record, excerpts=True)
    terminal.verdict(job.name, record)
    if picture:
        terminal.field("picture", shown(picture))


def _save_picture(job: "Job", judgement: "JobVerdict", asked: Path | None) -> Path | None:
    """A pass is drawn only on request. With no place asked for, it goes outside the project, which stays untouched."""
    if not judgement.worst.pictures or (judgement.outcome == "pass" and not asked):
        return None
    from fixui.tools.base.files import write_atomically
    from fixui.tools.gate.picture import draw_diff

    path = asked.resolve() if asked else _scratch_picture(job.name)
    write_atomically(path, draw_diff(judgement.worst))
    return path


def _scratch_picture(name: str) -> Path:
    from fixui.tools.base.home import passing_folder
    from fixui.tools.base.text import slug

    return passing_folder("pictures") / f"{slug(name)}-{secrets.token_hex(4)}.png"
