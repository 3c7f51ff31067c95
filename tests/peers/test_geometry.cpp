#include "peers/peer.hpp"

static const struct {
    climg_border ours;
    int theirs;
} borders[] = { { CLIMG_BORDER_CONSTANT, cv::BORDER_CONSTANT },
                { CLIMG_BORDER_REPLICATE, cv::BORDER_REPLICATE },
                { CLIMG_BORDER_REFLECT, cv::BORDER_REFLECT_101 },
                { CLIMG_BORDER_WRAP, cv::BORDER_WRAP } };

static void pad()
{
    const cv::Mat src = noise(CV_8UC1, { 9, 7 });
    for (const auto border : borders) {
        cv::Mat expected;
        cv::copyMakeBorder(src, expected, 3, 20, 25, 2, border.theirs, 114);
        const climg_border_params params = { sizeof params, border.ours, climg_all(114) };
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_pad(image_of(src), dst, 25, 3, &params));
        CHECK_EQUALS(dst, expected);
    }
}

static void check_resize(int type, climg_filter filter, int interpolation, double tolerance,
                         const char *reason)
{
    // Odd sides put no sample exactly between two pixels.
    const cv::Mat src = noise(type, { 131, 77 });
    for (const cv::Size &size : { cv::Size(45, 31), cv::Size(201, 99) }) {
        cv::Mat expected;
        cv::resize(src, expected, size, 0, 0, interpolation);
        climg_resize_params params = CLIMG_INIT(climg_resize_params);
        params.filter = filter;
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_resize(image_of(src), dst, &params));
        CHECK_AGREES(dst, expected, tolerance, reason);
    }
}

static void resize()
{
    check_resize(CV_8UC3, CLIMG_FILTER_LINEAR, cv::INTER_LINEAR_EXACT, 1,
                 "both round their weights");
    check_resize(CV_32FC1, CLIMG_FILTER_LINEAR, cv::INTER_LINEAR, 2e-5,
                 "OpenCV's positions are f32");
}

static void check_smooth_resize(climg_filter filter, int interpolation, cv::Size size,
                                double tolerance, const char *reason)
{
    const cv::Mat src = smooth(CV_8UC3);
    cv::Mat expected;
    cv::resize(src, expected, size, 0, 0, interpolation);
    climg_resize_params params = CLIMG_INIT(climg_resize_params);
    params.filter = filter;
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_resize(image_of(src), dst, &params));
    CHECK_AGREES(dst, expected, tolerance, reason);
}

static void resample()
{
    check_smooth_resize(CLIMG_FILTER_CUBIC, cv::INTER_CUBIC, { 201, 51 }, 2,
                        "OpenCV's cubic has a = -0.75");
    check_smooth_resize(CLIMG_FILTER_LANCZOS, cv::INTER_LANCZOS4, { 97, 123 }, 2,
                        "OpenCV's Lanczos has four lobes");
    check_smooth_resize(CLIMG_FILTER_AREA, cv::INTER_AREA, { 45, 31 }, 1,
                        "a tie may fall either way");
}

static void cubic_with_opencvs_c()
{
    const cv::Mat src = noise(CV_8UC3, { 131, 77 });
    cv::Mat expected;
    cv::resize(src, expected, { 201, 51 }, 0, 0, cv::INTER_CUBIC);
    climg_resize_params params = CLIMG_INIT(climg_resize_params);
    params.c = 0.75;
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_resize(image_of(src), dst, &params));
    CHECK_AGREES(dst, expected, 1, "OpenCV's weights have 11 bits");
}

// OpenCV's own nearest resize is off centre, so the peer is a warp with the stated positions.
static void resize_nearest()
{
    const cv::Mat src = noise(CV_8UC1, { 131, 77 });
    const double sx = 131.0 / 45, sy = 77.0 / 31;
    cv::Mat expected;
    cv::warpAffine(src, expected, cv::Matx23d(sx, 0, sx / 2 - 0.5, 0, sy, sy / 2 - 0.5), { 45, 31 },
                   cv::INTER_NEAREST | cv::WARP_INVERSE_MAP);
    climg_resize_params params = CLIMG_INIT(climg_resize_params);
    params.filter = CLIMG_FILTER_NEAREST;
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_resize(image_of(src), dst, &params));
    CHECK_EQUALS(dst, expected);
}

static void resize_rects()
{
    const cv::Mat src = noise(CV_8UC3);
    const climg_rect rects[] = { { 3, 4, 50, 61 }, { 100, 60, 9, 7 } };
    climg_image *crops = new_stored(fixture_context(CLIMG_SKELETON_DEFAULT),
                                    batch_of(2, desc_of(16, 32, CLIMG_BGR, CLIMG_U8)));
    CHECK_OK(climg_resize_rects(image_of(src), crops, rects, 2, nullptr));
    for (int i = 0; i < 2; i++) {
        const climg_rect r = rects[i];
        cv::Mat expected;
        cv::resize(src({ r.x, r.y, r.width, r.height }), expected, { 16, 32 }, 0, 0,
                   cv::INTER_LINEAR_EXACT);
        CHECK_AGREES(new_items(crops, i, 1), expected, 1, "both round their weights");
    }
}

