#include "opencv/peer.hpp"

Ways parts_opencv()
{
    return {};
}
