from contextlib import suppress

import psutil
import pytest

from tests.support.agent import connect
from tests.support.repos import write_files
from tests.support.snapshots import layer, png, solid, write_json

MEGABYTE = 2**20


def memory(agent):
    """Of the server, and of the driver and the browser together."""
    rest = 0
    for child in agent.server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # the renderer of a tab that is being replaced
            rest += child.memory_full_info().uss
    return agent.server.memory_info().rss, rest


@pytest.mark.slow
async def test_500_verifications_leave_memory_level(tmp_path):
    write_json(tmp_path / "design/node.json", layer("1:2", "Swatch", fills=solid(1, 0, 0)))
    write_files(tmp_path, {"design/expected.png": png(40, 20, "red")})
    for name, color in (("pass", "red"), ("fail", "blue")):
        write_files(tmp_path, {f"{name}.html": f'<!doctype html><div style="height: 20px; background: {color}"></div>'})
    readings = []
    async with connect(tmp_path) as agent:
        for number in range(1, 501):
            verdict = "pass" if number % 5 else "fail"
            assert (await agent("verify_node", node="design", target=f"{verdict}.html"))["verdict"] == verdict
            if number % 25 == 0:
                readings.append(memory(agent))
    print([(server // MEGABYTE, rest // MEGABYTE) for server, rest in readings])
    server, rest = zip(*readings, strict=True)
    assert max(server[10:]) - max(server[:10]) < 10 * MEGABYTE
    # A renderer collects its garbage when it likes, and is replaced with its tab. A leak would raise the low points.
    assert min(rest[-4:]) - min(rest[:4]) < 40 * MEGABYTE
