"""`fixui fix`, which is also the bare `fixui NODE`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from fixui.loop.cli import options
from fixui.loop.cli.running import print_json, shown_progress
from fixui.loop.cli.startup import open_session, preload_for
from fixui.loop.jobs.request import Request

if TYPE_CHECKING:
    from fixui.loop.records.runs import Run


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
    ask: options.Ask = None,
    content: options.Content = None,
    fixer: options.Fixer = None,
    max_attempts: options.MaxAttempts = None,
    max_cost: options.MaxCost = None,
    model: options.Model = None,
    as_json: options.Json = False,
) -> int:
    """Make a component match its design, on a new branch. Your files, index and current branch stay as they are."""
    request = Request(
        node, target, file, selector, url, story, tuple(css or ()), rules, ask, content=content and content.value
    )
    settings = {"fixer": fixer and fixer.value, "max_attempts": max_attempts, "max_cost": max_cost, "model": model}
    run = None
    try:
        with shown_progress() as progress:
            session = await open_session(request, context.obj, progress, **settings)
            await asyncio.to_thread(session.require_repository)  # before a read of Figma is spent
            await asyncio.to_thread(session.require_fixers, ())
            job = await session.plan(request)
            preload_for(job, fixing=True)
            run = session.start_run()
            await session.fix(job, run)
    except BaseException as problem:
        # What was achieved until then is on the branch, and the user should hear of it.
        if run and run.record.branch and (not as_json or isinstance(problem, asyncio.CancelledError)):
            _report(run, session.project, as_json)
        raise
    _report(run, session.project, as_json)
    return options.EXIT_STATUS[run.record.verdict]


def _report(run: "Run", project: Path, as_json: bool) -> None:
    if as_json:
        from fixui.loop.output.json_result import component_result

        print_json(component_result(run, run.record.components[0]))
    else:
        from fixui.loop.output.terminal import Terminal

        Terminal(run.redact, project).summary(run)
