#include "kernels.h"

#include <string.h>

/* A tile of ROWS by COLUMNS fits the vector registers. K is taken DEPTH at a time. */
enum { ROWS = 8, COLUMNS = 4, DEPTH = 256, LANES = 4 };

/* So many floats, which GCC and Clang keep in one register. They may lie at any float's address. */
typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* It has nothing to set up, which suits the smallest products. */
static void scalar(const product* p, float* workspace) {
  (void)workspace;
  for (size_t j = 0; j < p->n; ++j) {
    for (size_t i = 0; i < p->m; ++i) {
      float sum = 0;
      for (size_t l = 0; l < p->k; ++l) sum += p->a[i + l * p->m] * p->b[l + j * p->k];
      p->c[i + j * p->m] = sum;
    }
  }
}

/* It adds up whole columns of A, which suits a tall A and few columns of B. */
static void columns(const product* p, float* workspace) {
  (void)workspace;
  for (size_t j = 0; j < p->n; ++j) {
    float* restrict c = p->c + j * p->m;
    memset(c, 0, p->m * sizeof *c);
    for (size_t l = 0; l < p->k; ++l) {
      const float* restrict a = p->a + l * p->m;
      const float b = p->b[l + j * p->k];
      for (size_t i = 0; i < p->m; ++i) c[i] += a[i] * b;
    }
  }
}

/* It copies each row of A and takes dot products, which suits few rows and a long K. */
static void dots(const product* p, float* row) {
  memset(p->c, 0, p->m * p->n * sizeof *p->c);
  for (size_t first = 0; first < p->k; first += DEPTH) {
    const size_t depth = least(DEPTH, p->k - first);
    for (size_t i = 0; i < p->m; ++i) {
      for (size_t l = 0; l < depth; ++l) row[l] = p->a[i + (first + l) * p->m];
      for (size_t j = 0; j < p->n; ++j) {
        const float* b = p->b + first + j * p->k;
        lanes sums = {0};
        size_t l = 0;
        for (; l + LANES <= depth; l += LANES) sums += *(lanes*)(row + l) * *(const lanes*)(b + l);
        float sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
        for (; l < depth; ++l) sum += row[l] * b[l];
        p->c[i + j * p->m] += sum;
      }
    }
  }
}

/* Stores in `c` the product of ROWS rows of A and the COLUMNS columns `b`. */
static inline void tile(size_t depth, const float* a, size_t lda, const float* const* b, float* c,
                        size_t ldc) {
  lanes upper[COLUMNS] = {{0}};
  lanes lower[COLUMNS] = {{0}};
  for (size_t l = 0; l < depth; ++l, a += lda) {
    for (size_t j = 0; j < COLUMNS; ++j) {
      upper[j] += *(const lanes*)a * b[j][l];
      lower[j] += *(const lanes*)(a + LANES) * b[j][l];
    }
  }
  for (size_t j = 0; j < COLUMNS; ++j, c += ldc) {
    *(lanes*)c = upper[j];
    *(lanes*)(c + LANES) = lower[j];
  }
}

/* It computes whole tiles in place, so it cannot do ragged edges. */
static void tiles(const product* p, float* workspace) {
  (void)workspace;
  for (size_t j = 0; j < p->n; j += COLUMNS) {
    const float* b[COLUMNS];
    for (size_t y = 0; y < COLUMNS; ++y) b[y] = p->b + (j + y) * p->k;
    for (size_t i = 0; i < p->m; i += ROWS) {
      tile(p->k, p->a + i, p->m, b, p->c + i + j * p->m, p->m);
    }
  }
}

/* It copies A into panels that are padded to whole tiles, which pays for large products. */
static void panels(const product* p, float* panel) {
  memset(p->c, 0, p->m * p->n * sizeof *p->c);
  for (size_t first = 0; first < p->k; first += DEPTH) {
    const size_t depth = least(DEPTH, p->k - first);
    for (size_t i = 0; i < p->m; i += ROWS) {
      const size_t rows = least(ROWS, p->m - i);
      for (size_t l = 0; l < depth; ++l) {
        const float* a = p->a + i + (first + l) * p->m;
        for (size_t x = 0; x < ROWS; ++x) panel[x + l * ROWS] = x < rows ? a[x] : 0;
      }
      for (size_t j = 0; j < p->n; j += COLUMNS) {
        const float* b[COLUMNS];
        float c[ROWS * COLUMNS];
        for (size_t y = 0; y < COLUMNS; ++y) b[y] = p->b + first + least(j + y, p->n - 1) * p->k;
        tile(depth, panel, ROWS, b, c, ROWS);
        for (size_t y = 0; y < least(COLUMNS, p->n - j); ++y) {
          for (size_t x = 0; x < rows; ++x) p->c[i + x + (j + y) * p->m] += c[x + y * ROWS];
        }
      }
    }
  }
}

const kernel kernels[KERNEL_COUNT] = {{"scalar", scalar, 1, 1, 0},
                                      {"columns", columns, 1, 1, 0},
                                      {"dots", dots, 1, 1, sizeof(float) * DEPTH},
                                      {"tiles", tiles, ROWS, COLUMNS, 0},
                                      {"panels", panels, 1, 1, sizeof(float) * ROWS* DEPTH}};
