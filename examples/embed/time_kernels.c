/* Times each kernel on the sizes that it can compute, and writes what `gemmlogic import` reads.
 *
 *   time_kernels results.csv */
#include <stdio.h>

#include "trials.h"

enum { REPEATS = 3 };

int main(int argc, char** argv) {
  FILE* results = argc == 2 ? fopen(argv[1], "w") : NULL;
  if (results == NULL) {
    fputs("usage: time_kernels FILE, which must be writable\n", stderr);
    return 2;
  }
  fputs("kernel,dtype,m,n,k,time (us),multiple_m,multiple_n,needs_workspace\n", results);
  for (int size = 0; size < TUNED_SIZES; ++size) {
    const product p = next_product();
    for (int run = 0; run < REPEATS * KERNEL_COUNT; ++run) {
      const kernel* each = &kernels[run % KERNEL_COUNT];
      if (!accepts(each, &p)) continue;
      fprintf(results, "%s,f32,%zu,%zu,%zu,%.4f,%zu,%zu,%zu\n", each->name, p.m, p.n, p.k,
              microseconds(each->run, &p), each->multiple_m, each->multiple_n,
              each->workspace_bytes);
    }
  }
  return fclose(results) == 0 ? 0 : 1;
}
