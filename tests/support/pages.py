"""Small pages for the browser's tests, and a server whose answers can be held back."""

import contextlib
import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image

from fixui.tools.browser.mount import Mount


def page(folder, body, css="", **mount):
    html = f"<!doctype html><html lang='en'><style>body {{ margin: 0 }} {css}</style><body>{body}</body></html>"
    (folder / "index.html").write_text(html, encoding="utf-8")
    return Mount(folder, Path("index.html"), **mount)


def picture(png):
    return Image.open(io.BytesIO(png)).convert("RGBA")


async def style(view, name, selector=None):
    script = "([name, at]) => getComputedStyle(at ? document.querySelector(at) : __fixui.root).getPropertyValue(name)"
    return await view.page.evaluate(script, [name, selector])


@contextlib.contextmanager
def web_server(routes):
    """`routes` maps a path to a function of the request, which gives (status, headers, body). It yields its origin."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = routes.get(self.path.partition("?")[0], lambda _: (404, {}, "absent"))(self)
            with contextlib.suppress(OSError):
                self.send_response(status)
                for name, value in {"Content-Type": "text/html", "Access-Control-Allow-Origin": "*", **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode() if isinstance(body, str) else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.closing = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.closing.set()
            server.shutdown()


def answer(body, kind="text/html", after=0):
    """`after=None` is a long poll: it answers only as the server closes."""

    def respond(request):
        request.server.closing.wait(after)
        return 200, {"Content-Type": kind}, body

    return respond
