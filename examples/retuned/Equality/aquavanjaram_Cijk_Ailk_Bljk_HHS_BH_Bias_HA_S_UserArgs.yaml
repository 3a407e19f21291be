# examples/retuned is examples/logic/aquavanjaram/gfx942 after a tuning change, for `diff`.
# Here the second size has a faster kernel, and the first has been dropped with its kernel.
- {MinimumRequiredVersion: 5.0.0}
- aquavanjaram
- gfx942
- [Device 74a1]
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
    KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT192x128x32_MI16x16x1_SN
    SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT192x128x32_MI16x16x1_SN_GSU1
    DepthU: 32
    EnableMatrixInstruction: true
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    LdsNumBytes: 20480
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIInputPerThread: 4
    MIWaveGroup: [2, 2]
    MIWaveTile: [6, 4]
    MacroTile0: 192
    MacroTile1: 128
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
    WorkGroupMappingXCC: 8
- [2, 3, 0, 1]
# [M, N, batch, K], then [solution, GFLOP/s]
- - - [6144, 2048, 1, 1024]
    - [0, 503000.0]
- null
- null
- DeviceEfficiency
- Equality
