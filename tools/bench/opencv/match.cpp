#include "opencv/peer.hpp"

Ways match_opencv()
{
    return {};
}
