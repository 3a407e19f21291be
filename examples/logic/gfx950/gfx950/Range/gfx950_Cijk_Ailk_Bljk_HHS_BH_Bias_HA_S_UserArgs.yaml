# Skinny problems go to one kernel, whatever M and K are. A bound of -1 is none.
MinimumRequiredVersion: 5.0.0
ScheduleName: gfx950
ArchitectureName: gfx950
CUCount: 256
DeviceNames: [Device 75a0]
ProblemType:
  Activation: true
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
DefaultSolution:
  EnableMatrixInstruction: true
  GlobalReadVectorWidthA: 1
  GlobalReadVectorWidthB: 1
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
  WorkGroupMappingXCC: 8
Solutions:
- SolutionIndex: 0
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x16x128_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x16x128_MI16x16x1_SN_GSU2
  DepthU: 128
  GlobalSplitU: 2
  LdsNumBytes: 73728
  MIWaveGroup: [4, 1]
  MIWaveTile: [2, 1]
  MacroTile0: 128
  MacroTile1: 16
  WorkGroup: [64, 4, 1]
IndexOrder: [0, 1, 2, 3, 4, 5, 6, 7]
# [M low, high, N low, high, batch low, high, K low, high], then [solution, GFLOP/s]
ExactLogic:
- - [512, -1, 1, 16, 1, 1, 64, -1]
  - [0, 0.0]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: Range
