#include "catalog/op.h"

const operation canny_ops[] = {
    { 0 },
};
