"""The current leg as a GIF."""

from collections.abc import Generator
from pathlib import Path

import numpy as np
from PIL import Image

from core.limits import require
from core.progress import report_progress
from core.scene.history import EDGES, bucket_of
from core.scene.scene import Scene
from gui.documents.pictures import as_pillow, hidden_stage, image_of
from gui.files.disk import replacing
from gui.theme import look

_PICTURES, _DELAY, _PAUSE = 70, 100, 1500  # delays are in milliseconds, which GIF keeps in tens
_STEPS_IF_UNPLAYED = 1000


def film(scene: Scene) -> Generator[tuple[Image.Image | None, float], None, None]:
    """Pictures from the start of the leg to the playhead, with the fraction done. None means: waiting, ask again.

    The steps are evenly spaced in their logarithm, as Auto speed shows them.
    """
    require(len(scene.data), "There are no points, so there is no run to film.")
    last = scene.offset or _STEPS_IF_UNPLAYED
    offsets = sorted({*(int(EDGES[bucket_of(int(step) - 1)]) for step in np.geomspace(1, last + 1, _PICTURES)), last})
    with hidden_stage(scene, look.px(1000), look.px(520)) as stage:
        trainer = stage.session.trainer
        for done, offset in enumerate(offsets):
            stage.session.go_to(offset)
            while trainer.offset < min(offset, trainer.end) or not stage.settled:
                yield None, done / len(offsets)
                stage.session.go_to(offset)
            yield as_pillow(image_of(stage, 1)), done / len(offsets)
            if trainer.finished:
                return


def save_film(pictures: list[Image.Image], path: Path) -> None:
    # One palette for all, so that colours do not flicker.
    samples = pictures[:: max(1, len(pictures) // 3)]
    strip = Image.fromarray(np.vstack([np.asarray(sample) for sample in samples]))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)

    def indexed(k: int) -> Image.Image:
        report_progress(k / len(pictures))
        return pictures[k].quantize(palette=palette, dither=Image.Dither.NONE)

    delays = [_PAUSE if k in (0, len(pictures) - 1) else _DELAY for k in range(len(pictures))]
    with replacing(path) as file:
        rest = (indexed(k) for k in range(1, len(pictures)))
        indexed(0).save(
            file, "GIF", save_all=True, append_images=rest, duration=delays if len(delays) > 1 else _PAUSE, loop=0
        )
