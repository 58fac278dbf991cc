// A letter is the cell "l/NUMBER" of its mailbox: its section, and then its sender's generation
// u64, unless that is 0. The number has 19 digits, to sort by.
#include "mail/mailbox.h"

#include "proto/codec.h"

#include <inttypes.h>

#define LETTER_PREFIX "l/"

static void release_letters(void *state) {
    Letters *letters = state;
    LIST_EACH (i, *letters) {
        buffer_free(&letters->at[i].section);
    }
    free(letters->at);
}

static const AttachmentType LETTERS = {sizeof(Letters), release_letters};

Letters *mailbox_letters(Owner *mailbox) {
    return attachment_get(&mailbox->attachments, &LETTERS);
}

WireLetter letter_read(const Letter *letter) {
    Section section;
    Reason reason = wire_get(&(Reader){.rest = buffer_slice(&letter->section)}, &section);
    REQUIRE(reason == REASON_OK && section.type == SECTION_LETTER);
    return section.letter;
}

typedef struct {
    char text[24];
} LetterKey;

static Slice key_of(LetterKey *room, int64_t number) {
    snprintf(room->text, sizeof room->text, "%" PRId64, number);
    return slice_of(room->text);
}

Container *mailbox_find_stacks(const Owner *mailbox, int64_t number) {
    if (mailbox->inventory == NULL) {
        return NULL;
    }
    Container *stacks = inventory_container(mailbox->inventory, key_of(&(LetterKey){0}, number));
    return stacks && stacks->held.stacks ? stacks : NULL;
}

Container *mailbox_make_stacks(Owner *mailbox, int64_t number) {
    REQUIRE(number > mailbox->last_container);
    return inventory_keep_container(mailbox->inventory, key_of(&(LetterKey){0}, number));
}

// One with no section is deleted.
static void save_letter(Engine *engine, Owner *mailbox, const Letter *letter) {
    char name[24];
    snprintf(name, sizeof name, "%019" PRId64, letter->number);
    Buffer value = {0};
    buffer_append(&value, buffer_slice(&letter->section));
    if (value.size && letter->sender_generation) {
        buffer_put(&value, (uint64_t)letter->sender_generation, 8);
    }
    owner_save_cell(engine, mailbox, LETTER_PREFIX, (Cell){slice_of(name), buffer_slice(&value)});
    buffer_free(&value);
}

void mailbox_add(Engine *engine, Owner *mailbox, const WireLetter *letter,
                 int64_t sender_generation) {
    REQUIRE(letter->number == mailbox->last_container + 1);
    Letter added = {++mailbox->last_container, .sender_generation = sender_generation};
    wire_put(&added.section, &(Section){.type = SECTION_LETTER, .letter = *letter});
    Letters *letters = mailbox_letters(mailbox);
    LIST_ADD(*letters, added);
    save_letter(engine, mailbox, &added);
}

void mailbox_forget_sender(Engine *engine, Owner *mailbox, Letter *letter) {
    int64_t unix_ms = letter_read(letter).unix_ms;
    letter->section.size = 0;
    WIRE_PUT(&letter->section, LETTER, letter, letter->number, unix_ms,
             .sender = slice_of(ERASED_NAME));
    letter->sender_generation = INT64_MAX; // so it is nobody's, even if a player has that name
    save_letter(engine, mailbox, letter);
}

bool mailbox_next_saved_sender(Reader *cells, Slice *sender, int64_t *generation) {
    for (Cell cell; cell_next(cells, &cell);) {
        Section section;
        Reader value = reader_of(cell.value);
        if (slice_starts_with(cell.name, LETTER_PREFIX) && !wire_get(&value, &section) &&
            section.type == SECTION_LETTER) {
            *sender = section.letter.sender;
            *generation = cell_number(value.rest);
            return true;
        }
    }
    return false;
}

void mailbox_drop_empty_letters(Engine *engine, Owner *owner) {
    if (owner_kind(owner) != OWNER_MAILBOX) {
        return;
    }
    Letters *letters = mailbox_letters(owner);
    size_t kept = 0;
    LIST_EACH (i, *letters) {
        Letter letter = letters->at[i];
        if (mailbox_find_stacks(owner, letter.number)) {
            letters->at[kept++] = letter;
        } else {
            buffer_free(&letter.section);
            save_letter(engine, owner, &letter);
        }
    }
    letters->count = kept;
    inventory_drop_drained(owner->inventory);
}

static bool read_letter(Engine *engine, Owner *mailbox, Cell cell) {
    (void)engine;
    Section section;
    Reader reader = reader_of(cell.value);
    if (wire_get(&reader, &section) || section.type != SECTION_LETTER) {
        return false;
    }
    Letter letter = {section.letter.number, .sender_generation = cell_number(reader.rest)};
    buffer_append(&letter.section, (Slice){cell.value.data, cell.value.size - reader.rest.size});
    Letters *letters = mailbox_letters(mailbox);
    LIST_ADD(*letters, letter);
    return true;
}

static void save_all_letters(Engine *engine, Owner *owner) {
    const Letters *letters = attachment_find(&owner->attachments, &LETTERS);
    for (size_t i = 0; letters && i < letters->count; i++) {
        save_letter(engine, owner, &letters->at[i]);
    }
}

const OwnerCells LETTER_CELLS[] = {{LETTER_PREFIX, read_letter, save_all_letters}, {0}};
