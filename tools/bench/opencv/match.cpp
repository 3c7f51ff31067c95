#include "opencv/lens.hpp"

#include <type_traits>

namespace
{

template <typename Image> void match(const Image &src, const Image &templ, Image scores)
{
    cv::matchTemplate(src, templ, scores, cv::TM_CCOEFF_NORMED);
}

// matchTemplate keeps to one thread.
template <typename Image> void match_in_stripes(const Call<Image> &call)
{
    if constexpr (std::is_same_v<Image, cv::Mat>) {
        const auto stripe = [&](const cv::Range &rows) {
            match(call[0].rowRange(rows.start, rows.end + call[1].rows - 1), call[1],
                  call[2].rowRange(rows));
        };
        cv::parallel_for_({ 0, call[2].rows }, stripe, cv::getNumThreads());
    } else {
        match(call[0], call[1], call[2]);
    }
}

template <typename Image> void undistort(const Call<Image> &call, bool fixed)
{
    undistort_by_maps(call.job->args.matrix, call[0], call[1], call.temporary, fixed);
}

} // namespace

Ways match_opencv()
{
    return {
        { "match", [](auto &call) { match_in_stripes(call); } },
        { "match-color", [](auto &call) { match_in_stripes(call); } },
        { "undistort", [](auto &call) { undistort(call, true); } },
        { "undistort", [](auto &call) { undistort(call, false); } },
    };
}
