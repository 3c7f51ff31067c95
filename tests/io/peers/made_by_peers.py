"""climg reads what NumPy and Pillow write, and they read what climg writes."""
import io
import itertools
import struct

from common import Case, Image, ImageCms, by_ffmpeg, by_pillow, main, np, rgba, transcode
from makers import noise, photo, press_profile, tiff

ORIENTATION = 274


class Peers(Case):
    def encoded(self, array, name):
        np.save(self.folder / "array.npy", array)
        transcode(self.folder / "array.npy", self.folder / name)
        return self.folder / name

    def test_npy_as_numpy_writes_it(self):
        shapes = [(5, 7), (5, 7, 2), (5, 7, 3), (5, 7, 4), (3, 5, 7), (2, 5, 7), (2, 5, 7, 3), (2, 3, 5, 7)]
        types = ["u1", "<u2", ">u2", "<i2", ">i2", "<i4", ">i4", "<f2", ">f2", "<f4", ">f4"]
        for index, (shape, dtype, order) in enumerate(itertools.product(shapes, types, "CF")):
            with self.subTest((shape, dtype, order)):
                array = np.asarray(noise(shape, dtype), order=order)
                with open(self.folder / "in.npy", "wb") as file:
                    np.lib.format.write_array(file, array, version=(index % 3 + 1, 0))
                self.assert_same(self.read(self.folder / "in.npy"), array)

    def test_npy_that_is_no_image(self):
        for array, reason in [(np.full((5, 7), 1e39), "1e+39 is past"), (noise((6, 8, 5)), "--axes"), (np.zeros((5, 7), "c8"), "complex64"),
                              (np.zeros((5, 7), "u1,u1"), "structured"), (noise(5), "(5,)"),
                              (noise((1,) * 5), "axes")]:
            np.save(self.folder / "in.npy", array)
            self.assert_refused(self.folder / "in.npy", reason)

    def test_pillow_files(self):
        lossless = {"lossless": True, "exact": True}
        translucent = Image.fromarray(noise((37, 53, 4)))
        cases = [(photo(mode), "a.tga", {"rle": rle, "orientation": up})
                 for mode in ("L", "LA", "P", "RGB") for rle, up in ((False, 1), (True, -1))]
        cases += [(photo(mode), "a.tif", {"compression": compression})
                  for mode in ("1", "L", "LA", "P", "RGB")
                  for compression in ("raw", "tiff_lzw", "packbits", "tiff_adobe_deflate")]
        cases += [(photo("1"), "a.tif", {"compression": fax}) for fax in ("group3", "group4")]
        cases += [(photo(mode), "a.bmp", {}) for mode in ("1", "L", "P", "RGB")]
        cases += [(photo(mode), "a.pnm", {}) for mode in ("1", "L", "RGB")]
        cases += [(translucent, "a." + kind, {}) for kind in ("tga", "tif", "webp")]
        cases += [(photo(), "a.tif", {"compression": "jpeg"}), (photo("CMYK"), "a.tif", {}),
                  (photo(), "a.webp", {}), (translucent, "a.webp", lossless),
                  (photo("P"), "a.gif", {"interlace": True}),
                  (photo("P"), "a.gif", {"transparency": photo("P").getpixel((3, 3))}),
                  (photo("P"), "a.gif", {"save_all": True, "append_images": [photo("L")]})]
        for image, name, options in cases:
            with self.subTest((image.mode, name, options)):
                path = self.saved(image, name, **options)
                self.assert_same(rgba(self.read(path)), by_pillow(path))
                whole = path.read_bytes()
                self.assert_refused(self.written(whole[: len(whole) // 2], name), "cut short")

    def test_orientation_in_every_format(self):
        for orientation, kind in itertools.product(range(1, 9), ("jpg", "png", "webp")):
            with self.subTest((orientation, kind)):
                exif = Image.Exif()
                exif[ORIENTATION] = orientation
                path = self.saved(photo(), "a." + kind, exif=exif)
                self.assert_same(rgba(self.read(path)), by_pillow(path))
        array = noise((21, 35, 3), "<u2")
        path = self.written(tiff(array, extra_tags={ORIENTATION: [6]}), "a.tif")
        self.assert_same(self.read(path), np.rot90(array, -1))
        palette = photo("P")
        path = self.saved(palette, "a.tif", tiffinfo={ORIENTATION: 3})
        self.assert_same(self.read(path), np.rot90(np.asarray(palette.convert("RGB")), 2))

    def test_tiff_arrangements(self):
        types = ["u1", "<u2", ">u2", ">i2", ">i4", "<f2", "<f4", ">f4"]
        for case in itertools.product(types, (1, 2, 3, 4), (False, True), (False, True)):
            dtype, channels, tiled, separate = case
            with self.subTest(case):
                array = noise((21, 35, channels), dtype)
                expected = array[..., {1: 0, 2: [0, 0, 0, 1]}.get(channels, slice(None))]
                self.assert_same(self.read(self.written(tiff(array, tiled, separate), "a.tif")), expected)

    def test_tiff_meanings(self):
        gray = noise((21, 35, 1), "<u2")
        white_is_zero = self.written(tiff(gray, extra_tags={262: [0]}), "a.tif")
        self.assert_same(self.read(white_is_zero), 65535 - gray[..., 0])
        premultiplied = tiff(np.uint8([[[51, 17, 0, 51]]]), extra_tags={338: [1]})
        self.assertEqual(self.read(self.written(premultiplied, "a.tif")).tolist(), [[[255, 85, 0, 51]]])

    def test_other_integers_are_read_as_s32_where_they_fit(self):
        def both_files(array):
            np.save(self.folder / "in.npy", array)
            return self.folder / "in.npy", self.written(tiff(array, separate=np.isfortran(array)), "a.tif")

        for dtype, order in itertools.product(("i1", "<u4", ">u4", "<i8", ">i8", "<u8"), "CF"):
            with self.subTest((dtype, order)):
                low, high = max(np.iinfo(dtype).min, -2**31), min(np.iinfo(dtype).max, 2**31 - 1)
                array = np.asarray((noise((21, 35, 3), "i4").astype("i8") % (high - low) + low).astype(dtype), order=order)
                array[0, 0] = low, high, 0
                for path in both_files(array):
                    self.assert_same(self.read(path), array.astype("i4"))
        for dtype, value in ("u4", 2**31), ("i8", -2**31 - 1), ("i8", 2**32), ("i8", -2**63), ("u8", 2**64 - 1):
            for path in both_files(np.full((5, 7, 3), value, dtype)):
                self.assert_refused(path, f"sample {value} is outside")

    def test_float64_is_read_as_f32(self):
        for dtype, order in itertools.product(("<f8", ">f8"), "CF"):
            array = np.asarray(noise((21, 35, 3), dtype), order=order)
            np.save(self.folder / "in.npy", array)
            for path in self.folder / "in.npy", self.written(tiff(array, order == "C", order == "F"), "a.tif"):
                self.assert_same(self.read(path), array.astype("f4"))

    def test_tiff_alpha_is_the_sample_that_says_so(self):
        array = noise((21, 35, 5))
        self.assert_same(self.read(self.written(tiff(array, extra_tags={338: [0, 2]}), "a.tif")),
                         array[..., [0, 1, 2, 4]])

    def test_inks_without_a_profile(self):
        for dtype, white in ("u1", 255), (">u2", 65535):
            inks = (np.array([[[5, 0, 0, 0, 1], [0, 5, 0, 1, 5]]]) * white // 5).astype(dtype)
            expected = (np.array([[[0, 5, 5, 1], [4, 0, 4, 5]]]) * white // 5).astype(dtype)
            with_alpha = tiff(inks, separate=True, extra_tags={262: [5], 338: [2]})
            self.assert_same(self.read(self.written(with_alpha, "a.tif")), expected)
            opaque = tiff(inks[..., :4], extra_tags={262: [5], 338: []})
            self.assert_same(self.read(self.written(opaque, "a.tif")), expected[..., :3])

    def test_inks_with_a_press_profile(self):
        press = ImageCms.ImageCmsProfile(io.BytesIO(press_profile()))
        for kind in "tif", "jpg":
            path = self.saved(photo("CMYK"), "a." + kind, icc_profile=press_profile())
            with Image.open(path) as inks:
                shown = ImageCms.profileToProfile(inks, press, ImageCms.createProfile("sRGB"), outputMode="RGB")
            self.assert_same(self.read(path), np.asarray(shown), 1)
            self.assertGreater(np.abs(np.asarray(shown, int) - by_pillow(path)[..., :3]).mean(), 10)

    def test_lab(self):
        lab = np.array([[[255, 0, 0], [137, 0, 0], [133, 40, -30]]])
        srgb = np.uint8([[[255, 255, 255], [128, 128, 128], [172, 97, 177]]])
        for photometric, offset in (8, 0), (9, 128):
            stored = (lab + [0, offset, offset]).astype("u1")
            self.assert_same(self.read(self.written(tiff(stored, extra_tags={262: [photometric]}), "a.tif")), srgb, 1)
        wide = tiff((lab * [257, 256, 256]).astype("<u2"), extra_tags={262: [8]})
        self.assert_same(self.read(self.written(wide, "a.tif")), srgb.astype("u2") * 257, 257)

    def test_padded_jpegs(self):
        whole = self.saved(photo(), "a.jpg").read_bytes()
        # Two equal strips of blocks, with a restart marker between them.
        strip = self.saved(photo().crop((0, 0, 48, 16)), "a.jpg").read_bytes()
        frame, scan = strip.index(b"\xff\xc0"), strip.index(b"\xff\xda")
        start = strip[: frame + 5] + b"\0\x20" + strip[frame + 7 : scan] + b"\xff\xdd\0\4\0\3"
        for padding in bytes(3), b"\x12\x34\x56", bytes(32), b"\x12\x34\x56" * 99:
            for data in (whole[:-2] + padding + whole[-2:],
                         start + strip[scan:-2] + padding + b"\xff\xd0" + strip[scan + 14 :]):
                path = self.written(data, "a.jpg")
                self.assert_same(rgba(self.read(path)), by_pillow(path))

    def test_a_gif_that_keeps_a_full_code_table(self):
        indexes = noise((100, 100))
        bits = "100000000"
        for count, code in enumerate([*indexes.flat, 257]):
            bits = format(code, f"0{min((257 + count).bit_length(), 12)}b") + bits
        codes = int(bits, 2).to_bytes((len(bits) + 7) // 8, "little")
        pieces = b"".join(bytes([len(codes[i : i + 255])]) + codes[i : i + 255] for i in range(0, len(codes), 255))
        size, palette = struct.pack("<HH", 100, 100), noise((256, 3))
        path = self.written(b"GIF89a" + size + b"\x87\0\0" + palette.tobytes() + b",\0\0\0\0" + size +
                            b"\0\x08" + pieces + b"\0;", "a.gif")
        self.assert_same(self.read(path), palette[indexes])

    def test_indexes(self):
        for classes, kind in itertools.product(([0, 1, 15, 255], [0, 1, 2, 3]), ("png", "gif", "tif", "bmp", "tga")):
            with self.subTest((classes, kind)):
                mask = Image.frombytes("P", (4, 1), bytes(classes))
                mask.putpalette(noise(3 * (classes[-1] + 1)).tobytes())
                path = self.saved(mask, "a." + kind, optimize=False, transparency=1)
                self.assert_same(self.read(path, "indexed"), np.uint8([classes]))
        gray = photo("L")
        self.assert_same(self.read(self.saved(gray, "a.png"), "indexed"), np.asarray(gray))
        self.assert_refused(self.saved(photo(), "a.png"), "no palette", "indexed")

    def test_tiff_pages(self):
        pages = [photo(), photo("L")]
        path = self.saved(pages[0], "a.tif", save_all=True, append_images=pages[1:])
        for number, page in enumerate(pages):
            self.assert_same(self.read(path, f"page={number}"), np.asarray(page))
        self.assert_refused(path, "0 to 1", "page=2")

    def test_refusals_name_the_kind(self):
        gray = noise((21, 35, 1))
        for data, reason in [(tiff(gray.astype("<u2"), extra_tags={258: [12]}), "12-bit unsigned"),
                             (tiff(gray, extra_tags={262: [32803]}), "camera raw"),
                             (tiff(gray, extra_tags={259: [34712]}), "compression 34712"),
                             (tiff(gray, extra_tags={256: [60000], 257: [60000], 278: [60000]}), "limit")]:
            self.assert_refused(self.written(data, "a.tif"), reason)
        moving = self.saved(photo(), "a.webp", save_all=True, append_images=[photo()])
        self.assert_refused(moving, "animated WebP")

    def test_compressed_data_that_ends_early(self):
        for mode, compression in [("1", "group4"), ("RGB", "jpeg"), ("L", "tiff_lzw"), ("P", "tiff_lzw")]:
            with self.subTest(compression):
                data = bytearray(self.saved(photo(mode), "a.tif", compression=compression).read_bytes())
                with Image.open(self.folder / "a.tif") as image:
                    start, length = image.tag_v2[273][0], image.tag_v2[279][0]
                data[start + length // 2 : start + length] = bytes(length - length // 2)
                self.assert_refused(self.written(data, "a.tif"), "damaged")

    def test_peers_read_what_climg_writes(self):
        for kind, channels in itertools.product(("png", "tif", "webp", "bmp", "pnm"), (1, 3, 4)):
            if (kind, channels) != ("pnm", 4):
                with self.subTest((kind, channels)):
                    array = noise((21, 35, channels))
                    self.assert_same(by_pillow(self.encoded(array, "a." + kind)), rgba(array))
        wide = noise((21, 35, 3), "<u2")
        for kind in ("png", "tif", "ppm"):
            self.assert_same(by_ffmpeg(self.encoded(wide, "a." + kind), "rgb48le", "<u2", 3), wide)
        for array in noise((21, 35), "<f4"), noise((21, 35), "<i4"):
            with Image.open(self.encoded(array, "a.tif")) as image:
                self.assert_same(np.asarray(image), array)

    def test_jpeg_is_what_pillow_writes_at_that_quality(self):
        image = photo()
        expected = by_pillow(self.saved(image, "peer.jpg", quality=90, subsampling=0))
        self.assert_same(by_pillow(self.encoded(np.asarray(image), "a.jpg")), expected)


main()
