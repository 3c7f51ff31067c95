/* The logarithm of 2 in two parts, of which the first has exact products with any exponent. */
#pragma once

#define LN2_HIGH 0x1.63p-1f
#define LN2_LOW (-0x1.bd0106p-13f)
