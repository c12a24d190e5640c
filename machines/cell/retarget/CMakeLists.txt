lockstep_layer(lockstep-cell-retarget
  calls.cpp floats.cpp memory.cpp retarget.cpp symbols.cpp variables.cpp
  USES lockstep-llvm)
