// PEs that have nothing to do still keep a loop going when all the others have broken out of it.
//
// RUN: %check-output --pes 4x4
// CHECK: 1

int main(void) {
  plural int left = iproc & 1;
  int n;
  for (n = 0; globalor(left > 0) && n < 3; n++)
    if (left > 0) {
      left--;
      if (iproc & 1) break;
    }
  printf("%d\n", n);
  return 0;
}
