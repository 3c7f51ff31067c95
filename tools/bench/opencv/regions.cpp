#include "opencv/peer.hpp"

#include "catalog/ops/components.h"

#include <algorithm>

namespace
{

int connectivity_of(const bench_job *job)
{
    return job->args.connectivity == 4 ? 4 : 8;
}

template <typename Image> void canny(const Call<Image> &call)
{
    cv::Canny(call[0], call[1], call.job->args.low, call.job->args.high);
}

template <typename Image> void label(const Call<Image> &call, int algorithm)
{
    cv::connectedComponents(call[0], call[1], connectivity_of(call.job), CV_32S, algorithm);
}

// OpenCV measures only as it labels. Its first row of results is the background's.
template <typename Image> void components(const Call<Image> &call, int algorithm)
{
    cv::Mat_<int> stats;
    cv::Mat centres;
    const int rows = cv::connectedComponentsWithStats(call[0], call.temporary[0], stats, centres,
                                                      connectivity_of(call.job), CV_32S, algorithm);
    std::fill_n(call.results, COMPONENT_TOTALS, 0);
    call.results[0] = rows - 1;
    for (int i = 1; i < rows; i++)
        add_to_totals(call.results, stats(i, cv::CC_STAT_AREA),
                      { stats(i, cv::CC_STAT_LEFT), stats(i, cv::CC_STAT_TOP),
                        stats(i, cv::CC_STAT_WIDTH), stats(i, cv::CC_STAT_HEIGHT) });
}

} // namespace

Ways regions_opencv()
{
    return {
        { "canny", [](auto &call) { canny(call); } },
        { "label", [](auto &call) { label(call, cv::CCL_DEFAULT); } },
        { "label", [](auto &call) { label(call, cv::CCL_WU); } },
        { "label", [](auto &call) { label(call, cv::CCL_GRANA); } },
        { "components", [](auto &call) { components(call, cv::CCL_DEFAULT); } },
        { "components", [](auto &call) { components(call, cv::CCL_GRANA); } },
    };
}
