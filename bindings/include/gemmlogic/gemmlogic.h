/* gemmlogic in C99: select GEMM kernels from a compiled library, and plan their launches.
 *
 * Errors    A call that can fail returns a status. If that is not GEMMLOGIC_OK and `error` is not
 *           null, it receives the reason. The only global state is the described targets.
 * Structs   Set `struct_size` to the struct's size. Later releases only append fields, for which
 *           zero is the default, so a program keeps working with them.
 * Threads   Any number of threads may share a library, a selector or a solution. A plan belongs
 *           to one thread at a time.
 * Memory    Selecting and planning take no lock and allocate nothing, once the tables that they
 *           read have been used before and unless they fail for a reason other than NOT_FOUND.
 *           gemmlogic_select_all() and gemmlogic_why_not() do allocate. A solution's names are
 *           spelled out at their first use, for which one thread may wait for another. */
#ifndef GEMMLOGIC_GEMMLOGIC_H_
#define GEMMLOGIC_GEMMLOGIC_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gemmlogic_status {
  GEMMLOGIC_OK = 0,
  GEMMLOGIC_NOT_FOUND = 1, /* No such solution, parameter or file. */
  GEMMLOGIC_INVALID_ARGUMENT = 2,
  GEMMLOGIC_BAD_LIBRARY = 3, /* Unreadable, damaged, newer, or not a compiled library. */
  GEMMLOGIC_REFUSED = 4,     /* The solution cannot compute the problem, or cannot be launched. */
  GEMMLOGIC_UNSUPPORTED = 5, /* A field, argument or mode that this release does not know. */
  GEMMLOGIC_OUT_OF_MEMORY = 6,
  GEMMLOGIC_INTERNAL = 7
} gemmlogic_status;

typedef struct gemmlogic_error {
  char message[512]; /* Always ends in a NUL. */
} gemmlogic_error;

/* Returns the version of the library in use, such as "0.1.0". */
const char* gemmlogic_version(void);

/* ---- Libraries and devices ---- */

typedef struct gemmlogic_library gemmlogic_library;
typedef struct gemmlogic_selector gemmlogic_selector;

/* Maps a file that `gemmlogic compile` wrote. While it is open, it may be replaced by renaming
 * another over it, as `compile` does. It must never be rewritten in place, as `cp` does: that
 * changes the tables under a running search, and can end the process with SIGBUS. */
gemmlogic_status gemmlogic_library_open(const char* path, gemmlogic_library** library,
                                        gemmlogic_error* error);
/* Uses `bytes` in place. They must be aligned to 8, and outlive the library and its selectors. */
gemmlogic_status gemmlogic_library_open_buffer(const void* bytes, size_t size,
                                               gemmlogic_library** library, gemmlogic_error* error);
/* Frees a library, whose selectors stay usable. Like the other *_free calls, it takes null. */
void gemmlogic_library_free(gemmlogic_library* library);

enum { GEMMLOGIC_GRID_FROM_HEADER, GEMMLOGIC_GRID_BINARY, GEMMLOGIC_GRID_KD_TREE };

typedef struct gemmlogic_bind_options {
  uint32_t struct_size;
  int32_t grid;         /* GEMMLOGIC_GRID_* */
  const char* behavior; /* Null, or switches to change: "mi300a-xcc=off,cu-fallback=on". */
  /* Null, or the variables that hipBLASLt would see, separated by commas or spaces:
   * "TENSILE_SOLUTION_SELECTION_METHOD=2". One that gemmlogic does not model is refused. */
  const char* environment;
} gemmlogic_bind_options;

/* Makes a new target known to the whole process: "gfx1260,like=gfx1250,cu=320,lds=393216". It has
 * the facts of the target that it is like, but for cu, xcd, lds and wave. Describing a known target
 * changes nothing, and is an error if the facts differ. */
gemmlogic_status gemmlogic_target_describe(const char* description, gemmlogic_error* error);

/* Makes the selector for one device, which is a product or a target: "mi300a", "gfx942:xnack+",
 * "gfx950,cu=128,chip=75a8", or for any other hardware "generic,cu=132,lds=232448". `options` may
 * be null. */
