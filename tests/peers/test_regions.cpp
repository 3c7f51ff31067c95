#include "peer.hpp"

#include <vector>

namespace
{

// Large enough to cross the seams between any skeleton's tiles.
cv::Size size_with_seams()
{
    return { 1061, 143 };
}

// OpenCV goes by blocks of 2x2, so its numbers come in another order. Returns them in climg's.
std::vector<int> put_in_row_order(cv::Mat_<int> &labels, int count)
{
    std::vector<int> new_numbers(static_cast<size_t>(count));
    std::vector<int> old_numbers;
    for (int &label : labels) {
        int &number = new_numbers[static_cast<size_t>(label)];
        if (label != 0 && number == 0) {
            old_numbers.push_back(label);
            number = static_cast<int>(old_numbers.size());
        }
        label = number;
    }
    return old_numbers;
}

// Both divide exact sums once, so even the centres are equal.
void check_components(const cv::Mat &mask, int connectivity)
{
    cv::Mat_<int> labels;
    cv::Mat_<int> stats;
    cv::Mat_<double> centres;
    const std::vector<int> theirs = put_in_row_order(
        labels, cv::connectedComponentsWithStats(mask, labels, stats, centres, connectivity));

    climg_label_params params = CLIMG_INIT(climg_label_params);
    params.connectivity = connectivity;
    climg_image *dst = image_for(labels);
    CHECK_OK(climg_label(image_of(mask), dst, &params));
    CHECK_EQUALS(dst, labels);

    std::vector<climg_component> found(theirs.size());
    size_t count = 0;
    CHECK_OK(climg_components(image_of(mask), found.data(), found.size(), &count, &params));
    CHECK_INT(count, theirs.size());
    for (size_t i = 0; i < count; i++) {
        const int row = theirs[i];
        CHECK_INT(found[i].area, stats(row, cv::CC_STAT_AREA));
        CHECK_BYTES(&found[i].box, &stats(row, cv::CC_STAT_LEFT), sizeof(climg_rect));
        CHECK(found[i].x == centres(row, 0) && found[i].y == centres(row, 1));
    }
}

void components()
{
    for (const int connectivity : { 4, 8 }) {
        check_components(smooth(CV_8U, size_with_seams()) > 130, connectivity);
        check_components(noise(CV_8U, size_with_seams()) > (connectivity == 4 ? 104 : 150),
                         connectivity);
    }
}

void check_canny(const cv::Mat &pixels, double low, double high, bool is_euclidean)
{
    cv::Mat expected;
    cv::Canny(pixels, expected, low, high, 3, is_euclidean);
    CHECK(cv::countNonZero(expected) > 1000);
    climg_canny_params params = CLIMG_INIT(climg_canny_params);
    params.euclidean = is_euclidean;
    climg_image *dst = image_for(expected);
    CHECK_OK(climg_canny(image_of(pixels), dst, low, high, &params));
    CHECK_EQUALS(dst, expected);
}

// Few levels make many ties, between neighbours and between channels.
void canny()
{
    for (const int type : { CV_8UC1, CV_8UC3 }) {
        const bool is_euclidean = type == CV_8UC3;
        check_canny(smooth(type, size_with_seams()), 20.5, 100, is_euclidean);
        check_canny(noise(type, size_with_seams()), 800, 150, is_euclidean);
        check_canny(noise(type, size_with_seams()) / 128, 0, 6, is_euclidean);
    }
    check_canny(noise(CV_8UC4) / 128, 2, 8, false);
}

} // namespace

int main()
{
    RUN(components);
    RUN(canny);
    return fixture_finish();
}
