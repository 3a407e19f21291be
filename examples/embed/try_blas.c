/* Tries the BLAS on sizes that were not measured. It checks each product, and sets the time of the
 * BLAS beside that of each kernel by itself. A timed loop repeats one size, which the BLAS
 * remembers, so it is timed again as `forgetful`, which selects in every call. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tiny_blas.h"
#include "trials.h"

enum { SIZES = 300, REPEATS = 3, CONTESTANTS = KERNEL_COUNT + 2 };

static tiny_blas blas;

static void must(gemmlogic_status status) {
  if (!status) return;
  fprintf(stderr, "%s\n", blas.error.message);
  exit(1);
}

static void sgemm(const product* p, float* workspace) {
  (void)workspace;
  must(tiny_blas_sgemm(&blas, p));
}

static void forgetful(const product* p, float* workspace) {
  blas.last_kernel = NULL;
  sgemm(p, workspace);
}

static void check(const kernel* each, const product* p) {
  for (size_t i = 0; i < p->m * p->n; ++i) p->c[i] = NAN;
  each->run(p, blas.workspace);
  for (size_t j = 0; j < p->n; ++j) {
    for (size_t i = 0; i < p->m; ++i) {
      double sum = 0;
      for (size_t l = 0; l < p->k; ++l) sum += (double)p->a[i + l * p->m] * p->b[l + j * p->k];
      if (p->c[i + j * p->m] == sum) continue;
      fprintf(stderr, "%s is wrong for %zux%zux%zu\n", each->name, p->m, p->n, p->k);
      exit(1);
    }
  }
}

typedef struct contestant {
  kernel entry;
  int sizes;
  double latest, total, log_ratios;
} contestant;

/* Gives each contestant its least time for the product, or infinity if it cannot compute that. */
static void race(contestant* all, const product* p) {
  for (int run = 0; run < REPEATS * CONTESTANTS; ++run) {
    contestant* each = &all[run % CONTESTANTS];
    if (run < CONTESTANTS) each->latest = INFINITY;
    if (!accepts(&each->entry, p)) continue;
    if (run < CONTESTANTS) check(&each->entry, p);
    each->latest = fmin(each->latest, microseconds(each->entry.run, p));
  }
}

int main(void) {
  contestant all[CONTESTANTS] = {[KERNEL_COUNT] = {.entry = {"tiny_blas", sgemm, 1, 1, 0}},
                                 {.entry = {"forgetful", forgetful, 1, 1, 0}}};
  for (int i = 0; i < KERNEL_COUNT; ++i) all[i].entry = kernels[i];
  must(tiny_blas_open(&blas));
  for (int size = 0; size < TUNED_SIZES; ++size) next_product();
  for (int size = 0; size < SIZES; ++size) {
    const product p = next_product();
    race(all, &p);
    double fastest = INFINITY;
    for (int i = 0; i < KERNEL_COUNT; ++i) fastest = fmin(fastest, all[i].latest);
    for (contestant* each = all; each != all + CONTESTANTS; ++each) {
      if (isinf(each->latest)) continue;
      ++each->sizes;
      each->total += each->latest;
      each->log_ratios += log(each->latest / fastest);
    }
  }
  tiny_blas_close(&blas);
  printf("all products are right\n%-10s %6s %9s %24s\n", "", "sizes", "total ms",
         "mean time / fastest's");
  for (const contestant* each = all; each != all + CONTESTANTS; ++each) {
    printf("%-10s %6d %9.2f %24.2f\n", each->entry.name, each->sizes, each->total / 1000,
           exp(each->log_ratios / each->sizes));
  }
  return 0;
}
