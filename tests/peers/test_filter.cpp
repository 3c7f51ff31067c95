#include "peers/peer.hpp"

static const struct {
    climg_border own;
    int opencv;
} borders[] = { { CLIMG_BORDER_DEFAULT, cv::BORDER_REPLICATE },
                { CLIMG_BORDER_REFLECT, cv::BORDER_REFLECT_101 },
                { CLIMG_BORDER_CONSTANT, cv::BORDER_CONSTANT } };

static cv::Point centre()
{
    return { -1, -1 };
}

// Calls check(src, expected, params, OpenCV's border) for each border that both libraries have.
template <typename Check> static void for_each_border(int type, Check check)
{
    for (const auto &border : borders) {
        climg_border_params params = CLIMG_INIT(climg_border_params);
        params.border = border.own;
        cv::Mat expected;
        check(noise(type), expected, &params, border.opencv);
    }
}

static void box()
{
    for_each_border(CV_8UC1, [](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        cv::blur(src, expected, { 31, 4 }, centre(), border);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_box(image_of(src), dst, 31, 4, params));
        CHECK_AGREES(dst, expected, 1, "OpenCV divides in fixed point, and rounds ties up");
    });
}

static void gaussian()
{
    for_each_border(CV_8UC3, [](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        cv::GaussianBlur(src, expected, { 5, 5 }, 1.2, 0, border);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_gaussian(image_of(src), dst, 1.2, 5, params));
        CHECK_AGREES(dst, expected, 1, "OpenCV's weights for 8-bit images are in 1/256");
    });
}

static void convolutions()
{
    static const float weights[] = { 0.5F, -0.25F, 0.125F, 0.3F, 0.1F, 0.2F, -0.1F, 0.15F };
    const char *reason = "OpenCV sums in another order, which may tip a rounding";
    for_each_border(CV_8UC1, [=](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        cv::filter2D(src, expected, -1, cv::Matx<float, 2, 4>(weights), centre(), 0, border);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_convolve(image_of(src), dst, weights, 4, 2, params));
        CHECK_AGREES(dst, expected, 1, reason);
    });
    for_each_border(CV_8UC3, [=](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        cv::sepFilter2D(src, expected, -1, cv::Vec<float, 6>(weights), cv::Vec3f(weights + 3),
                        centre(), 0, border);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_convolve_separable(image_of(src), dst, weights, 6, weights + 3, 3, params));
        CHECK_AGREES(dst, expected, 1, reason);
    });
}

static void sobel()
{
    for_each_border(CV_8UC1, [](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        for (const climg_axis axis : { CLIMG_AXIS_X, CLIMG_AXIS_Y })
            for (const int size : { 3, 5, 7 }) {
                cv::Sobel(src, expected, CV_16S, axis == CLIMG_AXIS_X, axis == CLIMG_AXIS_Y, size,
                          1, 0, border);
                climg_image *dst = image_for(expected);
                CHECK_OK(climg_sobel(image_of(src), dst, axis, size, params));
                CHECK_EQUALS(dst, expected);
            }
    });
}

static void bilateral()
{
    for_each_border(CV_8UC3, [](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        // An even size counts as the next odd one, and 0 follows sigma.
        for (const int size : { 0, 1, 4, 9 }) {
            cv::bilateralFilter(src, expected, size, 90, 3.7, border);
            climg_image *dst = image_for(expected);
            CHECK_OK(climg_bilateral(image_of(src), dst, 3.7, 90, size, params));
            CHECK_AGREES(dst, expected, 1, "weights differ by 1e-4, which may tip a rounding");
        }
    });
    const cv::Mat src = noise(CV_32FC1);
    cv::Mat expected;
    cv::bilateralFilter(src, expected, 7, 0.2, 2, cv::BORDER_REPLICATE);
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_bilateral(image_of(src), dst, 2, 0.2, 7, nullptr));
    CHECK_AGREES(dst, expected, 1e-5, "OpenCV interpolates its weights in a table of 4096");
}

