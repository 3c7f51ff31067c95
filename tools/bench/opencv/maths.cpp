#include "opencv/peer.hpp"

Ways maths_opencv()
{
    return {};
}
