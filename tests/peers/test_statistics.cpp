#include "peer.hpp"

namespace
{

void sums_and_moments()
{
    const cv::Mat pixels = noise(CV_8UC3);
    cv::Scalar sums;
    cv::Scalar means;
    cv::Scalar deviations;
    CHECK_OK(climg_sum(image_of(pixels), sums.val, 4));
    CHECK(sums == cv::sum(pixels));

    // OpenCV's deviation is also the population's. It subtracts in doubles, and so loses digits.
    cv::Scalar their_means;
    cv::Scalar their_deviations;
    cv::meanStdDev(pixels, their_means, their_deviations);
    CHECK_OK(climg_mean_deviation(image_of(pixels), means.val, deviations.val, 4));
    CHECK_NEAR(cv::norm(means, their_means), 0, 1e-10);
    CHECK_NEAR(cv::norm(deviations, their_deviations), 0, 1e-10);
}

// Bytes repeat, so this also shows that both give the first position in row order.
void extrema_and_count()
{
    const cv::Mat pixels = noise(CV_8U);
    climg_extremum least;
    climg_extremum greatest;
    double low = 0;
    double high = 0;
    cv::Point low_at;
    cv::Point high_at;
    cv::minMaxLoc(pixels, &low, &high, &low_at, &high_at);
    CHECK_OK(climg_extrema(image_of(pixels), &least, &greatest, 1));
    CHECK(least.value == low && cv::Point(least.x, least.y) == low_at);
    CHECK(greatest.value == high && cv::Point(greatest.x, greatest.y) == high_at);

    uint64_t count = 0;
    CHECK_OK(climg_count_nonzero(image_of(pixels), &count, 1));
    CHECK_INT(count, cv::countNonZero(pixels));
}

// Both leave out the range's upper end. A width of 16 keeps OpenCV's arithmetic exact.
void histogram()
{
    const cv::Mat pixels = noise(CV_8U);
    cv::Mat expected;
    cv::calcHist(std::vector{ pixels }, { 0 }, cv::noArray(), expected, { 12 }, { 20, 212 });
    uint64_t counts[12];
    CHECK_OK(climg_histogram(image_of(pixels), counts, 12, 12, 20, 212));
    for (int bin = 0; bin < 12; bin++)
        CHECK_INT(counts[bin], expected.at<float>(bin));
}

void line_sums()
{
    const cv::Mat pixels = noise(CV_8UC3);
    for (const int are_rows : { 0, 1 }) {
        cv::Mat expected;
        cv::reduce(pixels, expected, are_rows, cv::REDUCE_SUM, CV_64F);
        cv::Mat sums(expected.size(), expected.type());
        CHECK_OK((are_rows ? climg_row_sums : climg_column_sums)(
            image_of(pixels), sums.ptr<double>(), 3 * sums.total()));
        CHECK(cv::norm(sums, expected) == 0);
    }
}

void under_a_mask()
{
    const cv::Mat pixels = noise(CV_8U);
    const cv::Mat mask = noise(CV_8U) > 250;
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(pixels, mean, deviation, mask);
    double found[2];
    CHECK_OK(climg_mean_deviation_masked(image_of(pixels), image_of(mask), found, found + 1, 1));
    CHECK_NEAR(found[0], mean[0], 1e-10);
    CHECK_NEAR(found[1], deviation[0], 1e-10);

    cv::Point at[2];
    climg_extremum ends[2];
    cv::minMaxLoc(pixels, found, found + 1, at, at + 1, mask);
    CHECK_OK(climg_extrema_masked(image_of(pixels), image_of(mask), ends, ends + 1, 1));
    for (int end = 0; end < 2; end++)
        CHECK(ends[end].value == found[end] && cv::Point(ends[end].x, ends[end].y) == at[end]);
}

void uneven_histogram()
{
    const cv::Mat pixels = noise(CV_8U);
    const cv::Mat mask = noise(CV_8U) > 100;
    const int channel = 0;
    const int bins = 4;
    const double edges[] = { 3, 4, 50, 51.5, 200 };
    const std::vector<float> their_edges(edges, edges + bins + 1);
    const float *ranges = their_edges.data();
    cv::Mat expected;
    cv::calcHist(&pixels, 1, &channel, mask, expected, 1, &bins, &ranges, false);
    expected = expected.t();
    climg_image *counts = image_for(expected);
    const climg_histogram_params params = { sizeof params, bins, 0, 0, edges };
    CHECK_OK(climg_measure_histogram(image_of(pixels), image_of(mask), counts, &params));
    CHECK_EQUALS(counts, expected);
}

// OpenCV's sums start with a row and a column of zeros. Its doubles are exact for bytes.
void integral()
{
    for (const int type : { CV_8UC3, CV_32FC1 }) {
        const cv::Mat pixels = noise(type);
        const cv::Rect inner(1, 1, pixels.cols, pixels.rows);
        cv::Mat sums;
        cv::Mat squares;
        cv::Mat expected;
        cv::integral(pixels, sums, squares, CV_64F, CV_64F);
        sums(inner).convertTo(expected, type == CV_32FC1 ? CV_32F : CV_32S);
        climg_image *result = image_for(expected);
        CHECK_OK(climg_integral(image_of(pixels), result));
        if (type == CV_32FC1) {
            CHECK_AGREES(result, expected, 0x1p-11, "sums below 8192 may round to neighbours");
            continue;
        }
        CHECK_EQUALS(result, expected);
        squares(inner).convertTo(expected, CV_32S);
        CHECK_OK(climg_integral_squares(image_of(pixels), result));
        CHECK_EQUALS(result, expected);
    }
}

} // namespace

int main()
{
    RUN(sums_and_moments);
    RUN(extrema_and_count);
    RUN(histogram);
    RUN(line_sums);
    RUN(under_a_mask);
    RUN(uneven_histogram);
    RUN(integral);
    return fixture_finish();
}
