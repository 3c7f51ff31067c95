// cv::undistort builds its maps at every call. This builds them once, as a careful program does.
#ifndef BENCH_OPENCV_LENS_HPP
#define BENCH_OPENCV_LENS_HPP

#include "catalog/ops/lens.h"
#include "opencv/peer.hpp"

// `maps` are two images that are kept between calls. OpenCV's CPU code prefers them `fixed`.
template <typename Image>
void undistort_by_maps(const double *lens, const Image &src, Image &dst, Image *maps, bool fixed)
{
    if (maps[0].empty()) {
        cv::Mat both(2 * src.rows, src.cols, CV_32F);
        lens_maps(lens, src.cols, src.rows, both.ptr<float>());
        const cv::Mat x = both.rowRange(0, src.rows);
        const cv::Mat y = both.rowRange(src.rows, both.rows);
        if (fixed)
            cv::convertMaps(x, y, maps[0], maps[1], CV_16SC2);
        else
            x.copyTo(maps[0]), y.copyTo(maps[1]);
    }
    cv::remap(src, dst, maps[0], maps[1], cv::INTER_LINEAR);
}

#endif
