# One size tuned on MI300A. Every other size falls back on the logic in ../../gfx942.
- {MinimumRequiredVersion: 5.0.0}
- aquavanjaram
- {Architecture: gfx942, CUCount: 228}
- [Device 74a0]
- Activation: true
  ActivationType: hipblaslt_all
  Batched: true
  BiasDataTypeList: [0, 4]
  ComputeDataType: 0
  DataType: 4
  DestDataType: 4
  HighPrecisionAccumulate: true
  OperationType: GEMM
  SupportUserArgs: true
  TransposeA: false
  TransposeB: false
  UseBias: 1
- - SolutionIndex: 0
    KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT192x192x64_MI16x16x1_SN
    SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT192x192x64_MI16x16x1_SN_GSU1
    DepthU: 64
    EnableMatrixInstruction: true
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    LdsNumBytes: 49152
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIInputPerThread: 4
    MIWaveGroup: [2, 2]
    MIWaveTile: [6, 6]
    MacroTile0: 192
    MacroTile1: 192
    MatrixInstB: 1
    MatrixInstBM: 1
    MatrixInstBN: 1
    MatrixInstK: 16
    MatrixInstM: 16
    MatrixInstN: 16
    MatrixInstruction: [16, 16, 16, 1]
    NumThreads: 256
    Valid: true
    WavefrontSize: 64
    WorkGroup: [32, 8, 1]
    WorkGroupMappingXCC: 2
- [2, 3, 0, 1]
# [M, N, batch, K], then [solution, GFLOP/s]
- - - [4096, 4096, 1, 4096]
    - [0, 423000.0]
- null
- null
- DeviceEfficiency
- Equality
