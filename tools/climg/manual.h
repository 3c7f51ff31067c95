/* The help and the man page, both printed from the tables of commands and steps. */
#ifndef CLIMG_CLI_MANUAL_H
#define CLIMG_CLI_MANUAL_H

#include "command.h"
#include "help.h"
#include "step.h"

void manual_command(const manual_style *style, const command *c);
void manual_step(const manual_style *style, const step_type *type);
void manual_overview(void);
void manual_man_page(void);

#endif
