# f16 NN for every gfx942. All but the first kernel spread their workgroups over 8 XCCs, which
# 228 CUs do not divide: try `coverage --device mi300a --behavior mi300a-xcc=off`.
MinimumRequiredVersion: 5.0.0
ScheduleName: aquavanjaram
ArchitectureName: gfx942
CUCount: null
DeviceNames: [Device 74a1]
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
  WorkGroupMappingXCC: 8
Solutions:
- SolutionIndex: 0
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT32x32x64_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT32x32x64_MI16x16x1_SN_GSU1
  DepthU: 64
  LdsNumBytes: 16384
  MIWaveGroup: [2, 2]
  MIWaveTile: [1, 1]
  MacroTile0: 32
  MacroTile1: 32
  WorkGroup: [32, 8, 1]
  WorkGroupMappingXCC: 1
- SolutionIndex: 1
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x64_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x64_MI16x16x1_SN_GSU1
  DepthU: 64
  LdsNumBytes: 32768
  MIWaveGroup: [2, 2]
  MIWaveTile: [2, 2]
  MacroTile0: 64
  MacroTile1: 64
  WorkGroup: [32, 8, 1]
- SolutionIndex: 2
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x128_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT64x64x128_MI16x16x1_SN_GSU4
  DepthU: 128
  GlobalSplitU: 4
  LdsNumBytes: 65536
  MIWaveGroup: [2, 2]
  MIWaveTile: [2, 2]
  MacroTile0: 64
  MacroTile1: 64
  WorkGroup: [32, 8, 1]
- SolutionIndex: 3
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x128x64_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x128x64_MI16x16x1_SN_GSU1
  DepthU: 64
  LdsNumBytes: 65536
  MIWaveGroup: [2, 2]
  MIWaveTile: [4, 4]
  MacroTile0: 128
  MacroTile1: 128
  WorkGroup: [32, 8, 1]
- SolutionIndex: 4
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x128x32_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x128x32_MI16x16x1_SN_GSU1
  DepthU: 32
  LdsNumBytes: 49152
  MIWaveGroup: [2, 2]
  MIWaveTile: [8, 4]
  MacroTile0: 256
  MacroTile1: 128
  WorkGroup: [32, 8, 1]
- SolutionIndex: 5
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x256x32_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT256x256x32_MI16x16x1_SN_GSU1
  DepthU: 32
  LdsNumBytes: 65536
  MIWaveGroup: [2, 2]
  MIWaveTile: [8, 8]
  MacroTile0: 256
  MacroTile1: 256
  WorkGroup: [32, 8, 1]
- SolutionIndex: 6
  KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x16x128_MI16x16x1_SN
  SolutionNameMin: Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs_MT128x16x128_MI16x16x1_SN_GSU1
  DepthU: 128
  LdsNumBytes: 36864
  MIWaveGroup: [4, 1]
  MIWaveTile: [2, 1]
  MacroTile0: 128
  MacroTile1: 16
  WorkGroup: [64, 4, 1]
IndexOrder: [2, 3, 0, 1]
# [M, N, batch, K], then [solution, GFLOP/s]
ExactLogic:
- - [128, 16, 1, 1024]
  - [0, 0.0]
- - [128, 128, 1, 1024]
  - [0, 0.0]
- - [128, 128, 1, 16384]
  - [2, 0.0]
- - [128, 1024, 1, 1024]
  - [1, 0.0]
- - [128, 8192, 1, 1024]
  - [3, 0.0]
- - [1024, 16, 1, 1024]
  - [6, 0.0]
- - [1024, 128, 1, 1024]
  - [1, 0.0]
- - [1024, 128, 1, 16384]
  - [2, 0.0]
- - [1024, 1024, 1, 1024]
  - [3, 0.0]
- - [1024, 8192, 1, 1024]
  - [4, 0.0]
- - [8192, 16, 1, 1024]
  - [6, 0.0]
- - [8192, 128, 1, 1024]
  - [3, 0.0]
- - [8192, 1024, 1, 1024]
  - [4, 0.0]
- - [8192, 8192, 1, 1024]
  - [5, 0.0]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: GridBased
