from django.db import models


class Throttle(models.Model):
    """A count of recent attempts. It lives in the database so that all processes share it."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
