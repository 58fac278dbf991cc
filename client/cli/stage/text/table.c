#include "text/table.h"

#include "base/text.h"
#include "language/pattern.h"

void table_print(Buffer *out, Slice rows) {
    size_t widths[TABLE_COLUMNS_MAX] = {0};
    Slice cell;
    for (Slice rest = rows, row; next_part(&rest, '\n', &row);) {
        for (size_t i = 0; i < TABLE_COLUMNS_MAX && next_part(&row, '\t', &cell); i++) {
            widths[i] = MAX_OF(widths[i], text_width(cell));
        }
    }
    for (Slice row; next_part(&rows, '\n', &row); buffer_printf(out, "\n")) {
        for (size_t i = 0; i < TABLE_COLUMNS_MAX && next_part(&row, '\t', &cell); i++) {
            buffer_printf(out, "%.*s%*s", SLICE_ARGS(cell),
                          row.size ? (int)(widths[i] + 2 - text_width(cell)) : 0, "");
        }
    }
}
