#include "opencv/peer.hpp"

namespace
{

template <typename Call> void planar(const Call &call)
{
    auto planes = planes_of(call[1]);
    cv::split(call[0], planes);
}

template <typename Call> void pad(const Call &call)
{
    const int margin = (call[1].cols - call[0].cols) / 2;
    cv::copyMakeBorder(call[0], call[1], margin, margin, margin, margin, cv::BORDER_CONSTANT,
                       to_scalar(call.job->args.value));
}

} // namespace

Ways tensor_opencv()
{
    const auto convert = [](auto &call) {
        call[0].convertTo(call[1], call[1].depth(), call.job->args.scale);
    };
    return {
        { "convert", convert },
        { "convert-to-u8", convert },
        { "convert-to-f16", convert },
        { "normalize",
          [](auto &call) { normalize_to_planes(call[0], call.temporary[0], planes_of(call[1])); } },
        { "planar", [](auto &call) { planar(call); } },
        { "interleave", [](auto &call) { cv::merge(planes_of(call[0]), call[1]); } },
        { "pad", [](auto &call) { pad(call); } },
    };
}
