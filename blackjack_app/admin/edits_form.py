"""A model form that may have been open while its row changed."""

from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

_SALT = "admin.shown"


class EditsOnlyForm(forms.ModelForm[Any]):
    """Reads a post as edits to the values that its page showed, and lays them over the row as it is now.

    Django's `show_hidden_initial` would still validate and save the stale values of the other fields.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Before validation, which writes the posted values into the instance.
        self._present = {
            name: field.prepare_value(self[name].initial)
            for name, field in self.fields.items()
            if not field.disabled
        }
        self.edited: set[str] = set()
        """The single values that differ from what the page showed, even if the row has them by now."""
        if isinstance(self.data, QueryDict):
            self.data = self._over_present_values(self.data)

    @property
    def shown(self) -> str:
        """What the page must send back under this name."""
        return signing.dumps(self._present, salt=_SALT, compress=True)

    def _over_present_values(self, posted: QueryDict) -> QueryDict:
        shown, data = _read_shown(posted), posted.copy()
        for name in shown.keys() & self._present.keys():
            field, present = self.fields[name], self._present[name]
            if isinstance(field, forms.ModelMultipleChoiceField):
                data.setlist(name, _merged_choices(shown[name], posted.getlist(name), present))
            elif field.has_changed(shown[name], self[name].data):
                self.edited.add(name)
            else:
                data[name] = "" if present is None else str(present)
        return data


def _read_shown(posted: QueryDict) -> dict[str, Any]:
    try:
        return dict(signing.loads(posted.get("shown", ""), salt=_SALT))
    except signing.BadSignature:
        return {}


def _merged_choices(shown: list[Any] | None, posted: list[str], present: list[Any] | None) -> list[str]:
    """Granting one permission must not bring back another that was taken away meanwhile."""
    before, now = ({str(key) for key in keys or ()} for keys in (shown, present))
    added, removed = set(posted) - before, before - set(posted)
    return sorted((now | added) - removed)
