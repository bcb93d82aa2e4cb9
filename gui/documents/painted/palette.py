"""One palette for all of a GIF's pictures, so that colours do not flicker, and one that leaves no bands."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from gui.theme import Colors

_SIZE = 255  # GIF's last colour is kept for "as in the picture before"
_RAMP = 64  # colours from the paper to each shade of the canvas: about one for each level that a screen has
_COMMONEST = 40


class Palette:
    def __init__(self, samples: list[Image.Image], colors: Colors) -> None:
        """The canvas's shading and the flat colours come first. Edges and type share what is left."""
        paper, *shades = map(ImageColor.getrgb, (colors.paper, *colors.shades))
        ramps = np.vstack([np.linspace(paper, shade, _RAMP).round() for shade in shades]).astype(np.int32)
        codes, counts = np.unique(np.concatenate([_codes(sample).ravel() for sample in samples]), return_counts=True)
        found = _channels(codes[np.argsort(-counts, kind="stable")])
        others = found[_distances(found, ramps).min(axis=1) > 3]
        swatches = Image.fromarray(np.vstack([ramps[:1], others]).astype(np.uint8)[np.newaxis])
        rest = swatches.quantize(_SIZE - len(ramps) - _COMMONEST, Image.Quantize.MAXCOVERAGE).getpalette()
        self._entries = np.vstack([ramps, others[:_COMMONEST], np.reshape(rest or [], (-1, 3))])[:_SIZE]
        self._nearest = np.full(2**24, _SIZE, np.uint8)  # each colour's entry, found when it is first met

    def indexed(self, picture: Image.Image) -> Image.Image:
        """Pillow's own matching drops two bits of each channel, which is enough to show as bands."""
        codes = _codes(picture)
        new = np.unique(codes[self._nearest[codes] == _SIZE])
        self._nearest[new] = _distances(_channels(new), self._entries).argmin(axis=1)
        result = Image.fromarray(self._nearest[codes])
        result.putpalette(self._entries.astype(np.uint8).tobytes())
        return result


def _codes(picture: Image.Image) -> NDArray[np.uint32]:
    """Each pixel as one number, with red in its lowest byte."""
    codes: NDArray[np.uint32] = np.frombuffer(picture.tobytes("raw", "RGBX"), "<u4") & 0xFFFFFF
    return codes.reshape(picture.height, picture.width)


def _channels(codes: NDArray[np.uint32]) -> NDArray[np.int32]:
    return (codes[:, np.newaxis] >> [0, 8, 16] & 255).astype(np.int32)


def _distances(these: NDArray[np.int32], those: NDArray[np.int32]) -> NDArray[np.float32]:
    """Squared, from each of these colours to each of those."""
    a, b = these.astype(np.float32), those.astype(np.float32)
    squared: NDArray[np.float32] = (a**2).sum(axis=1)[:, np.newaxis] - 2 * a @ b.T + (b**2).sum(axis=1)
    return squared
