/* An SPE's problem-state registers, as spe_ps_area_get maps them. */
#pragma once

typedef struct spe_mssync_area {
  volatile unsigned int MFC_MSSync;
} spe_mssync_area_t;

/* A program may map these, but an access to them is an error. */
typedef struct spe_mfc_command_area spe_mfc_command_area_t;

typedef struct spe_spu_control_area {
  unsigned int : 32;
  volatile unsigned int SPU_Out_Mbox;
  unsigned int : 32;
  volatile unsigned int SPU_In_Mbox;
  unsigned int : 32;
  /* From the low byte: words in the outbound mailbox, room in the inbound one, words in the
   * interrupt mailbox. */
  volatile unsigned int SPU_Mbox_Stat;
  unsigned int : 32;
  volatile unsigned int SPU_RunCntl;
  unsigned int : 32;
  volatile unsigned int SPU_Status;
  unsigned int __gap[3];
  volatile unsigned int SPU_NPC;
} spe_spu_control_area_t;

typedef struct spe_sig_notify_1_area {
  unsigned int __gap[3];
  volatile unsigned int SPU_Sig_Notify_1;
} spe_sig_notify_1_area_t;

typedef struct spe_sig_notify_2_area {
  unsigned int __gap[3];
  volatile unsigned int SPU_Sig_Notify_2;
} spe_sig_notify_2_area_t;
