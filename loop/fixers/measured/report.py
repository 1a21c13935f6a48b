"""What an attempt says of itself."""

import re
from collections.abc import Sequence
from dataclasses import asdict

from fixui.loop.fixers.measured.sharing import Sharing
from fixui.loop.fixers.measured.trials import Repair
from fixui.loop.jobs.changes import Change, Suggestion, diff_of
from fixui.tools.base.text import counted, one_line, some_of
from fixui.tools.source.files.patches import spliced, splices_in
from fixui.tools.source.files.source_files import STYLESHEETS, TEMPLATES
from fixui.tools.source.files.users import reach_of

_SUBJECT_LENGTH = 55
_NAME_LENGTH = 60  # a text layer is called by all its words


def summary(props: Sequence[Change], repairs: Sequence[Repair], suggestions: Sequence[Suggestion]) -> str:
    """As much as fits in a commit's subject."""
    subjects = [*(f"the {each.summary.partition(':')[0]}" for each in props), *map(_subject, repairs)]
    if not subjects and suggestions:
        return f"No edit was sure to be harmless, which leaves {counted(len(suggestions), 'suggestion')}."
    if not subjects:
        return "No edit to a value brought the page closer."
    names = [list(dict.fromkeys(each)) for each in (subjects, (re.sub(r"^the | of .*", "", each) for each in subjects))]
    lines = [f"Correct {_listed(each)}" for each in names]
    return next((line for line in lines if len(line) <= _SUBJECT_LENGTH), lines[0])


def _listed(names: Sequence[str]) -> str:
    return " and ".join(some_of(names, 8).rsplit(", ", 1)) if len(names) <= 8 else some_of(names, 8)


def _subject(repair: Repair) -> str:
    finding = repair.findings[0]
    if repair.patch.tokens:
        return repair.patch.tokens[0]
    stems = {each.property.partition("-")[0] for each in repair.findings}
    name = (
        stems.pop()
        if len(repair.findings) > 1 and len(stems) == 1
        else " and ".join(each.property for each in repair.findings)
    )
    return f"the {name} of {one_line(finding.layer or finding.selector or '', _NAME_LENGTH)}"


def change_of(repair: Repair, sharing: Sharing, situations: Sequence[str] = ()) -> Change:
    """`situations` are the other themes, widths and states in which it was seen to change something."""
    finding, edits, files = repair.findings[0], repair.patch.edits, sharing.files
    reach = [phrase for each in sharing.served(repair.patch) if (phrase := reach_of(files, each, sharing.target))]
    reach += [f"the same element {some_of(situations)}"] if situations else []
    what = f"{_subject(repair).removeprefix('the ')}: {finding.actual} to {finding.expected}"
    edited = files.some((edit.file for edit in edits), STYLESHEETS + TEMPLATES)
    diff = "".join(
        diff_of(files.workspace.relative(file.path), file.text, spliced(file.text, splices_in(file.path, edits)))
        for file in edited
    )
    source = f"{files.name(edited[0].path)}:{edited[0].line(edits[0].start)}"
    return Change(what, source, diff, tuple(reach))


def suggestion_of(repair: Repair, sharing: Sharing) -> Suggestion:
    return Suggestion(**asdict(change_of(repair, sharing)), risk=repair.patch.risk)
