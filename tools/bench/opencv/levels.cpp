#include "opencv/peer.hpp"

Ways levels_opencv()
{
    return {};
}
