/* A BLAS front end that launches hipBLASLt's kernels: it selects one, plans its launches, and
 * prints them where a real one would call HIP.
 *
 *   tiny_blas_c tuned_logic.gemmlogic mi300x 8192 8192 8192 */
#include <gemmlogic/gemmlogic.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* One for each stream. */
typedef struct blas_handle {
  gemmlogic_selector* selector;
  gemmlogic_plan* plan;
  uint64_t workspace, workspace_bytes, synchronizer;
  gemmlogic_error error;
} blas_handle;

static gemmlogic_status blas_open(blas_handle* blas, const char* path, const char* device) {
  gemmlogic_library* library = NULL;
  gemmlogic_status status = gemmlogic_library_open(path, &library, &blas->error);
  if (!status) status = gemmlogic_bind(library, device, NULL, &blas->selector, &blas->error);
  if (!status) status = gemmlogic_plan_new(&blas->plan, &blas->error);
  gemmlogic_library_free(library);
  return status;
}

static void blas_close(blas_handle* blas) {
  gemmlogic_plan_free(blas->plan);
  gemmlogic_selector_free(blas->selector);
}

static void launch_kernel(const gemmlogic_launch* launch) {
  printf("%s: %" PRIu32 "x%" PRIu32 "x%" PRIu32 " workgroups, %" PRIu32 " argument bytes\n",
         launch->kernel_name, launch->workgroups[0], launch->workgroups[1], launch->workgroups[2],
         launch->argument_size);
}

/* C = alpha A B + beta C, on packed f16 matrices in the GPU's memory. */
static gemmlogic_status blas_hgemm(blas_handle* blas, int64_t m, int64_t n, int64_t k, float alpha,
                                   uint64_t a, uint64_t b, float beta, uint64_t c) {
  gemmlogic_problem problem = {.struct_size = sizeof problem, .m = m, .n = n, .k = k, .batch = 1};
  problem.a_type = problem.b_type = problem.c_type = problem.d_type = GEMMLOGIC_TYPE_F16;
  problem.workspace = blas->workspace_bytes;
  gemmlogic_operands operands = {.struct_size = sizeof operands, .a = a, .b = b, .c = c, .d = c};
  operands.alpha = alpha;
  operands.beta = beta;
  operands.workspace = blas->workspace;
  operands.synchronizer = blas->synchronizer;

  gemmlogic_solution solution;
  gemmlogic_plan_info plan = {.struct_size = sizeof plan};
  gemmlogic_status status = gemmlogic_select(blas->selector, &problem, &solution, &blas->error);
  if (!status) {
    status = gemmlogic_plan_fill(blas->plan, blas->selector, &solution, &problem, &operands, &plan,
                                 &blas->error);
  }
  for (uint32_t index = 0; !status && index < plan.launch_count; ++index) {
    gemmlogic_launch launch = {.struct_size = sizeof launch};
    status = gemmlogic_plan_launch(blas->plan, index, &launch, &blas->error);
    if (!status) launch_kernel(&launch);
  }
  return status;
}

int main(int argc, char** argv) {
  if (argc != 6) {
    fprintf(stderr, "usage: %s LIBRARY DEVICE M N K\n", argv[0]);
    return 2;
  }
  /* Planning reads no memory, so these stand for what hipMalloc would give. */
  const uint64_t gigabyte = 1 << 30;
  blas_handle blas = {
      .workspace = 4 * gigabyte, .workspace_bytes = 128 << 20, .synchronizer = 5 * gigabyte};
  gemmlogic_status status = blas_open(&blas, argv[1], argv[2]);
  if (!status) {
    status = blas_hgemm(&blas, atoll(argv[3]), atoll(argv[4]), atoll(argv[5]), 1, gigabyte,
                        2 * gigabyte, 0, 3 * gigabyte);
  }
  if (status) fprintf(stderr, "%s\n", blas.error.message);
  blas_close(&blas);
  return status ? 1 : 0;
}
