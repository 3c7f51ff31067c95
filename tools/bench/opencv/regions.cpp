#include "opencv/peer.hpp"

Ways regions_opencv()
{
    return {};
}
