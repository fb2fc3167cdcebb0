from django.urls import reverse


def at(name, *ids):
    return reverse(f"learn:{name}", args=ids)
