/* Fails if selecting or planning through the C interface calls malloc once the tables are warm. */
#include <gemmlogic/gemmlogic.h>
#include <stdio.h>
#include <stdlib.h>

static long allocations;

void* __libc_malloc(size_t bytes);
void* malloc(size_t bytes) {
  ++allocations;
  return __libc_malloc(bytes);
}

static void expect(gemmlogic_status status, gemmlogic_status expected) {
  if (status == expected) return;
  fprintf(stderr, "status %d, not %d\n", status, expected);
  exit(1);
}

static void query(const gemmlogic_selector* selector, gemmlogic_plan* plan, int64_t side) {
  gemmlogic_problem problem = {sizeof problem, .m = side, .n = side, .k = 16384, .batch = 1};
  problem.a_type = problem.b_type = problem.c_type = problem.d_type = GEMMLOGIC_TYPE_F16;
  problem.workspace = 128 << 20;
  const gemmlogic_operands operands = {sizeof operands, .workspace = 256, .synchronizer = 512};
  gemmlogic_solution top[5];
  size_t count;
  gemmlogic_solution_info solution = {sizeof solution};
  gemmlogic_plan_info info = {sizeof info};
  gemmlogic_launch launch = {sizeof launch};
  gemmlogic_error error;
  expect(gemmlogic_select_top(selector, &problem, top, 5, &count, &error), GEMMLOGIC_OK);
  expect(gemmlogic_select(selector, &problem, top, &error), GEMMLOGIC_OK);
  gemmlogic_status status;
  expect(gemmlogic_select_batch(selector, &problem, 1, top, &status, &error), GEMMLOGIC_OK);
  expect(gemmlogic_solution_describe(top, &solution, &error), GEMMLOGIC_OK);
  expect(gemmlogic_plan_fill(plan, selector, top, &problem, &operands, &info, &error),
         GEMMLOGIC_OK);
  expect(gemmlogic_plan_launch(plan, 0, &launch, &error), GEMMLOGIC_OK);
  problem.a_type = GEMMLOGIC_TYPE_I8;
  expect(gemmlogic_select(selector, &problem, top, &error), GEMMLOGIC_NOT_FOUND);
  expect(gemmlogic_pick(selector, &problem, top, &count, &error), GEMMLOGIC_NOT_FOUND);
}

int main(int argc, char** argv) {
  gemmlogic_library* library;
  gemmlogic_selector* selector;
  gemmlogic_plan* plan;
  expect(gemmlogic_library_open(argv[argc - 1], &library, NULL), GEMMLOGIC_OK);
  expect(gemmlogic_bind(library, "mi300x", NULL, &selector, NULL), GEMMLOGIC_OK);
  expect(gemmlogic_plan_new(&plan, NULL), GEMMLOGIC_OK);
  query(selector, plan, 100);
  const long cold = allocations;
  for (int64_t side = 1; side < 20000; side += 37) query(selector, plan, side);
  const long warm = allocations - cold;
  printf("%ld allocations to open, %ld once warm\n", cold, warm);
  return cold > 0 && warm == 0 ? 0 : 1;
}
