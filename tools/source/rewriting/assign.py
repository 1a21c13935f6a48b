"""All the ways in which the source could give an element some values."""

from collections.abc import Sequence
from dataclasses import replace

from fixui.tools.css.properties import INHERITED, OPPOSITE, family, initial
from fixui.tools.css.values import amount, length, same
from fixui.tools.source.files.patches import Patch, Restyle, dearer, ranked, together
from fixui.tools.source.files.users import users_of_token
from fixui.tools.source.rendered.cascade import Declaration, Styled, hands_down
from fixui.tools.source.rewriting import risks
from fixui.tools.source.rewriting.composites import other_composites
from fixui.tools.source.rewriting.replacements import Replacement, Way
from fixui.tools.source.rewriting.shorthands import slot, ways
from fixui.tools.source.tracer import Tracer
from fixui.tools.source.values import costs
from fixui.tools.source.values.atoms import Atom, expand, text_of
from fixui.tools.source.values.corrections import Correction, correction
from fixui.tools.source.values.declaration import Goal, Setting, SourceDeclaration, Splice, TargetValue, Token
from fixui.tools.source.values.kin import words_of
from fixui.tools.source.values.roles import telling_words

_ANCESTORS_TRIED = 3


async def assign(tracer: Tracer, element: Styled, goal: Goal, *, may_add: bool = True) -> list[Patch]:
    """The cheapest first."""
    by_winner: dict[Declaration | None, dict[str, TargetValue]] = {}
    # One thing in the source, such as `px-3`, may be several declarations in the page.
    by_source: dict[object, Declaration] = {}
    for longhand, target in goal.items():
        winner = element.winner(longhand)
        if winner and winner.authored:
            written = (await tracer.trace(winner, longhand))[0]
            winner = by_source.setdefault((written.file, written.offset) if written.file else winner, winner)
        by_winner.setdefault(winner if winner and winner.authored else None, {})[longhand] = target
    unset = by_winner.get(None, {})
    if len(by_winner) > 1 and all(length(each.value) == 0 == element.pixels(name) for name, each in unset.items()):
        by_winner.pop(None, None)  # as the square corners beside `rounded-b-lg`
    parts = []
    for declaration, share in by_winner.items():
        changes = await _change(tracer, declaration, share) if declaration else []
        parts.append([*changes, *(await _add(tracer, element, share) if may_add else [])])
    whole = await _add(tracer, element, goal) if may_add and len(parts) > 1 else []
    return ranked([*together(parts), *whole])


async def remove(tracer: Tracer, declaration: Declaration) -> list[Patch]:
    sources = await tracer.trace(declaration, declaration.longhands[0])
    risk = risks.risk_of_removal(tracer, declaration)
    return [
        patch.dearer(index * costs.NEXT_CHOICE).at_risk(risk)
        for index, each in enumerate(sources)
        for patch in await each.remove()
    ]


async def _in_setting(tracer: Tracer, goal: Goal, element: Styled, words: frozenset[str]) -> Goal:
    uses = (await tracer.uses(element))[:2]
    words |= telling_words([*(use.tag.name for use in uses), *(use.file.path.stem for use in uses[:1])])

    def setting(longhand: str) -> Setting:
        found = Setting(words, tracer.themed, element.computed.get(longhand, ""), tracer.view.frame.viewport_width)
        border = f"border-{longhand.removeprefix('padding-')}-width"
        written = element.own(border) if longhand.startswith("padding-") else None
        return replace(found, border=element.pixels(border), border_as_written=written.value) if written else found

    return {longhand: replace(target, setting=setting(longhand)) for longhand, target in goal.items()}


def _shown(patch: Patch, element: Styled, goal: Goal) -> Patch:
    """Where a language can't show its edit in the page, the goal is shown instead."""
    if patch.effects:
        return patch
    styles = tuple((longhand, target.value) for longhand, target in goal.items())
    return replace(patch, effects=(Restyle(element.ref, styles),), exact=False)


async def _add(tracer: Tracer, element: Styled, goal: Goal) -> list[Patch]:
    """On the element, or, for what is inherited, on an ancestor between it and the one that sets the value now."""
    holders = [element]
    for ancestor in list(element.lineage())[1 : 1 + _ANCESTORS_TRIED]:
        if ancestor.place == "outside" or not {*goal} <= INHERITED or any(map(holders[-1].own, goal)):
            break
        holders.append(ancestor)
    found, goal = [], await _in_setting(tracer, goal, element, words_of(element))
    for index, holder in enumerate(holders):
        is_override = await _is_set_by_project(tracer, holder, goal)
        for language in tracer.languages:
            added = risks.with_risk_of_a_tie(await language.add(holder, goal), goal)
            added = [
                patch.at_risk(
                    risks.risk_of_literal(tracer, patch, goal) or risks.risk_over_a_token(holder, patch, goal)
                )
                for patch in added
            ]
            added = [
                replace(
                    _shown(patch, holder, goal),
                    overrides=is_override or patch.overrides,
                    on_ancestor=patch.on_ancestor or index > 0,
                )
                for patch in added
            ]
            found += dearer(added, index and costs.ON_ANCESTOR + index * costs.NEXT_CHOICE)
    return found


