#include "opencv/regions.hpp"

namespace
{

template <typename Image> void canny(const Call<Image> &call)
{
    cv::Canny(call[0], call[1], call.job->args.low, call.job->args.high);
}

template <typename Image> void label(const Call<Image> &call, int algorithm)
{
    cv::connectedComponents(call[0], call[1], connectivity_of(call.job), CV_32S, algorithm);
}

} // namespace

Ways regions_opencv()
{
    return {
        { "canny", [](auto &call) { canny(call); } },
        { "label", [](auto &call) { label(call, cv::CCL_DEFAULT); } },
        { "label", [](auto &call) { label(call, cv::CCL_WU); } },
        { "label", [](auto &call) { label(call, cv::CCL_GRANA); } },
        { "components", [](auto &call) { total_components(call, call[0], cv::CCL_DEFAULT); } },
        { "components", [](auto &call) { total_components(call, call[0], cv::CCL_GRANA); } },
    };
}
