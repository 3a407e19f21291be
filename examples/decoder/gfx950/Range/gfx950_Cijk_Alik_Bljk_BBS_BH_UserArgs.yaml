# Every step of up to 32 tokens, for layers with 4096 inputs or more.
MinimumRequiredVersion: 5.0.0
ScheduleName: gfx950
ArchitectureName: gfx950
CUCount: null
DeviceNames: [Device 75a0]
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
  MIBlock: [16, 16, 32, 1, 1, 1]
  MIInputPerThread: 8
  MatrixInstB: 1
  MatrixInstBM: 1
  MatrixInstBN: 1
  MatrixInstK: 32
  MatrixInstM: 16
  MatrixInstN: 16
  MatrixInstruction: [16, 16, 32, 1]
  NumThreads: 256
  Valid: true
  WavefrontSize: 64
Solutions:
- SolutionIndex: 0
  KernelNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT64x32x256_MI16x16x1_SN
  SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT64x32x256_MI16x16x1_SN_GSU8
  DepthU: 256
  GlobalSplitU: 8
  LdsNumBytes: 49152
  MIWaveGroup: [4, 1]
  MIWaveTile: [1, 2]
  MacroTile0: 64
  MacroTile1: 32
  WorkGroup: [64, 4, 1]
IndexOrder: [0, 1, 2, 3, 4, 5, 6, 7]
# [M low, high, N low, high, batch low, high, K low, high], then [solution, GFLOP/s]
ExactLogic:
- - [1024, -1, 1, 32, 1, 1, 4096, -1]
  - [0, 0.0]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: Range