async def _is_set_by_project(tracer: Tracer, element: Styled, goal: Goal) -> bool:
    """A reset, a library's rule and a shorthand that leaves the value out are all there to be overridden."""
    for longhand, target in goal.items():
        winner, own = element.winner(longhand), element.own(longhand)
        losers = winner.owner.contenders(longhand)[1:] if winner else []
        if any(each.authored and not risks.risk_of_place(tracer, each) and _gives(each, target) for each in losers):
            return True  # the project asks for the right value already, and the cause is whatever beats that
        if own and not hands_down(own, longhand) and not risks.risk_of_place(tracer, own):
            written = (await tracer.trace(own, longhand))[0]
            if written.file and slot(written.name, await expand(written, tracer.trace), longhand):
                return True
    return False


def _gives(declaration: Declaration, target: TargetValue) -> bool:
    """Figma lays out a line height of 28.8 as 29, so either may be asked for."""
    if target.family != "line-height":
        return target.equals(declaration.resolved)
    own, wanted = (amount(each, target.family, target.units) for each in (declaration.resolved, target.value))
    return own is not None and wanted is not None and round(own) == round(wanted)


async def _change(tracer: Tracer, declaration: Declaration, goal: Goal) -> list[Patch]:
    owner, found = declaration.owner, []
    for index, written in enumerate(await tracer.trace(declaration, next(iter(goal)))):
        atoms = await expand(written, tracer.trace)
        goal = await _in_setting(tracer, goal, owner, _words_around(owner, written, atoms))
        options = []
        every_way = ways(
            written.name,
            atoms,
            {**_overruled_twins(declaration, goal), **goal},
            rtl=owner.computed["direction"] == "rtl",
        )
        for rank, way in enumerate([*every_way, *other_composites(written.name, atoms, goal)]):
            options += dearer(await _at_each_depth(tracer, way, goal), rank * costs.NEXT_CHOICE / 4)
        if risk := await _risk_of_offset(tracer, written, goal):
            options = [each.at_risk(risk if "calc(" in each.edits[0].text else "") for each in options]
        if (cost := await _removal_cost(tracer, written, goal)) is not None:
            risk = risks.risk_of_removal(tracer, declaration)
            options += [patch.dearer(costs.REMOVED if risk else cost).at_risk(risk) for patch in await written.remove()]
        found += [_shown(patch.dearer(index * costs.NEXT_CHOICE), owner, goal) for patch in options]
    return found


def _overruled_twins(declaration: Declaration, goal: Goal) -> Goal:
    """Beside a `padding-right` of the same rule, `padding: 8px 16px` needn't grow to four values for its left side."""
    twins = {}
    for longhand, target in goal.items():
        stem, _, side = longhand.rpartition("-")
        twin = f"{stem}-{OPPOSITE.get(side)}"
        winner = declaration.owner.own(twin) if twin in declaration.longhands else None
        if winner and winner is not declaration and winner.rule is declaration.rule:
            twins[twin] = replace(target, longhand=twin)
    return twins


async def _risk_of_offset(tracer: Tracer, written: SourceDeclaration, goal: Goal) -> str:
    """Of taking a border's width off a padding, where another file decides on that border."""
    for longhand in (name for name, target in goal.items() if target.setting.border and "calc(" not in written.value):
        name = f"border-{longhand.removeprefix('padding-')}-width"
        border = written.rendered.owner.own(name)
        if border and (file := (await tracer.trace(border, name))[0].file) and file != written.file:
            return f"It makes up for a border that is set in {tracer.files.name(file)}, and would not follow it."
    return ""


def _words_around(element: Styled, written: SourceDeclaration, atoms: Sequence[Atom]) -> frozenset[str]:
    """With those of each rule that hands the value on through one of the component's own variables."""
    passing = [site.written for atom in atoms for site in atom.trail[1:] if not site.written.is_token]
    return words_of(element, [each.rendered for each in (written, *passing)], without=written.as_class)


async def _at_each_depth(tracer: Tracer, way: Way, goal: Goal) -> list[Patch]:
    if not way or not all(replacement.depths for replacement in way):
        return []
    found = []
    for step in range(max(len(replacement.depths) for replacement in way)):
        splices: dict[SourceDeclaration, dict[tuple[int, int], Splice]] = {}
        tolls = []
        for replacement in way:
            depth = replacement.depths[min(step, len(replacement.depths) - 1)]
            written, splice = replacement.splice(depth)
            splices.setdefault(_known(written, list(splices)), {})[splice.start, splice.end] = splice
            tolls.append(_at_depth(tracer, replacement, depth, goal))
        parts = [
            risks.with_risks_of_spelling(tracer, written, await written.rewrite([*each.values()], goal), goal)
            for written, each in splices.items()
        ]
        tokens = tuple(written.name for written in splices if written.is_token)
        cost, risk = max(toll.cost for toll in tolls), max(toll.risk for toll in tolls)
        for patch in together(parts):
            effects = patch.effects if all(part and part[0].effects for part in parts) else ()
            found.append(replace(patch.at_risk(risk), cost=patch.cost + cost, tokens=tokens, effects=effects))
    return found


