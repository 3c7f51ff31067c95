#include "catalog/op.h"

const operation distance_ops[] = {
    { 0 },
};
