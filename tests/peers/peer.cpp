#include "peers/peer.hpp"

namespace
{

climg_type type_of(const cv::Mat &pixels)
{
    switch (pixels.depth()) {
    case CV_8U:
        return CLIMG_U8;
    case CV_16U:
        return CLIMG_U16;
    case CV_16S:
        return CLIMG_S16;
    case CV_32S:
        return CLIMG_S32;
    case CV_16F:
        return CLIMG_F16;
    default:
        CHECK_INT(pixels.depth(), CV_32F);
        return CLIMG_F32;
    }
}

size_t bytes_of(const cv::Mat &pixels)
{
    return pixels.total() * pixels.elemSize();
}

} // namespace

cv::Mat noise(int type, cv::Size size)
{
    cv::Mat pixels(size, type);
    const climg_type sample = type_of(pixels);
    if (type_is_float(sample))
        cv::randu(pixels, cv::Scalar::all(0), cv::Scalar::all(1));
    else
        cv::randu(pixels, cv::Scalar::all(type_lowest(sample)),
                  cv::Scalar::all(type_highest(sample) + 1));
    return pixels;
}

cv::Mat smooth(int type, cv::Size size)
{
    cv::Mat pixels;
    cv::GaussianBlur(noise(type, size), pixels, {}, 1.5);
    return pixels;
}

climg_image *image_for(const cv::Mat &expected, climg_layout layout)
{
    if (layout == CLIMG_LAYOUT_NONE)
        layout = expected.channels() == 1   ? CLIMG_GRAY
                 : expected.channels() == 3 ? CLIMG_BGR
                                            : CLIMG_BGRX;
    const int height = layout_block_height(layout) == 2 ? expected.rows * 2 / 3 : expected.rows;
    return new_stored(fixture_context(CLIMG_SKELETON_DEFAULT),
                      desc_of(expected.cols, height, layout, type_of(expected)));
}

climg_image *image_of(const cv::Mat &pixels, climg_layout layout)
{
    const cv::Mat packed = pixels.clone();
    climg_image *image = image_for(packed, layout);
    CHECK_OK(climg_upload(image, packed.data, 0, bytes_of(packed)));
    return image;
}

cv::Mat mat_of(const climg_image *image, const cv::Mat &like)
{
    cv::Mat pixels(like.size(), like.type());
    CHECK_INT(climg_desc_bytes(climg_image_desc(image)), bytes_of(pixels));
    CHECK_OK(climg_download(image, pixels.data, 0, bytes_of(pixels)));
    return pixels;
}

void check_agrees(const char *file, int line, const climg_image *image, const cv::Mat &expected,
                  double tolerance, const char *reason)
{
    const cv::Mat actual = mat_of(image, expected);
    const double difference = cv::norm(actual, expected, cv::NORM_INF);
    if (!cv::checkRange(actual) || difference > tolerance)
        test_fail(file, line, "differs from OpenCV by %g, but %g is the most allowed, as %s",
                  difference, tolerance, reason);
}
