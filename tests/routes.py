"""Every URL of the site, and its address for a given set of records."""

import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

from tests.access_rules import RULES

PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


class Route(NamedTuple):
    name: str
    pattern: str

    def address(self, records):
        def record(found):
            parameter = found[1] or found[2]
            return str(records[RULES[self.name].records.get(parameter, parameter)])

        pattern = self.pattern.replace("^", "").removesuffix("$") + RULES[self.name].query
        return "/" + PARAMETER.sub(record, pattern)


def routes(resolver, namespace="", prefix=""):
    for each in resolver.url_patterns:
        pattern = f"{prefix}{each.pattern}"
        if isinstance(each, URLResolver):
            yield from routes(each, f"{each.namespace}:" if each.namespace else namespace, pattern)
        else:
            yield Route(namespace + each.name if each.name and pattern not in RULES else pattern, pattern)


ROUTES = list(routes(get_resolver()))
