#include "tiny_blas.h"

#include <stdio.h>
#include <string.h>

#include "tuned_logic.h"

gemmlogic_status tiny_blas_open(tiny_blas* blas) {
  gemmlogic_library* library = NULL;
  blas->selector = NULL;
  blas->last_kernel = NULL;
  gemmlogic_status status =
      gemmlogic_library_open_buffer(tuned_logic, tuned_logic_size, &library, &blas->error);
  if (!status) status = gemmlogic_bind(library, "generic", NULL, &blas->selector, &blas->error);
  gemmlogic_library_free(library);
  return status;
}

void tiny_blas_close(tiny_blas* blas) { gemmlogic_selector_free(blas->selector); }

static gemmlogic_status select_kernel(tiny_blas* blas, const product* p) {
  gemmlogic_problem problem = {.struct_size = sizeof problem, .batch = 1};
  problem.m = (int64_t)p->m;
  problem.n = (int64_t)p->n;
  problem.k = (int64_t)p->k;
  problem.a_type = problem.b_type = problem.c_type = problem.d_type = GEMMLOGIC_TYPE_F32;
  problem.workspace = sizeof blas->workspace;

  gemmlogic_solution solution;
  gemmlogic_solution_info info = {.struct_size = sizeof info};
  gemmlogic_status status = gemmlogic_select(blas->selector, &problem, &solution, &blas->error);
  if (status == GEMMLOGIC_NOT_FOUND)
    return gemmlogic_why_not(blas->selector, &problem, &blas->error);
  if (!status) status = gemmlogic_solution_describe(&solution, &info, &blas->error);
  if (status) return status;

  for (const kernel* each = kernels; each != kernels + KERNEL_COUNT; ++each) {
    if (strcmp(each->name, info.kernel_name) != 0) continue;
    blas->last = *p;
    blas->last_kernel = each;
    return GEMMLOGIC_OK;
  }
  snprintf(blas->error.message, sizeof blas->error.message, "no kernel is called %s",
           info.kernel_name);
  return GEMMLOGIC_NOT_FOUND;
}

gemmlogic_status tiny_blas_sgemm(tiny_blas* blas, const product* p) {
  const product* last = &blas->last;
  if (blas->last_kernel == NULL || last->m != p->m || last->n != p->n || last->k != p->k) {
    const gemmlogic_status status = select_kernel(blas, p);
    if (status) return status;
  }
  blas->last_kernel->run(p, blas->workspace);
  return GEMMLOGIC_OK;
}
