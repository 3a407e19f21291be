# Sizes of a 70B decoder on eight GPUs, for steps of 32 and of 4096 tokens.
MinimumRequiredVersion: 5.0.0
ScheduleName: aquavanjaram
ArchitectureName: gfx942
CUCount: null
DeviceNames: [Device 74a1]
ProblemType:
  Batched: true
  ComputeDataType: 0
  DataType: 7
  DestDataType: 7
  HighPrecisionAccumulate: true
  OperationType: GEMM
  SupportUserArgs: true
  TransposeA: true
  TransposeB: false
DefaultSolution:
  EnableMatrixInstruction: true
  GlobalReadVectorWidthA: 8
  GlobalReadVectorWidthB: 8
  MFMA_BF16_1K: true
  MIBlock: [16, 16, 16, 1, 1, 1]
  MIInputPerThread: 4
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
Solutions:
- SolutionIndex: 0
  KernelNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT64x32x128_MI16x16x1_SN
  SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT64x32x128_MI16x16x1_SN_GSU8
  DepthU: 128
  GlobalSplitU: 8
  LdsNumBytes: 24576
  MIWaveGroup: [4, 1]
  MIWaveTile: [1, 2]
  MacroTile0: 64
  MacroTile1: 32
  WorkGroup: [64, 4, 1]
- SolutionIndex: 1
  KernelNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT256x192x64_MI16x16x1_SN
  SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT256x192x64_MI16x16x1_SN_GSU1
  DepthU: 64
  LdsNumBytes: 57344
  MIWaveGroup: [2, 2]
  MIWaveTile: [8, 6]
  MacroTile0: 256
  MacroTile1: 192
  WorkGroup: [32, 8, 1]
IndexOrder: [2, 3, 0, 1]
# [M, N, batch, K], then [solution, GFLOP/s]
ExactLogic:
- - [1280, 32, 1, 8192]
  - [0, 0.0]
- - [7168, 32, 1, 8192]
  - [0, 0.0]
- - [7168, 4096, 1, 8192]
  - [1, 0.0]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: Equality
