"""resize exact=pillow gives what Pillow gives, to the bit, on both skeletons."""
import os
import subprocess
import sys

from common import Case, Image, main, np

CLIMG = sys.argv[3]
FILTERS = {"nearest": Image.NEAREST, "linear": Image.BILINEAR, "cubic": Image.BICUBIC,
           "lanczos": Image.LANCZOS, "area": Image.BOX, "hamming": Image.HAMMING}
WIDTH, HEIGHT = 1200, 90
# Growing, halving, the same size, one axis alone, single pixels, and sums of a whole row.
RECTS = [(3, 5, 31, 17), (0, 0, 140, 74), (9, 1, 70, 37), (9, 1, 70, 60), (600, 50, 333, 37),
         (7, 7, 1, 1), (1, 2, 2, 88), (0, 0, WIDTH, HEIGHT), (11, 3, 49, 84), (40, 9, 105, 20)]


def ragged(channels):
    """Noise with many blacks and whites, which overshoot, and which as alpha hide and show."""
    levels = np.random.default_rng(channels).integers(-90, 346, (HEIGHT, WIDTH, channels))
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8).squeeze())


class Resize(Case):
    def climg(self, skeleton, steps):
        subprocess.run([CLIMG, "run", "in.png", "out.npy", *steps.split(), "exact=pillow"], check=True,
                       cwd=self.folder, env={**os.environ, "CLIMG_SKELETON": skeleton})
        return np.load(self.folder / "out.npy").squeeze()

    def check(self, channels):
        image = ragged(channels)
        self.saved(image, "in.png")
        rects = ",".join(str(n) for rect in RECTS for n in rect)
        for skeleton in "cpu", "gpu":
            for name, resample in FILTERS.items():
                with self.subTest(skeleton=skeleton, filter=name):
                    np.testing.assert_array_equal(
                        self.climg(skeleton, f"crops rects={rects} w=70 h=37 filter={name}"),
                        [np.asarray(image.crop((x, y, x + w, y + h)).resize((70, 37), resample))
                         for x, y, w, h in RECTS])
            np.testing.assert_array_equal(self.climg(skeleton, "resize w=299 h=131 filter=cubic"),
                                          np.asarray(image.resize((299, 131))))

    def test_gray(self):
        self.check(1)

    def test_rgb(self):
        self.check(3)

    def test_rgba(self):
        self.check(4)


main()