gemmlogic_status gemmlogic_bind(const gemmlogic_library* library, const char* device,
                                const gemmlogic_bind_options* options,
                                gemmlogic_selector** selector, gemmlogic_error* error);
void gemmlogic_selector_free(gemmlogic_selector* selector);

/* ---- Problems ---- */

enum {
  GEMMLOGIC_TYPE_INFERRED = 0, /* Not for A, B, C or D. */
  GEMMLOGIC_TYPE_F32 = 1,
  GEMMLOGIC_TYPE_F64 = 2,
  GEMMLOGIC_TYPE_COMPLEX_F32 = 3,
  GEMMLOGIC_TYPE_COMPLEX_F64 = 4,
  GEMMLOGIC_TYPE_F16 = 5,
  GEMMLOGIC_TYPE_I32 = 7,
  GEMMLOGIC_TYPE_BF16 = 8,
  GEMMLOGIC_TYPE_I8 = 9,
  GEMMLOGIC_TYPE_F8_FNUZ = 12,
  GEMMLOGIC_TYPE_BF8_FNUZ = 13,
  GEMMLOGIC_TYPE_F8 = 16,
  GEMMLOGIC_TYPE_BF8 = 17,
  GEMMLOGIC_TYPE_F6 = 20,
  GEMMLOGIC_TYPE_BF6 = 21,
  GEMMLOGIC_TYPE_F4 = 22
};

/* Those from F32_F16 on compute in f32, with the inputs converted as they say. */
enum {
  GEMMLOGIC_COMPUTE_F32,
  GEMMLOGIC_COMPUTE_XF32,
  GEMMLOGIC_COMPUTE_F64,
  GEMMLOGIC_COMPUTE_I32,
  GEMMLOGIC_COMPUTE_F16,
  GEMMLOGIC_COMPUTE_F32_F16,
  GEMMLOGIC_COMPUTE_F32_BF16,
  GEMMLOGIC_COMPUTE_F32_F8,
  GEMMLOGIC_COMPUTE_F32_BF8,
  GEMMLOGIC_COMPUTE_F32_F8_BF8,
  GEMMLOGIC_COMPUTE_F32_BF8_F8,
  GEMMLOGIC_COMPUTE_F32_F8_FNUZ,
  GEMMLOGIC_COMPUTE_F32_BF8_FNUZ,
  GEMMLOGIC_COMPUTE_F32_F8_BF8_FNUZ,
  GEMMLOGIC_COMPUTE_F32_BF8_F8_FNUZ
};

enum { GEMMLOGIC_OP_N, GEMMLOGIC_OP_T, GEMMLOGIC_OP_C };
enum { GEMMLOGIC_BIAS_SOURCE_D, GEMMLOGIC_BIAS_SOURCE_A, GEMMLOGIC_BIAS_SOURCE_B };

enum {
  GEMMLOGIC_ACTIVATION_NONE,
  GEMMLOGIC_ACTIVATION_RELU,
  GEMMLOGIC_ACTIVATION_GELU,
  GEMMLOGIC_ACTIVATION_SWISH,
  GEMMLOGIC_ACTIVATION_CLAMP,
  GEMMLOGIC_ACTIVATION_SIGMOID
};

/* The block modes name the elements that share a scale, and its type. */
enum {
  GEMMLOGIC_SCALE_NONE,
  GEMMLOGIC_SCALE_SCALAR,
  GEMMLOGIC_SCALE_VECTOR,
  GEMMLOGIC_SCALE_BLOCK32_E8,
  GEMMLOGIC_SCALE_BLOCK16_E8,
  GEMMLOGIC_SCALE_BLOCK32_F8,
  GEMMLOGIC_SCALE_BLOCK16_F8,
  GEMMLOGIC_SCALE_BLOCK32_E5M3,
  GEMMLOGIC_SCALE_BLOCK16_E5M3
};

