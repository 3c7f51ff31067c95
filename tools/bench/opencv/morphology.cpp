#include "opencv/peer.hpp"

namespace
{

// For a cross or a disc, the default border gives the same as repeating the edge.
template <typename Image> void morph(const Call<Image> &call, int operation)
{
    const op_args &a = call.job->args;
    const int shape = a.shape == CLIMG_SHAPE_DISC ? cv::MORPH_ELLIPSE : cv::MORPH_CROSS;
    cv::morphologyEx(call[0], call[1], operation,
                     cv::getStructuringElement(shape, { a.width, a.height }));
}

} // namespace

Ways morphology_opencv()
{
    return {
        { "morphology",
          [](auto &call) {
              const bool erodes = call.job->args.morph == CLIMG_MORPH_ERODE;
              morph(call, erodes ? cv::MORPH_ERODE : cv::MORPH_DILATE);
          } },
        { "open", [](auto &call) { morph(call, cv::MORPH_OPEN); } },
        { "distance",
          [](auto &call) {
              cv::distanceTransform(call[0], call[1], cv::DIST_L2, cv::DIST_MASK_PRECISE);
          } },
    };
}
