/* The kernels of the small BLAS. None is the fastest at every size, and they know nothing of
 * gemmlogic. */
#pragma once

#include <stddef.h>

/* C = A B, on packed column-major matrices. C is m by n. */
typedef struct product {
  size_t m, n, k;
  const float* a;
  const float* b;
  float* c;
} product;

typedef struct kernel {
  const char* name;
  void (*run)(const product* p, float* workspace);
  /* It computes only sizes that are multiples of these. */
  size_t multiple_m, multiple_n;
  size_t workspace_bytes;
} kernel;

/* No kernel needs more workspace than WORKSPACE_BYTES. */
enum { KERNEL_COUNT = 5, WORKSPACE_BYTES = 8192 };

extern const kernel kernels[KERNEL_COUNT];
