"""`make test-wheel`: install the wheel, then the git URL, outside the checkout, and use each."""

import re
import subprocess
import tempfile
import venv
import zipfile
from pathlib import Path

from tests.sites import Site, Visitor

CHECKOUT = Path(__file__).resolve().parent.parent


def use(site):
    (site.folder / "t.csv").write_text("Windy,Play\nno,yes\nno,yes\nyes,no\n")
    solved = site.run("solve", "t.csv", "--target", "Play", "--json")
    assert '"2/3"' in solved.stdout, solved.stderr
    with site.serving("demo") as server:
        for role in ("Student", "Instructor", "Admin"):
            visitor = Visitor()
            page = visitor.get(server.printed(rf"{role}: (\S+)"))
            assert page.ok and "Sign out" in page.text, server.log.read_text()
            assert not re.search(r'(src|href)="(https?:)?//', page.text)
        for path in [*re.findall(r'"(/static/[^"]+)"', page.text), "/static/plotly/plotly.min.js", "/admin/"]:
            assert visitor.get(server.url + path).ok, path


def left_out(wheel):
    """The product's files, such as templates and the ready-made course, that the wheel lacks."""
    command = ["git", "ls-files", "bayeslab", "classifier", "static", "templates"]
    tracked = subprocess.check_output(command, cwd=CHECKOUT, text=True).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    return [path for path in tracked if not {path, f"bayeslab/{path}"} & packed]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        scripts = folder / "venv" / "bin"

        def pip(*arguments):
            subprocess.run(
                [scripts / "pip", "--quiet", "--disable-pip-version-check", *arguments], check=True
            )

        pip("wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
        (wheel,) = folder.glob("*.whl")
        assert not (missing := left_out(wheel)), missing
        pip("install", "--no-compile", wheel)
        use(Site(folder / "wheel", [scripts / "bayeslab"]))
        print("The wheel works.")
        pip("install", "--force-reinstall", "--no-deps", f"git+{CHECKOUT.as_uri()}")
        use(Site(folder / "git", [scripts / "python", "-m", "bayeslab"]))
        print("The git URL works.")


if __name__ == "__main__":
    main()
