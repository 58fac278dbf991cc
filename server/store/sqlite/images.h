// The table of documents' images, read so that damage never passes for absence.
//
// A row has a checksum, but a damaged index just answers "no row". So the keys have two indexes,
// which share no page. A key is absent only if neither has it, and a scan walks both in step. While
// either is sound, every document is still found. Format 1 has one index, and the table stands in
// for its twin.
#ifndef COFFER_IMAGES_H
#define COFFER_IMAGES_H

#include "sqlite/database.h"

typedef enum { IMAGE_ABSENT, IMAGE_SOUND, IMAGE_DAMAGED } ImageState;

typedef struct {
    ImageState state;
    int64_t row;  // 0 if there is none
    Buffer cells; // as they were found
} Image;

typedef struct Images Images;

// NULL on failure. The second accepts NULL.
Images *images_open(sqlite3 *db, int64_t format, Problem *problem);
void images_close(Images *images);

// A call that returns false has met an error of the system's, or is a write that met damage.
// The image's buffer is used again.
bool images_read(Images *images, Slice key, Image *image, Problem *problem);
// Replaces the image that was read. With no cells, it deletes that.
bool images_write(Images *images, Slice key, const Image *old, Slice cells, Problem *problem);
// Deletes some of those whose time is up.
bool images_drop_expired(Images *images, int64_t clock_ms, Problem *problem);

// Returns false if, the keys coming in order, it wants no more.
typedef bool ImageVisitor(void *context, Slice key, const Image *image, bool is_in_order);

bool images_scan(Images *images, const KeyRange *range, ImageVisitor *visit, void *context,
                 Problem *problem);
// Checks the next few rows and their entries in both indexes, in turn and without end, so that
// damage is found before anyone needs the document. It visits those that are damaged.
void images_scrub(Images *images, int64_t rows, ImageVisitor *visit, void *context);

// Whether any call since the last of these has met damage to the indexes or the table itself.
bool images_take_structure_damage(Images *images);
// Likewise, whether SQLite has called the file malformed. It then refuses to commit the
// transaction.
bool images_take_corruption(Images *images);

#endif
