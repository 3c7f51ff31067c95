"""Steps on video frames agree with FFmpeg's filters, in every layout."""
import subprocess
import sys

from common import Case, main, np

CLIMG = sys.argv[3]
SIZE = "96x64"
LAYOUTS = ["nv12", "nv21", "yuv420p", "yuv422p", "yuv444p", "yuyv422", "uyvy422", "p010le", "yuv420p10le"]


def output_of(*command, given=None):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def ffmpeg(layout, source, filters, given=None):
    return output_of("ffmpeg", "-v", "error", *source, "-vf", filters, "-frames:v", "1", "-pix_fmt", layout,
                     "-f", "rawvideo", "-", given=given)


class Frames(Case):
    def both(self, layout, steps, filters):
        frame = ffmpeg(layout, ["-f", "lavfi", "-i", f"testsrc2=s={SIZE}"], "null")
        raw = ["-f", "rawvideo", "-pix_fmt", layout, "-s", SIZE, "-i", "-"]
        ours = output_of(CLIMG, "run", "--raw", f"{SIZE}:{layout}", "-", "-", *steps.split(), given=frame)
        return (np.frombuffer(data, np.uint8).astype(int) for data in (ours, ffmpeg(layout, raw, filters, frame)))

    def test_flips_of_centred_chroma_are_equal(self):
        for layout in LAYOUTS:
            with self.subTest(layout):
                np.testing.assert_array_equal(*self.both(layout, "flip axis=both siting=center", "hflip,vflip"))

    def test_turns_of_centred_chroma_are_equal(self):
        for layout in "nv12", "yuv444p":
            np.testing.assert_array_equal(*self.both(layout, "rotate angle=90 siting=center", "transpose=cclock"))

    def test_padding_is_equal(self):
        np.testing.assert_array_equal(*self.both("nv12", "pad left=4 top=2 right=6", "pad=106:66:4:2"))

    def test_resized_chroma_has_the_same_siting(self):
        for siting, across in ("left", 0), ("center", 128):
            ours, theirs = self.both("nv12", f"resize w=240 h=160 siting={siting}",
                                     "scale=240:160:flags=bilinear+accurate_rnd:in_v_chr_pos=128:out_v_chr_pos=128:"
                                     f"in_h_chr_pos={across}:out_h_chr_pos={across}")
            self.assertLessEqual(abs(ours - theirs).max(), 1, siting)


main()
