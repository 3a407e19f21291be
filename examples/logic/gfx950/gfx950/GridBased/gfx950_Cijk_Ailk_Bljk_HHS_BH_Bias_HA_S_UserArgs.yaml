# f16 NN for a whole MI350X or MI355X, searched with a KD-tree. The last kernel is Stream-K.
MinimumRequiredVersion: 5.0.0
ScheduleName: gfx950
ArchitectureName: gfx950
CUCount: 256
DeviceNames: [Device 75a0]
UseKdTree: true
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
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x64_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x64_MI16x16x1_SN_GSU1
  DepthU: 64
  LdsNumBytes: 32768
  MIWaveGroup: [2, 2]
  MIWaveTile: [2, 2]
  MacroTile0: 64
  MacroTile1: 64
  WorkGroup: [32, 8, 1]
- SolutionIndex: 1
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x128x64_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x128x64_MI16x16x1_SN_GSU1
  DepthU: 64
  LdsNumBytes: 65536
  MIWaveGroup: [2, 2]
  MIWaveTile: [4, 4]
  MacroTile0: 128
  MacroTile1: 128
  WorkGroup: [32, 8, 1]
- SolutionIndex: 2
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x256x64_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x256x64_MI16x16x1_SN_GSU1
  DepthU: 64
  LdsNumBytes: 131072
  MIWaveGroup: [2, 2]
  MIWaveTile: [8, 8]
  MacroTile0: 256
  MacroTile1: 256
  WorkGroup: [32, 8, 1]
- SolutionIndex: 3
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x128x128_MI16x16x1_SN_SK3
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x128x128_MI16x16x1_SN_SK3_GSU1
  DepthU: 128
  LdsNumBytes: 131072
  MIWaveGroup: [2, 2]
  MIWaveTile: [4, 4]
  MacroTile0: 128
  MacroTile1: 128
  StreamK: 3
  WorkGroup: [32, 8, 1]
IndexOrder: [2, 3, 0, 1]
# [M, N, batch, K], then [solution, GFLOP/s]
ExactLogic:
- - [256, 256, 1, 1024]
  - [0, 0.0]
- - [256, 256, 1, 32768]
  - [3, 0.0]
- - [256, 8192, 1, 1024]
  - [1, 0.0]
- - [2048, 2048, 1, 1024]
  - [1, 0.0]
- - [2048, 2048, 1, 32768]
  - [3, 0.0]
- - [8192, 256, 1, 1024]
  - [1, 0.0]
- - [8192, 8192, 1, 1024]
  - [2, 0.0]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: GridBased
