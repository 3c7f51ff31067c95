"""Makes pictures, and the files and profiles that Pillow cannot."""
import itertools
import struct

from common import Image, np

RANDOM = np.random.default_rng(7)


def noise(shape, dtype="u1"):
    if np.dtype(dtype).kind == "f":
        return RANDOM.normal(size=shape).astype(dtype)
    limits = np.iinfo(dtype)
    return RANDOM.integers(limits.min, limits.max, shape, endpoint=True).astype(dtype)


def photo(mode="RGB"):
    return Image.fromarray(noise((5, 7, 3))).resize((53, 37), Image.BICUBIC).convert(mode)


def tiff(array, tiled=False, separate=False, extra_tags=()):
    """An uncompressed TIFF of an (H, W, C) array, in the array's byte order."""
    height, width, channels = array.shape
    order = ">" if array.dtype.byteorder == ">" else "<"
    planes = np.split(array, channels, axis=2) if separate else [array]
    if tiled:
        planes = [np.pad(plane, ((0, -height % 16), (0, -width % 16), (0, 0))) for plane in planes]
    block_width = 16 if tiled else width
    blocks = [plane[y : y + 16, x : x + block_width].tobytes() for plane in planes
              for y in range(0, height, 16) for x in range(0, width, block_width)]
    sizes = [len(block) for block in blocks]
    offsets = list(itertools.accumulate([8] + sizes[:-1]))
    tags = {256: [width], 257: [height], 258: [8 * array.itemsize], 259: [1],
            262: [2 if channels > 2 else 1], 277: [channels], 284: [2 if separate else 1],
            339: [" uif".index(array.dtype.kind)]}
    tags.update({322: [16], 323: [16], 324: offsets, 325: sizes} if tiled else
                {278: [16], 273: offsets, 279: sizes})
    tags.update({338: [2]} if channels in (2, 4) else {})
    tags.update(extra_tags)
    tags = {tag: values for tag, values in tags.items() if values}

    body, entries = b"".join(blocks), b""
    for tag, values in sorted(tags.items()):
        packed = struct.pack(f"{order}{len(values)}I", *values)
        if len(values) > 1:
            packed, body = struct.pack(order + "I", 8 + len(body)), body + packed
        entries += struct.pack(order + "HHI", tag, 4, len(values)) + packed
    start = (b"MM" if order == ">" else b"II") + struct.pack(order + "HI", 42, 8 + len(body))
    return start + body + struct.pack(order + "H", len(tags)) + entries + bytes(4)


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def icc(kind, space, connection, tags):
    white = fixed(0.9642, 1, 0.8249)
    tags = {b"wtpt": b"XYZ \0\0\0\0" + white, **tags}
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += name + struct.pack(">II", start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = struct.pack(">I4xI4s4s4s12x4s28x12s48x", start + len(body), 0x02100000, kind, space,
                         connection, b"acsp", white)
    return header + struct.pack(">I", len(tags)) + table + body


def p3_profile():
    """Display P3, in which (200, 60, 40) is sRGB's (217, 42, 23)."""
    curve = b"para\0\0\0\0\0\3\0\0" + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    primaries = {b"r": (0.51512, 0.2412, -0.00105), b"g": (0.29198, 0.69225, 0.04189),
                 b"b": (0.1571, 0.06657, 0.78407)}
    tags = {name + b"XYZ": b"XYZ \0\0\0\0" + fixed(*xyz) for name, xyz in primaries.items()}
    return icc(b"mntr", b"RGB ", b"XYZ ", {**tags, **{name + b"TRC": curve for name in primaries}})


def linear_gray_profile():
    """Its 55 is sRGB's 128."""
    return icc(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": b"curv" + bytes(8)})


def press_profile():
    """Inks far duller than the ideal ones."""
    effects = np.array([[-30, -25, -35], [-35, 55, 0], [-8, -4, 65], [-70, 0, 0]])
    lab = np.array(list(itertools.product((0, 1), repeat=4))) @ effects + [100, 0, 0]
    grid = np.clip(lab * [2.55, 1, 1] + [0, 128, 128], 0, 255).astype("u1").tobytes()
    ramp = bytes(range(256))
    table = b"mft1\0\0\0\0\4\3\2\0" + fixed(*np.eye(3).flat) + ramp * 4 + grid + ramp * 3
    return icc(b"prtr", b"CMYK", b"Lab ", {b"A2B0": table})


def camera_exif():
    exif = Image.Exif()
    exif.update({274: 6, 306: "2020:01:02 03:04:05", 33432: "A. Photographer",
                 34665: {36867: "2020:01:02 03:04:04", 40962: 1, 40963: 1, 65000: "private"},
                 34853: {1: "N", 2: (48.0, 51.0, 30.0)}})
    return exif
