// Brings the documents of an earlier format to the present one.
#ifndef COFFER_UPGRADE_H
#define COFFER_UPGRADE_H

#include "maintenance/edit.h"

// Does nothing to a store that has the present format. A damaged document stays as it is.
void upgrade_store(Edit *edit);
// An editor that does only that. It borrows the reporter.
Editor upgrade_editor(Reporter *reporter);

#endif