enum {
  GEMMLOGIC_WITH_STRIDES = 1 << 0, /* Otherwise batches are packed. */
  GEMMLOGIC_WITH_BIAS = 1 << 1,
  GEMMLOGIC_WITH_GRADIENT = 1 << 2,
  GEMMLOGIC_WITH_E = 1 << 3,
  GEMMLOGIC_WITH_SCALE_C = 1 << 4,
  GEMMLOGIC_WITH_SCALE_D = 1 << 5,
  GEMMLOGIC_WITH_SCALE_ALPHA_VECTOR = 1 << 6,
  GEMMLOGIC_WITH_AMAX_D = 1 << 7,
  GEMMLOGIC_WITH_SWIZZLE_A = 1 << 8,
  GEMMLOGIC_WITH_SWIZZLE_B = 1 << 9,
  GEMMLOGIC_WITH_GROUP = 1 << 10, /* As the only member of a grouped GEMM. */
  GEMMLOGIC_WITH_POINTER_ARRAY = 1 << 11
};

/* One column-major GEMM: D is m by n. Zero it, then set the sizes, the batch and the four types. */
typedef struct gemmlogic_problem {
  uint32_t struct_size;
  uint32_t flags; /* GEMMLOGIC_WITH_* */
  /* One GEMM has a `batch` of 1. As in BLAS, 0 is a problem with nothing to compute: it can get a
   * solution, though not the one tuned for its size, and its plan has no launches. */
  int64_t m, n, k, batch;
  /* 0 stands for the rows of the stored matrix, and any other value below them is an error. */
  int64_t lda, ldb, ldc, ldd, lde;
  /* In elements; 0 gives every batch the same matrix. Only with GEMMLOGIC_WITH_STRIDES. */
  int64_t stride_a, stride_b, stride_c, stride_d, stride_e;
  uint64_t workspace;  /* Bytes on offer. */
  int32_t splitk, wgm; /* Overrides of GlobalSplitU and WorkGroupMapping; 0 is none. */
  uint8_t a_type, b_type, c_type, d_type;                        /* GEMMLOGIC_TYPE_* */
  uint8_t compute_input_a, compute_input_b, bias_type, aux_type; /* GEMMLOGIC_TYPE_* */
  uint8_t compute_type;                                          /* GEMMLOGIC_COMPUTE_* */
  uint8_t transpose_a, transpose_b;                              /* GEMMLOGIC_OP_* */
  uint8_t bias_source;                                           /* GEMMLOGIC_BIAS_SOURCE_* */
  uint8_t activation;                                            /* GEMMLOGIC_ACTIVATION_* */
  uint8_t scale_a, scale_b;                                      /* GEMMLOGIC_SCALE_* */
  uint8_t reserved;
} gemmlogic_problem;

/* ---- Solutions ---- */

/* A handle to copy freely. It and its strings are valid while its library, or a selector made from
 * that, is not freed. */
typedef struct gemmlogic_solution {
  uint64_t opaque[4];
} gemmlogic_solution;

/* Gives hipBLASLt's ranked answer to a request for one solution, or GEMMLOGIC_NOT_FOUND. */
gemmlogic_status gemmlogic_select(const gemmlogic_selector* selector,
                                  const gemmlogic_problem* problem, gemmlogic_solution* solution,
                                  gemmlogic_error* error);
/* Does the same, but falls back as hipBLASLt does where the ranked answer is empty: to a solution
 * that accepts the problem, which has GEMMLOGIC_SOLUTION_UNRANKED. hipBLASLt's own pick is then
 * arbitrary. Unless it is null, `pool_size` receives how many accept the problem, or 0 for a ranked
 * answer. */
gemmlogic_status gemmlogic_pick(const gemmlogic_selector* selector,
                                const gemmlogic_problem* problem, gemmlogic_solution* solution,
                                size_t* pool_size, gemmlogic_error* error);
/* Gives the ranked answer to a request for `capacity` solutions, which is at most 1024. `*count`
 * receives its length, which may be 0. */
gemmlogic_status gemmlogic_select_top(const gemmlogic_selector* selector,
                                      const gemmlogic_problem* problem,
                                      gemmlogic_solution* solutions, size_t capacity, size_t* count,
                                      gemmlogic_error* error);
