"""An SMTP server on loopback, which keeps what it is sent.

It knows no mailbox called `unknown`, and takes a message for `filtered` only to refuse it at the end.
"""

import email
import email.policy
import re
import threading
from base64 import b64decode
from contextlib import contextmanager
from itertools import takewhile
from socketserver import StreamRequestHandler, ThreadingTCPServer

SENDER = "Équipe BayesLab <bayeslab@example.edu>"


class Conversation(StreamRequestHandler):
    def reply(self, text):
        self.wfile.write(f"{text}\r\n".encode())

    def handle(self):
        taken = 0
        self.reply("220 Ready")
        for line in self.rfile:
            verb, _, rest = line.decode("ascii").strip().partition(" ")
            match verb.upper():
                case "EHLO":
                    self.reply("250-Hello\r\n250-8BITMIME\r\n250 AUTH PLAIN")
                case "AUTH":
                    right = b64decode(rest.split()[1]) == b"\0bayeslab\0p@ss/word"
                    self.reply("235 Welcome" if right else "535 Wrong password")
                case "MAIL" if taken == self.server.per_connection:
                    self.reply("421 Too many messages on one connection")
                    return
                case "RCPT":
                    recipient = re.search("<(.*)>", rest)[1]
                    self.reply("550 No such mailbox" if recipient.startswith("unknown@") else "250 OK")
                case "DATA":
                    self.reply("354 Go on")
                    self.take(recipient)
                    taken += 1
                case "QUIT":
                    self.reply("221 Goodbye")
                    return
                case _:
                    self.reply("250 OK")

    def take(self, recipient):
        lines = [line.removeprefix(b".") for line in takewhile(b".\r\n".__ne__, self.rfile)]
        if recipient.startswith("filtered@"):
            self.reply("554 Message refused")
            return
        message = email.message_from_bytes(b"".join(lines), policy=email.policy.default)
        self.server.received.append((recipient, message))
        self.reply("250 Queued")


@contextmanager
def mail_server():
    """`environment` is what a site needs to use it, and `received` each recipient with their message."""
    with ThreadingTCPServer(("127.0.0.1", 0), Conversation) as server:
        server.daemon_threads, server.received, server.per_connection = True, [], None
        server.environment = {
            "BAYESLAB_SMTP_URL": f"smtp://bayeslab:p%40ss%2Fword@127.0.0.1:{server.server_address[1]}",
            "BAYESLAB_EMAIL_FROM": SENDER,
        }
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
