#include "peers/peer.hpp"

static void gains()
{
    const cv::Mat raw = noise(CV_16UC1), flat = noise(CV_32FC1) + 0.5;
    cv::Mat expected;
    cv::divide(raw, flat, expected, 1, CV_16U);
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_div(image_of(raw), image_of(flat), dst, 0));
    CHECK_EQUALS(dst, expected);
    cv::multiply(raw, flat, expected, 1, CV_16U);
    CHECK_OK(climg_mul(image_of(raw), image_of(flat), dst, 0));
    CHECK_EQUALS(dst, expected);
}

static void functions()
{
    const cv::Mat src = noise(CV_32FC1) + 0.5;
    const char *reason = "each is within 2 ulp of the true value";
    cv::Mat expected;
    climg_image *dst = image_for(src);
    cv::sqrt(src, expected);
    CHECK_OK(climg_sqrt(image_of(src), dst));
    CHECK_EQUALS(dst, expected);
    cv::exp(src, expected);
    CHECK_OK(climg_exp(image_of(src), dst));
    CHECK_AGREES(dst, expected, 4 * 0x1p-21, reason);
    cv::log(src, expected);
    CHECK_OK(climg_log(image_of(src), dst));
    CHECK_AGREES(dst, expected, 4 * 0x1p-24, reason);

    const cv::Mat words = noise(CV_16SC1);
    dst = image_for(words);
    CHECK_OK(climg_abs(image_of(words), dst));
    CHECK_EQUALS(dst, cv::abs(words));
}

static void vectors()
{
    const cv::Mat x = noise(CV_32FC1) - 0.5, y = noise(CV_32FC1) - 0.5;
    cv::Mat expected;
    climg_image *dst = image_for(x);
    cv::magnitude(x, y, expected);
    CHECK_OK(climg_magnitude(image_of(x), image_of(y), dst));
    CHECK_AGREES(dst, expected, 0x1p-24, "OpenCV may fuse a product with the sum");
    cv::phase(x, y, expected, true);
    CHECK_OK(climg_phase(image_of(x), image_of(y), dst, 360));
    CHECK_AGREES(dst, expected, 0.01, "OpenCV's polynomial has four terms");
}

static void in_range()
{
    const cv::Mat src = noise(CV_8UC3);
    cv::Mat expected;
    cv::inRange(src, cv::Scalar(10, 0, 100), cv::Scalar(200, 128, 255), expected);
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_in_range(image_of(src), dst, { { 10, 0, 100 } }, { { 200, 128, 255 } }));
    CHECK_EQUALS(dst, expected);
}

static void check_hsv(const cv::Mat &bgr, double there, double back, const char *reason)
{
    cv::Mat hsv, again;
    cv::cvtColor(bgr, hsv, cv::COLOR_BGR2HSV);
    cv::cvtColor(hsv, again, cv::COLOR_HSV2BGR);
    climg_image *dst = image_for(bgr);
    CHECK_OK(climg_rgb_to_hsv(image_of(bgr), dst, nullptr));
    CHECK_AGREES(dst, hsv, there, reason);
    CHECK_OK(climg_hsv_to_rgb(image_of(hsv), dst, nullptr));
    CHECK_AGREES(dst, again, back, reason);
}

static void hsv()
{
    // A hue at the seam may round to 179 on one side and 0 on the other, so those become gray.
    cv::Mat bytes = noise(CV_8UC3), exact, at_seam;
    bytes.convertTo(exact, CV_32F);
    cv::cvtColor(exact, exact, cv::COLOR_BGR2HSV);
    cv::inRange(exact, cv::Scalar(358.9, 0, 0), cv::Scalar(359.1, 1, 255), at_seam);
    bytes.setTo(cv::Scalar::all(9), at_seam);
    check_hsv(bytes, 1, 1, "OpenCV has 12-bit reciprocals, and rounds in its own way");
    check_hsv(noise(CV_32FC3), 2e-3, 2e-6,
              "OpenCV adds 1.2e-7 to its divisors, which may be 0.004");
}

int main()
{
    RUN(gains);
    RUN(functions);
    RUN(vectors);
    RUN(in_range);
    RUN(hsv);
    return fixture_finish();
}
