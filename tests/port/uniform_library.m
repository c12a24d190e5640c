// The singular C library gives the same in a port as under lockstep, where the host's own would not.
//
// RUN: %S/Inputs/same-output %t -w --pes 4x4 %s
#include <math.h>
#include <stdio.h>
#include <string.h>

double (*functions[])() = {sin, &cbrt, fabs};
int (*print)(const char *, ...) = printf;

int main(void) {
  char text[200] = "overlap";
  double zero = atof("0");
  int i;
  for (i = 1; i < 400; i++) printf("%a %a %a\n", functions[i % 3](i * 0.37), pow(i, 0.3), log10(i + 0.1));
  printf("%f %f\n", zero / zero, -(zero / zero));
  for (i = 0; i < 4; i++) strcat(text, text);
  strcpy(text + 3, text);
  memcpy(text + 1, text, 64);
  print("%s\n", text);
  return 0;
}
