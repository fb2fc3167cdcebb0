from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.db import models, transaction

from classifier.engine.data import Data
from classifier.engine.tally import Tally
from classifier.tables import packing

from .bank import Bank

_LARGE = 50_000  # cells


class DatasetContent(models.Model):
    """A dataset's bytes, named by their hash, so that copies share them and no list or join loads them."""

    digest = models.CharField(primary_key=True, max_length=64)
    format = models.PositiveSmallIntegerField()
    packed = models.BinaryField()

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def of(cls, data: Data) -> DatasetContent:
        """Not yet saved."""
        packed = packing.pack(data)
        return cls(sha256(packed).hexdigest(), packing.FORMAT, packed)


class Dataset(models.Model):
    """A table, or its counts. The content never changes once stored."""

    bank = models.ForeignKey(Bank, models.PROTECT, related_name="datasets")
    name = models.CharField(max_length=200)
    description = models.TextField("description and credit", blank=True)
    shared = models.BooleanField("students may explore it in the lab", default=False)
    target = models.TextField("usual class column", blank=True)
    content = models.ForeignKey(DatasetContent, models.PROTECT, related_name="datasets", editable=False)
    row_count = models.PositiveBigIntegerField(editable=False)
    column_count = models.PositiveIntegerField(editable=False)
    counts_only = models.BooleanField(editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self.pk and Dataset.objects.filter(pk=self.pk).exclude(content_id=self.content_id).exists():
            raise ValueError("A dataset's content never changes. Store a new dataset.")
        super().save(**options)

    @classmethod
    def store(
        cls,
        bank: Bank,
        name: str,
        data: Data,
        *,
        description: str = "",
        target: str = "",
        shared: bool = False,
    ) -> Dataset:
        content = DatasetContent.of(data)
        with transaction.atomic():
            DatasetContent.objects.bulk_create([content], ignore_conflicts=True)
            return cls.objects.create(
                bank=bank,
                name=name,
                description=description,
                shared=shared,
                target=data.target if isinstance(data, Tally) else target,
                content_id=content.digest,
                row_count=data.size,
                column_count=len(data.names),
                counts_only=isinstance(data, Tally),
            )

    @property
    def data(self) -> Data:
        large = not self.counts_only and self.row_count * self.column_count > _LARGE
        return (_load_large if large else _load_small)(self.content_id)

    def discard(self) -> None:
        """Delete it, and its content unless a copy shares that. Raises ProtectedError if it is in use."""
        with transaction.atomic():
            self.delete()
            DatasetContent.objects.filter(pk=self.content_id, datasets=None).only("pk").delete()


def _load(digest: str) -> Data:
    content = DatasetContent.objects.get(pk=digest)
    return packing.unpack(bytes(content.packed), content.format)


_load_small = lru_cache(maxsize=64)(_load)
_load_large = lru_cache(maxsize=2)(_load)
