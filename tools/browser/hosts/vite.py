"""One component alone, through the project's own Vite."""

import asyncio
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from fixui.tools.base.errors import FixuiError, UndeterminedError
from fixui.tools.base.processes import Command
from fixui.tools.browser.hosts.base import Address, Report
from fixui.tools.browser.hosts.server import NODE_SCRIPTS, DevServer
from fixui.tools.browser.hosts.traffic import Traffic
from fixui.tools.browser.mount import Mount
from fixui.tools.project.layout import DOTTED_SETTINGS
from fixui.tools.project.providers import providers_for
from fixui.tools.project.scripts import SCRIPT_SUFFIXES, Script
from fixui.tools.project.server_copy import Changes
from fixui.tools.project.stack import Package

OLDEST_VITE = 6
JSX_FRAMEWORKS = ("react", "preact", "vue")
PAGE_SUFFIXES = (".html", ".htm")
READ_AT_START = re.compile(
    rf"{DOTTED_SETTINGS}|(vite|postcss|svelte|babel)\.config\..*|package\.json|[tj]sconfig.*\.json"
)
NO_SOURCE = re.compile(r"/(node_modules|@vite|@fixui|@id)/")
SECRET_FILES = (
    ".env{,.*,rc}",
    "*.{env,crt,pem,key,p8,p12,pfx,ppk,jks,keystore,kdbx,gpg,tfvars,tfstate}",
    "id_{rsa,dsa,ecdsa,ed25519}*",
    ".{npmrc,yarnrc,yarnrc.yml,netrc,pypirc,pgpass,htpasswd,git-credentials,mcp.json,dev.vars}",
    "{secret,secrets,credentials,service*ccount*,client_secret*,storage*tate}.{json,yml,yaml,toml,ini,txt}",
    "**/.{git,ssh,aws,gnupg,kube,docker,auth,secrets}/**",
)
SETTINGS = ("package.json", "[tj]sconfig*.json", "postcss.config.*", "tailwind.config.*", "svelte.config.*")


class PluginServer(DevServer):
    """A Vite that has fixui's plugin, which takes changes in without a restart and vouches for each load."""

    keeps_bundles = True

    async def ask(self, action: str, **question: object) -> dict[str, Any]:
        """Raises OSError where the server is gone."""
        _, reply = await asyncio.to_thread(
            self.request, "POST", f"/__fixui/{action}", json.dumps(question, default=str)
        )
        answer: dict[str, Any] = json.loads(reply)
        if "failure" in answer:
            raise FixuiError(f"{self.name} failed: {self.in_users_words(answer['failure'])}")
        return answer

    def environment(self, mount: Mount) -> dict[str, str]:
        readable = [self.copy.top, self.project.source, self.project.checkout]
        login = [f"**/{mount.login_state.name}"] if mount.login_state else []
        settings = {"key": self.key, "readable": readable, "secret": [*SECRET_FILES, *login]}
        return {**super().environment(mount), "FIXUI_PLUGIN": json.dumps(settings, default=str)}

    async def absorb(self, changes: Changes) -> bool:
        if any(READ_AT_START.fullmatch(file.name) for file in changes.files):
            return False
        edited, others = ([file.as_posix() for file in files] for files in (changes.edited, changes.added_or_removed))
        try:
            answer = await self.ask("refresh", edited=edited, addedOrRemoved=others)
        except OSError:
            return False
        return not answer["restart"]

    async def report(self, address: Address, traffic: Traffic) -> Report:
        try:
            answer = await self.ask("report", requested=[*traffic.requested], failed=[*traffic.failed])
        except OSError:
            return Report(stale=True)
        self.web_root = Path(answer["root"])
        settings = [file for pattern in SETTINGS for file in self.folder.glob(pattern)]
        files = {self.copy.original_of(Path(file)) for file in (*answer["files"], *settings)}
        files |= {file for url in traffic.requested if not NO_SOURCE.search(url) and (file := self.file_of(url))}
        stale = answer["stale"] or self._edition + answer["edition"] != address.edition
        return Report(files, stale, answer.get("error"))


class ViteHost(PluginServer):
    name = "Vite"

    def command(self, mount: Mount) -> Command:
        vite = self.project.package.require("vite")
        version = vite.manifest["version"]
        if vite.manifest["name"] == "vite" and int(version.partition(".")[0]) < OLDEST_VITE:
            raise FixuiError(f"Vite {version} is too old: fixui needs {OLDEST_VITE} or later. Use --url instead.")
        if self._shown_file(mount).suffix in SCRIPT_SUFFIXES and not any(
            map(self.project.package.installed, JSX_FRAMEWORKS)
        ):
            raise FixuiError(
                "Only React, Preact, Vue and Svelte components can be mounted alone. Use --url or --story."
            )
        return ["node", NODE_SCRIPTS / "serve.mjs", vite.folder, self._shown_file(mount)]

    async def locate(self, mount: Mount) -> Address:
        file = self._shown_file(mount)
        is_page = file.suffix.lower() in PAGE_SUFFIXES
        export = None if is_page else Script.read(file).choose_export(None if mount.example else mount.export)
        page = {"file": file, "export": export, "props": mount.props}
        try:
            answer = await self.ask("mount", **page, providers=[])
            address = Address(self.origin + answer["path"], "page" if is_page else "component", answer["edition"])
            entries = [] if is_page else [*map(Path, (await self.ask("entries"))["entries"])]
            if is_page or not (providers := providers_for(file, entries, Package(self.folder))):
                return address
            answer = await self.ask("mount", **page, providers=[(each.file, each.code) for each in providers])
        except OSError as error:
            raise UndeterminedError(f"Vite stopped answering: {error}") from error
        sources = tuple(dict.fromkeys(self.copy.original_of(each.source) for each in providers))
        return replace(address, providers=sources, provided_url=self.origin + answer["path"])

    def _shown_file(self, mount: Mount) -> Path:
        shown = mount.example or mount.target
        assert shown
        return self.copy.place_of((mount.root / shown).resolve())