/* Does what gemmlogic_select() does for each of `count` problems, which all have the `struct_size`
 * of the first. Each gets its status in `statuses`, and a zeroed solution unless that is OK. The
 * call returns the first status that is not, and `error` then names that problem. */
gemmlogic_status gemmlogic_select_batch(const gemmlogic_selector* selector,
                                        const gemmlogic_problem* problems, size_t count,
                                        gemmlogic_solution* solutions, gemmlogic_status* statuses,
                                        gemmlogic_error* error);
/* Lists the solutions that accept the problem, by file and position. `*count` receives how many do,
 * and `solutions` the first `capacity` of them. With a `capacity` of 0 it may be null. A kernel
 * that stands in several files is listed for each, with the same fingerprint. */
gemmlogic_status gemmlogic_select_all(const gemmlogic_selector* selector,
                                      const gemmlogic_problem* problem,
                                      gemmlogic_solution* solutions, size_t capacity, size_t* count,
                                      gemmlogic_error* error);
/* Returns what gemmlogic_select() would. With GEMMLOGIC_NOT_FOUND, `error` says what came closest
 * and what turned it down: the device, the problem's type, or a solution's condition. */
gemmlogic_status gemmlogic_why_not(const gemmlogic_selector* selector,
                                   const gemmlogic_problem* problem, gemmlogic_error* error);
/* Gives the first of the selector's solutions with this fingerprint, or GEMMLOGIC_NOT_FOUND. Unlike
 * an index, a fingerprint can be stored: it names the same kernel in later revisions of the
 * logic. */
gemmlogic_status gemmlogic_find(const gemmlogic_selector* selector, uint64_t fingerprint,
                                gemmlogic_solution* solution, gemmlogic_error* error);
/* Returns GEMMLOGIC_REFUSED, with the predicate that fails, unless the solution accepts the
 * problem. As in selection, an f32 solution may stand in for xf32. */
gemmlogic_status gemmlogic_check(const gemmlogic_selector* selector,
                                 const gemmlogic_solution* solution,
                                 const gemmlogic_problem* problem, gemmlogic_error* error);

enum {
  GEMMLOGIC_SOLUTION_PERSISTENT = 1 << 0, /* Its workgroups loop over tiles. */
  GEMMLOGIC_SOLUTION_STREAM_K = 1 << 1,
  GEMMLOGIC_SOLUTION_HANDWRITTEN = 1 << 2,
  GEMMLOGIC_SOLUTION_ESTIMATE = 1 << 3,      /* hipBLASLt might answer otherwise. */
  GEMMLOGIC_SOLUTION_CU_FALLBACK = 1 << 4,   /* Tuned for another CU count. */
  GEMMLOGIC_SOLUTION_XF32_FALLBACK = 1 << 5, /* An f32 kernel for an xf32 problem. */
  GEMMLOGIC_SOLUTION_UNRANKED = 1 << 6,      /* A fallback of gemmlogic_pick(). */
  GEMMLOGIC_SOLUTION_HOST = 1 << 7           /* Yours to launch by its name; it has no plan. */
};

typedef struct gemmlogic_solution_info {
  uint32_t struct_size;
  uint32_t flags; /* GEMMLOGIC_SOLUTION_* */
  uint64_t fingerprint;
  int64_t index; /* SolutionIndex, or an installed library's global index. */
  const char* kernel_name;
  const char* file; /* `file_size` bytes, with no NUL after them. */
  uint32_t file_size;
  uint32_t position; /* In that file's list of solutions. */
  int32_t macro_tile_m, macro_tile_n, depth_u;
  int32_t matrix_instruction[4]; /* m, n, k and blocks; zeros without one. */
  int32_t threads, wavefront_size;
  int32_t global_split_u; /* -1 is automatic. */
  int32_t workgroup_mapping;
  int32_t lds_bytes; /* 0 if not known. */
} gemmlogic_solution_info;

