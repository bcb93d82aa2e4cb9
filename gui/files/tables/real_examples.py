"""The published data sets that come with the program. Their full credits are in assets/data/CREDITS.md."""

from dataclasses import dataclass

from core.dataset import Dataset
from gui.files.places import ASSETS
from gui.files.tables.convert import to_dataset
from gui.files.tables.request import Request
from gui.files.tables.sources import read_table


@dataclass(frozen=True)
class RealExample:
    title: str
    credit: str
    file_name: str
    positive: str

    def load(self) -> Dataset:
        return to_dataset(read_table(ASSETS / "data" / self.file_name), Request(positive=self.positive))


REAL_EXAMPLES = {
    "penguins": RealExample(
        "Palmer penguins", "Data: Gorman, Palmer Station LTER; Horst and Hill (CC0)", "penguins.csv", "Chinstrap"
    ),
    "tumors": RealExample(
        "Breast tumors", "Data: Wolberg, Street and Mangasarian, UCI (CC BY 4.0)", "tumors.csv", "malignant"
    ),
}
