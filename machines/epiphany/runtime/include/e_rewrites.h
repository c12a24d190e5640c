/* What e-gcc's rewrites call. It includes this file in every unit. */
#if !defined LOCKSTEP_E_REWRITES_H && !defined __ASSEMBLER__
#define LOCKSTEP_E_REWRITES_H

#include "e_instructions.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The pointer for an address, and the address of a pointer, as integers. */
unsigned long __e_pointer(unsigned long long address);
unsigned long __e_address(const volatile void* pointer);
/* Gives the pointer at `offset` in `object` its address. */
void __e_convert_in_place(const volatile void* object, unsigned offset);
/* What C++ code is to store at `place` for the pointer, as an integer. */
unsigned long __e_stored(const volatile void* place, const volatile void* pointer);

void __e_step(void);         /* A pass through a loop that counts. */
void __e_waiting_step(void); /* A pass through a loop that may wait for another core. */
void __e_forever(void);      /* while (1); */

/* Instructions */
void __e_idle(void);
void __e_trap(void);
void __e_enable_interrupts(int enabled);
unsigned __e_read_register(unsigned address);
void __e_write_register(unsigned address, unsigned value);

/* Attributes */
void __e_attach(unsigned irq, void (*handler)(void));
int __e_hold_interrupts(void);
void __e_restore_interrupts(const int* were_enabled);

/* The board's C library has smaller forms of these, without floating point. */
#define iprintf printf
#define siprintf sprintf
#define sniprintf snprintf

#ifdef __cplusplus
}
#endif

#endif
