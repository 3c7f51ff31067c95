"""What a file says besides its pixels reaches the next file, as Pillow sees it."""
import itertools
import struct

from common import Case, Image, Refused, main, np, shown, transcode
from makers import camera_exif, linear_gray_profile, noise, p3_profile, photo, tiff
from PIL import PngImagePlugin

WITH_PROFILE = ("png", "jpg", "tif", "webp")
STORED, SHOWN = (200, 60, 40), (217, 42, 23)


class Metadata(Case):
    def copied(self, source, kind, *options):
        transcode(source, self.folder / ("out." + kind), *options)
        return self.folder / ("out." + kind)

    def opened(self, path):
        image = Image.open(path)
        self.addCleanup(image.close)
        return image

    def test_profiles_travel_or_are_applied(self):
        for source, target in itertools.product(WITH_PROFILE, WITH_PROFILE + ("bmp", "ppm")):
            with self.subTest((source, target)):
                path = self.saved(Image.new("RGB", (16, 16), STORED), "a." + source,
                                  icc_profile=p3_profile(), lossless=True)
                out = self.copied(path, target)
                self.assert_same(shown(out), np.uint8(SHOWN), 3 if "jpg" in (source, target) else 1)
                self.assertEqual(self.opened(out).info.get("icc_profile"),
                                 p3_profile() if target in WITH_PROFILE else None)

    def test_arrays_stay_as_stored_unless_asked(self):
        path = self.saved(Image.new("RGBA", (2, 2), STORED + (77,)), "a.png", icc_profile=p3_profile())
        self.assert_same(self.read(path)[0, 0], np.uint8(STORED + (77,)))
        self.assert_same(self.read(path, "srgb")[0, 0], np.uint8(SHOWN + (77,)), 1)
        self.assertNotIn("icc_profile", self.opened(self.copied(path, "png", "srgb")).info)

    def test_a_bmp_profile_is_read(self):
        header = struct.pack("<IiiHH40x4s52xII4x", 124, 1, 1, 1, 24, b"DEBM", 128, len(p3_profile()))
        data = b"BM" + struct.pack("<8xI", 138) + header + bytes(STORED[::-1]) + b"\0" + p3_profile()
        self.assert_same(shown(self.copied(self.written(data, "a.bmp"), "png")), np.uint8(SHOWN), 1)

    def test_a_gray_profile_serves_colour_files_too(self):
        cases = [("L", kind) for kind in WITH_PROFILE + ("bmp", "pgm")] + [("LA", "png")]
        for mode, target in cases:
            with self.subTest((mode, target)):
                path = self.saved(Image.new("L", (8, 8), 55).convert(mode), "a.png",
                                  icc_profile=linear_gray_profile())
                self.assert_same(shown(self.copied(path, target)), np.uint8([128] * 3), 1)

    def test_a_profile_that_cannot_be_applied_is_an_error(self):
        broken = p3_profile().replace(b"rXYZ", b"lost")
        with self.assertRaisesRegex(Refused, "profile is damaged"):
            self.copied(self.saved(photo(), "a.tif", icc_profile=broken), "ppm")

    def test_a_pngs_gamma_travels(self):
        chunks = PngImagePlugin.PngInfo()
        chunks.add(b"gAMA", struct.pack(">I", 100000))
        path = self.saved(Image.new("RGB", (8, 8), (55, 0, 255)), "a.png", pnginfo=chunks)
        self.assertEqual(self.opened(self.copied(path, "png")).info["gamma"], 1)
        self.assert_same(shown(self.copied(path, "tif")), np.uint8([128, 0, 255]), 1)
        self.assert_same(self.read(path, "srgb")[0, 0], np.uint8([128, 0, 255]))

    def test_resolution_travels(self):
        for source, target in itertools.product(("png", "jpg", "tif", "bmp"), repeat=2):
            with self.subTest((source, target)):
                out = self.copied(self.saved(photo(), "a." + source, dpi=(300, 150)), target)
                self.assertEqual([round(float(n), 1) for n in self.opened(out).info["dpi"]], [300, 150])
        exif = Image.Exif()
        exif.update({274: 6, 282: 100.0, 283: 50.0, 296: 3})
        turned = self.copied(self.saved(photo(), "a.jpg", exif=exif), "jpg")
        self.assertEqual(self.opened(turned).info["dpi"], (127, 254))

    def test_exif_is_written_only_on_request(self):
        for source, target in itertools.product(WITH_PROFILE, repeat=2):
            with self.subTest((source, target)):
                path = self.saved(photo(), "a." + source, exif=camera_exif().tobytes())
                self.assertNotRegex(self.copied(path, target).read_bytes(), b"Photographer|2020:")
                out = self.opened(self.copied(path, target, "keep_exif"))
                exif = out.getexif()
                self.assertEqual((out.size, exif[274], exif[33432]), ((37, 53), 1, "A. Photographer"))
                self.assertEqual(exif.get_ifd(34665), {**camera_exif()[34665], 40962: 37, 40963: 53})
                self.assertEqual(exif.get_ifd(34853), camera_exif()[34853])

    def test_the_old_thumbnail_is_erased(self):
        exif = (b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 274, 3, 1, 1, 26) +
                struct.pack("<HHHIIHHIII", 2, 513, 4, 1, 56, 514, 4, 1, 11, 0) + b"old picture")
        out = self.copied(self.saved(photo(), "a.jpg", exif=exif), "jpg", "keep_exif")
        self.assertEqual(self.opened(out).getexif()[274], 1)
        self.assertNotIn(b"old picture", out.read_bytes())

    def test_notes_go_with_the_exif(self):
        xmp = b'<x tiff:Orientation="6">Harbour</x>'
        text = PngImagePlugin.PngInfo()
        text.add_itxt("XML:com.adobe.xmp", xmp.decode())
        exif = camera_exif()
        exif[700] = xmp
        paths = [self.saved(photo(), "a.png", pnginfo=text, exif=camera_exif()),
                 self.saved(photo(), "a.jpg", comment=xmp, exif=camera_exif()),
                 self.saved(photo(), "a.webp", xmp=xmp, exif=camera_exif()),
                 self.saved(photo(), "a.tif", exif=exif.tobytes())]
        for path in paths:
            with self.subTest(path.name):
                self.assertNotIn(b"Harbour", self.copied(path, path.suffix[1:]).read_bytes())
                self.assertIn(xmp.replace(b"6", b"1"), self.copied(path, path.suffix[1:], "keep_exif").read_bytes())

    def test_what_went_unread_is_named(self):
        def unread(path, *options):
            return transcode(path, self.folder / "out.npy", *options)

        frames = {"save_all": True, "append_images": [photo() for _ in range(4)]}
        for kind in "tif", "png", "gif":
            self.assertEqual(unread(self.saved(photo(), "a." + kind, **frames)), "5: its other pages or frames")
            self.assertEqual(unread(self.saved(photo("P" if kind == "gif" else "RGB"), "a." + kind)), "")
        self.assertIn("2: ", unread(self.saved(photo(), "a.mpo", save_all=True, append_images=[photo()])))
        self.assertIn("5: ", unread(self.saved(photo(), "a.png", default_image=True, **frames)))
        self.assertIn("5: ", unread(self.saved(photo(), "a.tif", **frames), "page=4"))
        self.assertIn("3: ", unread(self.written(b"P5 1 1 255\nPP4 9 1\nP5P6 1 1 999\n\0a\0b\0c", "a.pnm")))
        self.assertIn("palette", unread(self.saved(photo("P"), "a.png"), "indexed"))
        self.assertIn("CMYK", unread(self.saved(photo("CMYK"), "a.jpg")))
        self.assertIn("video", unread(self.written(self.saved(photo(), "a.jpg").read_bytes() + b"....ftypmp42", "a.jpg")))
        for array, tags, name in [(noise((2, 2, 5)), {338: [0, 0]}, "other bands"),
                                  (noise((2, 2, 3)), {262: [8]}, "Lab"),
                                  (noise((2, 2, 1), "<f8"), {}, "float64"),
                                  (noise((2, 2, 1)), {262: [3], 320: [1000] * 768}, "precision"),
                                  (noise((2, 2, 1)), {34735: [1, 1, 0, 0]}, "map coordinates")]:
            self.assertIn(name, unread(self.written(tiff(array, extra_tags=tags), "a.tif")))


main()
