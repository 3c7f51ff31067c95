#include "peers/peer.hpp"

static void match()
{
    for (const int type : { CV_8UC1, CV_8UC3, CV_32FC1 })
        for (const cv::Size &size : { cv::Size(7, 5), cv::Size(61, 44) }) {
            const cv::Mat src = noise(type, { 300, 170 });
            const cv::Mat templ = src({ { 20, 30 }, size }).clone();
            cv::Mat expected;
            cv::matchTemplate(src, templ, expected, cv::TM_CCOEFF_NORMED);
            climg_image *dst = image_for(expected);
            CHECK_OK(climg_match(image_of(src), image_of(templ), dst));
            CHECK_AGREES(dst, expected, 2e-5,
                         "OpenCV rounds the products to f32 before it takes the means away");
        }
}

int main()
{
    RUN(match);
    return fixture_finish();
}
