// A player's statements about mail.
#include "statements/perform.h"
#include "text/drawing.h"

#include <inttypes.h>

CofferRequest send_mail(Call *call) {
    CofferSlot slot = call_slot(call, call->given->slots.at[0], NULL);
    return call->given->numbers.count
               ? coffer_mail_some(call->client, call_name(call, 0), call_name(call, 1), slot,
                                  call_number(call, 0))
               : coffer_mail(call->client, call_name(call, 0), call_name(call, 1), slot);
}

CofferRequest send_claim(Call *call) {
    return coffer_claim(call->client, call_number(call, 0));
}

static void draw_stacks(Buffer *out, const CofferLetter *letter, const char *first,
                        const char *between, void (*draw)(Buffer *, CofferStack)) {
    for (int64_t i = 0; i < coffer_container_length(letter->stacks); i++) {
        CofferStack stack = coffer_container_stack(letter->stacks, i);
        if (stack.item) {
            buffer_printf(out, "%s", first);
            draw(out, stack);
            first = between;
        }
    }
}

static void print_letters(void *out, const CofferEvent *answer) {
    const CofferLetter *letter = NULL;
    for (size_t i = 0; (letter = coffer_letter(answer, i)); i++) {
        if (letter->is_returned) {
            buffer_printf(out, "%" PRId64 " returned", letter->number);
        } else {
            buffer_printf(out, "%" PRId64 " from %s", letter->number,
                          letter->sender ? letter->sender : "the game");
        }
        if (letter->seconds) {
            buffer_printf(out, ", %" PRId64 " s left", letter->seconds);
        }
        if (*letter->text) {
            buffer_printf(out, ", \"%s\"", letter->text);
        }
        draw_stacks(out, letter, ": ", ", ", draw_stack_briefly);
        buffer_printf(out, "\n");
    }
}

static void write_letters(void *out, const CofferEvent *answer) {
    const CofferLetter *letter = NULL;
    for (size_t i = 0; (letter = coffer_letter(answer, i)); i++) {
        buffer_printf(out, "%s%" PRId64 ":%s", i ? " " : "", letter->number,
                      letter->sender ? letter->sender : GAME_ACTOR);
        draw_stacks(out, letter, ":", "+", draw_stack_word);
        if (*letter->text) {
            buffer_printf(out, ":%s", letter->text);
        }
    }
}

bool act_letters(Call *call) {
    Actor *asker = call_asker(call, call->actor);
    return asker && call_await(call, asker,
                               (Awaited){coffer_list_letters(asker->client, call_name(call, 0)),
                                         print_letters, &call->stage->output});
}

bool expect_letters(Call *call) {
    Actor *asker = call_asker(call, call->actor);
    Buffer found = {0};
    return asker &&
           call_await(call, asker,
                      (Awaited){coffer_list_letters(asker->client, NULL), write_letters, &found}) &&
           compare_words(call, call->given->names.count, &found);
}