static void median()
{
    for (const int size : { 3, 5, 7, 9, 11, 13, 15 }) {
        const cv::Mat src = noise(size == 3 ? CV_8UC3 : size == 5 ? CV_32FC1 : CV_8UC1);
        cv::Mat expected;
        cv::medianBlur(src, expected, size);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_median(image_of(src), dst, size, nullptr));
        CHECK_EQUALS(dst, expected);
    }
}

static void erode_and_dilate()
{
    for_each_border(CV_8UC3, [](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        cv::erode(src, expected, cv::Mat::ones(3, 3, CV_8U), centre(), 1, border, 0);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_erode(image_of(src), dst, 3, 3, params));
        CHECK_EQUALS(dst, expected);
    });
    for_each_border(CV_8UC1, [](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        cv::dilate(src, expected, cv::Mat::ones(2, 10, CV_8U), centre(), 1, border, 0);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_dilate(image_of(src), dst, 10, 2, params));
        CHECK_EQUALS(dst, expected);
    });
}

// Dilating one pixel draws the shape.
static void shapes()
{
    cv::Mat dot = cv::Mat::zeros(131, 131, CV_8U), expected;
    dot.at<uchar>(65, 65) = 1;
    climg_image *src = image_of(dot), *dst = image_for(dot);
    for (int width = 1; width < 130; width += 1 + width / 10)
        for (const int height : { 1, 2, 3, 6, 11, 20, width }) {
            const bool is_cross = (width + height) % 5 == 1;
            const int shape = is_cross ? cv::MORPH_CROSS : cv::MORPH_ELLIPSE;
            cv::dilate(dot, expected, cv::getStructuringElement(shape, { width, height }));
            CHECK_OK(climg_morphology(src, dst, CLIMG_MORPH_DILATE,
                                      is_cross ? CLIMG_SHAPE_CROSS : CLIMG_SHAPE_DISC, width,
                                      height, nullptr));
            CHECK_EQUALS(dst, expected);
        }
}

static void lopsided_shapes()
{
    for_each_border(CV_8UC1, [](const cv::Mat &src, cv::Mat &expected, auto *params, int border) {
        const cv::Matx<uchar, 3, 4> shape(1, 1, 1, 0, 0, 0, 0, 7, 0, 1, 0, 0);
        cv::Mat mirrored;
        cv::flip(shape, mirrored, -1);
        for (const auto &[own, first] : { std::pair{ CLIMG_MORPH_ERODE, cv::MORPH_ERODE },
                                          { CLIMG_MORPH_DILATE, cv::MORPH_DILATE },
                                          { CLIMG_MORPH_OPEN, cv::MORPH_ERODE },
                                          { CLIMG_MORPH_CLOSE, cv::MORPH_DILATE } }) {
            cv::morphologyEx(src, expected, first, shape, centre(), 1, border, 0);
            // OpenCV's own opening and closing do not mirror the shape for their second pass.
            const int second = first == cv::MORPH_ERODE ? cv::MORPH_DILATE : cv::MORPH_ERODE;
            if (own >= CLIMG_MORPH_OPEN)
                cv::morphologyEx(expected.clone(), expected, second, mirrored, { 1, 1 }, 1, border,
                                 0);
            climg_image *dst = image_for(expected);
            CHECK_OK(climg_morphology_with(image_of(src), dst, own, shape.val, 4, 3, params));
            CHECK_EQUALS(dst, expected);
        }
    });
}

static void distance()
{
    for (const int rarity : { 3, 300, 30000 }) {
        const cv::Mat src = noise(CV_16UC1, { 701, 403 }) > 65536.0 / rarity;
        cv::Mat expected;
        cv::distanceTransform(src, expected, cv::DIST_L2, cv::DIST_MASK_PRECISE);
        climg_image *dst = image_for(expected);
        CHECK_OK(climg_distance(image_of(src), dst));
        CHECK_EQUALS(dst, expected);
    }
}

int main()
{
    RUN(box);
    RUN(gaussian);
    RUN(convolutions);
    RUN(sobel);
    RUN(bilateral);
    RUN(median);
    RUN(erode_and_dilate);
    RUN(shapes);
    RUN(lopsided_shapes);
    RUN(distance);
    return fixture_finish();
}
