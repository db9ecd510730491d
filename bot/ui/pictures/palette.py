"""The colours of every picture, a canvas that is drawn directly in them, and its file."""

import struct
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image, ImageColor

FELT, DARK_FELT, PALE_FELT, SLATE, GREY = "#17613f", "#0d3d28", "#bfe3cf", "#1f2c3d", "#cfd8e3"
WHITE, INK, RED, GOLD, SKY, CORAL = "#ffffff", "#17191c", "#b80c28", "#ffd666", "#8fd3ff", "#ffa58f"
TEAMS = ("#1d4f8c", "#8c3d12")  # the grounds of the two partnerships
# Each ground, and the colours that are written on it.
INKS = {
    FELT: (WHITE, GOLD),
    DARK_FELT: (WHITE, GOLD, PALE_FELT, SKY, CORAL),
    SLATE: (WHITE, GOLD, PALE_FELT),
    **dict.fromkeys(TEAMS, (WHITE, GOLD, PALE_FELT)),
    RED: (WHITE, GOLD),
    WHITE: (INK, RED),
    GOLD: (INK, RED),
    GREY: (INK, RED),
    PALE_FELT: (INK,),
}
Point = tuple[float, float]


def _blends() -> bytes:
    """Each ink blended into its ground. Choosing colours afresh would double the cost of a picture."""
    pairs = [(ground, ink) for ground, inks in INKS.items() for ink in inks]
    pairs += [(FELT, DARK_FELT), (FELT, SKY), (FELT, CORAL), (WHITE, GOLD), (SLATE, GREY)]
    pairs += [(FELT, team) for team in TEAMS]
    shades = {
        tuple(a + (b - a) * step // 4 for a, b in zip(*map(ImageColor.getrgb, pair), strict=True))
        for pair in pairs
        for step in range(5)
    }
    return bytes(channel for shade in sorted(shades) for channel in shade)


_SHADES = _blends()
_PALETTE = Image.new("P", (1, 1))
_PALETTE.putpalette(_SHADES)


class Flat(NamedTuple):
    """A sprite blended into one ground, as the palette's numbers, without its empty margins."""

    pixels: Image.Image
    mask: Image.Image | None  # With None, its ground is pasted too.
    corner: tuple[int, int]  # of what is left, in the whole sprite
    size: tuple[int, int]  # of the whole sprite


def flat(sprite: Image.Image, ground: int) -> Flat:
    box = sprite.getbbox() or (0, 0, 1, 1)
    cut = sprite.crop(box)
    mask = Image.frombytes("1", cut.size, cut.tobytes("raw", "A"), "raw", "1;8")  # wherever it is not clear
    return Flat(_blended(cut, ground), mask, box[:2], sprite.size)


def _blended(sprite: Image.Image, ground: int) -> Image.Image:
    blended = Image.new("RGB", sprite.size, tuple(_SHADES[3 * ground : 3 * ground + 3]))
    blended.paste(sprite, mask=sprite)
    return _numbered(blended)


class Stencil:
    """A shape to paint in any one colour. It is kept deflated, for shapes of which there are thousands."""

    __slots__ = ("_box", "_coverage", "_size")

    def __init__(self, mask: Image.Image) -> None:
        self._size, self._box = mask.size, mask.getbbox() or (0, 0, 1, 1)
        self._coverage = isal_zlib.compress(mask.crop(self._box).tobytes())

    def painted(self, colour: str, ground: int) -> Flat:
        left, top, right, bottom = self._box
        numbers = isal_zlib.decompress(self._coverage).translate(_shades_by_coverage(colour, ground))
        return Flat(
            Image.frombytes("L", (right - left, bottom - top), numbers), None, (left, top), self._size
        )


@cache
def _shades_by_coverage(colour: str, ground: int) -> bytes:
    ramp = Image.new("RGBA", (256, 1), colour)
    ramp.putalpha(Image.frombytes("L", ramp.size, bytes(range(256))))
    return _blended(ramp, ground).tobytes()


class Canvas:
    """A picture with a byte for each pixel. Blending each sprite once, and not at each use, saves most of
    its cost. A sprite must lie on one colour.
    """

    def __init__(self, size: tuple[int, int], colour: str) -> None:
        self.image = Image.new("L", size, number_of(colour))

    def fill(self, colour: str, box: tuple[int, int, int, int]) -> None:
        self.image.paste(number_of(colour), box)

    def stamp(self, sprite: Image.Image, at: Point, align: float = 0.5) -> None:
        """Paste a sprite, caching its blends on it. `align` is the share of its width to the left of `at`."""
        blends = vars(sprite).setdefault("blends", {})
        self.place(
            lambda ground: blends.get(ground) or blends.setdefault(ground, flat(sprite, ground)), at, align
        )

    def place(self, blend: Callable[[int], Flat], at: Point, align: float = 0.5) -> None:
        ground = self.image.getpixel((int(at[0]), int(at[1])))
        assert isinstance(ground, int)
        pixels, mask, (left, top), (width, height) = blend(ground)
        self.image.paste(pixels, (round(at[0] - width * align) + left, round(at[1] - height / 2) + top), mask)

    def band(self) -> "Band":
        return _band(self.image)


@cache
def number_of(colour: str) -> int:
    return _numbered(Image.new("RGB", (1, 1), colour)).tobytes()[0]


def _numbered(image: Image.Image) -> Image.Image:
    nearest = image.quantize(palette=_PALETTE, dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, nearest.tobytes())


class Band(NamedTuple):
    """Whole rows of a picture, deflated on their own, so that several pictures can share them."""

    size: tuple[int, int]
    deflated: bytes
    checksum: int  # Adler-32


def _band(image: Image.Image) -> Band:
    rows = image.crop((-1, 0, *image.size)).tobytes()  # Each row begins with a 0, for "not filtered".
    deflater = isal_zlib.compressobj(1, wbits=-15)
    deflated = deflater.compress(rows) + deflater.flush(isal_zlib.Z_FULL_FLUSH)
    return Band(image.size, deflated, isal_zlib.adler32(rows))


def png(*parts: Band | Image.Image) -> bytes:
    """The file of these parts, top to bottom. Pillow's encoder takes five times as long."""
    bands = [part if isinstance(part, Band) else _band(_numbered(part)) for part in parts]
    low, high = 1, 0  # The two halves of the bands' joint checksum: see RFC 1950.
    for (width, height), _, checksum in bands:
        high += (checksum >> 16) + (width + 1) * height * (low - 1)
        low += (checksum & 0xFFFF) - 1
    end = struct.pack(">HHH", 0x0300, high % 65521, low % 65521)  # An empty last block comes first.
    pixels = b"".join((b"IDAT\x78\x01", *(each.deflated for each in bands), end))
    size = bands[0].size[0], sum(each.size[1] for each in bands)
    header = struct.pack(">IIBBBBB", *size, 8, 3, 0, 0, 0)  # 8 bits a pixel, from a palette
    chunks = b"IHDR" + header, b"PLTE" + _SHADES, pixels, b"IEND"
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", isal_zlib.crc32(c)) for c in chunks)
    return b"".join((b"\x89PNG\r\n\x1a\n", *framed))
