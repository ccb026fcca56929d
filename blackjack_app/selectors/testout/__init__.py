"""The counting test-out: a whole shoe with bots, and the report on it."""

from ._report import LEAST_HANDS, Edge, Report, report_on
from ._sitting import Action, Sitting, Task, sittings_of

__all__ = ["LEAST_HANDS", "Action", "Edge", "Report", "Sitting", "Task", "report_on", "sittings_of"]
