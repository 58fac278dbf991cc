// Compares each item's "breaks_at_zero" with the tags that the catalog gives it.
#include "base/text.h"
#include "warnings/warnings.h"

typedef LIST(const char *) TagNames; // borrowed from the catalog

static void tag_names_destroy(void *names) {
    free(((TagNames *)names)->at);
    free(names);
}

static TagNames *names_for(Map *by_item, const Item *item) {
    TagNames *names = map_get(by_item, MAP_KEY(item));
    if (names == NULL) {
        names = NEW(TagNames);
        map_put(by_item, MAP_KEY(item), names);
    }
    return names;
}

static void add_starting_tags(TagNames *names, const Item *item) {
    for (size_t i = 0; i < item->tags.count; i++) {
        LIST_ADD(*names, item->tags.at[i].name);
    }
}

static void add_raised_tags(Map *by_item, const Catalog *catalog) {
    MAP_EACH (entry, catalog->combines) {
        const Combine *combine = map_value(entry);
        const Item *pair[2];
        memcpy(pair, map_key(entry).data, sizeof pair);
        if (combine->raises) {
            TagNames *names = names_for(by_item, pair[1]);
            LIST_ADD(*names, combine->raises);
        }
    }
}

static void warn_if_absent(const Item *item, const char *tag, const TagNames *given,
                           Faults *faults) {
    LIST_EACH (i, *given) {
        if (strcmp(given->at[i], tag) == 0) {
            return;
        }
    }
    Suggestion suggestion = suggestion_for(tag);
    LIST_EACH (i, *given) {
        // One that is listed as well cannot be what was meant.
        if (!names_have(&item->breaks_at_zero, given->at[i])) {
            suggestion_offer(&suggestion, given->at[i]);
        }
    }
    Buffer ending = {0};
    if (suggestion_is_close(&suggestion)) {
        buffer_printf(&ending, "; did you mean \"%s\"?", suggestion.nearest);
    } else {
        buffer_printf(&ending, ".");
    }
    faults_add_warning(faults,
                       "\"%s\" has \"%s\" in \"breaks_at_zero\", but does not start with that "
                       "tag%s If the game sets it, give it a starting value in \"tags\", or ignore "
                       "this warning",
                       item->key, tag, buffer_text(&ending));
    buffer_free(&ending);
}

void warn_of_absent_tags(const Catalog *catalog, Faults *faults) {
    Map by_item = {0};
    add_raised_tags(&by_item, catalog);
    LIST_EACH (i, catalog->items) {
        const Item *item = catalog->items.at[i];
        if (item->breaks_at_zero.count == 0) {
            continue;
        }
        TagNames *given = names_for(&by_item, item);
        add_starting_tags(given, item);
        LIST_EACH (tag, item->breaks_at_zero) {
            warn_if_absent(item, item->breaks_at_zero.at[tag], given, faults);
        }
    }
    map_clear(&by_item, tag_names_destroy);
}