def _known(written: SourceDeclaration, others: Sequence[SourceDeclaration]) -> SourceDeclaration:
    """A variable that a value uses twice is found twice."""
    return next(
        (
            each
            for each in others
            if (each.file, each.offset, each.name) == (written.file, written.offset, written.name)
        ),
        written,
    )


def _at_depth(tracer: Tracer, replacement: Replacement, depth: int, goal: Goal) -> Correction:
    trail = replacement.run[0].trail
    written = trail[depth].written
    if not written.is_token:
        behind = [trail[deeper].written for deeper in replacement.depths if deeper > depth]
        bypass = costs.VARIABLE_BYPASSED * any(each.file and not each.is_token for each in behind[:1])
        return Correction(bypass - costs.RELATED * replacement.is_solved, risks.risk_of_place(tracer, written.rendered))
    target = next((part for part in replacement.parts if isinstance(part, TargetValue)), None)
    if replacement.is_solved or not target:
        target = next(iter(goal.values()))
    is_everywhere = trail[0].written.rendered.is_global and not tracer.page  # as the app's default font is
    cost, risk = correction(
        Token(written.name, "", text_of(replacement.run)),
        written.tokens(),
        target,
        is_solved=replacement.is_solved,
        is_shared=lambda: is_everywhere or len(users_of_token(tracer.files, written.name) - {written.file}) > 1,
        blame=tracer.blamed.get(written.name),
    )
    # A token that is worked out from another is seldom wrong in how.
    is_derived = any(len(leaf.trail) > len(trail) for leaf in replacement.run[0].leaves())
    return Correction(cost + is_derived * costs.VARIABLE_BYPASSED + depth * costs.NEXT_CHOICE / 4, risk)


async def _removal_cost(tracer: Tracer, written: SourceDeclaration, goal: Goal) -> float | None:
    """None unless the element would have just the expected values without the declaration."""
    declaration = written.rendered
    if declaration.name in goal and len(declaration.longhands) > 1:
        return None
    for longhand in (name for name, target in goal.items() if target.family == "color"):
        runner_up = next((each for each in declaration.owner.contenders(longhand) if each is not declaration), None)
        if runner_up and "var(" in runner_up.value and risks.risk_of_place(tracer, runner_up):
            # A reset's token takes over, which is one choice of token among others.
            value, _ = await _value_without(tracer, declaration, longhand)
            return costs.TOKEN - costs.NEXT_CHOICE / 2 if goal[longhand].equals(value) else None
    is_stray = True
    for longhand, target in goal.items():
        value, overrides = await _value_without(tracer, declaration, longhand)
        if not target.equals(value):
            return None
        is_stray &= overrides or (target.equals(initial(longhand)) and longhand != "font-weight")
    if is_stray and await _is_all_stray(tracer, declaration, goal):
        return costs.STRAY_REMOVED
    return written.removal_cost if {*declaration.longhands} <= {*goal} else None


async def _is_all_stray(tracer: Tracer, declaration: Declaration, goal: Goal) -> bool:
    """Whether the rest of a shorthand says nothing new, or only repeats the value that is wrong."""
    computed = declaration.owner.computed
    wrong = {computed.get(longhand) for longhand in goal}
    for longhand in {*declaration.longhands} - {*goal}:
        present, (value, _) = computed.get(longhand, ""), await _value_without(tracer, declaration, longhand)
        is_idle = declaration.name.startswith(("background", "text-decoration")) and "url(" not in declaration.value
        if not (is_idle or present in wrong or same(present, value, family(longhand), declaration.owner.units())):
            return False
    return True


async def _value_without(tracer: Tracer, declaration: Declaration, longhand: str) -> tuple[str, bool]:
    """The value, and whether it comes from another declaration of the author's on the same element."""
    owner = declaration.owner
    runner_up = next((each for each in owner.contenders(longhand) if each is not declaration), None)
    if runner_up and not hands_down(runner_up, longhand):
        written = (await tracer.trace(runner_up, longhand))[0]
        run = slot(written.name, await expand(written, tracer.trace), longhand)
        return text_of(run) or initial(longhand), runner_up.authored
    if owner.parent and (runner_up or longhand in INHERITED):
        inherited = owner.parent.computed.get(longhand, "")
        return ("left" if (longhand, inherited) == ("text-align", "start") else inherited), bool(
            runner_up and runner_up.authored
        )
    return initial(longhand), False
