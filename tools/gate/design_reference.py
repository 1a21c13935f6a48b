"""Judging a page against a design."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from fixui.tools.browser.capture import Capture, call, capture
from fixui.tools.browser.capture.fonts import UsedFonts, used_fonts
from fixui.tools.browser.mount import Frame
from fixui.tools.browser.view import View
from fixui.tools.color import TRANSPARENT, Color
from fixui.tools.figma.digest import MIN_BUDGET, digest
from fixui.tools.figma.model import Design
from fixui.tools.gate import causes
from fixui.tools.gate.checks import (
    accessibility,
    effects,
    flow,
    fonts,
    geometry,
    opacity,
    paint,
    soundness,
    spacing,
    ssim,
    structure,
    text,
    wrapping,
)
from fixui.tools.gate.checks import type as type_
from fixui.tools.gate.checks.pixels import PixelCheck
from fixui.tools.gate.exceptions import Exceptions
from fixui.tools.gate.framing import export_on, frame_for, ground_for, screen_for
from fixui.tools.gate.layout.observed import Observed
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.pixels.raster import Raster
from fixui.tools.gate.rewording import reword
from fixui.tools.gate.scene.painted import Painted
from fixui.tools.gate.scene.wanted import Wanted
from fixui.tools.gate.slips import Slip, deviation, fold
from fixui.tools.gate.verdict import Note, Pictures, Verdict
from fixui.tools.geometry import Box

# Given the view, the page's wording and the design's: whether a story, an example or props supply that text.
Supplied = Callable[[View, str, str], bool]

_MOST_REWORDINGS = 3  # each round of swaps moves things, and may bring more texts within reach
_NO_EXPORT = "The snapshot has no export, so pixels can't be compared. Add expected.png, or pull the design again."


@dataclass
class _Tally:
    slips: list[Slip] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    unavailable: list[fonts.Unavailable] = field(default_factory=list)

    def add(self, results: Iterable[Slip | Note | fonts.Unavailable]) -> None:
        for result in results:
            if isinstance(result, Slip):
                self.slips.append(result)
            elif isinstance(result, Note):
                self.notes.append(result)
            else:
                self.unavailable.append(result)


class DesignReference:
    def __init__(
        self,
        design: Design,
        exceptions: Exceptions | None = None,
        viewport: int | None = None,
        supplied: Supplied | None = None,
    ) -> None:
        self.design = design
        self.exceptions = exceptions or Exceptions()
        self._viewport = viewport
        self._supplied = supplied
        self._excused: set[tuple[str, str, str]] = set()  # differences in value that pixels have shown to be harmless

    @cached_property
    def frame(self) -> Frame:
        return frame_for(self.design, self._viewport)

    def describe(self, budget: int) -> str:
        return digest(self.design, max(budget, MIN_BUDGET))

    async def measure(self, view: View) -> Verdict:
        """Paddings come side by side here, since an edit may mend one side and not another."""
        tally = _Tally()
        observed = await self._observe(view, tally)
        self._check_values(observed, await used_fonts(view, observed.pairing.painted.capture), tally)
        tally.slips = [slip for slip in tally.slips if not (slip.proof and slip.identity() in self._excused)]
        return self._verdict(tally)

    async def judge(self, view: View) -> Verdict:
        tally = _Tally()
        observed = await self._observe(view, tally)
        page = observed.pairing.painted.capture
        used, box = await used_fonts(view, page), self._picture_box(page)
        png = await view.screenshot(box)
        # Python compares while the browser runs its own checks.
        scores, violations = await asyncio.gather(
            asyncio.to_thread(self._compare, observed, used, png, box, tally), accessibility.violations(view)
        )
        tally.add(accessibility.check(observed, violations))
        tally.add(await flow.check(view, observed))
        if observed.export and soundness.texts_on_pictures(observed):
            await call(view, "hideText")
            actual, bare = (
                self._raster(each, box, observed.export.matte) for each in (png, await view.screenshot(box))
            )
            tally.add(soundness.check_without_text(observed, observed.export, actual, bare))
        pictures = Pictures(self.design.snapshot.png, png, box, self.frame.scale)
        return self._verdict(tally, scores, pictures)

    @cached_property
    def _wanted(self) -> Wanted:
        return Wanted(self.design, self.exceptions.ignored(self.design, only_text=False))

    async def _observe(self, view: View, tally: _Tally) -> Observed:
        live = self.exceptions.ignored(self.design, only_text=True)
        for _ in range(_MOST_REWORDINGS):
            observed = await asyncio.to_thread(self._pair, view, await capture(view))
            notes = await reword(view, observed, live, self._supplied)
            if not notes:
                return observed
            tally.add(notes)
        return await asyncio.to_thread(self._pair, view, await capture(view))

    def _pair(self, view: View, page: Capture) -> Observed:
        backdrop = Color.parse(self.frame.backdrop or "") or TRANSPARENT
        ground = ground_for(self.design, self.frame, page)
        lent = self.frame.keep_page_background or ground == self.design.root.background
        pairing = Pairing(self._wanted, Painted(page, ground if lent else backdrop, screen_for(self.design, page)))
        return Observed(pairing, export_on(self.design, ground))

    def _raster(self, png: bytes, box: Box, ground: Color) -> Raster:
        return Raster.decode(png, box, self.frame.scale, ground)

    def _picture_box(self, page: Capture) -> Box:
        """What the export covers, and as much more as the root has grown, within reason."""
        image, wanted, found = self.design.image_box, self.design.root.box, page.root.box
        more = (
            min(max(0, round(theirs - ours + 0.49)), max(ours / 2, 400))
            for ours, theirs in ((wanted.width, found.width), (wanted.height, found.height))
        )
        return Box(image.x, image.y, image.width + next(more), image.height + next(more))

    def _check_values(self, observed: Observed, used: UsedFonts, tally: _Tally) -> None:
        tally.add(text.check(observed, self.exceptions.ignored(self.design, only_text=True)))
        tally.add(fonts.check(observed, used))
        for check in (structure, type_, spacing, wrapping, geometry, paint, effects, opacity, soundness):
            tally.add(check.check(observed))

    def _compare(self, observed: Observed, used: UsedFonts, png: bytes, box: Box, tally: _Tally) -> dict[str, float]:
        self._check_values(observed, used, tally)
        tally.add(accessibility.contrast_notes(observed))
        if observed.export is None:
            tally.slips = [slip for slip in tally.slips if not slip.proof]
            return {}
        actual = self._raster(png, box, observed.export.matte)
        pixels = PixelCheck(observed, observed.export, actual)
        borne_out = {slip: pixels.confirms(slip) for slip in tally.slips}
        self._excused |= {slip.identity() for slip, stands in borne_out.items() if not stands}
        self._excused -= {slip.identity() for slip, stands in borne_out.items() if stands}
        tally.slips = [slip for slip, stands in borne_out.items() if stands]
        tally.add(pixels.slips())
        tally.add(ssim.check(pixels))
        del pixels
        return ssim.scores(observed.export, actual)

    def _verdict(
        self, tally: _Tally, scores: dict[str, float] | None = None, pictures: Pictures | None = None
    ) -> Verdict:
        order = self._wanted.order
        slips = causes.join_sides(sorted(tally.slips, key=lambda slip: order[slip.layer]))
        slips = causes.join_paddings(causes.mark_knock_ons(slips, self._wanted))
        slips, accepted = causes.without_accepted(slips, self.exceptions, self._wanted)
        reason = fonts.cure(tally.unavailable) if tally.unavailable else None
        if reason:  # in another font, every box and every pixel is off
            slips = [slip for slip in slips if slip.check not in ("spacing", "geometry", "pixels") and not slip.proof]
        elif self.design.snapshot.png is None and not slips:
            reason = _NO_EXPORT
        notes = [
            *(Note("info", message) for message in self.design.snapshot.notes),
            *(Note("unchecked", remark.message, remark.node) for remark in self.design.notes),
            *tally.notes,
            *accepted,
            *causes.ignored_notes(self.exceptions, self.design),
        ]
        return Verdict(
            "undetermined" if reason else "fail" if slips else "pass",
            fold(slips if pictures else [part for slip in slips for part in slip.parts or (slip,)]),
            tuple(dict.fromkeys(notes)),
            reason,
            scores or {},
            unpaired=sum(
                slip.size >= structure.UNPAIRED_SIZE and slip.check in ("structure", "soundness") for slip in slips
            ),
            deviation=deviation(slips),
            pictures=pictures,
        )