static void rotate()
{
    const cv::Mat src = smooth(CV_8UC1);
    for (const auto border : borders) {
        cv::Mat expected;
        cv::warpAffine(src, expected, cv::getRotationMatrix2D({ 40, 25.5F }, 33, 0.8), src.size(),
                       cv::INTER_LINEAR, border.theirs, 128);
        climg_warp_params params = CLIMG_INIT(climg_warp_params);
        params.border = border.ours;
        params.value = climg_all(128);
        params.has_pivot = 1;
        params.pivot_x = 40;
        params.pivot_y = 25.5;
        params.scale = 0.8;
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_rotate(image_of(src), dst, 33, &params));
        CHECK_AGREES(dst, expected, 2, "OpenCV 4 rounds positions to 1/32 pixel");
    }
}

static void quarter_turn()
{
    const cv::Mat src = noise(CV_8UC3);
    cv::Mat expected;
    cv::rotate(src, expected, cv::ROTATE_90_COUNTERCLOCKWISE);
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_rotate(image_of(src), dst, 90, nullptr));
    CHECK_EQUALS(dst, expected);
}

static void warps()
{
    const cv::Mat src = smooth(CV_8UC3);
    const cv::Matx33d matrix(0.9, 0.2, -3, -0.1, 1.1, 4, 1e-3, -5e-4, 1);
    const char *reason = "OpenCV 4 rounds positions to 1/32 pixel, and its cubic has a = -0.75";
    climg_warp_params params = CLIMG_INIT(climg_warp_params);
    params.border = CLIMG_BORDER_REFLECT;
    for (const int flags : { 0, int(cv::WARP_INVERSE_MAP) }) {
        cv::Mat expected;
        params.inverse = flags != 0;
        params.filter = CLIMG_FILTER_CUBIC;
        cv::warpAffine(src, expected, cv::Matx23d(matrix.val), { 120, 90 }, flags | cv::INTER_CUBIC,
                       cv::BORDER_REFLECT_101);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_affine(image_of(src), dst, matrix.val, &params));
        CHECK_AGREES(dst, expected, 2, reason);

        params.filter = CLIMG_FILTER_LINEAR;
        cv::warpPerspective(src, expected, matrix, { 120, 90 }, flags | cv::INTER_LINEAR,
                            cv::BORDER_REFLECT_101);
        CHECK_OK(climg_perspective(image_of(src), dst, matrix.val, &params));
        CHECK_AGREES(dst, expected, 2, reason);
    }
}

static void remap()
{
    const cv::Mat src = smooth(CV_8UC3);
    const cv::Mat map_x = noise(CV_32FC1, { 50, 40 }) * (src.cols - 1);
    const cv::Mat map_y = cv::Mat(noise(CV_32FC1, { 40, 50 }).t()) * (src.rows - 1);
    cv::Mat expected;
    cv::remap(src, expected, map_x, map_y, cv::INTER_LINEAR);
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_remap(image_of(src), image_of(map_x), image_of(map_y), dst, nullptr));
    CHECK_AGREES(dst, expected, 2, "OpenCV 4 rounds positions to 1/32 pixel");
}

static void rotation_matrix()
{
    const cv::Matx23d expected = cv::getRotationMatrix2D({ 49.5F, 19.5F }, 33, 1);
    cv::Matx23d matrix;
    CHECK_OK(climg_rotation_matrix(100, 40, 100, 40, 33, nullptr, matrix.val));
    CHECK_NEAR(cv::norm(matrix - expected), 0, 1e-12);
}

static void flip_and_transpose()
{
    const cv::Mat src = noise(CV_8UC3);
    cv::Mat expected;
    for (const int code : { 1, 0, -1 }) {
        cv::flip(src, expected, code);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_flip(image_of(src), dst, climg_axis(2 - code)));
        CHECK_EQUALS(dst, expected);
    }
    cv::transpose(src, expected);
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_transpose(image_of(src), dst));
    CHECK_EQUALS(dst, expected);
}

int main()
{
    RUN(pad);
    RUN(resize);
    RUN(resize_nearest);
    RUN(resize_rects);
    RUN(rotate);
    RUN(quarter_turn);
    RUN(resample);
    RUN(cubic_with_opencvs_c);
    RUN(warps);
    RUN(remap);
    RUN(rotation_matrix);
    RUN(flip_and_transpose);
    return fixture_finish();
}