/* Fills `info` for a solution. It is an error if the solution is zeroed. */
gemmlogic_status gemmlogic_solution_describe(const gemmlogic_solution* solution,
                                             gemmlogic_solution_info* info, gemmlogic_error* error);
/* Gives the value of a tunable parameter by its name in the logic, or GEMMLOGIC_NOT_FOUND. Defaults
 * are applied, and the value is YAML, such as "[4, 4]". Those of a host kernel's own are named like
 * "HostParameters.unroll". */
gemmlogic_status gemmlogic_solution_parameter(const gemmlogic_solution* solution, const char* name,
                                              const char** value, gemmlogic_error* error);
/* Calls `visit` for each of them. Its strings last only for that call. */
gemmlogic_status gemmlogic_solution_parameters(const gemmlogic_solution* solution,
                                               void (*visit)(void* context, const char* name,
                                                             const char* value),
                                               void* context, gemmlogic_error* error);

/* ---- Launch plans ---- */

/* What one call passes beside its problem. Addresses are the GPU's, and are never read here. Those
 * that the problem does not use may be 0. */
typedef struct gemmlogic_operands {
  uint32_t struct_size;
  uint32_t seed; /* For stochastic rounding. */
  double alpha, beta;
  double activation[2]; /* Such as a clamp's bounds. */
  uint64_t a, b, c, d, e, bias;
  uint64_t scale_a, scale_b, scale_c, scale_d, scale_alpha_vector, amax_d;
  uint64_t workspace;    /* Of the problem's `workspace` bytes. */
  uint64_t synchronizer; /* Flags that are zero before a launch, and again after it. */
} gemmlogic_operands;

typedef struct gemmlogic_plan_info {
  uint32_t struct_size;
  uint32_t launch_count;       /* To be made in order on one stream. */
  uint64_t workspace_bytes;    /* Needed, which can be more than the problem offers. */
  uint64_t synchronizer_bytes; /* Needed. */
  const char* estimate;        /* Why hipBLASLt might pack other bytes, or null. */
} gemmlogic_plan_info;

enum {
  GEMMLOGIC_ROLE_BETA_ONLY,
  GEMMLOGIC_ROLE_MAIN,
  GEMMLOGIC_ROLE_CONVERSION,
  GEMMLOGIC_ROLE_REDUCTION
};

/* One kernel of a plan. Its pointers are valid until the plan is filled again or freed, and while
 * the solution is. */
typedef struct gemmlogic_launch {
  uint32_t struct_size;
  uint32_t role; /* GEMMLOGIC_ROLE_* */
  const char* kernel_name;
  const void* arguments; /* Packed, as HIP_LAUNCH_PARAM_BUFFER_POINTER takes them. */
  uint32_t argument_size;
  uint32_t workgroups[3];
  uint32_t workgroup_size[3];
  uint32_t cluster[3]; /* Workgroups that are launched together; mostly all ones. */
} gemmlogic_launch;

/* Room for the launches of one GEMM. Make it once and fill it for every call. */
typedef struct gemmlogic_plan gemmlogic_plan;

gemmlogic_status gemmlogic_plan_new(gemmlogic_plan** plan, gemmlogic_error* error);
void gemmlogic_plan_free(gemmlogic_plan* plan);

/* Plans any solution that serves the device and accepts the problem, whatever workspace that takes.
 * A failure leaves the plan with no launches. */
gemmlogic_status gemmlogic_plan_fill(gemmlogic_plan* plan, const gemmlogic_selector* selector,
                                     const gemmlogic_solution* solution,
                                     const gemmlogic_problem* problem,
                                     const gemmlogic_operands* operands, gemmlogic_plan_info* info,
                                     gemmlogic_error* error);
/* Gives launch number `index` of the plan, or GEMMLOGIC_REFUSED if the plan needs more workspace
 * than it was given. */
gemmlogic_status gemmlogic_plan_launch(const gemmlogic_plan* plan, uint32_t index,
                                       gemmlogic_launch* launch, gemmlogic_error* error);

#ifdef __cplusplus
}
#endif

#endif /* GEMMLOGIC_GEMMLOGIC_H_ */
