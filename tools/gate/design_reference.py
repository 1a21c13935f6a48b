"""Judging a page against a design."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from fixui.tools.base.color import TRANSPARENT
from fixui.tools.base.geometry import Box
from fixui.tools.browser.capture import Capture, call, capture
from fixui.tools.browser.capture.fonts import UsedFonts, used_fonts
from fixui.tools.browser.mount import Frame
from fixui.tools.browser.view.view import View
from fixui.tools.figma.model import Design, Layer
from fixui.tools.gate.checks import (
    accessibility,
    effects,
    flow,
    fonts,
    geometry,
    icons,
    limits,
    markers,
    opacity,
    paint,
    soundness,
    spacing,
    ssim,
    structure,
    text,
    wider,
    wrapping,
)
from fixui.tools.gate.checks import type as type_
from fixui.tools.gate.checks.pixels import PixelCheck
from fixui.tools.gate.findings.accepted import Exceptions
from fixui.tools.gate.findings.collector import Collector
from fixui.tools.gate.layout.paired_page import PairedPage
from fixui.tools.gate.live.content import LiveContent
from fixui.tools.gate.live.hint import with_hint
from fixui.tools.gate.mismatch import Mismatch
from fixui.tools.gate.pairing import Pairing
from fixui.tools.gate.pixels.scores import scores
from fixui.tools.gate.sample_text import Supplied, reword
from fixui.tools.gate.scene import framing, scrolling
from fixui.tools.gate.scene.design import DesignScene
from fixui.tools.gate.scene.page import PageScene
from fixui.tools.gate.scene.raster import Raster
from fixui.tools.gate.verdict import Note, Pictures, Verdict

_MOST_REWORDINGS = 3  # each round of swaps moves things, and may bring more texts within reach
_VALUE_CHECKS = (structure, icons, markers, spacing, wrapping, geometry, paint, effects, opacity, soundness, limits)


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
        self._other_icons: set[Layer] = set()  # as pixels last showed

    @cached_property
    def frame(self) -> Frame:
        return framing.frame_for(self.design, self._viewport)

    def describe(self, budget: int) -> str:
        from fixui.tools.figma.digest import MIN_BUDGET, digest

        return digest(self.design, max(budget, MIN_BUDGET))

    async def measure(self, view: View) -> Verdict:
        """For repairs: paddings come side by side, and effects beside their causes, all as they were measured."""
        collector = Collector(self._expected, self.exceptions)
        paired = await self._observe(view, await self._capture(view), collector)
        self._check_values(paired, await used_fonts(view, paired.page), collector)
        collector.mismatches = [each for each in collector.mismatches if not self._is_overruled(each)]
        await self._live.finish(view, paired, collector)
        return collector.verdict(paired.pairing, longhands=True)

    async def judge(self, view: View) -> Verdict:
        """The browser takes its picture while Python pairs, and runs axe while Python compares pixels."""
        collector, page = Collector(self._expected, self.exceptions), await self._capture(view)
        paired, (used, box, png) = await asyncio.gather(self._observe(view, page, collector), self._look(view, page))
        if paired.page is not page:  # some text has been swapped since
            used, box, png = await self._look(view, paired.page)
        violations, _ = await asyncio.gather(
            accessibility.violations(view), asyncio.to_thread(self._compare, paired, used, png, box, collector)
        )
        collector.add(_failed_loads(view))
        collector.add(accessibility.check(paired, violations))
        collector.add(await flow.check(view, paired))
        collector.add(await wider.check(view, paired))
        if (export := paired.export.raster) and soundness.texts_on_pictures(paired):
            await call(view, "hideText")
            collector.add(soundness.check_without_text(paired, export, export.alike(await view.screenshot(box), box)))
        await self._live.finish(view, paired, collector)
        verdict = collector.verdict(paired.pairing, Pictures(self.design.snapshot.png, png, box, self.frame.scale))
        return with_hint(verdict, self.design, self._live.layers)

    def _is_overruled(self, mismatch: Mismatch) -> bool:
        """By the pixels of the last verdict."""
        is_excused = bool(mismatch.condition) and mismatch.identity() in self._excused
        return is_excused or (mismatch.layer in self._other_icons and mismatch.property in icons.SIZES)

    @cached_property
    def _expected(self) -> DesignScene:
        return DesignScene(self.design, self.exceptions.ignored(self.design, only_text=False), self._live.pictures)

    @cached_property
    def _live(self) -> LiveContent:
        return LiveContent(self.design, self.exceptions.live_layers(self.design))

    @cached_property
    def _live_texts(self) -> frozenset[Layer]:
        return self.exceptions.ignored(self.design, only_text=True) | self._live.layers

    @cached_property
    def _is_first_screenful(self) -> bool:
        return scrolling.is_first_screenful(self.design, self.frame)

    async def _capture(self, view: View) -> Capture:
        page = await capture(view)
        if await self._live.fit(view, page):
            page = await capture(view)
        if bars := scrolling.bars_to_lower(self.design, self.frame, page):
            await call(view, "lower", bars)
            page = await capture(view)
        if self._is_first_screenful:
            page.root.box = replace(page.root.box, height=min(page.root.box.height, self.design.root.box.height))
        return page

    async def _look(self, view: View, page: Capture) -> tuple[UsedFonts, Box, bytes]:
        box = framing.picture_box(self.design, page)
        used, png = await asyncio.gather(used_fonts(view, page), view.screenshot(box))
        return used, box, png

    async def _observe(self, view: View, page: Capture, collector: Collector) -> PairedPage:
        paired = await asyncio.to_thread(self._pair, page)
        for _ in range(_MOST_REWORDINGS):
            notes = await reword(view, paired, self._live_texts, self._supplied)
            if not notes:
                break
            collector.add(notes)
            paired = await asyncio.to_thread(self._pair, await self._capture(view))
        return paired

    def _pair(self, page: Capture) -> PairedPage:
        design = self.design
        screen = framing.screen_for(design, page, cut_off=self._is_first_screenful)
        ground = framing.ground_for(design, self.frame, page)
        actual = PageScene(page, TRANSPARENT if ground == framing.MATTE else ground, screen)
        return PairedPage(Pairing(self._expected, actual), framing.export_on(design, ground))

    def _check_values(self, paired: PairedPage, used: UsedFonts, collector: Collector) -> None:
        collector.add(text.check(paired, self._live_texts))
        collector.add(fonts.check(paired, used))
        collector.add(type_.check(paired, used))
        for check in _VALUE_CHECKS:
            collector.add(check.check(paired))

    def _compare(self, paired: PairedPage, used: UsedFonts, png: bytes, box: Box, collector: Collector) -> None:
        self._check_values(paired, used, collector)
        collector.add(accessibility.contrast_notes(paired))
        export = paired.export.raster
        if export is None:
            collector.mismatches = [mismatch for mismatch in collector.mismatches if not mismatch.condition]
            return
        actual = export.alike(png, box)
        collector.scores = scores(export, actual)
        self._check_pixels(paired, export, actual, collector)

    def _check_pixels(self, paired: PairedPage, expected: Raster, actual: Raster, collector: Collector) -> None:
        pixels = PixelCheck(paired, expected, actual)
        borne_out = {mismatch: pixels.confirms(mismatch) for mismatch in collector.mismatches}
        self._excused |= {mismatch.identity() for mismatch, stands in borne_out.items() if not stands}
        self._excused -= {mismatch.identity() for mismatch, stands in borne_out.items() if stands}
        collector.mismatches = [mismatch for mismatch, stands in borne_out.items() if stands]
        collector.add(pixels.mismatches())
        collector.add(icons.check_ink(pixels))
        self._other_icons = icons.reshaped(collector.mismatches)
        collector.add(ssim.check(pixels))


def _failed_loads(view: View) -> Iterator[Note]:
    """They would explain many findings at once."""
    for url, kind in sorted(view.traffic.failed.items()):
        if kind in ("Stylesheet", "Image", "Font"):
            yield Note("info", f"The {kind.lower()} {view.in_users_words(url)} could not be loaded.")
