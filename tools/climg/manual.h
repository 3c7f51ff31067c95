/* The help and the man page, both printed from the tables of commands and steps. */
#ifndef CLIMG_CLI_MANUAL_H
#define CLIMG_CLI_MANUAL_H

#include "catalog/op.h"
#include "command.h"
#include "help.h"

void manual_command(const manual_style *style, const command *c);
void manual_step(const manual_style *style, const operation *type);
void manual_overview(void);
void manual_man_page(void);

#endif
