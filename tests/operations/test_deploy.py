"""docs/deploy.md, followed on loopback: its own nginx configuration, with ports and paths changed."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.accounts.builders import PASSWORD
from tests.programs import required
from tests.sites import Site, Visitor, free_port, is_listening, wait_for

GUIDE = Path(__file__).parents[2] / "docs" / "deploy.md"


@contextmanager
def nginx(folder, plain, secure, upstream):
    program = required("nginx")
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
    )
    command = [required("openssl"), *certificate.split(), "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    servers = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    for theirs, ours in {
        ":8000": f":{upstream}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "bayes.example.edu": "localhost",
        "/etc/ssl/bayeslab": str(folder),
    }.items():
        servers = servers.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = "daemon off; master_process off; pid pid; error_log stderr; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {temporary} {servers} }}")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(lambda: is_listening(secure), 20)
            yield
        finally:
            process.terminate()


def test_the_guide_gives_a_working_https_site(tmp_path):
    plain, secure = free_port(), free_port()
    url = f"https://localhost:{secure}"
    admin = Visitor()
    admin.verify = str(tmp_path / "fullchain.pem")
    with Site(tmp_path, BAYESLAB_URL=url).serving() as server, nginx(tmp_path, plain, secure, server.port):
        assert admin.get(url + "/health").text == "ok\n"
        link = server.printed(r"one-time link: (\S+)")
        home = admin.submit(link, name="Site admin", username="root", password=PASSWORD)
        assert home.url == url + "/" and "Sign out" in home.text
        assert "max-age" in home.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in admin.cookies)

        form = {"csrfmiddlewaretoken": admin.cookies["csrftoken"]}
        large = admin.post(url + "/password/", form, files={"f": bytes(26 * 2**20)}, headers={"Origin": url})
        assert large.status_code == 200
        for insecure in (f"http://localhost:{plain}", server.url):
            assert admin.get(insecure, allow_redirects=False).headers["Location"].startswith("https://")
