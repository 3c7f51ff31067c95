#include "catalog/op.h"

const operation match_ops[] = {
    { 0 },
};
