# A coarse grid for the linear layers of a decoder: bf16 TN. The middle kernel is Stream-K.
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
  KernelNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT64x64x128_MI16x16x1_SN
  SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT64x64x128_MI16x16x1_SN_GSU1
  DepthU: 128
  LdsNumBytes: 32768
  MIWaveGroup: [2, 2]
  MIWaveTile: [2, 2]
  MacroTile0: 64
  MacroTile1: 64
  WorkGroup: [32, 8, 1]
- SolutionIndex: 1
  KernelNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT128x128x128_MI16x16x1_SN
  SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT128x128x128_MI16x16x1_SN_GSU1
  DepthU: 128
  LdsNumBytes: 65536
  MIWaveGroup: [2, 2]
  MIWaveTile: [4, 4]
  MacroTile0: 128
  MacroTile1: 128
  StreamK: 3
  WorkGroup: [32, 8, 1]
- SolutionIndex: 2
  KernelNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT256x256x64_MI16x16x1_SN
  SolutionNameMin: Cijk_Alik_Bljk_BBS_BH_UserArgs_MT256x256x64_MI16x16x1_SN_GSU1
  DepthU: 64
  LdsNumBytes: 65536
  MIWaveGroup: [2, 2]
  MIWaveTile: [8, 8]
  MacroTile0: 256
  MacroTile1: 256
  WorkGroup: [32, 8, 1]
IndexOrder: [2, 3, 0, 1]
# [M, N, batch, K], then [solution, GFLOP/s]
ExactLogic:
- - [2048, 128, 1, 4096]
  - [0, 0.0]
- - [2048, 4096, 1, 4096]
  - [1, 0.0]
- - [2048, 8192, 1, 4096]
  - [2, 0.0]
- - [8192, 128, 1, 4096]
  - [0, 0.0]
- - [8192, 512, 1, 4096]
  - [1, 0.0]
- - [8192, 8192, 1, 4096]
  - [2, 0.0]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: GridBased
