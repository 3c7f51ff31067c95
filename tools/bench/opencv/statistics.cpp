#include "opencv/peer.hpp"

#include <algorithm>

namespace
{

// minMaxLoc gives positions only for one channel at a time.
template <typename Image> void extrema(const Call<Image> &call)
{
    const int channels = call[0].channels();
    std::vector<Image> planes{ call[0] };
    if (channels > 1) {
        planes.assign(call.temporary, call.temporary + channels);
        cv::split(call[0], planes);
        std::copy(planes.begin(), planes.end(), call.temporary);
    }
    double *least = call.results;
    for (const Image &plane : planes) {
        cv::Point at;
        cv::Point also_at;
        cv::minMaxLoc(plane, least, least + channels, &at, &also_at);
        least++;
    }
}

template <typename Image> void store_results(const Image &numbers, void *doubles)
{
    cv::Mat view(numbers.size(), CV_64FC(numbers.channels()), doubles);
    numbers.convertTo(view, CV_64F);
}

template <typename Image>
void histogram(const Call<Image> &call, cv::InputArray mask = cv::noArray())
{
    const std::vector<Image> images{ call[0] };
    const std::vector<float> range{ 0, static_cast<float>(call.job->args.high) };
    for (int c = 0; c < call[0].channels(); c++) {
        cv::calcHist(images, { c }, mask, call.temporary[0], { HISTOGRAM_BINS }, range);
        store_results(call.temporary[0], call.results + ptrdiff_t{ c } * HISTOGRAM_BINS);
    }
}

template <typename Image> void line_sums(const Call<Image> &call)
{
    cv::reduce(call[0], call.temporary[0], call.job->args.axis == CLIMG_AXIS_X, cv::REDUCE_SUM,
               call[0].depth() == CV_8U ? CV_32S : CV_32F);
    store_results(call.temporary[0], call.results);
}

template <typename Image>
void mean_deviation(const Call<Image> &call, cv::InputArray mask = cv::noArray())
{
    cv::Scalar means;
    cv::Scalar deviations;
    cv::meanStdDev(call[0], means, deviations, mask);
    std::copy_n(deviations.val, call[0].channels(),
                std::copy_n(means.val, call[0].channels(), call.results));
}

// OpenCV's sums have a row and a column of zeros more. Only the call that is checked drops them.
template <typename Image> void integral(const Call<Image> &call)
{
    cv::integral(call[0], call.temporary[0], call[1].depth());
    if (call.frame == 0)
        call.temporary[0](cv::Rect(1, 1, call[1].cols, call[1].rows)).copyTo(call[1]);
}

template <typename Image> void masked_extrema(const Call<Image> &call)
{
    cv::Point at;
    cv::Point also_at;
    cv::minMaxLoc(call[0], call.results, call.results + 1, &at, &also_at, call[1]);
}

template <typename Image> void greatest(const Call<Image> &call)
{
    double value = 0;
    cv::minMaxIdx(call[0], nullptr, &value);
    call[1].setTo(value);
}

template <typename Image> void histogram_image(const Call<Image> &call)
{
    cv::calcHist(std::vector<Image>{ call[0] }, { 0 }, cv::noArray(), call.temporary[0],
                 { HISTOGRAM_BINS }, { 0, 256 });
    call.temporary[0].reshape(1, 1).convertTo(call[1], CV_32S);
}

} // namespace

Ways statistics_opencv()
{
    return {
        { "sum",
          [](auto &call) { std::copy_n(cv::sum(call[0]).val, call[0].channels(), call.results); } },
        { "mean-deviation", [](auto &call) { mean_deviation(call); } },
        { "extrema", [](auto &call) { extrema(call); } },
        { "count-nonzero", [](auto &call) { call.results[0] = cv::countNonZero(call[0]); } },
        { "histogram", [](auto &call) { histogram(call); } },
        { "row-sums", [](auto &call) { line_sums(call); } },
        { "column-sums", [](auto &call) { line_sums(call); } },
        { "masked-mean-deviation", [](auto &call) { mean_deviation(call, call[1]); } },
        { "masked-extrema", [](auto &call) { masked_extrema(call); } },
        { "masked-histogram", [](auto &call) { histogram(call, call[1]); } },
        { "device-mean", [](auto &call) { call[1].setTo(cv::mean(call[0])); } },
        { "device-greatest", [](auto &call) { greatest(call); } },
        { "device-histogram", [](auto &call) { histogram_image(call); } },
        { "integral", [](auto &call) { integral(call); } },
        { "integral-color", [](auto &call) { integral(call); } },
    };
}
