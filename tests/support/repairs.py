"""Running the measured fixer in-process, on a folder that a test has written."""

from pathlib import Path

from fixui.loop.fixers.base import Brief
from fixui.loop.fixers.measured import MeasuredFixer
from fixui.loop.fixers.measured.props import repair_props
from fixui.loop.jobs.budget import Budget
from fixui.loop.jobs.job import Case, Job
from fixui.loop.verify import judge_job
from fixui.tools.browser.mount import Mount, State
from fixui.tools.rules import RulesReference
from fixui.tools.rules.file import Rule
from fixui.tools.workspace import Workspace


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def page(body, head='<link rel="stylesheet" href="styles.css">'):
    return f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n{head}\n<body>\n{body}\n</body>\n</html>\n'


def wanting(folder, rules, target="index.html", width=1280, state=None, **mount):
    """A case. `rules` gives each selector its values, or is a list of rules."""
    if isinstance(rules, dict):
        rules = [Rule(selector=selector, values=values) for selector, values in rules.items()]
    reference = RulesReference(tuple(rules), width)
    return Case(f"{target} {width} {state} {mount}", Mount(folder, Path(target), **mount), reference, state or State())


async def judge(renderer, case):
    async with renderer.open(case.mount, case.reference.frame, case.state) as view:
        return await case.reference.judge(view)


async def attempt(renderer, *cases, fixer=None, history=(), props=True, protected=(), **brief):
    """Without `props`, it is as if no prop or state had been found to explain a finding."""
    mount = cases[0].mount
    job = Job("component", mount.target, cases)
    verdicts = (await judge_job(renderer, job)).cases if props else {cases[0].name: await judge(renderer, cases[0])}
    assert any(verdict.findings for verdict in verdicts.values()), "nothing is wrong to begin with"
    return await (fixer or MeasuredFixer()).attempt(
        Brief(job, Workspace(mount.root, protected=protected), renderer, verdicts, history, Budget(), **brief)
    )


async def repair(renderer, *cases, **options):
    """One attempt, after which every case has to pass on a fresh load."""
    edits = await attempt(renderer, *cases, **options)
    for case in cases:
        assert (await judge(renderer, case)).findings == (), edits.summary
    return edits


async def blame(renderer, case):
    """The findings, as `fixui verify` gives them."""
    verdict = (await judge_job(renderer, Job("component", case.mount.target, (case,)))).cases[case.name]
    assert not [note for note in verdict.notes if "Tracing" in note.message or "props" in note.message]
    return verdict.findings


async def repair_uses(renderer, *cases):
    job = Job("component", cases[0].mount.target, cases)
    verdicts = (await judge_job(renderer, job)).cases
    return await repair_props(Brief(job, Workspace(cases[0].mount.root), renderer, verdicts, (), Budget()))
