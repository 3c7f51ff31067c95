#include "opencv/peer.hpp"

Ways morphology_opencv()
{
    return {
        // For a cross or a disc, the default border gives the same as repeating the edge.
        { "morphology",
          [](auto &call) {
              static const int operations[] = { 0, cv::MORPH_ERODE, cv::MORPH_DILATE,
                                                cv::MORPH_OPEN, cv::MORPH_CLOSE };
              const op_args &a = call.job->args;
              const int shape = a.shape == CLIMG_SHAPE_DISC ? cv::MORPH_ELLIPSE : cv::MORPH_CROSS;
              cv::morphologyEx(call[0], call[1], operations[a.morph],
                               cv::getStructuringElement(shape, { a.width, a.height }));
          } },
    };
}
