#include "trials.h"

#include <math.h>
#include <stdint.h>
#include <time.h>

/* The sequence repeats no size among its first REMEMBERED. */
enum { ELEMENTS = LONGEST * LONGEST, REMEMBERED = 1024 };

/* Returns a number from 0 up to 1, by Knuth's linear congruential generator. */
static double uniform(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return ldexp((double)(state >> 32), -32);
}

/* Sides are uniform in their logarithm, and then rounded up to a multiple of `step`. */
static size_t side(size_t step) {
  return ((size_t)pow(LONGEST, uniform()) + step - 1) / step * step;
}

product next_product(void) {
  static float a[ELEMENTS], b[ELEMENTS], c[ELEMENTS];
  static product given[REMEMBERED];
  static size_t count = 0;
  for (size_t i = 0; count == 0 && i < ELEMENTS; ++i) {
    a[i] = floorf(9 * (float)uniform()) - 4;
    b[i] = floorf(9 * (float)uniform()) - 4;
  }
  /* Real sizes are often round, so a third of these are. */
  const size_t step = count % 3 == 0 ? 8 : 1;
  product p = {.a = a, .b = b, .c = c};
  p.m = side(step);
  p.n = side(step);
  p.k = side(step);
  for (size_t i = 0; i < REMEMBERED; ++i) {
    if (given[i].m == p.m && given[i].n == p.n && given[i].k == p.k) return next_product();
  }
  return given[count++ % REMEMBERED] = p;
}

int accepts(const kernel* each, const product* p) {
  return p->m % each->multiple_m == 0 && p->n % each->multiple_n == 0;
}

double microseconds(void (*run)(const product* p, float* workspace), const product* p) {
  static float workspace[WORKSPACE_BYTES / sizeof(float)];
  const double long_enough = 100;
  for (long calls = 1;; calls *= 2) {
    const clock_t start = clock();
    for (long call = 0; call < calls; ++call) run(p, workspace);
    const double taken = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC;
    if (taken >= long_enough) return taken / (double)calls;
  }
}
