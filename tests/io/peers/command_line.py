"""The climg program keeps what files hold, as Pillow sees it."""
import os
import signal
import subprocess
import sys
import time

from common import Case, Image, main, np, shown
from makers import camera_exif, noise, p3_profile, photo, tiff

CLIMG = sys.argv[3]
STORED, SHOWN = np.uint8([200, 60, 40]), np.uint8([217, 42, 23])


class CommandLine(Case):
    def climg(self, words, status=0):
        done = subprocess.run([CLIMG, *words.split()], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def array(self, words, steps=""):
        self.climg(f"run {words} out.npy {steps}")
        return np.load(self.folder / "out.npy")

    def save_p3(self, name, size=16):
        self.saved(Image.new("RGB", (size, size), tuple(STORED)), name, icc_profile=p3_profile())

    def test_an_input_is_not_replaced_by_a_part_of_itself(self):
        path = self.saved(photo(), "pages.tif", save_all=True, append_images=[photo()] * 4)
        self.saved(photo(), "one.png")
        (self.folder / "link.tif").symlink_to("pages.tif")
        before = path.read_bytes()
        for words in ("run pages.tif pages.tif", "run --page 2 pages.tif link.tif",
                      "run one.png pages.tif paste with=pages.tif",
                      "batch --in-place --out . pages.tif one.png"):
            self.assertIn("pages.tif: replacing it would lose its other pages", self.climg(words, 1))
            self.assertEqual(path.read_bytes(), before)
        self.assertIn("only the first of 5 pages", self.climg("run pages.tif out.png"))
        self.assertIn("only the first of 5 pages", self.climg("batch --out all pages.tif"))
        self.assertEqual(self.climg("run --page 0 pages.tif out.png"), "")

    def test_only_a_replaced_input_keeps_its_exif(self):
        for words, orientation in [("run a.jpg ./a.jpg", 1), ("batch --in-place --out . a.jpg", 1),
                                   ("run --ignore-orientation a.jpg a.jpg", 6)]:
            path = self.saved(photo(), "a.jpg", exif=camera_exif().tobytes(), dpi=(300, 300))
            self.climg(words)
            with Image.open(path) as image:
                exif = image.getexif()
                self.assertEqual((exif[274], exif[306], exif[33432], image.info["dpi"]),
                                 (orientation, "2020:01:02 03:04:05", "A. Photographer", (300, 300)))
        self.climg("run a.jpg b.jpg")
        self.climg("batch --out thumbs a.jpg")
        for name in "b.jpg", "thumbs/a.jpg":
            self.assertNotIn(b"Exif", (self.folder / name).read_bytes())

    def test_stray_bytes_are_mentioned(self):
        self.written(self.saved(photo(), "a.jpg").read_bytes()[:-2] + b"stray" * 9 + b"\xff\xd9", "a.jpg")
        self.assertIn("stray bytes", self.climg("run a.jpg out.png"))

    def test_colours_show_the_same(self):
        self.save_p3("p3.png")
        for name in "out.png", "out.ppm":
            self.climg(f"run p3.png {name} resize w=8")
            self.assert_same(shown(self.folder / name), SHOWN, 1)
        self.assert_same(self.array("p3.png")[0, 0], STORED)
        self.assert_same(self.array("--srgb p3.png")[0, 0], SHOWN, 1)

    def test_a_pasted_picture_keeps_its_colours_too(self):
        self.save_p3("p3.png")
        self.saved(Image.new("RGB", (16, 16), tuple(SHOWN)), "srgb.png")
        for patch in "p3.png", "srgb.png":
            self.climg(f"batch --jobs 1 --out all p3.png srgb.png -- paste with={patch}")
            for name in "p3.png", "srgb.png":
                self.assert_same(shown(self.folder / "all" / name), SHOWN, 1)
        self.assert_same(self.array("srgb.png", "paste with=p3.png")[0, 0], STORED)

    def test_gray_keeps_the_tones_and_a_channel_is_only_numbers(self):
        self.save_p3("p3.png")
        self.climg("run p3.png gray.png gray")
        self.climg("run p3.png red.png extract channel=0")
        self.assert_same(shown(self.folder / "gray.png"), np.uint8([100] * 3), 1)
        self.assertIn(b"iCCP", (self.folder / "gray.png").read_bytes())
        self.assertNotIn(b"iCCP", (self.folder / "red.png").read_bytes())

    def test_resolution_turns_with_the_picture(self):
        self.saved(photo(), "fax.tif", dpi=(204, 98))
        self.climg("run fax.tif out.tif rotate angle=-90")
        with Image.open(self.folder / "out.tif") as image:
            self.assertEqual(image.info["dpi"], (98, 204))

    def test_a_fourth_band_is_not_alpha(self):
        bands = np.tile(np.uint8([[200, 0, 0, 250], [0, 0, 200, 10]]), (4, 2, 1))
        self.written(tiff(bands, extra_tags={338: [0]}), "nir.tif")
        self.climg("run nir.tif nir.tif resize w=2")
        with Image.open(self.folder / "nir.tif") as image:
            self.assertEqual(image.tag_v2[338], (0,))
        self.assertEqual(self.array("nir.tif")[0, 0].tolist(), [100, 0, 100, 130])
        self.assertIn("leaving out its fourth band", self.climg("run nir.tif out.png"))
        self.written(tiff(bands, extra_tags={338: []}), "opencv.tif")
        self.assertEqual(self.climg("run opencv.tif out.png"), "")
        self.assert_same(self.read(self.folder / "out.png"), bands)

    def test_indexes_are_never_blended(self):
        mask = Image.frombytes("P", (4, 1), bytes([0, 1, 15, 255]))
        mask.putpalette(noise(768).tobytes())
        self.saved(mask, "mask.png")
        self.assertEqual(self.array("--indexed mask.png", "resize w=8 h=1").tolist(),
                         [[0, 0, 1, 1, 15, 15, 255, 255]])

    def test_webp_is_lossy_only_if_asked_or_its_input_was(self):
        self.saved(photo(), "a.png")
        self.saved(photo(), "a.jpg")
        for words, chunk in [("a.png", b"VP8L"), ("a.jpg", b"VP8 "), ("--quality 50 a.png", b"VP8 "),
                             ("--quality 100 a.jpg", b"VP8L")]:
            self.climg(f"run {words} out.webp")
            self.assertEqual((self.folder / "out.webp").read_bytes()[12:16], chunk)

    def test_an_interrupted_batch_leaves_no_unfinished_file(self):
        np.save(self.folder / "noise.npy", noise((1500, 1500, 3)))
        names = [f"{number}.npy" for number in range(200)]
        for name in names:
            (self.folder / name).symlink_to("noise.npy")
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            out = self.folder / number.name
            batch = subprocess.Popen([CLIMG, "batch", "--out", out, "--format", "png", *names], cwd=self.folder,
                                     preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
            while batch.poll() is None and not any(out.glob(".*.part")):
                time.sleep(0.002)
            batch.send_signal(number)
            self.assertEqual(batch.wait(), -number)
            self.assertEqual([name for name in os.listdir(out) if not name.endswith(".png")], [])


main()
