#include "catalog/op.h"

const operation undistort_ops[] = {
    { 0 },
};
