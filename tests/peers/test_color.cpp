#include "peers/peer.hpp"

static void check_conversion(const cv::Mat &src, climg_layout from, climg_layout to, int code,
                             double tolerance, const char *reason)
{
    cv::Mat expected;
    cv::cvtColor(src, expected, code);
    climg_image *dst = image_for(expected, to);
    CHECK_OK(climg_convert_color(image_of(src, from), dst, nullptr));
    CHECK_AGREES(dst, expected, tolerance, reason);
}

static void gray_and_channel_order()
{
    const char *same = "the formula is the same";
    check_conversion(noise(CV_8UC3), CLIMG_RGB, CLIMG_GRAY, cv::COLOR_RGB2GRAY, 0, same);
    check_conversion(noise(CV_8UC4), CLIMG_BGRA, CLIMG_GRAY, cv::COLOR_BGRA2GRAY, 0, same);
    check_conversion(noise(CV_8UC3), CLIMG_RGB, CLIMG_BGR, cv::COLOR_RGB2BGR, 0, same);
    check_conversion(noise(CV_8UC1), CLIMG_GRAY, CLIMG_RGBA, cv::COLOR_GRAY2RGBA, 0, same);
    check_conversion(noise(CV_32FC3), CLIMG_BGR, CLIMG_GRAY, cv::COLOR_BGR2GRAY, 2e-7,
                     "OpenCV sums in another order");
}

// Luma stays at 16 or more: below that, OpenCV clamps it before the matrix.
static void video_decoding()
{
    const char *reason = "OpenCV's coefficients have three decimals";
    const cv::Mat planes = cv::max(noise(CV_8UC1, { 132, 114 }), 16);
    const cv::Mat packed = cv::max(noise(CV_8UC2), cv::Scalar::all(16));
    check_conversion(planes, CLIMG_NV12, CLIMG_RGB, cv::COLOR_YUV2RGB_NV12, 1, reason);
    check_conversion(planes, CLIMG_I420, CLIMG_BGRA, cv::COLOR_YUV2BGRA_I420, 1, reason);
    check_conversion(packed, CLIMG_YUYV, CLIMG_BGR, cv::COLOR_YUV2BGR_YUYV, 1, reason);
    check_conversion(planes, CLIMG_NV21, CLIMG_BGRA, cv::COLOR_YUV2BGRA_NV21, 1, reason);
    check_conversion(packed, CLIMG_UYVY, CLIMG_BGR, cv::COLOR_YUV2BGR_UYVY, 1, reason);
}

// Each 2x2 block is flat: OpenCV takes its first pixel's chroma, and climg the mean.
static void video_encoding()
{
    cv::Mat blocks;
    cv::resize(noise(CV_8UC3), blocks, {}, 2, 2, cv::INTER_NEAREST);
    check_conversion(blocks, CLIMG_RGB, CLIMG_I420, cv::COLOR_RGB2YUV_I420, 1,
                     "OpenCV's coefficients have three decimals");
}

// OpenCV's plain YUV has the analogue weights, in three interleaved channels.
static void analogue_weights()
{
    const cv::Mat rgb = noise(CV_8UC3);
    cv::Mat yuv;
    cv::cvtColor(rgb, yuv, cv::COLOR_RGB2YUV);
    climg_image *frame = new_stored(climg_image_context(image_of(rgb)),
                                    desc_of(rgb.cols, rgb.rows, CLIMG_I444, CLIMG_U8));
    climg_color_params params = CLIMG_INIT(climg_color_params);
    params.matrix = CLIMG_MATRIX_ANALOG;
    CHECK_OK(climg_convert_color(image_of(rgb, CLIMG_RGB), frame, &params));
    for (int c = 0; c < 3; c++) {
        cv::Mat expected;
        cv::extractChannel(yuv, expected, c);
        climg_image *plane = nullptr;
        CHECK_OK(climg_image_plane(frame, c, &plane));
        CHECK_AGREES(fixture_keep(plane), expected, 1, "OpenCV rounds luma before it takes chroma");
    }
}

int main()
{
    RUN(gray_and_channel_order);
    RUN(video_decoding);
    RUN(video_encoding);
    RUN(analogue_weights);
    return fixture_finish();
}
