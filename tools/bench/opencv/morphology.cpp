#include "opencv/peer.hpp"

Ways morphology_opencv()
{
    return {};
}
