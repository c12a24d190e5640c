#define FE_INEXACT (1 << 25)
#define FE_DIVBYZERO (1 << 26)
#define FE_UNDERFLOW (1 << 27)
#define FE_OVERFLOW (1 << 28)
#define FE_INVALID (1 << 29)
#define FE_ALL_EXCEPT (0x1f << 25)

#define FE_TONEAREST 0
#define FE_TOWARDZERO 1
#define FE_UPWARD 2
#define FE_DOWNWARD 3

typedef unsigned fexcept_t;
typedef double fenv_t;
typedef double femode_t;
