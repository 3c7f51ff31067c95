/* For stages whose b is either of a's type or f32. */
#pragma once

#define IS_MIXED (TYPE_OF(A, ID) != TYPE_OF(B, ID))
#define b_to_float TYPE_OF(B, to_float)
