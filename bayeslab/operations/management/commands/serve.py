from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from bayeslab.accounts import links
from bayeslab.operations import server


class Command(BaseCommand):
    help = "Serve the site, first bringing its database up to date."
    requires_system_checks = []  # They would load every page into the process that serves none.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (127.0.0.1)")
        parser.add_argument("--port", default=8000, type=server.port_number, help="the port (8000)")

    def handle(self, host: str, port: int, **_: Any) -> None:
        address = server.free_address(host, port)
        if not (ip_address(address).is_loopback or settings.PUBLIC_URL):
            raise CommandError(
                "To serve other machines, set BAYESLAB_URL to the site's public https:// address "
                "and put a TLS proxy in front. See docs/deploy.md."
            )
        server.migrate()
        site = settings.PUBLIC_URL or f"http://{f'[{address}]' if ':' in address else address}:{port}"
        lines = [f"BayesLab is at {site}/ (Ctrl+C stops it)."]
        if not settings.USES_POSTGRES:
            lines.append(f"Its data is in {settings.DATA_DIR}.")
        if links.needs_admin():
            lines.append(f"Create the admin account at this one-time link: {links.first_admin_url(site)}")
        server.run(address, port, lambda: print(*lines, sep="\n", flush=True))
