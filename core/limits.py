"""What the program accepts, and the error that says why it does not."""

MAX_POINTS = 2_000_000
MAX_STEPS = 100_000_000
MAX_MAGNITUDE = 1e100  # of a coordinate, weight or setting: a product of three still fits a float
MAX_DEGREE = 6
MAX_TERMS = 200
MAX_PINS = 4
MAX_FILE_BYTES = 200_000_000
MAX_COLUMNS = 1_000


class InputError(ValueError):
    """Something the user gave cannot be used. The message is one line that names the cause.

    It is kept as a whole template and the values for its gaps, so that whoever shows it can translate it.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template, self.values = template, values


def require(condition: object, template: str, /, **values: object) -> None:
    """Raise an `InputError` unless the condition holds."""
    if not condition:
        raise InputError(template, **values)
