// A program may map the MFC's registers, as many do along with the others, but may not use them.
// RUN: %cell-build && not %t 2>&1 | FileCheck %s
#include "program.h"

#ifdef __SPU__
int main(void) { return 0; }
#else
int main(void) {
  spe_mfc_command_area_t* area = spe_ps_area_get(load(SPE_MAP_PS), SPE_MFC_COMMAND_AREA);
  EXPECT(area != NULL);
  // CHECK: error: {{.*}}SPE_MFC_COMMAND_AREA is not modelled
  ((volatile unsigned*)area)[1] = 0;
  return 0;
}
#endif
