#include "catalog/op.h"

const operation bilateral_ops[] = {
    { 0 },
};
