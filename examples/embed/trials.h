/* Random products and a stopwatch, for the two programs that time the kernels. */
#pragma once

#include "kernels.h"

/* The logic is made from the first TUNED_SIZES products. No side is longer than LONGEST. */
enum { TUNED_SIZES = 300, LONGEST = 512 };

/* Returns the next of a fixed sequence of products, no two of one size. They share their matrices,
 * whose elements are small whole numbers, so every sum is exact. */
product next_product(void);

/* Returns whether a kernel can compute a product. */
int accepts(const kernel* each, const product* p);

/* Returns the microseconds of processor time that one call of `run` takes. */
double microseconds(void (*run)(const product* p, float* workspace), const product* p);
