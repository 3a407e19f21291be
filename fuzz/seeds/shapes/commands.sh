    120 hipblaslt-bench --grouped_gemm -m 8 -n 1 -k 32 -m 16 -n 2
hipblaslt-bench -m 2 \
  -n "3" 2>&1 | tee log
rocblas-bench -f gemm_batched_ex -m 3 -n 4 -k 5 --a_type h --b_type h --c_type h --d_type h --compute_type s
