"""nginx on loopback, with the configuration that the manual gives. The benchmarks use it too."""

import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

_PAGE = Path(__file__).parents[1] / "docs" / "deployment.md"


def _configuration(folder, port, upstream, workers):
    (site,) = re.findall(r"```nginx\n(.*?)```", _PAGE.read_text("utf-8"), re.DOTALL)
    site = site.replace("listen 80", f"listen 127.0.0.1:{port}").replace("127.0.0.1:8000", upstream)
    site = site.replace("/var/cache/nginx-quantik", f"{folder}/cache")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; worker_processes {workers}; pid {folder}/pid; events {{}}"
    return f"{main} http {{ access_log off; {scratch} {site} }}"


@contextmanager
def caching_proxy(url, workers=2):
    """Yield the URL of a proxy in front of the server at `url`."""
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # Under root, the workers run as another user.
        file = Path(folder, "nginx.conf")
        file.write_text(_configuration(folder, port, url.removeprefix("http://"), workers))
        with subprocess.Popen([NGINX, "-e", "stderr", "-c", file]) as process:
            try:
                while not Path(folder, "pid").exists():  # nginx writes this once it listens.
                    assert process.poll() is None, "nginx did not start"
                    time.sleep(0.01)
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()
