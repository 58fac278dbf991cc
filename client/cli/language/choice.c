#include "language/choice.h"

#include "base/text.h"

#include <string.h>
#include <time.h>

static bool read_age(const char *word, int64_t *ms) {
    static const char UNITS[] = "smhd";
    static const int64_t SECONDS[] = {1, 60, 3600, 86400};
    Slice digits = slice_of(word);
    const char *unit = digits.size ? strchr(UNITS, word[--digits.size]) : NULL;
    bool is_age = unit && text_to_int(digits, ms) && *ms >= 0 && *ms <= INT32_MAX;
    *ms = is_age ? *ms * SECONDS[unit - UNITS] * 1000 : 0;
    return is_age;
}

static bool read_time(const char *word, int64_t now_ms, int64_t *unix_ms, Problem *problem) {
    struct tm parts = {0};
    const char *rest = strptime(word, "%Y-%m-%d", &parts);
    rest = rest && *rest ? strptime(rest, "T%H:%M:%SZ", &parts) : rest;
    if (rest && *rest == '\0') {
        *unix_ms = (int64_t)timegm(&parts) * 1000;
    } else if (read_age(word, unix_ms)) {
        *unix_ms = now_ms - *unix_ms;
    } else {
        return fail(
            problem,
            "\"%.100s\" is no time; write 2026-12-26, 2026-12-26T09:00:00Z, or an age such as 15m",
            word);
    }
    *unix_ms = MAX_OF(*unix_ms, 1);
    return true;
}

static bool read_serial(Choice *choice, const char *word, Problem *problem) {
    Slice digits = slice_of(word);
    bool may_be_name = slice_strip(&digits, "$");
    bool is_number = text_to_int(digits, &choice->serial);
    choice->pinned = may_be_name && !is_number ? word : NULL;
    return choice->pinned || (is_number && choice->serial > 0) ||
           fail(problem, "serial takes a number from 1, or a $name");
}

static bool read_pair(Choice *choice, const char *keyword, const char *word, int64_t now_ms,
                      Problem *problem) {
    CofferSearch *search = &choice->search;
    if (strcmp(keyword, "since") == 0 || strcmp(keyword, "until") == 0) {
        return read_time(word, now_ms, *keyword == 's' ? &search->since_ms : &search->until_ms,
                         problem);
    }
    if (strcmp(keyword, "apply") == 0) {
        return (text_to_int(slice_of(word), &choice->applies) && choice->applies >= 0) ||
               fail(problem, "apply takes the number of transactions in the plan");
    }
    if (strcmp(keyword, "serial") == 0) {
        return read_serial(choice, word, problem);
    }
    if (strcmp(keyword, "of") == 0) {
        search->owner = *word == '@' ? coffer_chest(word + 1) : coffer_player(word);
    } else if (strcmp(keyword, "by") == 0 || strcmp(keyword, "item") == 0) {
        if (*keyword == 'b') {
            search->by = word;
        } else {
            search->item = word;
        }
    } else {
        return fail(
            problem,
            "did not expect \"%.100s\"; choose by numbers, of, by, item, serial, since or until",
            keyword);
    }
    // An empty one would choose everything.
    return word[*word == '@' && *keyword == 'o'] || fail(problem, "%s needs a name", keyword);
}

bool choice_read(Choice *choice, const Captures *given, int64_t now_ms, Problem *problem) {
    *choice = (Choice){.applies = -1};
    const char *const *words = given->names.at;
    for (size_t i = 0; i < given->names.count; i++) {
        if (strcmp(words[i], "restoring") == 0) {
            choice->is_restoring = true;
            continue;
        }
        size_t first = i;
        for (int64_t number; strcmp(words[first], "numbers") == 0 && i + 1 < given->names.count &&
                             text_to_int(slice_of(words[i + 1]), &number);
             i++) {
            LIST_ADD(choice->numbers, number);
        }
        if (i == first && (i + 1 == given->names.count || strcmp(words[i], "numbers") == 0)) {
            return fail(problem, "\"%.100s\" must be followed by what to choose, as in: of alice",
                        words[i]);
        }
        if (i == first && !read_pair(choice, words[first], words[++i], now_ms, problem)) {
            return false;
        }
    }
    return true;
}
