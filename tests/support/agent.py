"""An agent's end of `fixui mcp`: the real client, over stdio."""

import asyncio
import base64
import io
import os
from contextlib import asynccontextmanager

import psutil
from mcp import Client, StdioServerParameters
from PIL import Image

from tests.support.cli import PROGRAM, wait_until


class Agent:
    def __init__(self, client, project):
        self.client = client
        self.project = project
        self.last = None

    async def __call__(self, tool, progress=None, /, **arguments):
        """The structured result, which the client has checked against the tool's schema."""
        self.last = await self.client.call_tool(tool, arguments, progress_callback=progress)
        assert not self.last.is_error, self.last.content[0].text
        return self.last.structured_content

    async def error(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result
        return result.content[0].text

    @property
    def picture(self):
        [block] = [block for block in self.last.content if block.type == "image"]
        return Image.open(io.BytesIO(base64.b64decode(block.data)))

    @property
    def server(self):
        return next(child for child in psutil.Process().children() if _runs(child, str(self.project)))

    @property
    def browsers(self):
        children = self.server.children(recursive=True)
        return [child for child in children if _runs(child, "--remote-debugging-pipe")]


async def eventually(condition):
    await asyncio.to_thread(wait_until, condition)


def _runs(process, argument):
    try:
        return argument in process.cmdline()
    except psutil.Error:
        return False


@asynccontextmanager
async def connect(project, *options, env=None):
    """The client lives in a task of its own, since a fixture is set up and torn down in different ones."""
    arguments = [*PROGRAM[1:], "mcp", "--project", str(project), *options]
    parameters = StdioServerParameters(command=PROGRAM[0], args=arguments, env={**os.environ, **(env or {})})
    connected, done = asyncio.Future(), asyncio.Event()

    async def hold():
        async with Client(parameters) as client:
            connected.set_result(client)
            await done.wait()

    holding = asyncio.create_task(hold())
    try:
        await asyncio.wait([connected, holding], return_when=asyncio.FIRST_COMPLETED)
        yield Agent(connected.result(), project)
    finally:
        done.set()
        await holding
