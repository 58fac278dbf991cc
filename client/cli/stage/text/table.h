// Rows of text, printed in columns as wide as their widest cell.
#ifndef COFFER_COLUMNS_H
#define COFFER_COLUMNS_H

#include "base/bytes.h"

enum { TABLE_COLUMNS_MAX = 8 };

// The rows are lines with tabs between their cells.
void table_print(Buffer *out, Slice rows);

#endif
