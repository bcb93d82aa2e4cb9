"""The published data sets that come with the program. Their full credits are in assets/data/CREDITS.md."""

from dataclasses import dataclass

from core.phrases import Phrase


@dataclass(frozen=True)
class RealExample:
    title: str
    credit: str
    file_name: str
    positive: str


REAL_EXAMPLES = {
    "penguins": RealExample(
        Phrase("Palmer penguins"),
        Phrase("Data: Gorman, Palmer Station LTER; Horst and Hill (CC0)"),
        "penguins.csv",
        "Chinstrap",
    ),
    "tumors": RealExample(
        Phrase("Breast tumors"),
        Phrase("Data: Wolberg, Street and Mangasarian, UCI (CC BY 4.0)"),
        "tumors.csv",
        "malignant",
    ),
    "challenger": RealExample(
        Phrase("Challenger: 23 shuttle flights"),
        Phrase("Data: Dalal, Fowlkes and Hoadley (1989)"),
        "challenger.csv",
        "damaged",
    ),
}
