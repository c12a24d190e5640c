/* Gathers an SPU program's data at the bottom of its local store. Code stays outside. The model
   maps the SPE's own memory over the whole window, and forbids access to the page below it. */
SECTIONS {
  .lockstep.image : {
    __lockstep_constructors = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    __lockstep_destructors = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
    __lockstep_destructors_end = .;
    __lockstep_stack_sizes = .;
    KEEP(*(.lockstep.stack))
    __lockstep_stack_sizes_end = .;
  }
  .lockstep.data ALIGN(CONSTANT(MAXPAGESIZE)) + CONSTANT(MAXPAGESIZE) : {
    __lockstep_local_store = .;
    . += 128;  /* No object has the address 0. */
    PROVIDE("_etext.cell" = .);
    *(.rodata.cell .data.cell)
    PROVIDE("_edata.cell" = .);
  }
  .lockstep.bss : {
    *(.bss.cell COMMON)
    __lockstep_data_end = ALIGN(16);
    PROVIDE("_end.cell" = ALIGN(16));
    . = ABSOLUTE(__lockstep_local_store) + 0x100000;  /* Room for the window. */
  }
  /* The loader keeps the gap before this, so that any other address of 32 bits faults. */
  .lockstep.end __lockstep_local_store + 0x100000000 (NOLOAD) : { . += 1; }
}
INSERT AFTER .bss;

ASSERT(__lockstep_data_end - __lockstep_local_store <= 0x40000,
       "the SPU program's data exceeds the 256 KB of the local store")

ASSERT(DEFINED("__lockstep_call_main.cell"), "the SPU program has no main")

VERSION { { global: __lockstep_image; local: *; }; }
