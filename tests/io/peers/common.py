"""What the comparisons share. Arguments: the transcode program, the public images, and climg."""
import io
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest


def skip(reason):
    print("skipped:", reason)
    sys.exit(77)


try:
    import numpy as np
    from PIL import Image, ImageCms, ImageOps
except ImportError as error:
    skip(error)
if not shutil.which("ffmpeg"):
    skip("no ffmpeg")

TRANSCODE, IMAGES = sys.argv[1], pathlib.Path(sys.argv[2])


class Refused(Exception):
    pass


def transcode(source, target, *options):
    done = subprocess.run([TRANSCODE, source, target, *options], capture_output=True, text=True)
    assert done.returncode in (0, 1) and not done.stderr, done  # the library never prints
    if done.returncode:
        raise Refused(done.stdout)
    return done.stdout


def rgba(array):
    """Gray, RGB or RGBA as RGBA, so that readers may differ on which they choose."""
    array = np.atleast_3d(array)
    if array.shape[2] == 1:
        array = array.repeat(3, axis=2)
    if array.shape[2] == 3:
        array = np.dstack([array, np.full_like(array[..., 0], np.iinfo(array.dtype).max)])
    return array


def by_pillow(path):
    with Image.open(path) as image:
        return np.asarray(ImageOps.exif_transpose(image).convert("RGBA"))


def shown(path):
    """The first pixel's colour, as a viewer with an sRGB screen shows it."""
    with Image.open(path) as image:
        profile = image.info.get("icc_profile")
        if profile:
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), ImageCms.createProfile("sRGB"),
                                              outputMode="RGB")
        return np.uint8(image.convert("RGB").getpixel((0, 0)))


def by_ffmpeg(path, pixel_format, dtype, channels):
    """For what Pillow cannot hold, such as 16-bit colour."""
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", pixel_format, "-"]
    samples = np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, dtype)
    with Image.open(path) as image:
        return samples.reshape(image.height, image.width, channels)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def saved(self, image, name, **options):
        image.save(self.folder / name, **options)
        return self.folder / name

    def written(self, data, name):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def read(self, path, *options):
        transcode(path, self.folder / "read.npy", *options)
        return np.load(self.folder / "read.npy")

    def assert_same(self, actual, expected, tolerance=0):
        self.assertEqual((actual.shape, actual.dtype.str[1:]), (expected.shape, expected.dtype.str[1:]))
        self.assertLessEqual(np.abs(actual.astype(float) - expected).max(), tolerance)

    def assert_refused(self, path, reason, *options):
        with self.assertRaises(Refused) as refusal:
            self.read(path, *options)
        self.assertIn(reason, str(refusal.exception))
        self.assertIn(path.name, str(refusal.exception))


def main():
    unittest.main(module="__main__", argv=sys.argv[:1])
