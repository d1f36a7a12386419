"""The playable edition on a plain file server, under a sub-path, with no Python behind it."""

import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from rulesbook.book.site import build_site

CAN_BUILD = bool(shutil.which("npm") and shutil.which("node"))


class Files(SimpleHTTPRequestHandler):
    sent = 0

    def copyfile(self, source, outputfile):
        size = outputfile.write(source.read())  # apart, since other threads add to the count meanwhile
        Files.sent += size

    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Gives the edition's address. It is built unless `folder` has one."""
    if not (folder / "club" / "play.html").exists():
        build_site(folder / "club", playable=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/club/"
        server.shutdown()
