"""A web server on loopback that stands in for a mirror, or for a proxy that nothing should call."""

import base64
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, urlsplit

PASSWORD = "hunter2/@#"
LOGIN = f"Basic {base64.b64encode(f'ada:{PASSWORD}'.encode()).decode()}"


class MirrorServer(ThreadingHTTPServer):
    """`files` maps a path to its bytes, and `headers` to more headers. With `login` set, all others get a 401."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.headers, self.login = {}, {}, None
        self.paths, self.logins = [], set()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.url_with_password = self.url.replace("//", f"//ada:{quote(PASSWORD, safe='')}@")

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror, path, login = self.server, urlsplit(self.path).path, self.headers["Authorization"]
        mirror.paths.append(self.path)
        mirror.logins.add(login)
        status = 401 if mirror.login not in (None, login) else 200 if path in mirror.files else 404
        body = mirror.files[path] if status == 200 else b""
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **mirror.headers.get(path, {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_CONNECT = do_GET

    def log_message(self, *_):
        pass


def only_through(proxy):
    """Variables under which a call to anything but loopback ends at `proxy`, and so never leaves the machine."""
    names = {"http_proxy": proxy.url, "https_proxy": proxy.url, "all_proxy": proxy.url, "no_proxy": "127.0.0.1"}
    return names | {name.upper(): value for name, value in names.items()}
