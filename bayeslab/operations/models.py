import secrets

from django.db import connection, models


def new_key() -> str:
    return secrets.token_urlsafe(50)


class SiteKey(models.Model):
    """The one row that holds the site's secret key, so that every server and every backup has it."""

    value = models.TextField(default=new_key)


def stored_key() -> str:
    if SiteKey._meta.db_table not in connection.introspection.table_names():
        return new_key()  # Before its first migration a site has nothing to sign, but checks ask.
    return SiteKey.objects.get_or_create(pk=1)[0].value
