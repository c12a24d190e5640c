// Clang 19 finishes with AVX-512 masks that come from the length of a partial strip.
//
// RUN: env CXX=clang++-19 timeout 200 lockstep build --target avx512 %s -o %t

plural int x[9];
int totals[9];

int main(int argc, char **argv) {
  int i;
  for (i = 0; i < 9; i++) x[i] = iproc * i;
  for (i = 0; i < argc; i++) totals[i] = reduceAdd32(x[i]);
  return totals[0];
}
