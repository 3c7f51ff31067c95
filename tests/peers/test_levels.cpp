// Everything here equals OpenCV's result: the roundings are the same, step for step.
#include "peer.hpp"

namespace
{

// A crowd of levels around the middle.
cv::Mat dull(int type, cv::Size size)
{
    return smooth(type, size) / 3 + 40;
}

void equalize()
{
    for (const cv::Mat &pixels : { dull(CV_8U, { 131, 77 }), noise(CV_8U, { 5000, 3500 }),
                                   cv::Mat(9, 9, CV_8U, cv::Scalar(77)) }) {
        cv::Mat expected;
        cv::equalizeHist(pixels, expected);
        climg_image *result = image_for(expected);
        CHECK_OK(climg_equalize(image_of(pixels), result));
        CHECK_EQUALS(result, expected);
    }
}

// Tiles divide both sides, one, or neither, and at last outnumber the pixels.
void clahe()
{
    for (const int type : { CV_8U, CV_16U })
        for (const cv::Size size : { cv::Size(320, 200), { 320, 203 }, { 1001, 75 }, { 5, 3 } })
            for (const double limit : { 0.0, 2.0, 40.0 }) {
                const cv::Mat pixels = dull(type, size);
                cv::Mat expected;
                cv::createCLAHE(limit, { 8, 5 })->apply(pixels, expected);
                climg_image *result = image_for(expected);
                CHECK_OK(climg_clahe(image_of(pixels), result, limit, 8, 5));
                CHECK_EQUALS(result, expected);
            }
}

// Returns the level.
double check_otsu(const cv::Mat &pixels)
{
    cv::Mat expected;
    const double level =
        cv::threshold(pixels, expected, 0, 200, cv::THRESH_BINARY | cv::THRESH_OTSU);
    const cv::Mat one(1, 1, pixels.type(), cv::Scalar(level));
    climg_image *src = image_of(pixels);
    climg_image *found = image_for(one);
    climg_image *result = image_for(expected);
    CHECK_OK(climg_otsu_level(src, nullptr, found));
    CHECK_EQUALS(found, one);
    CHECK_OK(climg_threshold_otsu(src, result, 200));
    CHECK_EQUALS(result, expected);
    fixture_release_images();
    return level;
}

void otsu()
{
    for (const int type : { CV_8U, CV_16U }) {
        check_otsu(cv::Mat(9, 9, type, cv::Scalar(77)));
        for (int side = 1; side < 300; side += 7) {
            check_otsu(noise(type, { side, 40 }));
            check_otsu(dull(type, { side, 40 }));
        }
    }
}

// Three levels, evenly apart, with as many pixels at each end, have two splits that score the same.
void otsu_ties()
{
    cv::RNG random;
    for (const int type : { CV_8U, CV_16U }) {
        int upper_wins = 0;
        for (int turn = 0; turn < 200; turn++) {
            const int unit = type == CV_8U ? 1 : 250;
            const int low = random.uniform(0, 100 * unit);
            const int apart = random.uniform(1, 70 * unit);
            const int ends = random.uniform(1, 300);
            cv::Mat pixels(1, 2 * ends + random.uniform(1, 300), type, cv::Scalar(low + apart));
            pixels.colRange(0, ends) -= apart;
            pixels.colRange(ends, 2 * ends) += apart;
            upper_wins += check_otsu(pixels) > low;
        }
        CHECK(upper_wins > 10 && upper_wins < 190);
    }
}

// One pixel in more than 2^23 is no class, and one in exactly that many just is.
void otsu_with_a_lone_pixel()
{
    for (const int height : { 2048, 2049 })
        for (const int lone : { 20, 250 }) {
            cv::Mat pixels(height, 4096, CV_8U, cv::Scalar(100));
            pixels.at<uchar>(5, 5) = static_cast<uchar>(lone);
            check_otsu(pixels);
            pixels.rowRange(100, 600) += 1;
            pixels.rowRange(600, 1100) -= 1;
            check_otsu(pixels);
        }
}

} // namespace

int main()
{
    RUN(equalize);
    RUN(clahe);
    RUN(otsu);
    RUN(otsu_ties);
    RUN(otsu_with_a_lone_pixel);
    return fixture_finish();
}
