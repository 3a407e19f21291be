/* A BLAS of one routine, which asks gemmlogic which of its kernels to run. */
#pragma once

#include <gemmlogic/gemmlogic.h>

#include "kernels.h"

/* One for each thread. After a call has failed, `error` says why. */
typedef struct tiny_blas {
  gemmlogic_selector* selector;
  gemmlogic_error error;
  /* The last product and its kernel, or null. Selecting takes longer than a tiny product does. */
  product last;
  const kernel* last_kernel;
  float workspace[WORKSPACE_BYTES / sizeof(float)];
} tiny_blas;

gemmlogic_status tiny_blas_open(tiny_blas* blas);
void tiny_blas_close(tiny_blas* blas);

/* Computes the product with the kernel that suits its size. */
gemmlogic_status tiny_blas_sgemm(tiny_blas* blas, const product* p);
