#ifndef BENCH_OPENCV_REGIONS_HPP
#define BENCH_OPENCV_REGIONS_HPP

#include "catalog/ops/components.h"
#include "opencv/peer.hpp"

#include <algorithm>

inline int connectivity_of(const bench_job *job)
{
    return job->args.connectivity == 4 ? 4 : 8;
}

// OpenCV measures only as it labels. Its first row of results is the background's.
template <typename Image>
void total_components(const Call<Image> &call, const Image &mask, int algorithm)
{
    cv::Mat_<int> stats;
    cv::Mat centres;
    const int rows = cv::connectedComponentsWithStats(mask, call.temporary[0], stats, centres,
                                                      connectivity_of(call.job), CV_32S, algorithm);
    std::fill_n(call.results, COMPONENT_TOTALS, 0);
    call.results[0] = rows - 1;
    for (int i = 1; i < rows; i++)
        add_to_totals(call.results, stats(i, cv::CC_STAT_AREA),
                      { stats(i, cv::CC_STAT_LEFT), stats(i, cv::CC_STAT_TOP),
                        stats(i, cv::CC_STAT_WIDTH), stats(i, cv::CC_STAT_HEIGHT) });
}

#endif
