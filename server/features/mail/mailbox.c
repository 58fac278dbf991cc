// A letter is the cell "l/NUMBER" of its mailbox: its section, its sender's generation u64 and its
// end u64, of which zeros at the end are left out. The number has 19 digits, to sort by.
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

bool mailbox_can_claim(Owner *mailbox, int64_t number, int64_t now_ms) {
    const Letters *letters = mailbox_letters(mailbox);
    LIST_EACH (i, *letters) {
        if (letters->at[i].number == number && letter_is_expired(&letters->at[i], now_ms)) {
            return false;
        }
    }
    return mailbox_find_stacks(mailbox, number) != NULL;
}

void mail_load_add(MailLoad *load, const Owner *mailbox, const Letter *letter) {
    const Container *stacks = mailbox_find_stacks(mailbox, letter->number);
    load->letters++;
    load->stacks += stacks ? stacks->held.stacks : 0;
    load->data_bytes += stacks ? stacks->held.data_bytes : 0;
}

MailLoad mailbox_load(Owner *mailbox) {
    if (mailbox->inventory == NULL) {
        return (MailLoad){0};
    }
    return (MailLoad){(int64_t)mailbox_letters(mailbox)->count,
                      inventory_stacks(&CONFIRMED, mailbox->inventory),
                      inventory_data_bytes(&CONFIRMED, mailbox->inventory)};
}

MailLoad mailbox_expired_load(Owner *mailbox, int64_t now_ms) {
    const Letters *letters = mailbox_letters(mailbox);
    MailLoad load = {0};
    LIST_EACH (i, *letters) {
        if (letter_is_expired(&letters->at[i], now_ms)) {
            mail_load_add(&load, mailbox, &letters->at[i]);
        }
    }
    return load;
}

MailLoad mailbox_live_load(Owner *mailbox, int64_t now_ms) {
    MailLoad all = mailbox_load(mailbox);
    MailLoad expired = mailbox_expired_load(mailbox, now_ms);
    return (MailLoad){all.letters - expired.letters, all.stacks - expired.stacks,
                      all.data_bytes - expired.data_bytes};
}

// All but its bytes.
static Letter letter_of(const WireLetter *letter, int64_t sender_generation, int64_t ends_ms) {
    return (Letter){letter->number, .sender_generation = sender_generation, .ends_ms = ends_ms,
                    .is_players = letter->sender.size > 0, .is_returned = letter->is_returned};
}

// One with no section is deleted.
static void save_letter(Engine *engine, Owner *mailbox, const Letter *letter) {
    char name[24];
    snprintf(name, sizeof name, "%019" PRId64, letter->number);
    Buffer value = {0};
    buffer_append(&value, buffer_slice(&letter->section));
    if (value.size && (letter->sender_generation || letter->ends_ms)) {
        buffer_put(&value, (uint64_t)letter->sender_generation, 8);
    }
    if (value.size && letter->ends_ms) {
        buffer_put(&value, (uint64_t)letter->ends_ms, 8);
    }
    owner_save_cell(engine, mailbox, LETTER_PREFIX, (Cell){slice_of(name), buffer_slice(&value)});
    buffer_free(&value);
}

void mailbox_add(Engine *engine, Owner *mailbox, const WireLetter *letter,
                 int64_t sender_generation, int64_t ends_ms) {
    REQUIRE(letter->number == mailbox->last_container + 1);
    mailbox->last_container++;
    Letter added = letter_of(letter, sender_generation, ends_ms);
    wire_put(&added.section, &(Section){.type = SECTION_LETTER, .letter = *letter});
    Letters *letters = mailbox_letters(mailbox);
    LIST_ADD(*letters, added);
    save_letter(engine, mailbox, &added);
}

void mailbox_keep_letter(Engine *engine, Owner *mailbox, int64_t number) {
    Letters *letters = mailbox_letters(mailbox);
    LIST_EACH (i, *letters) {
        if (letters->at[i].number == number) {
            letters->at[i].ends_ms = 0;
            save_letter(engine, mailbox, &letters->at[i]);
        }
    }
}

void mailbox_forget_sender(Engine *engine, Owner *mailbox, Letter *letter) {
    int64_t unix_ms = letter_read(letter).unix_ms;
    letter->section.size = 0;
    WIRE_PUT(&letter->section, LETTER, letter, letter->number, unix_ms,
             .sender = slice_of(ERASED_NAME));
    letter->sender_generation = INT64_MAX; // so it is nobody's, even if a player has that name
    save_letter(engine, mailbox, letter);
}

// The letter's bytes are left to the caller: `size` of them. False if the value is no letter.
static bool decode_letter(Slice value, Section *section, Letter *letter, size_t *size) {
    Reader reader = reader_of(value);
    if (wire_get(&reader, section) || section->type != SECTION_LETTER) {
        return false;
    }
    *size = value.size - reader.rest.size;
    int64_t ends_ms = reader.rest.size > 8 ? cell_number(slice_from(reader.rest, 8)) : 0;
    *letter = letter_of(&section->letter, cell_number(reader.rest), ends_ms);
    return ends_ms < INT64_MAX / 2; // no clock gets there, and sums with it must not overflow
}

static bool next_saved_letter(Reader *cells, Section *section, Letter *letter) {
    for (Cell cell; cell_next(cells, &cell);) {
        if (slice_starts_with(cell.name, LETTER_PREFIX) &&
            decode_letter(cell.value, section, letter, &(size_t){0})) {
            return true;
        }
    }
    return false;
}

bool mailbox_next_saved_sender(Reader *cells, Slice *sender, int64_t *generation) {
    Section section;
    Letter letter;
    if (!next_saved_letter(cells, &section, &letter)) {
        return false;
    }
    *sender = section.letter.sender;
    *generation = letter.sender_generation;
    return true;
}

int64_t mailbox_first_saved_return(Slice cells) {
    int64_t first_ms = 0;
    Section section;
    Letter letter;
    for (Reader reader = reader_of(cells); next_saved_letter(&reader, &section, &letter);) {
        if (letter.is_players && letter.ends_ms && (first_ms == 0 || letter.ends_ms < first_ms)) {
            first_ms = letter.ends_ms;
        }
    }
    return first_ms;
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
    Letter letter;
    size_t size = 0;
    if (!decode_letter(cell.value, &section, &letter, &size)) {
        return false;
    }
    buffer_append(&letter.section, (Slice){cell.value.data, size});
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
