// OpenCV has no video frames, so its users take the planes in turn.
#include "opencv/peer.hpp"

namespace
{

template <typename Image> std::vector<Image> frame_planes(const Call<Image> &call, int operand)
{
    const climg_desc desc = call.job->operands[operand].desc;
    const Image luma = call[operand].rowRange(0, desc.height);
    const Image chroma = call[operand].rowRange(desc.height, call[operand].rows);
    if (climg_layout_planes(desc.layout) == 2)
        return { luma, chroma.reshape(2) };
    const Image both = chroma.reshape(1, desc.height);
    return { luma, both.rowRange(0, desc.height / 2), both.rowRange(desc.height / 2, desc.height) };
}

// The action takes a plane of each frame, and how many pixels wide its samples are.
template <typename Action> Way by_planes(const char *name, Action action)
{
    return { name, [action](auto &call) {
                auto from = frame_planes(call, 0), to = frame_planes(call, 1);
                for (size_t p = 0; p < from.size(); p++)
                    action(call.job->args, from[p], to[p], p == 0 ? 1 : 2);
            } };
}

} // namespace

Ways frames_opencv()
{
    const auto resize = [](const op_args &, auto &src, auto &dst, int) {
        cv::resize(src, dst, dst.size());
    };
    return {
        by_planes("resize-nv12", resize),
        by_planes("resize-i420", resize),
        by_planes("resize-p010", resize),
        by_planes("gaussian-nv12",
                  [](const op_args &args, auto &src, auto &dst, int block) {
                      const int side = (args.width + block - 1) / block | 1;
                      cv::GaussianBlur(src, dst, { side, side }, args.sigma / block, 0,
                                       cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
                  }),
        by_planes("flip-nv12",
                  [](const op_args &, auto &src, auto &dst, int) { cv::flip(src, dst, 1); }),
        by_planes("transpose-nv12",
                  [](const op_args &, auto &src, auto &dst, int) { cv::transpose(src, dst); }),
    };
}
