#include "catalog/op.h"

const operation hsv_ops[] = {
    { 0 },
};
